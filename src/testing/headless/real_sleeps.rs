//! Notices a loop that paces itself with `std::thread::sleep`, which the virtual clock cannot see.

use std::time::Duration;

use crate::testing::awake::Moment;
use crate::values::own_sleeps::ThreadUsage;

/// A shorter pause costs about what a poll does on the virtual clock anyway.
const SHORTEST: Duration = Duration::from_millis(2);
/// A loop paces itself if it pauses this many times, with no more than this many polls in between.
const PAUSES_IN_A_ROW: u32 = 3;
const MOST_POLLS_BETWEEN: u32 = 256;

#[derive(Default)]
pub(super) struct RealSleeps {
    last_poll: Option<Moment>,
    usage: Option<ThreadUsage>,
    in_a_row: u32,
    polls_since_last: u32,
    /// Real time that the virtual clock has not been given yet.
    owed: Duration,
}

impl RealSleeps {
    /// Called at each poll. Gives the time slept, once the loop is known to pace itself.
    pub fn time_slept(&mut self) -> Option<Duration> {
        let pause = self.last_poll.map_or(Duration::ZERO, |then| then.elapsed());
        self.polls_since_last += 1;
        if pause >= SHORTEST && self.was_asleep() {
            (self.in_a_row, self.polls_since_last) = (self.in_a_row + 1, 0);
            self.owed += pause;
        } else if self.polls_since_last > MOST_POLLS_BETWEEN {
            *self = RealSleeps::default();
        }
        self.last_poll = Some(Moment::now());
        (self.in_a_row >= PAUSES_IN_A_ROW).then(|| std::mem::take(&mut self.owed))
    }

    /// A pause may also be work, or a wait for a busy machine.
    fn was_asleep(&mut self) -> bool {
        let now = ThreadUsage::now();
        self.usage.replace(now).is_none_or(|before| now.time_asleep_since(&before) >= SHORTEST / 4)
    }

    /// The program has been held up by the library, which is no pause of its own.
    pub fn resume(&mut self) {
        self.last_poll = Some(Moment::now());
        self.usage = (self.in_a_row > 0).then(ThreadUsage::now);
    }
}
