//! Real time, less any in which this process was stopped by Ctrl+Z or the machine was asleep.
//!
//! Whatever waits for a program reads this clock many times a second, so a long gap between two
//! readings is such a pause.

use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use crate::engine::lock;

/// A longer gap counts as only this much.
const LONGEST_GAP: Duration = Duration::from_millis(500);

/// A moment on this clock.
#[derive(Clone, Copy)]
pub struct Moment(Duration);

impl Moment {
    /// Reads the clock.
    pub fn now() -> Moment {
        static LATEST: LazyLock<Mutex<(Instant, Moment)>> =
            LazyLock::new(|| Mutex::new((Instant::now(), Moment(Duration::ZERO))));
        let (read_at, latest) = &mut *lock(&LATEST);
        let now = Instant::now();
        let gap = now - std::mem::replace(read_at, now);
        latest.0 += gap.min(LONGEST_GAP);
        *latest
    }

    /// The time since, on this clock.
    pub fn elapsed(self) -> Duration {
        Moment::now().0 - self.0
    }

    /// Reads the clock from now on, so that long work on other threads is not taken for a pause.
    pub fn keep_reading() {
        std::thread::spawn(|| {
            loop {
                Moment::now();
                std::thread::sleep(LONGEST_GAP / 10);
            }
        });
    }
}
