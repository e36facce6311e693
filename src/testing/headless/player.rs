//! The player's side of a headless run. Each move lets the program run, and waits for its turn to end.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::scheduler::{GUESS_AFTER, Wait, this_thread};
use super::thread_states::ThreadStates;
use super::{Headless, Host, TurnState};
use crate::engine::driver::{Driver, Source};
use crate::engine::open_windows::OpenWindows;
use crate::engine::scene::Event;
use crate::engine::window_state::SharedWindow;
use crate::testing::turn::{BUSY_LIMIT, GRACE, PendingInput, Phase, StopWhen, UNREAD_LIMIT};
use crate::values::lock;

/// How often the player looks in: at most and at least while a thread waits, and while none does.
const LOOK_EVERY: (Duration, Duration, Duration) =
    (Duration::from_micros(50), Duration::from_millis(1), Duration::from_millis(50));

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    Exited,
    /// With what went wrong, in words that follow "the program".
    Failed(String),
}

#[derive(Clone)]
pub(crate) struct Player {
    headless: Arc<Headless>,
    /// The real time after which a silent program counts as hung.
    timeout: Duration,
}

impl Player {
    pub fn new(open_windows: Arc<OpenWindows>, host: Host, timeout: Duration) -> Player {
        Player { headless: Arc::new(Headless::new(open_windows, Some(host))), timeout }
    }

    /// The driver that the program must use.
    pub fn driver(&self) -> Arc<dyn Driver> {
        self.headless.clone()
    }

    /// Called on the program's thread before it begins, once the player's own threads are there.
    pub fn begin(&self) {
        self.turn().first_thread = this_thread();
        self.headless.running.store(this_thread(), SeqCst);
        if let (Some(Host::Process { .. }), Some(thread_states)) =
            (self.headless.host, ThreadStates::begin())
        {
            self.headless.thread_states.get_or_init(|| thread_states);
        }
    }

    /// Waits for the program to open a window and come to rest.
    pub fn await_start(&self) {
        drop(self.await_turn(self.turn()));
        if let (Some(Host::Process { .. }), None) =
            (self.headless.host, self.headless.thread_states.get())
        {
            // Nothing tells of a thread that has been started and has not called the library yet.
            std::thread::sleep(GUESS_AFTER);
        }
    }

    /// Gives the program one input, and says whether it was read.
    pub fn send(&self, window: &Arc<SharedWindow>, event: Event, nowait: bool) -> bool {
        let lets_go = matches!(event, Event::Press { .. });
        self.give(window, event, lets_go, nowait)
    }

    /// Like `send`, for a click after which the button stays down.
    pub fn send_held(&self, window: &Arc<SharedWindow>, click: Event, nowait: bool) -> bool {
        self.give(window, click, false, nowait)
    }

    /// From now on `input` waits for `answer`, and leaves standard input alone.
    pub fn take_over_console(&self) {
        self.turn().answers.get_or_insert_default();
    }

    /// Types a line in the console, and says whether it was read.
    pub fn answer(&self, line: &str, nowait: bool) -> bool {
        let mut turn = self.turn();
        turn.answers.get_or_insert_default().push_back(line.to_string());
        turn.stop_when = StopWhen::Input(PendingInput::of_console(Phase::Unread, nowait));
        let now = turn.clock.now;
        turn.sounds.forget_finished(now);
        self.headless.open_windows.wake();
        self.run(turn, UNREAD_LIMIT).stop_when.is_read()
    }

    fn give(&self, window: &Arc<SharedWindow>, event: Event, lets_go: bool, nowait: bool) -> bool {
        let queue = Source::queue_for(&event);
        let is_queued = queue.is_some();
        if queue.is_some_and(|queue| queue != Source::Wheel) || event == Event::Focus(true) {
            self.headless.focus(window);
        }
        let state = window.lock();
        let is_handled =
            matches!(event, Event::Press { .. }) && state.input.handler_clicks.is_some();
        // What needs no input call in a real window needs none here.
        let is_immediate = !is_queued || is_handled || state.entry_takes(&event);
        drop(state);

        let mut turn = self.turn();
        let now = turn.clock.now;
        turn.sounds.forget_finished(now);
        turn.stop_when =
            StopWhen::Input(PendingInput::new(window.id, None, Phase::Undelivered, nowait));
        turn.undelivered.push_back((window.clone(), event, lets_go));
        if is_immediate && (!is_queued || turn.undelivered.len() == 1) {
            self.headless.deliver(&mut turn);
        }
        let is_read = |turn: &TurnState| turn.stop_when.is_read();
        if nowait && is_read(&turn) {
            return true;
        }
        is_read(&self.run(turn, UNREAD_LIMIT))
    }

    /// Changes the state of a window without letting the program run.
    pub fn arrange(&self, window: &SharedWindow, event: Event) {
        self.headless.open_windows.deliver(window, event, &mut String::new());
    }

    pub fn pass_time(&self, time: Duration) {
        self.run_for(StopWhen::Time, time);
    }

    pub fn pass_polls(&self, count: usize) {
        self.run_for(StopWhen::Polls(count), UNREAD_LIMIT);
    }

    /// Lets an animation run to its end, if the program takes no input during it.
    pub fn await_idle(&self) {
        // A program with a mouse handler takes input all the time.
        let has_handler = |it: &Arc<SharedWindow>| it.lock().input.handler_clicks.is_some();
        if !self.open_windows().iter().any(has_handler) {
            self.run_for(
                StopWhen::Idle(PendingInput::new(0, None, Phase::Read, false)),
                BUSY_LIMIT,
            );
        }
    }

    /// `look` is called, on the program's thread, after each change to a picture.
    pub fn on_each_change(&self, look: impl Fn() + Send + Sync + 'static) {
        self.headless.on_change.get_or_init(|| Box::new(look));
    }

    pub fn await_close(&self, window: &SharedWindow) {
        if window.lock().is_open() {
            self.run_for(StopWhen::Closed(window.id), GRACE);
        }
    }

    pub fn await_end(&self) {
        self.run_for(StopWhen::End, GRACE);
    }

    pub fn ending(&self) -> Option<Ending> {
        self.turn().ending.clone()
    }

    /// Called on the program's thread as it finishes.
    pub fn end(&self, ending: Ending) {
        self.turn().ending.get_or_insert(ending);
        self.headless.turn_changed.notify_all();
    }

    /// Makes the program unwind when it next waits.
    pub fn dismiss(&self) {
        self.turn().dismissed = true;
        self.headless.turn_changed.notify_all();
    }

    pub fn first_window(&self) -> Option<Arc<SharedWindow>> {
        self.turn().first_window.clone()
    }

    /// The newest window with this title, an open one if there is any.
    pub fn window_titled(&self, title: &str) -> Option<Arc<SharedWindow>> {
        let turn = self.turn();
        let titled = turn.windows.iter().filter(|window| window.lock().title == title);
        titled.max_by_key(|window| window.lock().is_open()).cloned()
    }

    pub fn open_windows(&self) -> Arc<[Arc<SharedWindow>]> {
        self.headless.open_windows.list()
    }

    /// The names of the sounds that began since the last input, or were playing then, and have not
    /// been stopped.
    pub fn sounds(&self) -> Vec<String> {
        self.turn().sounds.names()
    }

    /// Why the run may not be repeatable, in words about the program.
    pub fn caveats(&self) -> Vec<String> {
        self.turn().caveats.iter().map(ToString::to_string).collect()
    }

    fn turn(&self) -> MutexGuard<'_, TurnState> {
        lock(&self.headless.turn)
    }

    fn run_for(&self, stop_when: StopWhen, time: Duration) {
        let mut turn = self.turn();
        turn.stop_when = stop_when;
        drop(self.run(turn, time));
    }

    fn run<'a>(
        &'a self,
        mut turn: MutexGuard<'a, TurnState>,
        time: Duration,
    ) -> MutexGuard<'a, TurnState> {
        turn.deadline = turn.clock.now.saturating_add(time);
        turn.turn_began = Instant::now();
        turn.is_programs_turn = true;
        for wait in turn.waiting.values_mut().filter(|wait| **wait == Wait::Player) {
            *wait = Wait::Ready(Duration::ZERO);
        }
        self.await_turn(turn)
    }

    fn await_turn<'a>(&'a self, mut turn: MutexGuard<'a, TurnState>) -> MutexGuard<'a, TurnState> {
        let headless = &*self.headless;
        let mut watch = headless.watchdog.watch(turn.clock.now);
        let mut last_look = Instant::now();
        while turn.is_programs_turn && turn.ending.is_none() {
            if !turn.waiting.is_empty() {
                drop(turn);
                let doing = headless.survey(&mut watch);
                turn = self.turn();
                let pace = std::mem::replace(&mut last_look, Instant::now()).elapsed();
                if turn.is_programs_turn && !turn.waiting.is_empty() {
                    headless.schedule(&mut turn, doing, pace);
                }
            }
            if let Some(how) = watch.diagnose(turn.clock.now, self.timeout) {
                turn.ending.get_or_insert(Ending::Failed(how));
            } else if turn.is_programs_turn && turn.ending.is_none() {
                let is_idle = turn.waiting.is_empty();
                let soon = (turn.time_at_work / 4).clamp(LOOK_EVERY.0, LOOK_EVERY.1);
                let waited = headless
                    .turn_changed
                    .wait_timeout(turn, if is_idle { LOOK_EVERY.2 } else { soon });
                (turn, _) = waited.unwrap_or_else(PoisonError::into_inner);
                if is_idle {
                    last_look = Instant::now();
                }
            }
        }
        turn
    }
}
