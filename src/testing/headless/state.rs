//! What the program and its player share, under one lock.

use std::sync::Arc;
use std::time::Duration;

use super::inbox::Inbox;
use super::sounds::SoundLog;
use super::thread_queue::ThreadQueue;
use crate::engine::window_state::SharedWindow;
use crate::testing::awake::Moment;
use crate::testing::protocol::{Caveat, Ending};
use crate::testing::real_sleeps::RealSleeps;
use crate::testing::turn::{REAL_UNREAD_LIMIT, StopWhen, UNREAD_LIMIT};
use crate::testing::virtual_clock::VirtualClock;

#[derive(Default)]
pub(super) struct State {
    pub clock: VirtualClock,
    /// When the last input was read.
    pub input_time: Duration,
    pub has_one_clock: bool,
    pub turn: Turn,
    pub threads: ThreadQueue,
    pub real_sleeps: RealSleeps,
    pub inbox: Inbox,
    pub sounds: SoundLog,
    pub windows: WindowLog,
    pub caveats: Vec<Caveat>,
    pub ending: Option<Ending>,
    /// The player has finished, so the program must unwind.
    pub is_dismissed: bool,
}

impl State {
    /// Lets the program run until `turn.stop_when` is met, or for `time` on its clock.
    pub fn begin_turn(&mut self, time: Duration) {
        self.turn.deadline = self.clock.now.saturating_add(time);
        self.turn.began = Moment::now();
        self.turn.is_over = false;
        self.threads.end_players_turn();
    }

    /// Called before the program can read an input, and when it leaves one unread.
    pub fn time_unread_input(&mut self) {
        if matches!(self.turn.stop_when, StopWhen::Start | StopWhen::Input(_))
            && !self.turn.stop_when.is_read()
        {
            self.input_time = self.clock.now;
        }
    }

    pub fn end_turn(&mut self) {
        self.time_unread_input();
        if self.threads.any_waits_for_input() {
            self.clock.relax();
        }
        self.threads.begin_players_turn();
        self.turn.is_over = true;
    }
}

/// The program's latest turn. When it is over, it is the player's.
pub(super) struct Turn {
    pub is_over: bool,
    pub stop_when: StopWhen,
    /// When, on the program's clock, it ends even if `stop_when` is not met.
    pub deadline: Duration,
    began: Moment,
}

impl Default for Turn {
    fn default() -> Turn {
        let (stop_when, deadline) = (StopWhen::Start, UNREAD_LIMIT);
        Turn { is_over: false, stop_when, deadline, began: Moment::now() }
    }
}

impl Turn {
    pub fn is_out_of_real_time(&self) -> bool {
        !matches!(self.stop_when, StopWhen::Time) && self.began.elapsed() > REAL_UNREAD_LIMIT
    }
}

/// The first window, the open ones, and the newest closed one of each title. Oldest first.
#[derive(Default)]
pub(super) struct WindowLog(Vec<Arc<SharedWindow>>);

impl WindowLog {
    pub fn add(&mut self, window: &Arc<SharedWindow>) {
        let (title, first) = (window.lock().title.clone(), self.0.first().map(|it| it.id));
        self.0.retain(|old| {
            let state = old.lock();
            Some(old.id) == first || state.is_open() || state.title != title
        });
        self.0.push(window.clone());
    }

    pub fn all(&self) -> &[Arc<SharedWindow>] {
        &self.0
    }
}
