//! The real time that each thread has spent waiting inside the library. It is no pause of the
//! program's own, so pacing leaves it out.

use std::cell::Cell;
use std::time::{Duration, Instant};

thread_local!(static TOTAL: Cell<Duration> = const { Cell::new(Duration::ZERO) });

pub(crate) fn total() -> Duration {
    TOTAL.get()
}

pub(crate) fn timed<T>(wait: impl FnOnce() -> T) -> T {
    // One wait may lie inside another.
    let (before, began) = (TOTAL.get(), Instant::now());
    let result = wait();
    TOTAL.set(before + began.elapsed());
    result
}
