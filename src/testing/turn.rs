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

/// Stands for the window of a line that is typed for `input`.
pub(super) const CONSOLE: WindowId = WindowId::MAX;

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

#[derive(Default)]
pub(super) struct PendingInput {
    pub window: WindowId,
    /// The queue that the input went into, if any. One that is not delivered yet has none.
    pub queue: Option<Source>,
    pub is_read: bool,
    /// The player goes on as soon as the input is read.
    pub nowait: bool,
    /// Only a mouse handler has read it, so it is still in the queue.
    pub only_handled: bool,
    /// What the program has found empty since it was read.
    polled: Vec<(WindowId, Source)>,
    /// How often it has been held up for a step since then.
    steps: u32,
}

impl PendingInput {
    pub fn unread(window: WindowId, nowait: bool) -> PendingInput {
        PendingInput { window, nowait, ..PendingInput::default() }
    }

    pub fn read(window: WindowId, queue: Option<Source>) -> PendingInput {
        PendingInput { window, queue, is_read: true, ..PendingInput::default() }
    }

    /// Whether finding `source` empty shows that the input has been dealt with.
    pub fn is_settled_by_poll(&mut self, window: WindowId, source: Source) -> bool {
        match self.queue {
            _ if !self.is_read => false,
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
            *self = StopWhen::Input(PendingInput::read(window, None));
        }
    }

    pub fn is_met_by(&mut self, activity: &Activity<'_>) -> bool {
        match (self, activity) {
            (StopWhen::Input(input), &Activity::Took { window, source, reader, .. }) => {
                let queue = source.stands_for().unwrap_or(source);
                if (input.window, input.queue) != (window.id, Some(queue)) {
                    return false;
                }
                // `is_key_down` and `is_mouse_down` leave no queue to watch.
                input.queue.take_if(|_| source.stands_for().is_some());
                (input.is_read, input.only_handled) = (true, reader == Reader::MouseHandler);
                input.nowait
            }
            (
                StopWhen::Input(input) | StopWhen::Idle(input),
                &Activity::Polled { window, source, .. },
            ) => input.is_settled_by_poll(window.id, source),
            (StopWhen::Polls(left), Activity::Polled { .. }) => {
                *left = left.saturating_sub(1);
                *left == 0
            }
            (StopWhen::Input(input), Activity::Step) => {
                input.steps += u32::from(input.is_read);
                input.steps >= STEPS_IN_A_SLEEP
            }
            _ => false,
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

    pub fn is_read(&self) -> bool {
        matches!(self, StopWhen::Input(input) if input.is_read)
    }
}
