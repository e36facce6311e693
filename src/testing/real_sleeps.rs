//! Notices a loop that paces itself with `std::thread::sleep`, which the virtual clock cannot see.

use std::cell::RefCell;
use std::time::Duration;

use super::awake::Moment;
use super::thread_usage::ThreadUsage;
use crate::engine::{own_waits, pacing};

/// A shorter pause costs about what a poll does on the virtual clock anyway.
const SHORTEST: Duration = Duration::from_millis(2);
/// A loop paces itself if it pauses this many times, with no more than this many calls in between.
const PAUSES_IN_A_ROW: u32 = 3;
const MOST_CALLS_BETWEEN: u32 = 256;

#[derive(Default)]
pub(super) struct RealSleeps {
    /// With the thread's own waits until then.
    last_look: Option<(Moment, Duration)>,
    usage: Option<ThreadUsage>,
    in_a_row: u32,
    calls_since_last: u32,
    /// Real time that has not been told yet.
    owed: Duration,
}

thread_local! {
    /// With all the time that it has told.
    static BETWEEN_CHANGES: RefCell<(RealSleeps, Duration)> = RefCell::default();
}

/// All that this thread has been seen to sleep between its changes to shapes.
pub(super) fn between_changes() -> Duration {
    BETWEEN_CHANGES.with_borrow_mut(|(sleeps, total)| {
        if pacing::last_change().is_none() {
            *sleeps = RealSleeps::default();
        }
        *total += sleeps.time_slept().unwrap_or_default();
        *total
    })
}

/// Whether this thread keeps changing shapes, with no pause of any kind. `now` is on its clock.
pub(super) fn is_in_loop_with_no_pause(now: Duration) -> bool {
    BETWEEN_CHANGES.with_borrow(|(sleeps, total)| {
        let is_recent = |change| now + *total < change + pacing::FULL_ALLOWANCE;
        sleeps.in_a_row < PAUSES_IN_A_ROW && pacing::last_change().is_some_and(is_recent)
    })
}

/// Only the changes that take a step count as calls, since a frame may have any number of others.
pub(super) fn note_step() {
    BETWEEN_CHANGES.with_borrow_mut(|(sleeps, _)| sleeps.count_call());
}

impl RealSleeps {
    pub fn count_call(&mut self) {
        self.calls_since_last += 1;
        if self.calls_since_last > MOST_CALLS_BETWEEN {
            (self.in_a_row, self.calls_since_last, self.owed) = Default::default();
        }
    }

    /// The time slept since this last told any, once the loop is known to pace itself.
    pub fn time_slept(&mut self) -> Option<Duration> {
        let waits = own_waits::total();
        let (then, waits_then) = self.last_look.replace((Moment::now(), waits))?;
        let waited = waits.saturating_sub(waits_then);
        let pause = then.elapsed().saturating_sub(waited);
        if pause >= SHORTEST && self.was_asleep(waited) {
            (self.in_a_row, self.calls_since_last) = (self.in_a_row + 1, 0);
            self.owed += pause;
        } else if !waited.is_zero() {
            self.usage = (self.in_a_row > 0).then(ThreadUsage::now);
        }
        (self.in_a_row >= PAUSES_IN_A_ROW).then(|| std::mem::take(&mut self.owed))
    }

    /// A pause may also be work, or a wait for a busy machine.
    fn was_asleep(&mut self, waited: Duration) -> bool {
        let (now, least) = (ThreadUsage::now(), waited + SHORTEST / 4);
        self.usage.replace(now).is_none_or(|before| now.time_asleep_since(&before) >= least)
    }

    /// The program has been held up by the library, which is no pause of its own.
    pub fn resume(&mut self) {
        self.last_look = Some((Moment::now(), own_waits::total()));
        self.usage = (self.in_a_row > 0).then(ThreadUsage::now);
    }
}
