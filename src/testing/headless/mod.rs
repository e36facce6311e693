//! Windows with no display. The program and its player, a test or a script, take strict turns, so
//! the same moves always give the same run. So do the program's threads, among themselves.

pub(super) mod describe;
pub(super) mod dump;
pub(super) mod frame_history;
mod player;
mod real_sleeps;
mod scheduler;
pub(super) mod server;
mod sounds;
mod thread_states;
mod watchdog;

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::time::{Duration, Instant};

pub(crate) use player::{Ending, Player};
use real_sleeps::RealSleeps;
pub(crate) use scheduler::ScriptEnded;
use scheduler::{NOBODY, ThreadNumber, Wait, this_thread};
use sounds::SoundLog;
use thread_states::ThreadStates;
use watchdog::Watchdog;

use super::turn::{Phase, StopWhen, UNREAD_LIMIT};
use super::virtual_clock::VirtualClock;
use crate::engine::console;
use crate::engine::driver::{Activity, Driver, Reader, Source};
use crate::engine::open_windows::OpenWindows;
use crate::engine::render::Threads;
use crate::engine::scene::Event;
use crate::engine::window_state::{Effect, SharedWindow, WindowId};
use crate::values::{Error, lock};

/// A thread that never sleeps makes way for the others after this long on the clock.
const TIME_SLICE: Duration = Duration::from_millis(16);

const USES_STD_SLEEP: &str =
    "it pauses with std::thread::sleep, which goes by real time; graphwin's own sleep is exact";

/// Where a headless program runs.
#[derive(Clone, Copy)]
pub(crate) enum Host {
    /// It is the whole process. Each reason why the run may not be repeatable is told at once.
    Process { tell: fn(&str) },
    /// On one thread of a test, beside threads that are none of its business.
    Test,
}

/// A driver for code that only draws.
pub(crate) fn without_player(open_windows: Arc<OpenWindows>) -> Arc<dyn Driver> {
    Arc::new(Headless::new(open_windows, None))
}

struct Headless {
    open_windows: Arc<OpenWindows>,
    /// `None` if there is no player, so that the program simply runs.
    host: Option<Host>,
    turn: Mutex<TurnState>,
    turn_changed: Condvar,
    /// The one thread that may use the library. Changed only while `turn` is locked.
    running: AtomicU64,
    thread_states: OnceLock<ThreadStates>,
    watchdog: Watchdog,
    on_change: OnceLock<Box<dyn Fn() + Send + Sync>>,
}

struct TurnState {
    clock: VirtualClock,
    is_programs_turn: bool,
    stop_when: StopWhen,
    /// When, on the program's clock, its turn ends even if `stop_when` is not met.
    deadline: Duration,
    turn_began: Instant,
    first_thread: ThreadNumber,
    has_threads: bool,
    waiting: BTreeMap<ThreadNumber, Wait>,
    /// The ends of the sleeps that the player broke into.
    broken_sleeps: BTreeMap<ThreadNumber, Duration>,
    /// When, on the program's clock, the running thread was chosen.
    slice_began: Duration,
    /// The real time since the threads were last all still.
    time_at_work: Duration,
    real_sleeps: RealSleeps,
    /// Why the run may not be repeatable.
    caveats: Vec<&'static str>,
    /// Each with whether it is a click after which the button is let go.
    undelivered: VecDeque<(Arc<SharedWindow>, Event, bool)>,
    /// The lines that the player has typed for `input`. With `None`, that reads standard input.
    answers: Option<VecDeque<String>>,
    clipboard: String,
    sounds: SoundLog,
    first_window: Option<Arc<SharedWindow>>,
    /// The open windows, and the newest closed one of each title. Oldest first.
    windows: Vec<Arc<SharedWindow>>,
    ending: Option<Ending>,
    dismissed: bool,
}

impl Headless {
    fn new(open_windows: Arc<OpenWindows>, host: Option<Host>) -> Headless {
        let turn = TurnState {
            clock: VirtualClock::default(),
            is_programs_turn: true,
            stop_when: StopWhen::Start,
            deadline: UNREAD_LIMIT,
            turn_began: Instant::now(),
            first_thread: NOBODY,
            has_threads: false,
            waiting: BTreeMap::new(),
            broken_sleeps: BTreeMap::new(),
            slice_began: Duration::ZERO,
            time_at_work: Duration::ZERO,
            real_sleeps: RealSleeps::default(),
            caveats: Vec::new(),
            undelivered: VecDeque::new(),
            answers: matches!(host, Some(Host::Test)).then(VecDeque::new),
            clipboard: String::new(),
            sounds: SoundLog::default(),
            first_window: None,
            windows: Vec::new(),
            ending: None,
            dismissed: false,
        };
        Headless {
            open_windows,
            host,
            turn: Mutex::new(turn),
            turn_changed: Condvar::new(),
            running: AtomicU64::new(NOBODY),
            thread_states: OnceLock::new(),
            watchdog: Watchdog::default(),
            on_change: OnceLock::new(),
        }
    }

    /// Whether nobody is going to take a turn, so that the program need never be held.
    fn is_unplayed(&self, turn: &TurnState) -> bool {
        self.host.is_none() || turn.dismissed && std::thread::panicking()
    }

    fn warn(&self, turn: &mut TurnState, cause: &'static str) {
        if !turn.caveats.contains(&cause) {
            turn.caveats.push(cause);
            if let Some(Host::Process { tell }) = self.host {
                tell(cause);
            }
        }
    }

    /// A thread that is not the running one has called the library.
    #[cold]
    fn admit(&self, host: Host) {
        let mut turn = lock(&self.turn);
        let is_second = this_thread() != turn.first_thread;
        let cause = match host {
            // That is the test itself.
            Host::Test if !turn.is_programs_turn => return,
            Host::Test => "it has a second thread, which takes turns only under GRAPHWIN_SCRIPT",
            Host::Process { .. } => "it has a second thread, which is timed exactly only on Linux",
        };
        turn.has_threads |= is_second;
        if is_second && self.thread_states.get().is_none() {
            self.warn(&mut turn, cause);
        }
        if matches!(host, Host::Process { .. }) {
            let now = turn.clock.now;
            self.wait(turn, Wait::Ready(now));
        }
    }

    fn deliver(&self, turn: &mut TurnState) {
        let mut last = None;
        while let Some((window, event, lets_go)) = turn.undelivered.pop_front() {
            let queue = Source::queue_for(&event);
            let effect = self.open_windows.deliver(&window, event, &mut turn.clipboard);
            if lets_go {
                self.open_windows.deliver(&window, Event::Release, &mut turn.clipboard);
            }
            last = Some(queue.filter(|_| effect == Effect::Queued));
        }
        if let (Some(queue), StopWhen::Input(input)) = (last, &mut turn.stop_when)
            && !input.is_of_console()
        {
            input.queue = queue;
            input.phase = if queue.is_some() { Phase::Unread } else { Phase::Read };
        }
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

    fn awaited_window_closed(&self, turn: &TurnState) -> bool {
        matches!(turn.stop_when, StopWhen::Closed(id) if self.open_windows.list().iter().all(|window| window.id != id))
    }
}

impl Driver for Headless {
    fn open(&self, window: &Arc<SharedWindow>) -> Result<(), Error> {
        self.focus(window);
        let mut state = window.lock();
        state.set_scale(1.0, Threads::One);
        state.position = Some((0, 0));
        state.input.focused = true;
        let title = state.title.clone();
        drop(state);

        let mut turn = lock(&self.turn);
        turn.windows.retain(|old| {
            let old = old.lock();
            old.is_open() || old.title != title
        });
        turn.windows.push(window.clone());
        turn.first_window.get_or_insert_with(|| window.clone());
        turn.stop_when.note_opened(window.id);
        Ok(())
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
        self.deliver(&mut lock(&self.turn));
    }

    fn protected_input(&self, window: WindowId, source: Source) -> usize {
        match &lock(&self.turn).stop_when {
            StopWhen::Input(input) if (input.window, input.queue) == (window, Some(source)) => {
                usize::from(input.phase == Phase::Unread || input.only_handled)
            }
            _ => 0,
        }
    }

    fn observe(&self, activity: Activity<'_>) {
        self.enter();
        let mut turn = lock(&self.turn);
        let before = turn.clock.now;
        let is_spinning = turn.clock.charge(&activity);
        if self.is_unplayed(&turn) {
            return;
        }
        if let Activity::Took { reader: Reader::MouseHandler, .. } = activity {
            turn.broken_sleeps.remove(&this_thread());
        }
        if matches!(turn.stop_when, StopWhen::Time)
            && let Some(slept) = turn.real_sleeps.time_slept()
        {
            self.warn(&mut turn, USES_STD_SLEEP);
            turn.clock.now = turn.clock.now.max(before + slept);
        }
        let mut is_over = turn.stop_when.is_met_by(&activity) || turn.clock.now > turn.deadline;
        if !is_over && matches!(activity, Activity::Polled { .. }) {
            is_over = self.awaited_window_closed(&turn) || is_spinning && turn.is_ending_turn();
            if !is_over && is_spinning && turn.is_out_of_real_time() {
                self.warn(&mut turn, "it polls so slowly that a line gave up waiting for it");
                is_over = true;
            }
        }
        let now = turn.clock.now;
        let is_others_go =
            now >= turn.slice_began + TIME_SLICE || turn.next_wake().is_some_and(|it| it.0 < now);
        if is_over {
            self.wait(turn, Wait::Player);
        } else if is_others_go {
            self.wait(turn, Wait::Ready(now));
        }
    }

    #[cfg(feature = "sound")]
    fn hear(&self, noise: crate::engine::driver::Noise<'_>) -> bool {
        let TurnState { sounds, clock, .. } = &mut *lock(&self.turn);
        sounds.add(noise, clock.now);
        false
    }

    fn read_line(&self) -> Option<String> {
        loop {
            let (seen, mut turn) = (self.open_windows.generation(), lock(&self.turn));
            let Some(answers) = &mut turn.answers else {
                drop(turn);
                return console::read_line();
            };
            if let Some(line) = answers.pop_front() {
                if let StopWhen::Input(input) = &mut turn.stop_when
                    && input.is_of_console()
                {
                    input.phase = Phase::Read;
                    if input.nowait {
                        self.wait(turn, Wait::Player);
                    }
                }
                return Some(line);
            }
            drop(turn);
            self.block_until(seen, None);
        }
    }

    fn now(&self) -> Duration {
        lock(&self.turn).clock.now
    }

    fn block_until(&self, seen: u64, until: Option<Duration>) {
        self.enter();
        assert!(
            self.host.is_some() || until.is_some(),
            "the program waits for input, but nobody can give any inside testing::headless; \
             use testing::App to play it"
        );
        let mut turn = lock(&self.turn);
        if self.is_unplayed(&turn) {
            return turn.clock.rest_until(until.unwrap_or_default());
        }
        if until.is_none_or(|end| end > turn.clock.now) {
            turn.real_sleeps = RealSleeps::default();
        }
        if self.open_windows.generation() == seen {
            self.wait(turn, Wait::Rest { seen, until });
        }
    }
}
