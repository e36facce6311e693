//! What is kept up to date whenever the program polls or pauses: its pace, and the hints that wait.

use std::time::Duration;

use super::{Runtime, note_activity};
use crate::engine::driver::Source;
use crate::engine::window_state::SharedWindow;
use crate::engine::{hints, pacing};

impl Runtime {
    /// `length` is zero for a frame, and `Duration::MAX` for a wait for input.
    pub(super) fn before_pause(&self, length: Duration) {
        if !length.is_zero() {
            note_activity();
        }
        pacing::note_pause(length);
        self.give_due_hints(length);
    }

    pub(super) fn after_poll(&self, window: &SharedWindow, source: Source, found_input: bool) {
        match source {
            Source::Clicks => pacing::note_poll(2 * window.id, found_input),
            Source::Keys => pacing::note_poll(2 * window.id + 1, found_input),
            _ => {}
        }
        self.give_due_hints(Duration::ZERO);
    }

    /// The program will do nothing for this long.
    pub fn give_due_hints(&self, idle_time: Duration) {
        hints::give_due(|| self.driver.now().saturating_add(idle_time));
    }

    pub fn note_sleep(&self, time: Duration) {
        for window in self.open_windows.list().iter() {
            let state = &mut *window.lock();
            if state.awaits_update() {
                state.watch.note_sleep(time, &state.title);
            }
        }
    }
}
