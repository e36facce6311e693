//! The player's side of a headless run. Each move lets the program run, and waits for its turn to end.

use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Headless, TurnState, watchdog};
use crate::driver::turn::{PendingInput, Phase, StopWhen, UNREAD_LIMIT};
use crate::scene::Event;
use crate::values::lock;
use crate::window_state::SharedWindow;

/// How long a program may take, on its own clock, to close a window or to end.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    Exited,
    /// With what went wrong, in words that follow "the program".
    Failed(String),
}

impl Headless {
    /// Waits for the program to open a window and come to rest.
    pub fn await_start(&self, timeout: Duration) {
        drop(self.await_turn(lock(&self.turn), timeout));
    }

    /// Gives the program one input, and says whether it was read.
    pub fn send(
        &self,
        window: &Arc<SharedWindow>,
        event: Event,
        nowait: bool,
        timeout: Duration,
    ) -> bool {
        let is_queued = matches!(event, Event::Press { .. } | Event::Stroke(_));
        if is_queued || event == Event::Focus(true) {
            self.focus(window);
        }
        let state = window.lock();
        let is_handled =
            matches!(event, Event::Press { .. }) && state.input.handler_clicks.is_some();
        // What needs no input call in a real window needs none here.
        let is_immediate = !is_queued || is_handled || state.entry_takes(&event);
        drop(state);

        let mut turn = lock(&self.turn);
        turn.stop_when =
            StopWhen::Input(PendingInput::new(window.id, None, Phase::Undelivered, nowait));
        turn.undelivered.push_back((window.clone(), event));
        if is_immediate && (!is_queued || turn.undelivered.len() == 1) {
            self.deliver(&mut turn);
        }
        let is_read = |turn: &TurnState| turn.stop_when.is_read();
        if nowait && is_read(&turn) {
            return true;
        }
        is_read(&self.run(turn, UNREAD_LIMIT, timeout))
    }

    /// Changes the state of a window without letting the program run.
    pub fn arrange(&self, window: &SharedWindow, event: Event) {
        self.open_windows.deliver(window, event, &mut String::new());
    }

    pub fn pass_time(&self, time: Duration, timeout: Duration) {
        self.run_for(StopWhen::Time, time, timeout);
    }

    pub fn pass_polls(&self, count: usize, timeout: Duration) {
        self.run_for(StopWhen::Polls(count), UNREAD_LIMIT, timeout);
    }

    pub fn await_close(&self, window: &SharedWindow, timeout: Duration) {
        if window.lock().is_open() {
            self.run_for(StopWhen::Closed(window.id), GRACE, timeout);
        }
    }

    pub fn await_end(&self, timeout: Duration) {
        self.run_for(StopWhen::End, GRACE, timeout);
    }

    pub fn ending(&self) -> Option<Ending> {
        lock(&self.turn).ending.clone()
    }

    /// Called on the program's thread as it finishes.
    pub fn end(&self, ending: Ending) {
        lock(&self.turn).ending.get_or_insert(ending);
        self.turn_changed.notify_all();
    }

    /// Makes the program unwind when it next waits.
    pub fn dismiss(&self) {
        lock(&self.turn).dismissed = true;
        self.turn_changed.notify_all();
    }

    pub fn first_window(&self) -> Option<Arc<SharedWindow>> {
        lock(&self.turn).first_window.clone()
    }

    /// The newest window with this title, an open one if there is any.
    pub fn window_titled(&self, title: &str) -> Option<Arc<SharedWindow>> {
        let turn = lock(&self.turn);
        let titled = turn.windows.iter().filter(|window| window.lock().title == title);
        titled.max_by_key(|window| window.lock().is_open()).cloned()
    }

    pub fn open_windows(&self) -> Arc<[Arc<SharedWindow>]> {
        self.open_windows.list()
    }

    fn run_for(&self, stop_when: StopWhen, time: Duration, timeout: Duration) {
        let mut turn = lock(&self.turn);
        turn.stop_when = stop_when;
        drop(self.run(turn, time, timeout));
    }

    fn run<'a>(
        &self,
        mut turn: MutexGuard<'a, TurnState>,
        time: Duration,
        timeout: Duration,
    ) -> MutexGuard<'a, TurnState> {
        turn.deadline = turn.clock.now.saturating_add(time);
        turn.turn_began = Instant::now();
        turn.is_programs_turn = true;
        self.turn_changed.notify_all();
        self.await_turn(turn, timeout)
    }

    fn await_turn<'a>(
        &self,
        mut turn: MutexGuard<'a, TurnState>,
        timeout: Duration,
    ) -> MutexGuard<'a, TurnState> {
        let mut last_call = (watchdog::count(), Instant::now());
        let mut last_tick = (turn.clock.now, Instant::now());
        while turn.is_programs_turn && turn.ending.is_none() {
            let waited = self.turn_changed.wait_timeout(turn, Duration::from_millis(50));
            (turn, _) = waited.unwrap_or_else(PoisonError::into_inner);
            if watchdog::count() != last_call.0 {
                last_call = (watchdog::count(), Instant::now());
            }
            if turn.clock.now != last_tick.0 {
                last_tick = (turn.clock.now, Instant::now());
            }
            let symptom = if last_call.1.elapsed() > timeout {
                format!("it did not call the library for {timeout:?}")
            } else if last_tick.1.elapsed() > timeout.saturating_mul(3) {
                format!("it ran for {:?} without sleeping or asking for input", timeout * 3)
            } else {
                continue;
            };
            let advice = "look for an endless loop, or a read of standard input";
            turn.ending.get_or_insert(Ending::Failed(format!("hung: {symptom}; {advice}")));
        }
        turn
    }
}
