//! Windows with no display. The program and its player, a test or a script, take strict turns, so
//! the same moves always give the same run. So do the program's threads, among themselves.

mod actions;
mod describe;
mod dump;
mod frame_history;
mod inbox;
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

pub(crate) use player::Player;
pub(crate) use scheduler::ScriptEnded;
pub(crate) use server::Server;
use state::State;
use thread_queue::{NOBODY, Wait, this_thread};
use thread_states::ThreadStates;
use watchdog::Watchdog;

use super::protocol::Caveat;
use super::real_sleeps::{self, RealSleeps};
use super::turn::{CONSOLE, StopWhen};
use super::virtual_clock::VirtualClock;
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

/// Runs code that only draws, with windows and a clock of its own.
pub(crate) fn without_player<T>(code: impl FnOnce() -> T) -> T {
    let open_windows = Arc::new(OpenWindows::default());
    let driver = Arc::new(Headless::new(open_windows.clone(), None));
    Runtime::new(open_windows, driver, 0).serve(code)
}

struct Headless {
    open_windows: Arc<OpenWindows>,
    /// `None` if there is no player, so that the program simply runs.
    host: Option<Host>,
    state: Mutex<State>,
    state_changed: Condvar,
    /// The one thread that may use the library. Changed only while `state` is locked.
    running: AtomicU64,
    first_thread: AtomicU64,
    /// Whether any other has called the library.
    has_second_thread: AtomicBool,
    thread_states: OnceLock<ThreadStates>,
    watchdog: Watchdog,
    on_change: OnceLock<Box<dyn Fn() + Send + Sync>>,
    gif: OnceLock<Arc<GifRecorder>>,
}

impl Headless {
    fn new(open_windows: Arc<OpenWindows>, host: Option<Host>) -> Headless {
        Headless {
            open_windows,
            host,
            state: Mutex::default(),
            state_changed: Condvar::new(),
            running: AtomicU64::new(NOBODY),
            first_thread: AtomicU64::new(NOBODY),
            has_second_thread: AtomicBool::new(false),
            thread_states: OnceLock::new(),
            watchdog: Watchdog::default(),
            on_change: OnceLock::new(),
            gif: OnceLock::new(),
        }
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
        self.gif.get().inspect(|gif| _ = gif.look(self.now(), stay));
    }

    fn deliver(&self, state: &mut State) {
        state.time_unread_input();
        state.inbox.deliver(&self.open_windows, &mut state.turn.stop_when);
    }

    /// Gives one window the keyboard, as a desktop does when it opens or is clicked.
    fn focus(&self, window: &SharedWindow) {
        for other in self.open_windows.list().iter() {
            let wanted = other.id == window.id;
            if other.lock().input.focused != wanted {
                self.open_windows.deliver(other, Event::Focus(wanted), &mut String::new());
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
        let StopWhen::Closed(id) = state.turn.stop_when else { return false };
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
        state.windows.add(window);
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
        self.on_change.get().inspect(|look| look());
    }

    fn needs_every_change(&self) -> bool {
        self.on_change.get().is_some()
    }

    fn present(&self, _wait: bool) {
        self.changed();
    }

    fn collect_input(&self) {
        self.enter();
        self.deliver(&mut lock(&self.state));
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
        if matches!(state.turn.stop_when, StopWhen::Time) && !state.has_one_clock {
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
            if !is_over && is_spinning && !state.has_one_clock && state.turn.is_out_of_real_time() {
                self.warn(&mut state, Caveat::SlowPolling);
                is_over = true;
            }
        }
        let now = state.clock.now;
        if let Some(gif) = self.gif.get().filter(|_| now > before) {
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
        loop {
            let (seen, mut state) = (self.open_windows.generation(), lock(&self.state));
            let Some(answers) = &mut state.inbox.answers else {
                drop(state);
                return console::read_line();
            };
            if let Some(line) = answers.pop_front() {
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
        let State { clock: VirtualClock { now, .. }, has_one_clock, .. } = *lock(&self.state);
        if has_one_clock { now } else { now + real_sleeps::between_changes() }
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
