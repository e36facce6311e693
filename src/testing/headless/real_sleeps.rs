//! Notices a loop that paces itself with `std::thread::sleep`, which the virtual clock cannot see.

use std::time::{Duration, Instant};

use super::thread_states::own_sleeps;

/// A shorter pause costs about what a poll does on the virtual clock anyway.
const SHORTEST: Duration = Duration::from_millis(2);
/// So many pauses, with no more than so many polls between each and the next, make a habit.
const HABIT: (u32, u32) = (3, 256);

#[derive(Default)]
pub(super) struct RealSleeps {
    last_poll: Option<Instant>,
    sleeps_before: Option<String>,
    in_a_row: u32,
    polls_since_last: u32,
    /// Real time that the virtual clock has not been given yet.
    owed: Duration,
}

impl RealSleeps {
    /// Called at each poll. Gives the time slept, once sleeping is a habit.
    pub fn time_slept(&mut self) -> Option<Duration> {
        let pause = self.last_poll.map_or(Duration::ZERO, |then| then.elapsed());
        self.polls_since_last += 1;
        if pause >= SHORTEST && self.was_asleep() {
            (self.in_a_row, self.polls_since_last) = (self.in_a_row + 1, 0);
            self.owed += pause;
        } else if self.polls_since_last > HABIT.1 {
            *self = RealSleeps::default();
        }
        self.last_poll = Some(Instant::now());
        (self.in_a_row >= HABIT.0).then(|| std::mem::take(&mut self.owed))
    }

    /// A pause may also be work, or a wait for a busy machine. Where the system does not tell, it
    /// counts as sleep.
    fn was_asleep(&mut self) -> bool {
        let before = std::mem::replace(&mut self.sleeps_before, own_sleeps());
        self.sleeps_before.is_none() || self.sleeps_before != before
    }

    /// The program has been held up by the library, which is no pause of its own.
    pub fn resume(&mut self) {
        self.last_poll = Some(Instant::now());
        self.sleeps_before = (self.in_a_row > 0).then(own_sleeps).flatten();
    }
}
