//! The rules for polling and waiting, which every driver shares.

use std::io::Write;
use std::panic::Location;
use std::time::Duration;

use super::{Runtime, resting};
use crate::engine::driver::{Activity, Reader, Source};
use crate::engine::hints::busy_frames;
use crate::engine::scene::Event;
use crate::engine::window_state::SharedWindow;
use crate::engine::{lock, pacing};
use crate::values::Error;

impl Runtime {
    /// Reads a window's input without waiting.
    #[track_caller]
    pub fn poll(&self, window: &SharedWindow, source: Source) -> Option<Event> {
        self.show(false, |_, state| !state.scene.autoflush());
        self.before_poll();
        let (now, mut state) = (self.driver.players_time(), window.lock());
        state.input.queue(source).into_iter().for_each(|queue| queue.ask(now));
        let (answer, is_open) = (state.input.read(source), state.is_open());
        drop(state);
        self.give_due_hints(Duration::ZERO);
        self.note_asking(window, source);
        if is_open {
            self.note_attention();
        } else {
            self.note_closed_poll(window, Location::caller());
        }
        let is_queued = answer.as_ref().and_then(Source::queue_for).is_some();
        if is_queued || matches!(answer, Some(Event::Hold(_) | Event::MouseDown)) {
            self.took(window, source, answer.clone()?, Reader::Check);
        }
        if !is_queued {
            self.after_poll(window, source, answer.clone());
        }
        answer
    }

    /// Drops what is in one of a window's queues, and waits for something new there.
    #[track_caller]
    pub fn wait_for(&self, window: &SharedWindow, source: Source) -> Result<Event, Error> {
        self.before_pause(Duration::MAX);
        self.driver.collect_input();
        self.note_attention();
        let protected = self.driver.protected_input(window.id, source);
        window.lock().input.queue(source).into_iter().for_each(|it| it.keep_newest(protected));
        loop {
            let seen = self.open_windows.generation();
            self.run_mouse_handlers();
            self.show(false, |_, _| true);
            self.note_listening(window, source);
            self.note_asking(window, source);
            let mut state = window.lock();
            let (found, closed) = (state.input.read(source), state.closed_error());
            drop(state);
            if let Some(event) = found {
                self.took(window, source, event.clone(), Reader::Get);
                return Ok(event);
            }
            if let Some(error) = self.open_windows.lost().cloned().or(closed) {
                self.open_windows.lock().unnoticed_close = false;
                return Err(error);
            }
            self.driver.block_until(seen, None);
        }
    }

    /// Empties a window's queues. That is no poll, so the driver is not told of it.
    pub fn discard(&self, window: &SharedWindow) {
        for source in [Source::Clicks, Source::Keys, Source::RightClicks, Source::Wheel] {
            self.driver.collect_input();
            let next = || window.lock().input.take(source);
            while let Some(event) = next() {
                self.took(window, source, event, Reader::Check);
            }
            self.note_listening(window, source);
        }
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
        self.before_poll();
        self.note_attention();
        self.after_poll(window, Source::Openness, None);
        let is_open = window.lock().is_open();
        if !is_open && self.open_windows.list().is_empty() {
            self.open_windows.lock().unnoticed_close = false;
        }
        is_open
    }

    fn before_poll(&self) {
        self.driver.collect_input();
        self.run_mouse_handlers();
        self.end_if_display_lost();
    }

    /// A poll has taken nothing from a queue.
    fn after_poll(&self, window: &SharedWindow, source: Source, answer: Option<Event>) {
        self.driver.observe(Activity::Polled { window, source, answer });
        self.note_idle_poll(window.id, source);
    }

    #[track_caller]
    fn note_asking(&self, window: &SharedWindow, source: Source) {
        if matches!(source, Source::Keys | Source::Held(_)) {
            // Keys that came before the program wanted any were meant for no window.
            let has_asked_before = std::mem::replace(&mut window.lock().watch.reads_keys, true);
            for window in self.open_windows.list().iter() {
                let state = &mut *window.lock();
                state.watch.has_had_key &= has_asked_before;
                state.watch.note_keys_wanted(&state.title, Location::caller());
            }
        }
    }

    fn note_listening(&self, window: &SharedWindow, source: Source) {
        let now = self.driver.players_time();
        window.lock().input.queue(source).into_iter().for_each(|queue| queue.note_listening(now));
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
