//! What stands between the program and its player. The desktop is one such driver.

use std::sync::Arc;
use std::time::Duration;

use super::scene::Event;
pub(crate) use super::scene::Source;
use super::window_state::{SharedWindow, WindowId};
use crate::values::Error;

/// Which kind of call read an input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reader {
    Check,
    Get,
    MouseHandler,
}

/// What the program has just done. A driver may pace its input by this.
pub(crate) enum Activity<'a> {
    /// It read this input, or its mouse handler did.
    Took { window: &'a SharedWindow, source: Source, event: Event, reader: Reader },
    /// It found a queue empty, or asked for some state and got this `answer`.
    Polled { window: &'a SharedWindow, source: Source, answer: Option<Event> },
    /// It read the clock, or asked for a frame.
    Tick,
    /// It is animating with no pause, and must be held up for one `pacing::STEP`.
    Step,
}

/// What the program does with a sound.
#[cfg(feature = "silent-sound")]
pub(crate) enum Noise<'a> {
    Start { id: u64, name: &'a str, length: Duration },
    Stop { id: u64 },
}

pub(crate) trait Driver: Send + Sync {
    /// Gets ready to show a window.
    fn open(&self, window: &Arc<SharedWindow>) -> Result<(), Error>;

    /// That window is now among the open ones.
    fn opened(&self) {
        self.changed();
    }

    /// The program is about to close an open window, by a call or by dropping its last handle.
    fn before_close(&self, _is_dropped: bool) {}

    /// A thread of the program is calling the library. This returns when it may go on.
    fn enter(&self) {}

    /// Something changed that should reach the screen soon.
    fn changed(&self) {}

    /// Whether `changed` must be called for every change, and not only a shape's first in a frame.
    fn needs_every_change(&self) -> bool {
        false
    }

    /// Puts rendered frames on the screen now. With `wait`, returns only once they are there.
    fn present(&self, _wait: bool) {}

    /// The program is about to look for input.
    fn collect_input(&self) {}

    /// The program may be looping on something that only the event loop can change.
    fn keep_alive(&self) {}

    /// How many of the newest inputs in a queue must survive `get_mouse` or `get_key`.
    fn protected_input(&self, window: WindowId, source: Source) -> usize;

    fn observe(&self, activity: Activity<'_>);

    /// Waits for a line from the console. `None` is the end of the input.
    fn read_line(&self) -> Option<String>;

    /// Says whether the sound should really be played.
    #[cfg(feature = "silent-sound")]
    fn hear(&self, _noise: Noise<'_>) -> bool {
        true
    }

    /// The program's clock.
    fn now(&self) -> Duration;

    /// The time as the player feels it, where that is not the program's.
    fn players_time(&self) -> Duration {
        self.now()
    }

    /// The time by which this thread's gaps between changes are measured.
    fn pacing_time(&self) -> Duration {
        self.now()
    }

    /// Spares the processor in a loop that changes nothing. Input ends it, as in `block_until`.
    fn rest(&self, seen: u64, time: Duration) {
        self.block_until(seen, Some(self.now() + time));
    }

    /// Waits until the clock reads `until`, or the open windows' generation is no longer `seen`.
    fn block_until(&self, seen: u64, until: Option<Duration>);
}
