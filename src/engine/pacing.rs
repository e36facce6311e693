//! The rule for loops with no pause.
//!
//! A shape may change twelve times for free, and each further change takes a millisecond. A pause
//! through the library gives every shape its twelve back, and any other gap between two changes
//! gives back one for each millisecond after its first three.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// What a change takes. Allowances are kept as so many of these.
pub(crate) const STEP: Duration = Duration::from_millis(1);
/// Enough to set a shape up, or for the trial moves of one frame.
pub(crate) const FULL_ALLOWANCE: Duration = STEP.saturating_mul(12);
/// The system often keeps a program waiting this long, as while a frame is painted.
const SHORT_GAP: Duration = Duration::from_millis(3);
/// Setting a colour to what it is takes graphics.py time too, which is what paces a grid of cells.
const STEP_OF_NO_DIFFERENCE: Duration = Duration::from_micros(100);

/// What one shape has used of its free changes.
#[derive(Default)]
pub(crate) struct Allowance {
    used: Duration,
    /// The thread's `given_back` at the shape's last change.
    given_back: Duration,
}

/// Each thread keeps its own.
#[derive(Default)]
struct Pace {
    /// All that its pauses and gaps have given back to each shape.
    given_back: Duration,
    /// By `Driver::pacing_time`. `None` after a pause.
    last_change: Option<Duration>,
    /// Less than a step.
    owed: Duration,
}

thread_local!(static PACE: RefCell<Pace> = RefCell::new(Pace::of_new_thread()));

impl Pace {
    /// Each starts far from the others, so one thread's changes never add to another's.
    fn of_new_thread() -> Pace {
        static THREADS: AtomicU64 = AtomicU64::new(1);
        let given_back = Duration::from_secs(THREADS.fetch_add(1, Relaxed) << 32);
        Pace { given_back, ..Pace::default() }
    }
}

pub(crate) fn note_pause() {
    PACE.with_borrow_mut(|pace| {
        (pace.last_change, pace.owed) = (None, Duration::ZERO);
        pace.given_back += FULL_ALLOWANCE;
    });
}

/// A shape is changing at this time. Gives the gap since the last change, if no pause lay between.
pub(crate) fn note_time(now: Duration) -> Duration {
    PACE.with_borrow_mut(|pace| {
        let gap = now.saturating_sub(pace.last_change.replace(now).unwrap_or(now));
        pace.given_back += gap.saturating_sub(SHORT_GAP);
        gap
    })
}

/// The program has taken a step, which ended at this time and was no gap.
pub(crate) fn note_step(now: Duration) {
    PACE.with_borrow_mut(|pace| pace.last_change = Some(now));
}

/// `None` if the thread has paused since.
pub(crate) fn last_change() -> Option<Duration> {
    PACE.with_borrow(|pace| pace.last_change)
}

impl Allowance {
    /// Counts a change, and says whether the program must now take a step.
    pub fn spend(&mut self, differs: bool) -> bool {
        PACE.with_borrow_mut(|pace| {
            self.used = self.used.saturating_sub(pace.given_back.abs_diff(self.given_back)) + STEP;
            self.given_back = pace.given_back;
            let excess = self.used.saturating_sub(FULL_ALLOWANCE);
            self.used -= excess;
            pace.owed += if differs { excess } else { excess.min(STEP_OF_NO_DIFFERENCE) };
            pace.owed.checked_sub(STEP).inspect(|rest| pace.owed = *rest).is_some()
        })
    }
}
