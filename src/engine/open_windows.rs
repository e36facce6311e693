//! The windows that are open, and the wake-ups that they give a waiting program.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use super::lock;
use super::scene::{Clipboard, Event};
use super::window_state::{ClosedBy, Effect, SharedWindow};
use crate::values::{Error, ErrorKind};

#[derive(Default)]
pub(crate) struct OpenWindows {
    state: Mutex<OpenWindowsState>,
    signal: Condvar,
    /// Counts input and closes. Changed only while `state` is locked, so no waiter misses it.
    generation: AtomicU64,
    lost: OnceLock<Error>,
}

#[derive(Default)]
pub(crate) struct OpenWindowsState {
    /// Replaced and never changed, so that a poll can take the list without copying it.
    windows: Arc<[Arc<SharedWindow>]>,
    /// The player closed a window, and the program has not found out yet.
    pub unnoticed_close: bool,
    pub player_closed_last: bool,
    /// The last request to present that the event loop has met.
    pub presented: u64,
}

impl OpenWindows {
    pub fn lock(&self) -> MutexGuard<'_, OpenWindowsState> {
        lock(&self.state)
    }

    /// The open windows, oldest first.
    pub fn list(&self) -> Arc<[Arc<SharedWindow>]> {
        self.lock().windows.clone()
    }

    pub fn add(&self, window: &Arc<SharedWindow>) {
        let mut state = self.lock();
        state.windows = state.windows.iter().chain([window]).cloned().collect();
    }

    /// Takes a closed window away. That is a wake-up, since another thread may be waiting on it.
    pub fn remove(&self, window: &SharedWindow, by: ClosedBy) {
        self.notify(|state| {
            if state.windows.iter().any(|open| open.id == window.id) {
                state.windows =
                    state.windows.iter().filter(|open| open.id != window.id).cloned().collect();
                state.player_closed_last = by == ClosedBy::Player;
                self.generation.fetch_add(1, Ordering::SeqCst);
            }
        });
    }

    /// Hands one of the player's actions to a window.
    pub fn deliver(
        &self,
        window: &SharedWindow,
        event: Event,
        clipboard: &mut dyn Clipboard,
    ) -> Effect {
        let closes = event == Event::Close;
        if closes {
            // Set first: the program may see the closed window at any moment after this.
            self.lock().unnoticed_close = true;
        }
        let effect = window.lock().handle(event, clipboard);
        if closes {
            self.remove(window, ClosedBy::Player);
        } else if effect != Effect::Nothing {
            self.wake();
        }
        effect
    }

    pub fn wake(&self) {
        self.notify(|_| self.generation.fetch_add(1, Ordering::SeqCst));
    }

    pub fn generation(&self) -> u64 {
        self.generation.load(Ordering::SeqCst)
    }

    /// Why there can be no more windows, once the display has gone or failed.
    pub fn lost(&self) -> Option<&Error> {
        self.lost.get()
    }

    pub fn lose_display(&self, cause: &str) {
        self.fail(Error::new(ErrorKind::Display, format!("lost the display: {cause}")));
    }

    /// Gives up on every window. The first cause is the one that is kept.
    pub fn fail(&self, error: Error) {
        self.notify(|_| self.lost.set(error));
    }

    /// Makes a change, and wakes whoever waits for one.
    pub fn notify<T>(&self, change: impl FnOnce(&mut OpenWindowsState) -> T) {
        change(&mut self.lock());
        self.signal.notify_all();
    }

    /// Blocks until `done`, the deadline, or the loss of the display.
    pub fn wait(&self, deadline: Option<Instant>, done: impl Fn(&OpenWindowsState) -> bool) {
        let waiting = |state: &mut OpenWindowsState| !done(state) && self.lost().is_none();
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        drop(self.signal.wait_timeout_while(self.lock(), left.unwrap_or(Duration::MAX), waiting));
    }
}
