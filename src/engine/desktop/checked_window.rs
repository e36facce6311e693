//! winit's window, for the thread that opened it and no other.
//!
//! On macOS a call from another thread waits for the main one, which may be waiting for a lock that
//! the caller holds. So every system refuses such a call, and a test on Linux can find it.

use std::ops::Deref;
use std::sync::Arc;
use std::thread::{self, ThreadId};

use winit::window::Window;

pub(super) struct CheckedWindow {
    window: Arc<Window>,
    owner: ThreadId,
}

impl CheckedWindow {
    pub fn new(window: Arc<Window>) -> CheckedWindow {
        CheckedWindow { window, owner: thread::current().id() }
    }
}

impl Deref for CheckedWindow {
    type Target = Window;

    #[track_caller]
    fn deref(&self) -> &Window {
        assert!(
            thread::current().id() == self.owner,
            "a window was used off its event loop's thread"
        );
        &self.window
    }
}
