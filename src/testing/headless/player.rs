//! The player's side of a headless run. Each move lets the program run, and waits for its turn to end.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{MutexGuard, PoisonError};
use std::time::Duration;

use super::scheduler::GUESS_AFTER;
use super::state::State;
use super::thread_queue::this_thread;
use super::thread_states::ThreadStates;
use super::{Headless, Host};
use crate::engine::lock;
use crate::testing::awake::Moment;
use crate::testing::protocol::{Caveat, Ending};
use crate::testing::turn::StopWhen;

/// How long the player lets pass between two looks at the program's threads, while one waits.
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(1);
/// While none waits, it looks only for a hang.
const WATCHDOG_PAUSE: Duration = Duration::from_millis(50);

impl Headless {
    /// Called on the program's thread before it begins, once the player's own threads are there.
    pub fn begin(&self) {
        self.first_thread.store(this_thread(), SeqCst);
        self.running.store(this_thread(), SeqCst);
        if let (Some(Host::Process { .. }), Some(states)) = (self.host, ThreadStates::begin()) {
            self.thread_states.get_or_init(|| states);
        }
    }

    /// Called on the program's thread as it finishes.
    pub fn end(&self, ending: Ending) {
        lock(&self.state).ending.get_or_insert(ending);
        self.state_changed.notify_all();
    }

    /// Makes the program unwind when it next waits.
    pub fn dismiss(&self) {
        lock(&self.state).is_dismissed = true;
        self.state_changed.notify_all();
    }

    pub fn ending(&self) -> Option<Ending> {
        lock(&self.state).ending.clone()
    }

    pub fn caveats(&self) -> Vec<Caveat> {
        lock(&self.state).caveats.clone()
    }

    /// Waits for the program to open a window and come to rest.
    pub(super) fn await_start(&self) {
        self.await_turn(lock(&self.state));
        if let (Some(Host::Process { .. }), None) = (self.host, self.thread_states.get()) {
            // Nothing tells of a thread that has been started and has not called the library yet.
            std::thread::sleep(GUESS_AFTER);
        }
    }

    pub(super) fn run_for(&self, stop_when: StopWhen, time: Duration) {
        let mut state = lock(&self.state);
        state.turn.stop_when = stop_when;
        state.begin_turn(time);
        self.await_turn(state);
    }

    /// Says whether the program read the turn's input.
    pub(super) fn await_turn<'a>(&'a self, mut state: MutexGuard<'a, State>) -> bool {
        let mut watch = self.watchdog.watch(state.clock.now);
        let mut last_look = Moment::now();
        while !state.turn.is_over && state.ending.is_none() {
            if !state.threads.waiting.is_empty() {
                drop(state);
                let doing = self.what_threads_are_doing(&mut watch);
                state = lock(&self.state);
                let pace = std::mem::replace(&mut last_look, Moment::now()).elapsed();
                if !state.turn.is_over && !state.threads.waiting.is_empty() {
                    self.schedule(&mut state, doing, pace);
                }
            }
            if let Some(how) = watch.diagnose(state.clock.now, self.setup.timeout) {
                state.ending.get_or_insert(Ending::Failed(how));
            } else if !state.turn.is_over && state.ending.is_none() {
                let is_idle = state.threads.waiting.is_empty();
                let soon = (state.threads.time_at_work / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
                let waited = self
                    .state_changed
                    .wait_timeout(state, if is_idle { WATCHDOG_PAUSE } else { soon });
                (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
                if is_idle {
                    last_look = Moment::now();
                }
            }
        }
        state.turn.stop_when.is_read()
    }
}
