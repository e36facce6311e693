//! Notices that a program has hung.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use crate::testing::awake::Moment;

/// Counts one program's calls of the library.
#[derive(Default)]
pub(super) struct Watchdog(AtomicU32);

impl Watchdog {
    /// Called even for each pixel, so it is no locked addition: any change at all will do.
    #[inline]
    pub fn feed(&self) {
        self.0.store(self.0.load(Relaxed).wrapping_add(1), Relaxed);
    }

    pub fn watch(&self, clock: Duration) -> Watch<'_> {
        let now = Moment::now();
        Watch { watchdog: self, last_call: (self.0.load(Relaxed), now), last_tick: (clock, now) }
    }
}

/// When the count of calls, and the program's clock, were last seen to change.
pub(super) struct Watch<'a> {
    watchdog: &'a Watchdog,
    last_call: (u32, Moment),
    last_tick: (Duration, Moment),
}

impl Watch<'_> {
    /// How long the program has gone without calling the library.
    pub fn silence(&mut self) -> Duration {
        time_unchanged(&mut self.last_call, self.watchdog.0.load(Relaxed))
    }

    /// How it has hung, if it has, in words that follow "the program".
    pub fn diagnose(&mut self, clock: Duration, timeout: Duration) -> Option<String> {
        let standstill = time_unchanged(&mut self.last_tick, clock);
        let symptom = if self.silence().min(standstill) > timeout {
            format!("it did not call the library for {timeout:?}")
        } else if standstill > timeout.saturating_mul(3) {
            format!("it ran for {:?} without sleeping or asking for input", timeout * 3)
        } else {
            return None;
        };
        Some(format!("hung: {symptom}; look for an endless loop, or a read of standard input"))
    }
}

fn time_unchanged<T: PartialEq>(last: &mut (T, Moment), value: T) -> Duration {
    if last.0 != value {
        *last = (value, Moment::now());
    }
    last.1.elapsed()
}
