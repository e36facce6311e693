//! What stands between the program and its player: real windows, or a script with no display.

mod desktop;
pub(crate) mod headless;
mod open_windows;
mod recorder;
mod turn;
mod virtual_clock;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use desktop::{Desktop, is_pumped};
pub(crate) use open_windows::OpenWindows;
pub(crate) use recorder::Recorder;

use crate::scene::Event;
use crate::values::{Error, Key};
use crate::window_state::{SharedWindow, WindowId};

/// Something in a window that a program can poll.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Clicks,
    Keys,
    /// Whether this key is down.
    Held(Key),
    Pointer,
    Focus,
    /// Whether it is open.
    Openness,
}

/// Which kind of call read an input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reader {
    Check,
    Get,
    MouseHandler,
}

/// What the program has just done. Scripts and recordings are paced by this.
pub(crate) enum Activity<'a> {
    /// It read this input, or its mouse handler did.
    Took { window: &'a SharedWindow, source: Source, event: Event, reader: Reader },
    /// It polled, and there was nothing. `idle` says that it had nothing new to show either.
    FoundNothing { window: WindowId, source: Source, idle: bool },
    /// It read the clock, or asked for a frame.
    Tick,
}

pub(crate) trait Driver: Send + Sync {
    /// Gets ready to show a window.
    fn open(&self, window: &Arc<SharedWindow>) -> Result<(), Error>;

    /// Something changed that should reach the screen soon.
    fn changed(&self) {}

    /// Puts rendered frames on the screen now. With `wait`, returns only once they are there.
    fn present(&self, _wait: bool) {}

    /// The program is about to look for input.
    fn collect_input(&self) {}

    /// How many of the newest inputs in a queue must survive `get_mouse` or `get_key`.
    fn protected_input(&self, window: WindowId, source: Source) -> usize;

    fn observe(&self, activity: Activity<'_>);

    /// The program's clock.
    fn now(&self) -> Duration;

    /// Waits until the clock reads `until`, or the open windows' generation is no longer `seen`.
    fn block_until(&self, seen: u64, until: Option<Duration>);
}
