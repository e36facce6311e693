//! Tells the rules and the hints that the program has paused.

use std::time::Duration;

use super::{Runtime, resting};
use crate::engine::hints::{self, busy_frames};
use crate::engine::pacing;

impl Runtime {
    /// `length` is zero for a frame, and `Duration::MAX` for a wait for input.
    pub(super) fn before_pause(&self, length: Duration) {
        if !length.is_zero() {
            resting::note_activity();
        }
        pacing::note_pause();
        busy_frames::note_end_of_frame();
        self.give_due_hints(length);
    }

    /// A shape is changing. The program may have paused in a way of its own since the last change.
    pub(super) fn note_gap(&self) {
        let gap = pacing::note_time(self.driver.pacing_time());
        if gap >= busy_frames::LONG_GAP {
            busy_frames::note_end_of_frame();
            self.note_sleep(gap);
        }
    }

    /// The program will do nothing for this long.
    pub(super) fn give_due_hints(&self, idle_time: Duration) {
        hints::give_due(|| self.driver.now().saturating_add(idle_time));
    }

    pub(super) fn note_sleep(&self, time: Duration) {
        for window in self.open_windows.list().iter() {
            let state = &mut *window.lock();
            if state.awaits_update() {
                state.watch.note_sleep(time, &state.title);
            }
        }
    }
}
