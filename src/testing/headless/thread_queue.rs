//! The program's threads that are waiting in the library, and what each waits for.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::time::Duration;

use crate::testing::turn::StopWhen;

/// Threads are numbered in the order in which they were started.
pub(super) type ThreadNumber = u64;
/// It is also the default, which `Headless` relies on.
pub(super) const NOBODY: ThreadNumber = 0;

#[inline]
pub(super) fn this_thread() -> ThreadNumber {
    thread_local!(static NUMBER: ThreadNumber = {
        let mut number = NumberTaker(NOBODY);
        std::thread::current().id().hash(&mut number);
        number.finish()
    });
    NUMBER.with(|number| *number)
}

/// A `ThreadId` gives its number only to a hasher.
struct NumberTaker(ThreadNumber);

impl Hasher for NumberTaker {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().expect("a thread's id is one u64"));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wait {
    /// Only to be chosen.
    Ready { since: Duration },
    /// For the player's move.
    Player,
    /// As in `Driver::block_until`.
    Rest { seen: u64, until: Option<Duration> },
}

#[derive(Default)]
pub(super) struct ThreadQueue {
    pub waiting: BTreeMap<ThreadNumber, Wait>,
    /// The ends of the sleeps during which the player took a turn.
    interrupted_sleeps: BTreeMap<ThreadNumber, Duration>,
    /// When, on the program's clock, the running thread was chosen.
    pub slice_began: Duration,
    /// The real time since the threads were last all still.
    pub time_at_work: Duration,
}

impl ThreadQueue {
    /// The thread has been chosen to run.
    pub fn remove(&mut self, thread: ThreadNumber, now: Duration) {
        self.waiting.remove(&thread);
        self.slice_began = now;
    }

    pub fn any_waits_for_player(&self) -> bool {
        self.waiting.values().any(|wait| *wait == Wait::Player)
    }

    pub fn any_waits_for_input(&self) -> bool {
        self.rests().any(|(_, until)| until.is_none())
    }

    /// Each thread that sleeps until some time, or waits for input.
    fn rests(&self) -> impl Iterator<Item = (ThreadNumber, Option<Duration>)> {
        self.waiting.iter().filter_map(|(thread, wait)| match wait {
            Wait::Rest { until, .. } => Some((*thread, *until)),
            _ => None,
        })
    }

    /// The sleep that ends first, and whose it is.
    pub fn next_wake(&self) -> Option<(Duration, ThreadNumber)> {
        self.rests().filter_map(|(thread, until)| Some((until?, thread))).min()
    }

    /// The thread that has been ready longest, without the clock having to move. One that was
    /// resting comes before one that only made way.
    pub fn first_ready(&self, generation: u64, now: Duration) -> Option<ThreadNumber> {
        let rank = |wait: &Wait| match *wait {
            Wait::Ready { since } => Some((since, 1)),
            Wait::Rest { seen, .. } if seen != generation => Some((Duration::ZERO, 0)),
            // Another thread, which never sleeps, has moved the clock past it.
            Wait::Rest { until: Some(end), .. } if self.waiting.len() > 1 => {
                (end < now).then_some((end, 0))
            }
            _ => None,
        };
        let ready = self.waiting.iter().filter_map(|(thread, wait)| Some((rank(wait)?, *thread)));
        ready.min().map(|(_, thread)| thread)
    }

    pub fn begin_players_turn(&mut self) {
        for (thread, until) in self.rests().collect::<Vec<_>>() {
            match until {
                Some(end) => self.interrupted_sleeps.insert(thread, end),
                None => self.interrupted_sleeps.remove(&thread),
            };
        }
    }

    pub fn end_players_turn(&mut self) {
        for wait in self.waiting.values_mut().filter(|wait| **wait == Wait::Player) {
            *wait = Wait::Ready { since: Duration::ZERO };
        }
    }

    pub fn any_rest_meets(&self, stop_when: &StopWhen) -> bool {
        let interrupted = |thread| self.interrupted_sleeps.get(&thread).copied();
        self.rests().any(|(thread, until)| stop_when.is_met_by_rest(until, interrupted(thread)))
    }

    pub fn forget_interrupted_sleep(&mut self, thread: ThreadNumber) {
        self.interrupted_sleeps.remove(&thread);
    }
}
