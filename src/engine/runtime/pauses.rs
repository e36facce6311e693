//! What is kept up to date whenever the program polls or pauses: its pace, and the hints that wait.

use std::time::Duration;

use super::Runtime;
use crate::engine::{pacing, scene};

impl Runtime {
    /// `length` is zero for a frame, and `Duration::MAX` for a wait for input.
    pub(super) fn before_pause(&self, length: Duration) {
        pacing::note_pause(length);
        self.give_due_hints(length);
    }

    /// The program will do nothing for this long.
    pub fn give_due_hints(&self, idle_time: Duration) {
        scene::review_copies(|| self.driver.now().saturating_add(idle_time));
    }
}
