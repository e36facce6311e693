//! Windows with no display. The program and its player, a test or a script, take strict turns, so
//! the same moves always give the same run.

mod goal;
mod player;
mod pulse;

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use goal::{Goal, PATIENCE};
pub(super) use goal::{Phase, Progress};
pub(crate) use player::Ending;
pub(crate) use pulse::beat;

use super::virtual_clock::VirtualClock;
use super::{Activity, Driver, OpenWindows, Reader, Source};
use crate::scene::Event;
use crate::values::{Error, lock};
use crate::window_state::{Effect, SharedWindow, WindowId};

/// A program that polls between calls of `std::thread::sleep` would take minutes to use up
/// `PATIENCE`, so the player also goes on after this much real time.
const REAL_PATIENCE: Duration = Duration::from_secs(2);

/// Unwinds the program's thread when its player has finished.
pub(crate) struct Dismissed;

pub(crate) struct Headless {
    open_windows: Arc<OpenWindows>,
    stage: Mutex<Stage>,
    turn_changed: Condvar,
    /// Without one, the program simply runs.
    has_player: bool,
}

struct Stage {
    clock: VirtualClock,
    is_programs_turn: bool,
    goal: Goal,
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
        let stage = Stage {
            clock: VirtualClock::default(),
            is_programs_turn: true,
            goal: if has_player { Goal::Start } else { Goal::Time },
            deadline: if has_player { PATIENCE } else { Duration::MAX },
            turn_began: Instant::now(),
            broken_sleep: None,
            undelivered: VecDeque::new(),
            clipboard: String::new(),
            first_window: None,
            windows: Vec::new(),
            ending: None,
            dismissed: false,
        };
        Headless {
            open_windows,
            stage: Mutex::new(stage),
            turn_changed: Condvar::new(),
            has_player,
        }
    }

    /// Gives the player a turn, and returns when the program has one again.
    fn hand_over<'a>(&self, mut stage: MutexGuard<'a, Stage>) -> MutexGuard<'a, Stage> {
        stage.is_programs_turn = false;
        self.turn_changed.notify_all();
        let waiting = |stage: &mut Stage| !stage.is_programs_turn && !stage.dismissed;
        let mut stage =
            self.turn_changed.wait_while(stage, waiting).unwrap_or_else(PoisonError::into_inner);
        if stage.dismissed && !std::thread::panicking() {
            drop(stage);
            std::panic::resume_unwind(Box::new(Dismissed));
        }
        if stage.dismissed {
            // A destructor is sleeping or polling on the way out; let it finish undisturbed.
            (stage.goal, stage.deadline) = (Goal::Time, Duration::MAX);
        }
        stage
    }

    fn deliver(&self, stage: &mut Stage) {
        let mut last = None;
        while let Some((window, event)) = stage.undelivered.pop_front() {
            let queue = match event {
                Event::Press { .. } => Source::Clicks,
                _ => Source::Keys,
            };
            let effect = self.open_windows.deliver(&window, event, &mut stage.clipboard);
            self.open_windows.deliver(&window, Event::Release, &mut stage.clipboard);
            last = Some((effect == Effect::Queued).then_some(queue));
        }
        if let (Some(queue), Goal::Input(progress)) = (last, &mut stage.goal) {
            progress.queue = queue;
            progress.phase = if queue.is_some() { Phase::Unread } else { Phase::Read };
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

    fn awaited_window_closed(&self, stage: &Stage) -> bool {
        matches!(stage.goal, Goal::Closed(id) if self.open_windows.list().iter().all(|window| window.id != id))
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

        let mut stage = lock(&self.stage);
        stage.windows.retain(|old| {
            let old = old.lock();
            old.is_open() || old.title != title
        });
        stage.windows.push(window.clone());
        stage.first_window.get_or_insert_with(|| window.clone());
        if matches!(stage.goal, Goal::Start) {
            stage.goal = Goal::Input(Progress::new(window.id, None, Phase::Read, false));
        }
        Ok(())
    }

    fn collect_input(&self) {
        self.deliver(&mut lock(&self.stage));
    }

    fn protected_input(&self, window: WindowId, source: Source) -> usize {
        match &lock(&self.stage).goal {
            Goal::Input(progress)
                if (progress.window, progress.queue) == (window, Some(source)) =>
            {
                usize::from(progress.phase == Phase::Unread || progress.only_handled)
            }
            _ => 0,
        }
    }

    fn observe(&self, activity: Activity<'_>) {
        beat();
        let mut stage = lock(&self.stage);
        let is_spinning = stage.clock.charge(&activity);
        let is_met = match activity {
            Activity::Took { window, source, reader, .. } => {
                let by_handler = reader == Reader::MouseHandler;
                if by_handler {
                    stage.broken_sleep = None;
                }
                stage.goal.is_met_by_reading(window.id, source, by_handler)
            }
            Activity::FoundNothing { window, source, .. } => {
                let can_tire = !matches!(stage.goal, Goal::Time);
                stage.goal.is_met_by_poll(window, source)
                    || self.awaited_window_closed(&stage)
                    || can_tire && is_spinning && stage.turn_began.elapsed() > REAL_PATIENCE
            }
            Activity::Tick => false,
        };
        if is_met || stage.clock.now > stage.deadline {
            drop(self.hand_over(stage));
        }
    }

    fn now(&self) -> Duration {
        lock(&self.stage).clock.now
    }

    fn block_until(&self, seen: u64, until: Option<Duration>) {
        beat();
        assert!(
            self.has_player || until.is_some(),
            "the program waits for input, but nobody can give any inside testing::headless; \
             use testing::App to play it"
        );
        let mut stage = lock(&self.stage);
        while self.open_windows.generation() == seen {
            let deadline = stage.deadline;
            match until {
                None if !stage.undelivered.is_empty() => {
                    self.deliver(&mut stage);
                    continue;
                }
                None if matches!(stage.goal, Goal::Time) => stage.clock.rest_until(deadline),
                None => stage.clock.relax(),
                Some(_) if stage.broken_sleep != until && stage.goal.is_read() => {}
                Some(_) if self.awaited_window_closed(&stage) => {}
                Some(end) if end > deadline => stage.clock.rest_until(deadline),
                Some(end) => {
                    stage.broken_sleep = None;
                    return stage.clock.rest_until(end);
                }
            }
            stage.broken_sleep = until;
            stage = self.hand_over(stage);
        }
    }
}
