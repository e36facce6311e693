//! The player's side of a headless run. Each move lets the program run, and waits for its turn to end.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::Duration;

use super::inbox::Delivery;
use super::scheduler::GUESS_AFTER;
use super::state::State;
use super::thread_queue::this_thread;
use super::thread_states::ThreadStates;
use super::{Headless, Host};
use crate::engine::driver::{Driver, Source};
use crate::engine::gif_recorder::{GifRecorder, Stay};
use crate::engine::lock;
use crate::engine::open_windows::OpenWindows;
use crate::engine::runtime::LONGEST_UNSEEN;
use crate::engine::scene::Event;
use crate::engine::window_state::SharedWindow;
use crate::testing::awake::Moment;
use crate::testing::protocol::{Caveat, Ending, WindowId};
use crate::testing::turn::{BUSY_LIMIT, CONSOLE, GRACE, PendingInput, StopWhen, UNREAD_LIMIT};

/// How long the player lets pass between two looks at the program's threads, while one waits.
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(1);
/// While none waits, it looks only for a hang.
const WATCHDOG_PAUSE: Duration = Duration::from_millis(50);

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
        self.headless.first_thread.store(this_thread(), SeqCst);
        self.headless.running.store(this_thread(), SeqCst);
        if let (Some(Host::Process { .. }), Some(thread_states)) =
            (self.headless.host, ThreadStates::begin())
        {
            self.headless.thread_states.get_or_init(|| thread_states);
        }
    }

    /// Waits for the program to open a window and come to rest.
    pub fn await_start(&self) {
        drop(self.await_turn(self.state()));
        if let (Some(Host::Process { .. }), None) =
            (self.headless.host, self.headless.thread_states.get())
        {
            // Nothing tells of a thread that has been started and has not called the library yet.
            std::thread::sleep(GUESS_AFTER);
        }
    }

    /// Gives the program one input, and says whether it was read.
    pub fn send(&self, window: &Arc<SharedWindow>, event: Event, nowait: bool) -> bool {
        let releases_button = matches!(event, Event::Press { .. });
        self.give(window, event, releases_button, nowait)
    }

    /// Like `send`, for a click after which the button stays down.
    pub fn send_held(&self, window: &Arc<SharedWindow>, click: Event, nowait: bool) -> bool {
        self.give(window, click, false, nowait)
    }

    /// From now on `input` waits for `answer`, and leaves standard input alone.
    pub fn take_over_console(&self) {
        self.state().inbox.answers.get_or_insert_default();
    }

    /// Types a line in the console, and says whether it was read.
    pub fn answer(&self, line: &str, nowait: bool) -> bool {
        let mut state = self.state();
        state.inbox.answers.get_or_insert_default().push_back(line.to_string());
        state.turn.stop_when = StopWhen::Input(PendingInput::unread(CONSOLE, nowait));
        let now = state.clock.now;
        state.sounds.forget_finished(now);
        self.headless.open_windows.wake();
        self.run(state, UNREAD_LIMIT).turn.stop_when.is_read()
    }

    fn give(
        &self,
        window: &Arc<SharedWindow>,
        event: Event,
        releases_button: bool,
        nowait: bool,
    ) -> bool {
        if self.ending().is_some() {
            return true;
        }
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

        let mut state = self.state();
        let now = state.clock.now;
        state.sounds.forget_finished(now);
        state.input_time = now;
        state.turn.stop_when = StopWhen::Input(PendingInput::unread(window.id, nowait));
        state.inbox.deliveries.push_back(Delivery {
            window: window.clone(),
            event,
            releases_button,
        });
        if is_immediate && (!is_queued || state.inbox.deliveries.len() == 1) {
            self.headless.deliver(&mut state);
        }
        let is_read = |state: &State| state.turn.stop_when.is_read();
        if nowait && is_read(&state) {
            return true;
        }
        is_read(&self.run(state, UNREAD_LIMIT))
    }

    /// Changes the state of a window without letting the program run.
    pub fn arrange(&self, window: &SharedWindow, event: Event) {
        self.headless.open_windows.deliver(window, event, &mut String::new());
    }

    pub fn ignore_real_time(&self) {
        self.state().has_one_clock = true;
    }

    pub fn since_input(&self) -> Duration {
        let state = self.state();
        state.clock.now.saturating_sub(state.input_time)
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
            self.run_for(StopWhen::Idle(PendingInput::read(0, None)), BUSY_LIMIT);
        }
    }

    /// `look` is called, on the program's thread, after each change to a picture.
    pub fn on_each_change(&self, look: impl Fn() + Send + Sync + 'static) {
        self.headless.on_change.get_or_init(|| Box::new(look));
    }

    /// If `GRAPHWIN_GIF` asks for one.
    pub fn record_gif(&self) {
        if let Some(gif) = GifRecorder::new(&self.headless.open_windows) {
            self.headless.gif.get_or_init(|| gif);
        }
    }

    /// The judge may end the process after any move, so the GIF must be up to date by then.
    pub fn update_gif(&self) {
        self.headless.add_to_gif(Stay::ForGood);
    }

    pub fn await_close(&self, id: WindowId) {
        if self.open_windows().iter().any(|window| window.id == id) {
            self.run_for(StopWhen::Closed(id), GRACE);
        }
    }

    pub fn await_end(&self) {
        // The library itself may be about to end it.
        let is_abandoned =
            self.open_windows().is_empty() && self.headless.open_windows.lock().player_closed_last;
        self.run_for(StopWhen::End, if is_abandoned { LONGEST_UNSEEN + GRACE } else { GRACE });
    }

    pub fn ending(&self) -> Option<Ending> {
        self.state().ending.clone()
    }

    /// Called on the program's thread as it finishes.
    pub fn end(&self, ending: Ending) {
        self.state().ending.get_or_insert(ending);
        self.headless.state_changed.notify_all();
    }

    /// Makes the program unwind when it next waits.
    pub fn dismiss(&self) {
        self.state().is_dismissed = true;
        self.headless.state_changed.notify_all();
    }

    /// The first, the open ones, and the newest closed one of each title.
    pub fn windows(&self) -> Vec<Arc<SharedWindow>> {
        self.state().windows.all().to_vec()
    }

    pub fn window(&self, id: WindowId) -> Option<Arc<SharedWindow>> {
        self.state().windows.all().iter().find(|window| window.id == id).cloned()
    }

    pub fn open_windows(&self) -> Arc<[Arc<SharedWindow>]> {
        self.headless.open_windows.list()
    }

    /// The names of the sounds that began since the last input, or were playing then, and have not
    /// been stopped.
    pub fn sounds(&self) -> Vec<String> {
        self.state().sounds.names()
    }

    pub fn caveats(&self) -> Vec<Caveat> {
        self.state().caveats.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.headless.state)
    }

    fn run_for(&self, stop_when: StopWhen, time: Duration) {
        let mut state = self.state();
        state.turn.stop_when = stop_when;
        drop(self.run(state, time));
    }

    fn run<'a>(
        &'a self,
        mut state: MutexGuard<'a, State>,
        time: Duration,
    ) -> MutexGuard<'a, State> {
        state.begin_turn(time);
        self.await_turn(state)
    }

    fn await_turn<'a>(&'a self, mut state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        let headless = &*self.headless;
        let mut watch = headless.watchdog.watch(state.clock.now);
        let mut last_look = Moment::now();
        while !state.turn.is_over && state.ending.is_none() {
            if !state.threads.is_empty() {
                drop(state);
                let doing = headless.what_threads_are_doing(&mut watch);
                state = self.state();
                let pace = std::mem::replace(&mut last_look, Moment::now()).elapsed();
                if !state.turn.is_over && !state.threads.is_empty() {
                    headless.schedule(&mut state, doing, pace);
                }
            }
            if let Some(how) = watch.diagnose(state.clock.now, self.timeout) {
                state.ending.get_or_insert(Ending::Failed(how));
            } else if !state.turn.is_over && state.ending.is_none() {
                let is_idle = state.threads.is_empty();
                let soon = (state.threads.time_at_work / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
                let waited = headless
                    .state_changed
                    .wait_timeout(state, if is_idle { WATCHDOG_PAUSE } else { soon });
                (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
                if is_idle {
                    last_look = Moment::now();
                }
            }
        }
        state
    }
}
