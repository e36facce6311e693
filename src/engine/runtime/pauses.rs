//! What is kept up to date whenever the program polls or pauses: its pace, and the hints that wait.

use std::cell::Cell;
use std::time::Duration;

use super::Runtime;
use crate::engine::driver::Source;
use crate::engine::{pacing, scene};
use crate::values::review_capitals;

/// A loop that does nothing but read an Entry is put to sleep after this many readings, which
/// spares the CPU. Typing wakes it at once.
const READINGS_BEFORE_NAP: u32 = 256;
const NAP: Duration = Duration::from_millis(3);

thread_local!(static IDLE_READINGS: Cell<u32> = const { Cell::new(0) });

/// This thread has changed a picture, so it is doing more than wait.
#[inline]
pub(crate) fn note_drawing() {
    IDLE_READINGS.set(0);
}

impl Runtime {
    /// `length` is zero for a frame, and `Duration::MAX` for a wait for input.
    pub(super) fn before_pause(&self, length: Duration) {
        IDLE_READINGS.set(0);
        pacing::note_pause(length);
        self.give_due_hints(length);
    }

    pub(super) fn before_poll(&self, source: Source) {
        IDLE_READINGS.set(0);
        if matches!(source, Source::Clicks | Source::Keys) {
            pacing::note_poll();
        }
        self.give_due_hints(Duration::ZERO);
    }

    /// The program will do nothing for this long.
    pub fn give_due_hints(&self, idle_time: Duration) {
        scene::review_copies(|| self.driver.now().saturating_add(idle_time));
        review_capitals();
    }

    pub fn note_sleep(&self, time: Duration) {
        for window in self.open_windows.list().iter() {
            window.lock().note_sleep(time);
        }
    }

    pub(super) fn nap_if_only_reading(&self) {
        IDLE_READINGS.set((IDLE_READINGS.get() + 1) % READINGS_BEFORE_NAP);
        if IDLE_READINGS.get() == 0 {
            let seen = self.open_windows.generation();
            self.show(false, |_, state| state.scene.autoflush());
            self.driver.block_until(seen, Some(self.driver.now() + NAP));
        }
    }
}
