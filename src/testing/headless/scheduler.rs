//! Decides who runs next: one of the program's threads, or the player.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{MutexGuard, PoisonError};
use std::time::Duration;

use super::Headless;
use super::state::State;
use super::thread_queue::{NOBODY, ThreadNumber, Wait, this_thread};
use super::thread_states::Doing;
use super::watchdog::Watch;
use crate::engine::own_waits;
use crate::testing::protocol::Caveat;
use crate::testing::turn::StopWhen;

/// How long the other threads are kept waiting for one that is at work.
const LONGEST_WORK: Duration = Duration::from_secs(1);
/// Where the system does not tell, a thread that has not called the library for this long is taken
/// to be waiting.
pub(super) const GUESS_AFTER: Duration = Duration::from_millis(20);

/// Unwinds the program's thread when its player has finished.
pub(crate) struct ScriptEnded;

impl Headless {
    fn has_one_thread(&self) -> bool {
        match self.thread_states.get() {
            Some(states) => states.is_alone(),
            None => !self.has_second_thread.load(SeqCst),
        }
    }

    /// Holds the calling thread until it is chosen to run.
    pub(super) fn wait(&self, mut state: MutexGuard<'_, State>, wait: Wait) {
        let thread = this_thread();
        let was_running = self.running.compare_exchange(thread, NOBODY, SeqCst, SeqCst).is_ok();
        state.threads.waiting.insert(thread, wait);
        if was_running && !state.turn.is_over && self.has_one_thread() {
            self.choose(&mut state, None);
        }
        if state.threads.waiting.contains_key(&thread) {
            self.state_changed.notify_all();
            let is_held = |state: &mut State| {
                state.threads.waiting.contains_key(&thread) && !state.is_dismissed
            };
            let woken = own_waits::timed(|| self.state_changed.wait_while(state, is_held));
            state = woken.unwrap_or_else(PoisonError::into_inner);
            state.real_sleeps.resume();
        }
        // A destructor that sleeps or polls on the way out is left to finish.
        if state.is_dismissed && !std::thread::panicking() {
            drop(state);
            std::panic::resume_unwind(Box::new(ScriptEnded));
        }
    }

    /// Lets one thread run, or ends the program's turn. While some thread goes by real time, the
    /// clock moves no further than `real_pace`, and nobody may be chosen.
    fn choose(&self, state: &mut State, real_pace: Option<Duration>) {
        if state.threads.any_waits_for_input() && self.first_ready(state).is_none() {
            state.deliver(&self.open_windows);
        }
        if let Some(thread) = self.first_ready(state) {
            return self.run(state, thread);
        }
        let State { turn, threads, .. } = &*state;
        if threads.any_waits_for_player()
            || threads.any_rest_meets(&turn.stop_when)
            || self.awaited_window_closed(state)
        {
            return state.end_turn();
        }
        let wake = threads.next_wake().filter(|(end, _)| *end <= turn.deadline);
        let goal = wake.map_or(turn.deadline, |(end, _)| end);
        match (real_pace.map(|pace| state.clock.now + pace).filter(|time| *time < goal), wake) {
            (Some(_), _) if turn.is_out_of_real_time() => state.end_turn(),
            (Some(time), _) => state.clock.rest_until(time),
            (None, Some((end, thread))) => {
                state.clock.rest_until(end);
                state.threads.forget_interrupted_sleep(thread);
                self.run(state, thread);
            }
            (None, None) => {
                if threads.next_wake().is_some() || matches!(turn.stop_when, StopWhen::Time) {
                    state.clock.rest_until(goal);
                }
                state.end_turn();
            }
        }
    }

    fn first_ready(&self, state: &State) -> Option<ThreadNumber> {
        state.threads.first_ready(self.open_windows.generation(), state.clock.now)
    }

    fn run(&self, state: &mut State, thread: ThreadNumber) {
        state.threads.remove(thread, state.clock.now);
        self.running.store(thread, SeqCst);
        if thread != this_thread() {
            self.state_changed.notify_all();
        }
    }

    /// The state must not be locked, or a thread that wants it would seem still.
    pub(super) fn what_threads_are_doing(&self, watch: &mut Watch<'_>) -> Doing {
        let is_running = self.running.load(SeqCst) != NOBODY;
        match self.thread_states.get() {
            Some(states) if is_running || !states.is_alone() => states.take(),
            None if is_running && watch.silence() < GUESS_AFTER => Doing::Work,
            _ => Doing::Nothing,
        }
    }

    /// The player's thread calls this again and again while a thread waits, with the real time
    /// since it last did. A choice is made only when every thread is still, so it does not depend
    /// on which of them was quicker.
    pub(super) fn schedule(&self, state: &mut State, doing: Doing, pace: Duration) {
        let at_work = &mut state.threads.time_at_work;
        *at_work = if doing == Doing::Work { *at_work + pace } else { Duration::ZERO };
        let caveat = match doing {
            Doing::Nothing => None,
            Doing::InputOutput => Some(Caveat::ThreadWaitsForSystem),
            Doing::RealSleep => Some(Caveat::StdSleep),
            Doing::Work if *at_work < LONGEST_WORK => return,
            Doing::Work => Some(Caveat::ThreadWorksForSeconds),
        };
        caveat.inspect(|caveat| self.warn(state, *caveat));
        self.choose(state, (doing >= Doing::RealSleep).then_some(pace));
        if state.turn.is_over {
            self.running.store(NOBODY, SeqCst);
        }
    }
}
