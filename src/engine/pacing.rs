//! Tells a loop that animates with no pause from a program that sets its own pace.
//!
//! A shape may be changed a few times between two pauses for nothing. Each change after that is
//! worth one `STEP`, for which the driver holds the program up.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::values::own_sleeps;

pub(crate) const STEP: Duration = Duration::from_millis(1);

/// Enough to set a shape up, or for the trial moves of one frame.
const FREE_CHANGES: u32 = 12;
/// A poll between two changes suggests the program's main loop, so the second counts this often.
const WEIGHT_AFTER_POLL: u32 = 4;
/// One frame may move a shape many times, but seldom recolours it more than once or twice.
const WEIGHT_OF_NEW_LOOK: u32 = 3;
/// Setting a colour to what it is still takes graphics.py a little time. This many are one step.
const IDLE_CHANGES_IN_A_STEP: u32 = 10;

/// A longer pause comes between two animations, and not between two frames of one.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// More changes to one shape than this are an animation, unless every frame has just as many.
const MOST_CHANGES_IN_A_FRAME: u32 = 100;
/// One frame may end with several calls, such as `update` and then `sleep`.
const MOST_PAUSES_IN_A_FRAME: u64 = 4;
/// A program that polls, or reads the clock, this often with no change is waiting for something.
const POLLS_IN_A_PAUSE: u32 = 256;
const CLOCK_READINGS_IN_A_PAUSE: u32 = 8;

#[derive(Clone, Copy)]
pub(crate) enum Animation {
    Move,
    NewLook { differs: bool },
}

/// How often one shape has been changed since a pause.
#[derive(Clone, Copy, Default)]
pub(crate) struct Repeats {
    count: u32,
    /// The count between the two pauses before.
    count_before: u32,
    /// The thread's counts of pauses and of polls at the last of those changes.
    pauses: u64,
    polls: u64,
}

/// Each thread keeps its own.
#[derive(Default)]
struct Pace {
    pauses: u64,
    last_long_pause: u64,
    polls: u64,
    /// The most that a shape was changed in a recent frame. Such frames are the program's own pace.
    busiest_frame: Repeats,
    idle_changes: u32,
    /// Since the last change that made a difference.
    idle_polls: u32,
    idle_clock_readings: u32,
    /// A bit for each queue that those polls were of.
    idle_queues: u64,
    /// Since the last change.
    time_paused: Duration,
}

thread_local!(static PACE: RefCell<Pace> = RefCell::new(Pace::of_new_thread()));

/// Counts a change to a drawn shape, and says whether the program must now wait one `STEP`.
pub(crate) fn note_change(repeats: &mut Repeats, animation: Animation) -> bool {
    take_own_sleep();
    PACE.with_borrow_mut(|pace| pace.change(repeats, animation))
}

/// Counts any sleep outside the library as a pause, and gives its length.
pub(crate) fn take_own_sleep() -> Option<Duration> {
    own_sleeps::take().inspect(|time| PACE.with_borrow_mut(|pace| pace.pause(*time)))
}

/// `length` is zero for `update`, and `Duration::MAX` for a wait for input.
pub(crate) fn note_pause(length: Duration) {
    own_sleeps::stop_watching();
    PACE.with_borrow_mut(|pace| pace.pause(length));
}

/// `queue` is a number for one window's clicks, or its keys.
pub(crate) fn note_poll(queue: u64, found_input: bool) {
    PACE.with_borrow_mut(|pace| {
        let bit = 1 << (queue % 64);
        // It came round its loop to this input with no change, so it was waiting for it.
        let was_waiting = found_input && pace.idle_queues & bit != 0;
        pace.idle_queues |= bit;
        (pace.polls, pace.idle_polls) = (pace.polls + 1, pace.idle_polls.saturating_add(1));
        if was_waiting || pace.idle_polls == POLLS_IN_A_PAUSE {
            pace.pause(Duration::MAX);
        }
    });
}

pub(crate) fn note_clock_reading() {
    PACE.with_borrow_mut(|pace| {
        pace.idle_clock_readings = pace.idle_clock_readings.saturating_add(1);
        if pace.idle_clock_readings == CLOCK_READINGS_IN_A_PAUSE {
            pace.pause(Duration::MAX);
        }
    });
}

impl Pace {
    /// No two threads share a count of pauses, so one's changes never add to another's.
    fn of_new_thread() -> Pace {
        static THREADS: AtomicU64 = AtomicU64::new(1);
        let pauses = THREADS.fetch_add(1, Relaxed) << 32;
        Pace { pauses, last_long_pause: pauses, ..Pace::default() }
    }

    fn pause(&mut self, length: Duration) {
        self.pauses += 1;
        self.time_paused = self.time_paused.saturating_add(length);
        if self.time_paused > LONGEST_FRAME {
            self.last_long_pause = self.pauses;
        }
    }

    fn is_recent(&self, repeats: Repeats) -> bool {
        (self.last_long_pause..=self.pauses).contains(&repeats.pauses)
            && self.pauses - repeats.pauses <= MOST_PAUSES_IN_A_FRAME
    }

    fn change(&mut self, repeats: &mut Repeats, animation: Animation) -> bool {
        let (weight, differs) = match animation {
            Animation::Move => (1, true),
            Animation::NewLook { differs } => (WEIGHT_OF_NEW_LOOK, differs),
        };
        if differs {
            (self.idle_polls, self.idle_clock_readings, self.idle_queues) = (0, 0, 0);
        }
        self.time_paused = Duration::ZERO;
        if !self.is_recent(self.busiest_frame) {
            self.busiest_frame = Repeats::default();
        }
        if repeats.pauses == self.pauses {
            let weight = if repeats.polls == self.polls { weight } else { WEIGHT_AFTER_POLL };
            (repeats.count, repeats.polls) = (repeats.count.saturating_add(weight), self.polls);
        } else {
            let Repeats { count, count_before, .. } = *repeats;
            let was_frame = self.is_recent(*repeats)
                && (count <= MOST_CHANGES_IN_A_FRAME || count == count_before);
            if was_frame && count >= self.busiest_frame.count {
                self.busiest_frame = *repeats;
            }
            *repeats =
                Repeats { count: 1, count_before: count, pauses: self.pauses, polls: self.polls };
        }
        // Frames vary, so twice the last one's changes are still free.
        if repeats.count <= FREE_CHANGES.max(self.busiest_frame.count.saturating_mul(2)) {
            return false;
        }
        if !differs {
            self.idle_changes = (self.idle_changes + 1) % IDLE_CHANGES_IN_A_STEP;
        }
        differs || self.idle_changes == 0
    }
}
