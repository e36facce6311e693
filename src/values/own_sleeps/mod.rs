//! Notices that a thread has slept outside the library, as it does in `std::thread::sleep`.

mod usage;

use std::cell::Cell;
use std::time::{Duration, Instant};

pub(crate) use usage::ThreadUsage;

/// Anything shorter is no sleep. Outside Linux it must be more than the usual wait for a turn.
const SHORTEST: Duration = Duration::from_micros(if cfg!(target_os = "linux") { 50 } else { 750 });

#[derive(Clone, Copy)]
struct Watch {
    last_look: Instant,
    usage: ThreadUsage,
    slept: Duration,
}

thread_local!(static WATCH: Cell<Option<Watch>> = const { Cell::new(None) });

impl Watch {
    fn start(slept: Duration) -> Watch {
        let usage = ThreadUsage::now();
        Watch { last_look: usage.at, usage, slept }
    }

    /// The system is asked only after a gap, which keeps a run of quick calls cheap.
    fn look(&mut self) {
        let before = std::mem::replace(&mut self.last_look, Instant::now());
        let gap = self.last_look - before;
        if gap >= SHORTEST {
            let usage = ThreadUsage::now();
            let asleep = usage.time_asleep_since(&self.usage).min(gap);
            self.slept += if asleep >= SHORTEST { asleep } else { Duration::ZERO };
            (self.last_look, self.usage) = (usage.at, usage);
        }
    }
}

/// How long this thread has slept since it last asked, if at all. The first call starts the watch.
pub(crate) fn take() -> Option<Duration> {
    let mut watch = WATCH.get().unwrap_or_else(|| Watch::start(Duration::ZERO));
    watch.look();
    let slept = std::mem::take(&mut watch.slept);
    WATCH.set(Some(watch));
    (!slept.is_zero()).then_some(slept)
}

pub(crate) fn stop_watching() {
    WATCH.set(None);
}

/// Runs a wait of the library's own, which must not count.
pub(crate) fn excused<T>(wait: impl FnOnce() -> T) -> T {
    let Some(mut watch) = WATCH.take() else { return wait() };
    watch.look();
    let result = wait();
    WATCH.set(Some(Watch::start(watch.slept)));
    result
}
