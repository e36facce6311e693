//! A sign that some program in this process still calls the library.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static CALLS: AtomicU32 = AtomicU32::new(0);

/// Called even for each pixel, so it is no locked addition: any change at all will do.
#[inline]
pub(crate) fn feed() {
    CALLS.store(CALLS.load(Relaxed).wrapping_add(1), Relaxed);
}

pub(super) fn count() -> u32 {
    CALLS.load(Relaxed)
}
