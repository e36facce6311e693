//! A clock that moves only when the program waits, so that a run can be repeated exactly.

use std::time::Duration;

use super::real_sleeps;
use crate::engine::driver::Activity;
use crate::engine::pacing;

/// A program that never sleeps must still see time pass. Its calls cost this much each...
const POLL_COST: Duration = Duration::from_millis(1);
const TICK_COST: Duration = Duration::from_micros(10);
/// ...beyond this much between two rests, which keeps the time exact for programs that do sleep.
const FREE_EFFORT: Duration = Duration::from_millis(32);

#[derive(Default)]
pub(super) struct VirtualClock {
    pub now: Duration,
    effort: Duration,
}

impl VirtualClock {
    /// Moves the clock on if the program is spinning, and says whether it is.
    pub fn charge(&mut self, activity: &Activity<'_>) -> bool {
        let cost = match activity {
            Activity::Took { .. } => return false,
            Activity::Step => {
                real_sleeps::note_step();
                self.rest_until(self.now + pacing::STEP);
                return false;
            }
            Activity::Polled { .. } => POLL_COST,
            Activity::Tick => TICK_COST,
        };
        self.effort += cost;
        if self.is_spinning() {
            self.now += cost;
        }
        self.is_spinning()
    }

    pub fn is_spinning(&self) -> bool {
        self.effort > FREE_EFFORT
    }

    /// The program is blocked, which is no kind of spinning.
    pub fn relax(&mut self) {
        self.effort = Duration::ZERO;
    }

    pub fn rest_until(&mut self, time: Duration) {
        if time > self.now {
            self.now = time;
            self.relax();
        }
    }
}
