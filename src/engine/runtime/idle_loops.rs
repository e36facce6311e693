//! Spares the CPU in a loop that does nothing but read an Entry, or show a picture that has not changed.

use std::cell::Cell;
use std::time::Duration;

use super::Runtime;

/// In readings of an Entry. A search through a long list may read one for each item, and is no wait.
const WORK_BEFORE_FIRST_NAP: u64 = 100_000;
const WORK_BETWEEN_NAPS: u64 = 128;
const WORK_OF_AN_UPDATE: u64 = 16;
/// Input ends it at once.
const NAP: Duration = Duration::from_millis(3);

thread_local!(static WORK_LEFT: Cell<u64> = const { Cell::new(WORK_BEFORE_FIRST_NAP) });

/// This thread has changed a picture, taken an input or paused, so it is not spinning.
#[inline]
pub(crate) fn note_activity() {
    WORK_LEFT.set(WORK_BEFORE_FIRST_NAP);
}

impl Runtime {
    pub(super) fn nap_if_only_reading(&self) {
        self.nap_after(1);
    }

    pub(super) fn nap_if_only_updating(&self) {
        self.nap_after(WORK_OF_AN_UPDATE);
    }

    fn nap_after(&self, work: u64) {
        let left = WORK_LEFT.get().checked_sub(work);
        WORK_LEFT.set(left.unwrap_or(WORK_BETWEEN_NAPS));
        if left.is_none() {
            let seen = self.open_windows.generation();
            self.show(false, |_, state| state.scene.autoflush());
            self.driver.block_until(seen, Some(self.driver.now() + NAP));
        }
    }
}
