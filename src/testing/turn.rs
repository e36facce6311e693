//! The rule for when the program has run far enough for the player's next move. The headless
//! driver obeys it, and the recorder follows it to know where a replay will stand.

use std::time::Duration;

use crate::engine::driver::{Activity, Reader, Source};
use crate::engine::window_state::WindowId;

/// How long input may lie unread, on the program's clock, before the player goes on.
pub(super) const UNREAD_LIMIT: Duration = Duration::from_secs(10);
/// A program that goes by real time could take minutes to use that up, so the player also goes on
/// after this much real time.
pub(super) const REAL_UNREAD_LIMIT: Duration = Duration::from_secs(2);
/// How long a program may stay busy, on its own clock, before a test goes on.
pub(super) const BUSY_LIMIT: Duration = Duration::from_secs(60);
/// How long a program may take, on its own clock, to close a window or to end.
pub(super) const GRACE: Duration = Duration::from_secs(2);

/// A loop that animates with no pause counts as a sleep after this many of its steps. A shorter one
/// is over before a person could act.
const STEPS_IN_A_SLEEP: u32 = 50;

pub(super) enum StopWhen {
    /// The program has opened a window. That then counts as an input to be dealt with.
    Start,
    /// The program has dealt with one input.
    Input(PendingInput),
    /// The program is free to take input: it blocks, or has come round its polling loop.
    Idle(PendingInput),
    /// Nothing but the deadline.
    Time,
    /// The program has made this many more polls.
    Polls(usize),
    /// This window has closed.
    Closed(WindowId),
    /// The program has ended.
    End,
}

pub(super) struct PendingInput {
    pub window: WindowId,
    /// The queue that the input went into, if any.
    pub queue: Option<Source>,
    pub phase: Phase,
    /// The player goes on as soon as the input is read.
    pub nowait: bool,
    /// Only a mouse handler has read it, so it is still in the queue.
    pub only_handled: bool,
    /// What the program has found empty since it was read.
    polled: Vec<(WindowId, Source)>,
    /// How often it has been held up for a step since then.
    steps: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Undelivered,
    Unread,
    Read,
}

impl PendingInput {
    pub fn new(
        window: WindowId,
        queue: Option<Source>,
        phase: Phase,
        nowait: bool,
    ) -> PendingInput {
        PendingInput {
            window,
            queue,
            phase,
            nowait,
            only_handled: false,
            polled: Vec::new(),
            steps: 0,
        }
    }

    /// A line that is typed in the console, and so is for no window.
    pub fn of_console(phase: Phase, nowait: bool) -> PendingInput {
        PendingInput::new(WindowId::MAX, None, phase, nowait)
    }

    pub fn is_of_console(&self) -> bool {
        self.window == WindowId::MAX
    }

    /// Whether finding `source` empty shows that the input has been dealt with.
    pub fn is_settled_by_poll(&mut self, window: WindowId, source: Source) -> bool {
        match self.queue {
            _ if self.phase != Phase::Read => false,
            // A program may ask this for each row that it draws, so alone it shows nothing.
            _ if source == Source::Openness && !self.only_handled => false,
            Some(queue) if !self.only_handled => (self.window, queue) == (window, source),
            // With no queue to watch, wait for one whole turn of the program's loop.
            _ if self.polled.contains(&(window, source)) => true,
            _ => {
                self.polled.push((window, source));
                false
            }
        }
    }
}

impl StopWhen {
    pub fn note_opened(&mut self, window: WindowId) {
        if matches!(self, StopWhen::Start) {
            *self = StopWhen::Input(PendingInput::new(window, None, Phase::Read, false));
        }
    }

    pub fn is_met_by(&mut self, activity: &Activity<'_>) -> bool {
        match *activity {
            Activity::Took { window, source, reader, .. } => {
                self.is_met_by_reading(window.id, source, reader == Reader::MouseHandler)
            }
            Activity::Polled { window, source, .. } => self.is_met_by_poll(window.id, source),
            Activity::Tick => false,
            Activity::Step => self.is_met_by_step(),
        }
    }

    /// Once the input is read, any rest shows that it has been dealt with, except the remainder of
    /// the sleep that the player broke into.
    pub fn is_met_by_rest(&self, until: Option<Duration>, broken_sleep: Option<Duration>) -> bool {
        match self {
            StopWhen::Idle(_) => until.is_none(),
            _ => self.is_read() && (until.is_none() || until != broken_sleep),
        }
    }

    fn is_met_by_reading(&mut self, window: WindowId, source: Source, by_handler: bool) -> bool {
        let StopWhen::Input(input) = self else { return false };
        // `is_key_down` and `is_mouse_down` leave no queue to watch.
        let is_held = source.stands_for().is_some();
        let queue = source.stands_for().unwrap_or(source);
        if (input.window, input.queue) != (window, Some(queue)) {
            return false;
        }
        if is_held {
            input.queue = None;
        }
        (input.phase, input.only_handled) = (Phase::Read, by_handler);
        input.nowait
    }

    fn is_met_by_poll(&mut self, window: WindowId, source: Source) -> bool {
        if let StopWhen::Polls(left) = self {
            *left = left.saturating_sub(1);
            return *left == 0;
        }
        let (StopWhen::Input(input) | StopWhen::Idle(input)) = self else { return false };
        input.is_settled_by_poll(window, source)
    }

    fn is_met_by_step(&mut self) -> bool {
        let StopWhen::Input(input) = self else { return false };
        input.steps += u32::from(input.phase == Phase::Read);
        input.steps >= STEPS_IN_A_SLEEP
    }

    pub fn is_read(&self) -> bool {
        matches!(self, StopWhen::Input(input) if input.phase == Phase::Read)
    }
}
