//! Decides who runs next: one of the program's threads, or the player.

use std::cell::Cell;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{MutexGuard, PoisonError};
use std::time::Duration;

use super::thread_states::Doing;
use super::watchdog::Watch;
use super::{Headless, TurnState};
use crate::testing::turn::{REAL_UNREAD_LIMIT, StopWhen};

/// How long the other threads are kept waiting for one that is at work.
const PATIENCE: Duration = Duration::from_secs(1);
/// With no census, a thread that has not called the library for this long is taken to be waiting.
pub(super) const GUESS_AFTER: Duration = Duration::from_millis(20);

/// Threads are numbered in the order in which they were started.
pub(super) type ThreadNumber = u64;
pub(super) const NOBODY: ThreadNumber = 0;

#[inline]
pub(super) fn this_thread() -> ThreadNumber {
    thread_local!(static NUMBER: Cell<ThreadNumber> = const { Cell::new(NOBODY) });
    if NUMBER.get() == NOBODY {
        // `ThreadId` gives its number only in print.
        let id = format!("{:?}", std::thread::current().id());
        NUMBER.set(id.trim_matches(|it: char| !it.is_ascii_digit()).parse().unwrap_or(1));
    }
    NUMBER.get()
}

/// Unwinds the program's thread when its player has finished.
pub(crate) struct ScriptEnded;

/// What a thread is waiting for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wait {
    /// Only for its go. It has been ready since this time.
    Ready(Duration),
    /// For the player's move.
    Player,
    /// As in `Driver::block_until`.
    Rest { seen: u64, until: Option<Duration> },
}

impl TurnState {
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

    pub fn is_ending_turn(&self) -> bool {
        self.waiting.values().any(|wait| *wait == Wait::Player)
    }

    pub fn is_out_of_real_time(&self) -> bool {
        !matches!(self.stop_when, StopWhen::Time) && self.turn_began.elapsed() > REAL_UNREAD_LIMIT
    }
}

impl Headless {
    pub(super) fn is_alone(&self, turn: &TurnState) -> bool {
        self.thread_states.get().map_or(!turn.has_threads, |thread_states| thread_states.is_alone())
    }

    /// Holds the calling thread until it is chosen to run.
    pub(super) fn wait(&self, mut turn: MutexGuard<'_, TurnState>, wait: Wait) {
        let thread = this_thread();
        let was_running = self.running.compare_exchange(thread, NOBODY, SeqCst, SeqCst).is_ok();
        turn.waiting.insert(thread, wait);
        if was_running && turn.is_programs_turn && self.is_alone(&turn) {
            self.choose(&mut turn, None);
        }
        if turn.waiting.contains_key(&thread) {
            self.turn_changed.notify_all();
            let held = |turn: &mut TurnState| turn.waiting.contains_key(&thread) && !turn.dismissed;
            turn = self.turn_changed.wait_while(turn, held).unwrap_or_else(PoisonError::into_inner);
            turn.real_sleeps.resume();
        }
        // A destructor that sleeps or polls on the way out is left to finish.
        if turn.dismissed && !std::thread::panicking() {
            drop(turn);
            std::panic::resume_unwind(Box::new(ScriptEnded));
        }
    }

    /// Lets one thread run, or ends the program's turn. While some thread goes by real time, the
    /// clock moves no further than `real_pace`, and nobody may be chosen.
    fn choose(&self, turn: &mut TurnState, real_pace: Option<Duration>) {
        if turn.rests().any(|(_, until)| until.is_none()) && self.ready(turn).is_none() {
            self.deliver(turn);
        }
        if let Some(thread) = self.ready(turn) {
            return self.run(turn, thread);
        }
        let is_met = |(thread, until)| {
            turn.stop_when.is_met_by_rest(until, turn.broken_sleeps.get(&thread).copied())
        };
        if turn.is_ending_turn() || turn.rests().any(is_met) || self.awaited_window_closed(turn) {
            return end_turn(turn);
        }
        let wake = turn.next_wake().filter(|(end, _)| *end <= turn.deadline);
        let goal = wake.map_or(turn.deadline, |(end, _)| end);
        match (real_pace.map(|pace| turn.clock.now + pace).filter(|time| *time < goal), wake) {
            (Some(_), _) if turn.is_out_of_real_time() => end_turn(turn),
            (Some(time), _) => turn.clock.rest_until(time),
            (None, Some((end, thread))) => {
                turn.clock.rest_until(end);
                turn.broken_sleeps.remove(&thread);
                self.run(turn, thread);
            }
            (None, None) => {
                if turn.next_wake().is_some() || matches!(turn.stop_when, StopWhen::Time) {
                    turn.clock.rest_until(goal);
                }
                end_turn(turn);
            }
        }
    }

    /// The thread that has been ready longest, without the clock having to move.
    fn ready(&self, turn: &TurnState) -> Option<ThreadNumber> {
        let generation = self.open_windows.generation();
        let since = |wait: &Wait| match *wait {
            Wait::Ready(since) => Some((since, true)),
            Wait::Rest { seen, .. } if seen != generation => Some((Duration::ZERO, false)),
            // Another thread, which never sleeps, has moved the clock past it.
            Wait::Rest { until: Some(end), .. } if turn.waiting.len() > 1 => {
                (end < turn.clock.now).then_some((end, false))
            }
            _ => None,
        };
        let ready = turn.waiting.iter().filter_map(|(thread, wait)| Some((since(wait)?, *thread)));
        ready.min().map(|(_, thread)| thread)
    }

    fn run(&self, turn: &mut TurnState, thread: ThreadNumber) {
        turn.waiting.remove(&thread);
        turn.slice_began = turn.clock.now;
        self.running.store(thread, SeqCst);
        if thread != this_thread() {
            self.turn_changed.notify_all();
        }
    }

    /// What the threads are doing. `turn` must not be locked, or one that wants it would seem still.
    pub(super) fn survey(&self, watch: &mut Watch<'_>) -> Doing {
        let is_running = self.running.load(SeqCst) != NOBODY;
        match self.thread_states.get() {
            Some(thread_states) if is_running || !thread_states.is_alone() => thread_states.take(),
            None if is_running && watch.silence() < GUESS_AFTER => Doing::Work,
            _ => Doing::Nothing,
        }
    }

    /// The player's thread calls this again and again while a thread waits, with the real time
    /// since it last did. A choice is made only when every thread is still, so it does not depend
    /// on which of them was quicker.
    pub(super) fn schedule(&self, turn: &mut TurnState, doing: Doing, pace: Duration) {
        turn.time_at_work =
            if doing == Doing::Work { turn.time_at_work + pace } else { Duration::ZERO };
        let cause = match doing {
            Doing::Nothing => None,
            Doing::InputOutput => Some("one of its threads waits for a file, a pipe or a program"),
            Doing::RealSleep => Some(super::USES_STD_SLEEP),
            Doing::Work if turn.time_at_work < PATIENCE => return,
            Doing::Work => Some("one of its threads works for seconds while another is waiting"),
        };
        cause.inspect(|cause| self.warn(turn, cause));
        self.choose(turn, (doing >= Doing::RealSleep).then_some(pace));
        if !turn.is_programs_turn {
            self.running.store(NOBODY, SeqCst);
        }
    }
}

fn end_turn(turn: &mut TurnState) {
    if turn.rests().any(|(_, until)| until.is_none()) {
        turn.clock.relax();
    }
    let sleeps: Vec<_> = turn.rests().collect();
    for (thread, until) in sleeps {
        match until {
            Some(end) => turn.broken_sleeps.insert(thread, end),
            None => turn.broken_sleeps.remove(&thread),
        };
    }
    turn.is_programs_turn = false;
}
