//! The rules for polling and waiting, which every driver shares.

use std::time::Duration;

use super::Runtime;
use crate::driver::{Activity, Reader, Source};
use crate::pane::Pane;
use crate::scene::{Event, Input};
use crate::values::{Error, end_program, lock};

/// A program that polls for this long, and this often, with no window left is ended.
const LAST_POLLS: (Duration, u32) = (Duration::from_secs(1), 3);

impl Runtime {
    /// Looks at a window's input without waiting. `read` gives its answer, and whether that was
    /// some input to act on.
    pub fn poll<T>(
        &self,
        pane: &Pane,
        source: Source,
        read: impl FnOnce(&mut Input) -> (T, Option<Event>),
    ) -> T {
        let has_changes = self.show(false, |_, state| !state.autoflush);
        self.driver.collect_input();
        self.run_mouse_handlers();
        self.end_if_display_lost();
        let mut state = pane.lock();
        let (answer, event) = read(&mut state.input);
        let is_open = state.is_open();
        drop(state);
        if !is_open {
            self.end_if_polling_in_vain();
        }
        let is_queue = matches!(source, Source::Clicks | Source::Keys);
        let is_found = event.is_some();
        if let Some(event) = event {
            self.took(pane, source, event, Reader::Check);
        }
        if !(is_found && is_queue) {
            self.driver.observe(Activity::FoundNothing {
                pane: pane.id,
                source,
                idle: !has_changes,
            });
        }
        answer
    }

    /// Drops what is in one of a window's queues, and waits for something new there.
    pub fn wait_for<T>(
        &self,
        pane: &Pane,
        source: Source,
        read: impl Fn(&mut Input) -> Option<(T, Event)>,
    ) -> Result<T, Error> {
        self.driver.collect_input();
        let protected = self.driver.protected_input(pane.id, source);
        match source {
            Source::Clicks => pane.lock().input.clicks.keep_newest(protected),
            _ => pane.lock().input.keys.keep_newest(protected),
        }
        loop {
            let seen = self.desk.news();
            self.run_mouse_handlers();
            self.show(false, |_, _| true);
            let mut state = pane.lock();
            let (found, closed) =
                (read(&mut state.input), state.closed_by.map(|_| state.closed_error()));
            drop(state);
            if let Some((value, event)) = found {
                self.took(pane, source, event, Reader::Get);
                return Ok(value);
            }
            if let Some(error) = self.desk.lost().cloned().or(closed) {
                self.desk.lock().unnoticed_close = false;
                return Err(error);
            }
            self.driver.rest(seen, None);
        }
    }

    /// Empties one of a window's queues. That is no poll, so it ends no script's turn.
    pub fn discard(&self, pane: &Pane, source: Source, pop: impl Fn(&mut Input) -> Option<Event>) {
        self.driver.collect_input();
        let next = || pop(&mut pane.lock().input);
        while let Some(event) = next() {
            self.took(pane, source, event, Reader::Check);
        }
    }

    pub fn wait_for_input(&self) {
        self.driver.collect_input();
        let mut had_window = std::mem::take(&mut self.desk.lock().unnoticed_close);
        loop {
            let seen = self.desk.news();
            self.show(false, |_, _| true);
            self.end_if_display_lost();
            let has_window = !self.desk.panes().is_empty();
            had_window |= has_window;
            if !had_window {
                self.end_for_lack_of_windows("wait_for_input was called with no window open");
            }
            self.run_mouse_handlers();
            let mut habits = lock(&self.habits);
            if std::mem::take(&mut habits.took_input) || habits.seen_news != seen || !has_window {
                habits.seen_news = seen;
                drop(habits);
                self.desk.lock().unnoticed_close = false;
                return;
            }
            drop(habits);
            self.driver.rest(seen, None);
        }
    }

    pub fn is_open(&self, pane: &Pane) -> bool {
        self.driver.collect_input();
        self.run_mouse_handlers();
        self.end_if_display_lost();
        let (source, idle) = (Source::Openness, !pane.lock().scene.has_changes());
        self.driver.observe(Activity::FoundNothing { pane: pane.id, source, idle });
        let is_open = pane.lock().is_open();
        if !is_open && self.desk.panes().is_empty() {
            self.desk.lock().unnoticed_close = false;
        }
        is_open
    }

    pub(super) fn took(&self, pane: &Pane, source: Source, event: Event, reader: Reader) {
        if !matches!(source, Source::Held(_)) {
            lock(&self.habits).took_input = true;
        }
        self.driver.observe(Activity::Took { pane, source, event, reader });
    }

    fn end_if_polling_in_vain(&self) {
        if !self.desk.panes().is_empty() || std::thread::panicking() {
            return;
        }
        let now = self.driver.now();
        let mut habits = lock(&self.habits);
        let (since, count) = habits.lonely_polls.get_or_insert((now, 0));
        *count = count.saturating_add(1);
        if now - *since >= LAST_POLLS.0 && *count >= LAST_POLLS.1 {
            drop(habits);
            self.end_for_lack_of_windows(
                "every window is closed, but the program was still checking for input",
            );
        }
    }

    fn end_for_lack_of_windows(&self, message: &str) -> ! {
        let is_players_doing = self.desk.lock().player_closed_last;
        end_program(Error::closed(message, is_players_doing))
    }
}
