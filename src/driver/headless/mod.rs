//! Windows with no display. The program and its player, a test or a script, take strict turns, so
//! the same moves always give the same run.

mod player;
mod watchdog;

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::turn::{PendingInput, Phase, StopWhen, UNREAD_LIMIT};
pub(crate) use player::Ending;
pub(crate) use watchdog::feed;

use super::virtual_clock::VirtualClock;
use super::{Activity, Driver, OpenWindows, Reader, Source};
use crate::scene::Event;
use crate::values::{Error, lock};
use crate::window_state::{Effect, SharedWindow, WindowId};

/// A program that polls between calls of `std::thread::sleep` would take minutes to use up
/// `UNREAD_LIMIT`, so the player also goes on after this much real time.
const REAL_UNREAD_LIMIT: Duration = Duration::from_secs(2);

/// Unwinds the program's thread when its player has finished.
pub(crate) struct ScriptEnded;

pub(crate) struct Headless {
    open_windows: Arc<OpenWindows>,
    turn: Mutex<TurnState>,
    turn_changed: Condvar,
    /// Without one, the program simply runs.
    has_player: bool,
}

struct TurnState {
    clock: VirtualClock,
    is_programs_turn: bool,
    stop_when: StopWhen,
    /// When, on the program's clock, its turn ends even if the goal is not met.
    deadline: Duration,
    turn_began: Instant,
    /// The end of a sleep that the player broke into, and that is therefore not a new one.
    broken_sleep: Option<Duration>,
    undelivered: VecDeque<(Arc<SharedWindow>, Event)>,
    clipboard: String,
    first_window: Option<Arc<SharedWindow>>,
    /// The open windows, and the newest closed one of each title. Oldest first.
    windows: Vec<Arc<SharedWindow>>,
    ending: Option<Ending>,
    dismissed: bool,
}

impl Headless {
    pub fn new(open_windows: Arc<OpenWindows>, has_player: bool) -> Headless {
        let turn = TurnState {
            clock: VirtualClock::default(),
            is_programs_turn: true,
            stop_when: if has_player { StopWhen::Start } else { StopWhen::Time },
            deadline: if has_player { UNREAD_LIMIT } else { Duration::MAX },
            turn_began: Instant::now(),
            broken_sleep: None,
            undelivered: VecDeque::new(),
            clipboard: String::new(),
            first_window: None,
            windows: Vec::new(),
            ending: None,
            dismissed: false,
        };
        Headless { open_windows, turn: Mutex::new(turn), turn_changed: Condvar::new(), has_player }
    }

    /// Gives the player a turn, and returns when the program has one again.
    fn hand_over<'a>(&self, mut turn: MutexGuard<'a, TurnState>) -> MutexGuard<'a, TurnState> {
        turn.is_programs_turn = false;
        self.turn_changed.notify_all();
        let waiting = |turn: &mut TurnState| !turn.is_programs_turn && !turn.dismissed;
        let mut turn =
            self.turn_changed.wait_while(turn, waiting).unwrap_or_else(PoisonError::into_inner);
        if turn.dismissed && !std::thread::panicking() {
            drop(turn);
            std::panic::resume_unwind(Box::new(ScriptEnded));
        }
        if turn.dismissed {
            // A destructor is sleeping or polling on the way out; let it finish undisturbed.
            (turn.stop_when, turn.deadline) = (StopWhen::Time, Duration::MAX);
        }
        turn
    }

    fn deliver(&self, turn: &mut TurnState) {
        let mut last = None;
        while let Some((window, event)) = turn.undelivered.pop_front() {
            let queue = match event {
                Event::Press { .. } => Source::Clicks,
                _ => Source::Keys,
            };
            let effect = self.open_windows.deliver(&window, event, &mut turn.clipboard);
            self.open_windows.deliver(&window, Event::Release, &mut turn.clipboard);
            last = Some((effect == Effect::Queued).then_some(queue));
        }
        if let (Some(queue), StopWhen::Input(input)) = (last, &mut turn.stop_when) {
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
        state.set_scale(1.0);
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
        if matches!(turn.stop_when, StopWhen::Start) {
            turn.stop_when =
                StopWhen::Input(PendingInput::new(window.id, None, Phase::Read, false));
        }
        Ok(())
    }

    fn collect_input(&self) {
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
        feed();
        let mut turn = lock(&self.turn);
        let is_spinning = turn.clock.charge(&activity);
        let is_met = match activity {
            Activity::Took { window, source, reader, .. } => {
                let by_handler = reader == Reader::MouseHandler;
                if by_handler {
                    turn.broken_sleep = None;
                }
                turn.stop_when.is_met_by_reading(window.id, source, by_handler)
            }
            Activity::FoundNothing { window, source, .. } => {
                let can_tire = !matches!(turn.stop_when, StopWhen::Time);
                turn.stop_when.is_met_by_poll(window, source)
                    || self.awaited_window_closed(&turn)
                    || can_tire && is_spinning && turn.turn_began.elapsed() > REAL_UNREAD_LIMIT
            }
            Activity::Tick => false,
        };
        if is_met || turn.clock.now > turn.deadline {
            drop(self.hand_over(turn));
        }
    }

    fn now(&self) -> Duration {
        lock(&self.turn).clock.now
    }

    fn block_until(&self, seen: u64, until: Option<Duration>) {
        feed();
        assert!(
            self.has_player || until.is_some(),
            "the program waits for input, but nobody can give any inside testing::headless; \
             use testing::App to play it"
        );
        let mut turn = lock(&self.turn);
        while self.open_windows.generation() == seen {
            let deadline = turn.deadline;
            match until {
                None if !turn.undelivered.is_empty() => {
                    self.deliver(&mut turn);
                    continue;
                }
                None if matches!(turn.stop_when, StopWhen::Time) => turn.clock.rest_until(deadline),
                None => turn.clock.relax(),
                Some(_) if turn.broken_sleep != until && turn.stop_when.is_read() => {}
                Some(_) if self.awaited_window_closed(&turn) => {}
                Some(end) if end > deadline => turn.clock.rest_until(deadline),
                Some(end) => {
                    turn.broken_sleep = None;
                    return turn.clock.rest_until(end);
                }
            }
            turn.broken_sleep = until;
            turn = self.hand_over(turn);
        }
    }
}
