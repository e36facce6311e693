//! Windows with no display. The program and its player, a test or a script, take strict turns, so
//! the same moves always give the same run. So do the program's threads, among themselves.

mod actions;
mod describe;
mod dump;
mod frame_history;
mod player;
mod scheduler;
mod server;
mod sounds;
mod state;
mod thread_queue;
mod thread_states;
mod watchdog;

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::time::Duration;

use frame_history::FrameHistory;
pub(crate) use scheduler::ScriptEnded;
use state::State;
use thread_queue::{Wait, this_thread};
use thread_states::ThreadStates;
use watchdog::Watchdog;

use super::protocol::{Caveat, Setup};
use super::real_sleeps::{self, RealSleeps};
use super::turn::{CONSOLE, StopWhen};
use crate::engine::driver::{Activity, Driver, Reader, Source};
use crate::engine::gif_recorder::{GifRecorder, Stay};
use crate::engine::open_windows::OpenWindows;
use crate::engine::render::Threads;
use crate::engine::runtime::Runtime;
use crate::engine::scene::Event;
use crate::engine::window_state::{SharedWindow, WindowId};
use crate::engine::{console, lock, pacing};
use crate::values::Error;

/// A thread that never sleeps makes way for the others after this long on the clock.
const TIME_SLICE: Duration = Duration::from_millis(16);

/// Where a headless program runs.
#[derive(Clone, Copy)]
pub(crate) enum Host {
    /// It is the whole process. Each reason why the run may not be repeatable is told at once.
    Process { tell: fn(Caveat) },
    /// On one thread of a test, beside threads that are none of its business.
    Test,
}

/// Runs code that only draws, on this thread, with no display, a virtual clock and seed 0.
///
/// ```
/// use graphwin::*;
///
/// let picture = testing::headless(|| {
///     let win = GraphWin::default();
///     Circle::new(Point::new(100, 100), 20).draw(&win).set_fill("red");
///     win.snapshot()
/// });
/// assert_eq!(picture.get_pixel(100, 100), (255, 0, 0));
/// ```
///
/// # Panics
/// If the code waits for input. [`App`](crate::testing::App) can give it some.
pub fn headless<T>(code: impl FnOnce() -> T) -> T {
    let driver = Arc::new(Headless::default());
    Runtime::new(driver.open_windows.clone(), driver, 0).serve(code)
}

/// The program uses it as its `Driver`, and the player through `reply`.
#[derive(Default)]
pub(crate) struct Headless {
    open_windows: Arc<OpenWindows>,
    /// `None` if there is no player, so that the program simply runs.
    host: Option<Host>,
    setup: Setup,
    state: Mutex<State>,
    state_changed: Condvar,
    /// The one thread that may use the library. Changed only while `state` is locked.
    running: AtomicU64,
    first_thread: AtomicU64,
    /// Whether any other has called the library.
    has_second_thread: AtomicBool,
    thread_states: OnceLock<ThreadStates>,
    watchdog: Watchdog,
    history: FrameHistory,
    gif: Option<Arc<GifRecorder>>,
}

impl Headless {
    /// Also gives the runtime that the program must use.
    pub fn new(host: Host, setup: Setup) -> (Arc<Headless>, Arc<Runtime>) {
        let mut headless = Headless { host: Some(host), setup, ..Headless::default() };
        if let Host::Process { .. } = host {
            headless.gif = GifRecorder::new(&headless.open_windows);
        }
        let headless = Arc::new(headless);
        (headless.clone(), Runtime::new(headless.open_windows.clone(), headless, setup.seed))
    }

    /// Whether nobody is going to take a turn, so that the program need never be held.
    fn is_unplayed(&self, state: &State) -> bool {
        self.host.is_none() || state.is_dismissed && std::thread::panicking()
    }

    fn warn(&self, state: &mut State, caveat: Caveat) {
        if !state.caveats.contains(&caveat) {
            state.caveats.push(caveat);
            if let Some(Host::Process { tell }) = self.host {
                tell(caveat);
            }
        }
    }

    /// A thread that is not the running one has called the library.
    #[cold]
    fn admit(&self, host: Host) {
        let mut state = lock(&self.state);
        let caveat = match host {
            // That is the test itself.
            Host::Test if state.turn.is_over => return,
            Host::Test => Caveat::ThreadInTest,
            Host::Process { .. } => Caveat::ThreadOutsideLinux,
        };
        if this_thread() != self.first_thread.load(SeqCst) && self.thread_states.get().is_none() {
            self.has_second_thread.store(true, SeqCst);
            self.warn(&mut state, caveat);
        }
        if matches!(host, Host::Process { .. }) {
            let since = state.clock.now;
            self.wait(state, Wait::Ready { since });
        }
    }

    /// The clock may be about to move.
    fn add_to_gif(&self, stay: Stay) {
        self.gif.as_ref().inspect(|gif| _ = gif.look(self.now(), stay));
    }

    /// Changes the state of a window without letting the program run.
    fn arrange(&self, window: &SharedWindow, event: Event) {
        self.open_windows.deliver(window, event, &mut String::new());
    }

    /// Gives one window the keyboard, as a desktop does when it opens or is clicked.
    fn focus(&self, window: &SharedWindow) {
        for other in self.open_windows.list().iter() {
            let wanted = other.id == window.id;
            if other.lock().input.focused != wanted {
                self.arrange(other, Event::Focus(wanted));
            }
        }
    }

    /// A step is a short sleep, so a turn ends before it and not after.
    fn stop_before_step(&self) {
        let mut state = lock(&self.state);
        let is_over = state.turn.stop_when.is_met_by(&Activity::Step)
            || state.clock.now + pacing::STEP > state.turn.deadline
            || self.awaited_window_closed(&state);
        if is_over && !self.is_unplayed(&state) {
            self.wait(state, Wait::Player);
        }
    }

    fn awaited_window_closed(&self, state: &State) -> bool {
        matches!(state.turn.stop_when, StopWhen::Closed(id) if self.is_closed(id))
    }

    fn is_closed(&self, id: WindowId) -> bool {
        self.open_windows.list().iter().all(|window| window.id != id)
    }
}

impl Driver for Headless {
    fn open(&self, window: &Arc<SharedWindow>) -> Result<(), Error> {
        self.focus(window);
        let mut state = window.lock();
        state.set_scale(1.0, Threads::One);
        state.position = Some((0, 0));
        state.input.focused = true;
        drop(state);

        let mut state = lock(&self.state);
        state.add_window(window);
        state.time_unread_input();
        state.turn.stop_when.note_opened(window.id);
        Ok(())
    }

    fn before_close(&self, _is_dropped: bool) {
        self.add_to_gif(Stay::ForGood);
    }

    #[inline]
    fn enter(&self) {
        self.watchdog.feed();
        if let Some(host) = self.host
            && self.running.load(Relaxed) != this_thread()
        {
            self.admit(host);
        }
    }

    fn changed(&self) {
        if self.setup.keeps_history {
            self.history.note_changes(&self.open_windows.list());
        }
    }

    fn needs_every_change(&self) -> bool {
        self.setup.keeps_history
    }

    fn present(&self, _wait: bool) {
        self.changed();
    }

    fn collect_input(&self) {
        self.enter();
        lock(&self.state).deliver(&self.open_windows);
    }

    fn protected_input(&self, window: WindowId, source: Source) -> usize {
        match &lock(&self.state).turn.stop_when {
            StopWhen::Input(input) if (input.window, input.queue) == (window, Some(source)) => {
                usize::from(!input.is_read || input.only_handled)
            }
            _ => 0,
        }
    }

    fn observe(&self, activity: Activity<'_>) {
        self.enter();
        let is_step = matches!(activity, Activity::Step);
        if is_step {
            self.stop_before_step();
        }
        let mut state = lock(&self.state);
        let before = state.clock.now;
        let is_spinning = state.clock.charge(&activity);
        if self.is_unplayed(&state) {
            return;
        }
        if let Activity::Took { reader: Reader::MouseHandler, .. } = activity {
            state.threads.forget_interrupted_sleep(this_thread());
        }
        state.time_unread_input();
        if matches!(state.turn.stop_when, StopWhen::Time) && !self.setup.has_one_clock {
            state.real_sleeps.count_call();
            if let Some(slept) = state.real_sleeps.time_slept() {
                self.warn(&mut state, Caveat::StdSleep);
                state.clock.now = state.clock.now.max(before + slept);
            }
        }
        let mut is_over = !is_step && state.turn.stop_when.is_met_by(&activity)
            || state.clock.now > state.turn.deadline;
        if !is_over && matches!(activity, Activity::Polled { .. }) {
            is_over = self.awaited_window_closed(&state)
                || is_spinning && state.threads.any_waits_for_player();
            if !is_over
                && is_spinning
                && !self.setup.has_one_clock
                && state.turn.is_out_of_real_time()
            {
                self.warn(&mut state, Caveat::SlowPolling);
                is_over = true;
            }
        }
        let now = state.clock.now;
        if let Some(gif) = self.gif.as_ref().filter(|_| now > before) {
            gif.look(before, Stay::Until(now));
        }
        let must_make_way = now >= state.threads.slice_began + TIME_SLICE
            || state.threads.next_wake().is_some_and(|(end, _)| end < now);
        if is_over {
            self.wait(state, Wait::Player);
        } else if must_make_way {
            self.wait(state, Wait::Ready { since: now });
        }
    }

    #[cfg(feature = "silent-sound")]
    fn hear(&self, noise: crate::engine::driver::Noise<'_>) -> bool {
        let State { sounds, clock, .. } = &mut *lock(&self.state);
        sounds.add(noise, clock.now);
        false
    }

    fn read_line(&self) -> Option<String> {
        if !self.setup.takes_answers {
            return console::read_line();
        }
        loop {
            let (seen, mut state) = (self.open_windows.generation(), lock(&self.state));
            if let Some(line) = state.answers.pop_front() {
                state.time_unread_input();
                if let StopWhen::Input(input) = &mut state.turn.stop_when
                    && input.window == CONSOLE
                {
                    input.is_read = true;
                    if input.nowait {
                        self.wait(state, Wait::Player);
                    }
                }
                return Some(line);
            }
            drop(state);
            self.block_until(seen, None);
        }
    }

    fn now(&self) -> Duration {
        lock(&self.state).clock.now
    }

    fn pacing_time(&self) -> Duration {
        let now = self.now();
        if self.setup.has_one_clock { now } else { now + real_sleeps::between_changes() }
    }

    fn block_until(&self, seen: u64, until: Option<Duration>) {
        self.enter();
        assert!(
            self.host.is_some() || until.is_some(),
            "the program waits for input, but nobody can give any inside testing::headless; \
             use testing::App to play it"
        );
        self.add_to_gif(until.map_or(Stay::ForInput, Stay::Until));
        let mut state = lock(&self.state);
        if self.is_unplayed(&state) {
            return state.clock.rest_until(until.unwrap_or_default());
        }
        if until.is_none_or(|end| end > state.clock.now) {
            state.real_sleeps = RealSleeps::default();
        }
        if self.open_windows.generation() == seen {
            self.wait(state, Wait::Rest { seen, until });
        }
    }
}
