//! What the program and its player share, under one lock.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::sounds::SoundLog;
use super::thread_queue::ThreadQueue;
use crate::engine::driver::Source;
use crate::engine::open_windows::OpenWindows;
use crate::engine::scene::Event;
use crate::engine::window_state::{Effect, SharedWindow, WindowId};
use crate::testing::awake::Moment;
use crate::testing::protocol::{Caveat, Ending};
use crate::testing::real_sleeps::RealSleeps;
use crate::testing::turn::{CONSOLE, PendingInput, REAL_UNREAD_LIMIT, StopWhen, UNREAD_LIMIT};
use crate::testing::virtual_clock::VirtualClock;

#[derive(Default)]
pub(super) struct State {
    pub clock: VirtualClock,
    /// When the last input was read.
    pub input_time: Duration,
    pub turn: Turn,
    pub threads: ThreadQueue,
    pub real_sleeps: RealSleeps,
    /// What the player has done that has not reached the program yet.
    pub deliveries: VecDeque<Delivery>,
    /// The lines that the player has typed for `input`.
    pub answers: VecDeque<String>,
    clipboard: String,
    pub sounds: SoundLog,
    /// The first, the open ones, and the newest closed one of each title. Oldest first.
    pub windows: Vec<Arc<SharedWindow>>,
    pub caveats: Vec<Caveat>,
    pub ending: Option<Ending>,
    /// The player has finished, so the program must unwind.
    pub is_dismissed: bool,
}

pub(super) struct Delivery {
    pub window: Arc<SharedWindow>,
    pub event: Event,
    /// If it is a click, the button does not come up straight after it.
    pub is_held: bool,
}

impl State {
    pub fn add_window(&mut self, window: &Arc<SharedWindow>) {
        let (title, first) = (window.lock().title.clone(), self.windows.first().map(|it| it.id));
        self.windows.retain(|old| {
            let state = old.lock();
            Some(old.id) == first || state.is_open() || state.title != title
        });
        self.windows.push(window.clone());
    }

    /// Hands every event to its window, and tells the turn where the last one went.
    pub fn deliver(&mut self, open_windows: &OpenWindows) {
        self.time_unread_input();
        while let Some(Delivery { window, event, is_held }) = self.deliveries.pop_front() {
            let (queue, is_click) =
                (Source::queue_for(&event), matches!(event, Event::Press { .. }));
            let effect = open_windows.deliver(&window, event, &mut self.clipboard);
            if is_click && !is_held {
                open_windows.deliver(&window, Event::Release, &mut self.clipboard);
            }
            if let StopWhen::Input(input) = &mut self.turn.stop_when
                && input.window != CONSOLE
            {
                input.queue = queue.filter(|_| effect == Effect::Queued);
                input.is_read = input.queue.is_none();
            }
        }
    }

    /// The next turn is to be over once the program has dealt with an input to this window.
    pub fn expect_input(&mut self, window: WindowId, nowait: bool) {
        self.sounds.forget_finished(self.clock.now);
        self.turn.stop_when = StopWhen::Input(PendingInput::unread(window, nowait));
    }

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
