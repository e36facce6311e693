//! The windows that are open, and the news from them that wakes a waiting program.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use crate::pane::{Closer, Effect, Pane};
use crate::scene::{Clipboard, Event};
use crate::values::{Error, ErrorKind, lock};

#[derive(Default)]
pub(crate) struct Desk {
    state: Mutex<DeskState>,
    signal: Condvar,
    /// Counts input and closes. Changed only while `state` is locked, so no waiter misses it.
    news: AtomicU64,
    lost: OnceLock<Error>,
}

#[derive(Default)]
pub(crate) struct DeskState {
    /// Replaced and never changed, so that a poll can take the list without copying it.
    panes: Arc<[Arc<Pane>]>,
    /// The player closed a window, and the program has not found out yet.
    pub unnoticed_close: bool,
    pub player_closed_last: bool,
    /// The last request to present that the event loop has met.
    pub presented: u64,
}

impl Desk {
    pub fn lock(&self) -> MutexGuard<'_, DeskState> {
        lock(&self.state)
    }

    /// The open windows, oldest first.
    pub fn panes(&self) -> Arc<[Arc<Pane>]> {
        self.lock().panes.clone()
    }

    pub fn add(&self, pane: &Arc<Pane>) {
        let mut state = self.lock();
        state.panes = state.panes.iter().chain([pane]).cloned().collect();
    }

    /// Takes a closed window away. That is news, since another thread may be waiting on it.
    pub fn remove(&self, pane: &Pane, closer: Closer) {
        self.announce(|state| {
            if state.panes.iter().any(|open| open.id == pane.id) {
                state.panes =
                    state.panes.iter().filter(|open| open.id != pane.id).cloned().collect();
                state.player_closed_last = closer == Closer::Player;
                self.news.fetch_add(1, Ordering::SeqCst);
            }
        });
    }

    /// Hands one of the player's actions to a window.
    pub fn deliver(&self, pane: &Pane, event: Event, clipboard: &mut dyn Clipboard) -> Effect {
        let closes = event == Event::Close;
        if closes {
            // Set first: the program may see the closed window at any moment after this.
            self.lock().unnoticed_close = true;
        }
        let effect = pane.lock().handle(event, clipboard);
        if closes {
            self.remove(pane, Closer::Player);
        } else if effect != Effect::Nothing {
            self.announce(|_| self.news.fetch_add(1, Ordering::SeqCst));
        }
        effect
    }

    pub fn news(&self) -> u64 {
        self.news.load(Ordering::SeqCst)
    }

    /// Why there can be no more windows, once the display has gone.
    pub fn lost(&self) -> Option<&Error> {
        self.lost.get()
    }

    pub fn lose_display(&self, cause: &str) {
        let error = Error::new(ErrorKind::Display, format!("lost the display: {cause}"));
        self.announce(|_| self.lost.set(error));
    }

    /// Makes a change, and wakes whoever waits for one.
    pub fn announce<T>(&self, change: impl FnOnce(&mut DeskState) -> T) {
        change(&mut self.lock());
        self.signal.notify_all();
    }

    /// Blocks until `done`, the deadline, or the loss of the display.
    pub fn wait(&self, deadline: Option<Instant>, done: impl Fn(&DeskState) -> bool) {
        let waiting = |state: &mut DeskState| !done(state) && self.lost().is_none();
        let state = self.lock();
        match deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
            Some(time) => drop(self.signal.wait_timeout_while(state, time, waiting)),
            None => {
                drop(self.signal.wait_while(state, waiting).unwrap_or_else(PoisonError::into_inner))
            }
        }
    }
}
