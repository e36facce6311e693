//! The rules for polling and waiting, which every driver shares.

use std::io::Write;
use std::panic::Location;
use std::time::Duration;

use super::{Runtime, resting};
use crate::engine::driver::{Activity, Reader, Source};
use crate::engine::hints::busy_frames;
use crate::engine::scene::{Event, Input};
use crate::engine::window_state::SharedWindow;
use crate::engine::{lock, pacing};
use crate::values::Error;

impl Runtime {
    /// Looks at a window's input without waiting. `read` gives its answer, and that as an event
    /// unless it found a queue empty.
    #[track_caller]
    pub fn poll<T>(
        &self,
        window: &SharedWindow,
        source: Source,
        read: impl FnOnce(&mut Input) -> (T, Option<Event>),
    ) -> T {
        self.show(false, |_, state| !state.scene.autoflush());
        self.driver.collect_input();
        self.run_mouse_handlers();
        self.end_if_display_lost();
        let now = self.driver.players_time();
        let mut state = window.lock();
        match source {
            Source::Clicks => state.input.ask_for_clicks(now),
            Source::RightClicks => _ = state.input.right_clicks.ask(now),
            Source::Keys => _ = state.input.keys.ask(now),
            _ => {}
        }
        let (answer, event) = read(&mut state.input);
        let is_open = state.is_open();
        drop(state);
        self.give_due_hints(Duration::ZERO);
        if is_open {
            self.note_attention();
        } else {
            self.note_closed_poll(window, Location::caller());
        }
        match event {
            Some(event) if Source::queue_for(&event).is_some() => {
                self.took(window, source, event, Reader::Check);
            }
            answer => {
                if let Some(held @ (Event::Hold(_) | Event::MouseDown)) = &answer {
                    self.took(window, source, held.clone(), Reader::Check);
                }
                self.driver.observe(Activity::Polled { window, source, answer });
                self.note_idle_poll(window.id, source);
            }
        }
        answer
    }

    /// Drops what is in one of a window's queues, and waits for something new there.
    pub fn wait_for<T>(
        &self,
        window: &SharedWindow,
        source: Source,
        read: impl Fn(&mut Input) -> Option<(T, Event)>,
    ) -> Result<T, Error> {
        self.before_pause(Duration::MAX);
        self.driver.collect_input();
        self.note_attention();
        let protected = self.driver.protected_input(window.id, source);
        match source {
            Source::Clicks => window.lock().input.clicks.keep_newest(protected),
            _ => window.lock().input.keys.keep_newest(protected),
        }
        loop {
            let seen = self.open_windows.generation();
            self.run_mouse_handlers();
            self.show(false, |_, _| true);
            self.note_listening(window, source);
            let mut state = window.lock();
            let (found, closed) =
                (read(&mut state.input), state.closed_by.map(|_| state.closed_error()));
            drop(state);
            if let Some((value, event)) = found {
                self.took(window, source, event, Reader::Get);
                return Ok(value);
            }
            if let Some(error) = self.open_windows.lost().cloned().or(closed) {
                self.open_windows.lock().unnoticed_close = false;
                return Err(error);
            }
            self.driver.block_until(seen, None);
        }
    }

    /// Empties one of a window's queues. That is no poll, so the driver is not told of it.
    pub fn discard(
        &self,
        window: &SharedWindow,
        source: Source,
        pop: impl Fn(&mut Input) -> Option<Event>,
    ) {
        self.driver.collect_input();
        let next = || pop(&mut window.lock().input);
        while let Some(event) = next() {
            self.took(window, source, event, Reader::Check);
        }
        self.note_listening(window, source);
    }

    pub fn wait_for_input(&self) {
        self.before_pause(Duration::MAX);
        self.driver.collect_input();
        let mut had_window = std::mem::take(&mut self.open_windows.lock().unnoticed_close);
        loop {
            let seen = self.open_windows.generation();
            self.show(false, |_, _| true);
            self.end_if_display_lost();
            let has_window = !self.open_windows.list().is_empty();
            had_window |= has_window;
            if !had_window {
                self.end_for_lack_of_windows("wait_for_input was called with no window open");
            }
            self.run_mouse_handlers();
            let mut loop_state = lock(&self.loop_state);
            if std::mem::take(&mut loop_state.took_input)
                || loop_state.seen_generation != seen
                || !has_window
            {
                loop_state.seen_generation = seen;
                drop(loop_state);
                self.open_windows.lock().unnoticed_close = false;
                return;
            }
            drop(loop_state);
            let windows = self.open_windows.list();
            windows.iter().for_each(|window| window.lock().input.begin_waiting());
            self.driver.block_until(seen, None);
            let now = self.driver.players_time();
            windows.iter().for_each(|window| window.lock().input.end_waiting(now));
        }
    }

    pub fn read_line(&self, prompt: &str) -> Option<String> {
        self.update(None);
        self.before_pause(Duration::MAX);
        // Unlike `write!`, this is captured in a test. It panics only as the program's own would.
        print!("{prompt}");
        let _ = std::io::stdout().flush();
        let line = self.driver.read_line();
        // An answer counts as a wake-up, whichever driver gave it.
        self.open_windows.wake();
        line
    }

    pub fn is_open(&self, window: &SharedWindow) -> bool {
        self.driver.collect_input();
        self.run_mouse_handlers();
        self.end_if_display_lost();
        self.note_attention();
        self.driver.observe(Activity::Polled { window, source: Source::Openness, answer: None });
        self.note_idle_poll(window.id, Source::Openness);
        let is_open = window.lock().is_open();
        if !is_open && self.open_windows.list().is_empty() {
            self.open_windows.lock().unnoticed_close = false;
        }
        is_open
    }

    pub(super) fn note_listening(&self, window: &SharedWindow, source: Source) {
        let now = self.driver.players_time();
        let input = &mut window.lock().input;
        match source {
            Source::Clicks => input.clicks.note_listening(now),
            Source::RightClicks => input.right_clicks.note_listening(now),
            Source::Keys => input.keys.note_listening(now),
            _ => {}
        }
    }

    pub(super) fn took(&self, window: &SharedWindow, source: Source, event: Event, reader: Reader) {
        if source.stands_for().is_none() {
            lock(&self.loop_state).took_input = true;
            if resting::is_waiting_for(window.id, source) {
                pacing::note_pause();
            }
            resting::note_activity();
            busy_frames::note_input();
        }
        self.driver.observe(Activity::Took { window, source, event, reader });
    }
}
