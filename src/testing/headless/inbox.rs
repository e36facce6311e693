//! What the player has done that has not reached the program yet.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::engine::driver::Source;
use crate::engine::open_windows::OpenWindows;
use crate::engine::scene::Event;
use crate::engine::window_state::{Effect, SharedWindow};
use crate::testing::turn::{CONSOLE, StopWhen};

pub(super) struct Delivery {
    pub window: Arc<SharedWindow>,
    pub event: Event,
    /// It is a click, and the button comes up straight after it.
    pub releases_button: bool,
}

#[derive(Default)]
pub(super) struct Inbox {
    pub deliveries: VecDeque<Delivery>,
    /// The lines that the player has typed for `input`. With `None`, that reads standard input.
    pub answers: Option<VecDeque<String>>,
    clipboard: String,
}

impl Inbox {
    /// Hands every event to its window, and tells `stop_when` where the last one went.
    pub fn deliver(&mut self, open_windows: &OpenWindows, stop_when: &mut StopWhen) {
        while let Some(Delivery { window, event, releases_button }) = self.deliveries.pop_front() {
            let queue = Source::queue_for(&event);
            let effect = open_windows.deliver(&window, event, &mut self.clipboard);
            if releases_button {
                open_windows.deliver(&window, Event::Release, &mut self.clipboard);
            }
            if let StopWhen::Input(input) = stop_when
                && input.window != CONSOLE
            {
                input.queue = queue.filter(|_| effect == Effect::Queued);
                input.is_read = input.queue.is_none();
            }
        }
    }
}
