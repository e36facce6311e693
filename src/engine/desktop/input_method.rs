//! The system's input method, through which Chinese, Japanese and Korean are typed.
//!
//! It is on only while an Entry has the focus, since it would eat a game's keys.

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::Ime;
use winit::window::Window;

use super::system;
use crate::engine::scene::{Composition, Depth, Event};
use crate::engine::window_state::SharedWindow;
use crate::values::Key;

#[derive(Default)]
pub(super) struct InputMethod {
    /// The Entry that it is on for.
    entry: Option<Depth>,
    composed: String,
    /// What `finish` last typed. Some input methods then send it too.
    finished: Option<String>,
}

fn typed(text: &str) -> Vec<Event> {
    text.chars().filter(|letter| !letter.is_control()).map(Key::Char).map(Event::key).collect()
}

impl InputMethod {
    pub fn entry(&self) -> Option<Depth> {
        self.entry
    }

    /// Follows the focus from one Entry to another or none. Says whether it was turned on.
    pub fn follow(&mut self, entry: Option<Depth>, window: &Window, shared: &SharedWindow) -> bool {
        let last = std::mem::replace(&mut self.entry, entry);
        let mut is_on = last.is_some();
        if is_on && entry != last && (entry.is_none() || !self.composed.is_empty()) {
            self.turn_off(window, shared);
            is_on = false;
        }
        let turns_on = entry.is_some() && !is_on;
        if turns_on {
            window.set_ime_allowed(true);
        }
        turns_on
    }

    /// `scale` is device pixels for each of the program's.
    pub fn translate(
        &mut self,
        event: Ime,
        window: &Window,
        shared: &SharedWindow,
        scale: f64,
    ) -> Vec<Event> {
        match event {
            Ime::Commit(text) if self.finished.take().as_ref() == Some(&text) => return Vec::new(),
            Ime::Commit(text) => return typed(&text),
            Ime::Disabled => self.show(Composition::default(), shared),
            Ime::Enabled => place_choices(window, shared, scale),
            Ime::Preedit(text, caret) => {
                if !text.is_empty() {
                    self.finished = None;
                    place_choices(window, shared, scale);
                }
                let caret = caret.map_or(text.len(), |(_, end)| end);
                self.show(Composition { text, caret }, shared);
            }
        }
        Vec::new()
    }

    /// Types what is being composed, as a click must. The last syllable of a Korean name is still
    /// being composed when the player reaches for a button.
    pub fn finish(&mut self, window: &Window, shared: &SharedWindow) -> Vec<Event> {
        if self.composed.is_empty() {
            return Vec::new();
        }
        let events = typed(self.finished.insert(self.composed.clone()));
        // winit has no other way to make it forget.
        self.turn_off(window, shared);
        window.set_ime_allowed(true);
        events
    }

    fn turn_off(&mut self, window: &Window, shared: &SharedWindow) {
        window.set_ime_allowed(false);
        if !self.composed.is_empty() {
            system::discard_composition();
        }
        self.show(Composition::default(), shared);
    }

    fn show(&mut self, composition: Composition, shared: &SharedWindow) {
        if !(self.composed.is_empty() && composition.text.is_empty()) {
            self.composed.clone_from(&composition.text);
            shared.lock().compose(composition);
        }
    }
}

fn place_choices(window: &Window, shared: &SharedWindow, scale: f64) {
    let Some(place) = shared.lock().typing_place() else { return };
    // X11 takes no size, and puts them at the point itself.
    let top = if cfg!(any(windows, target_os = "macos")) { place.top } else { place.bottom };
    let [x, y, height] = [place.left, top, place.bottom - top].map(|it| f64::from(it) * scale);
    window.set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(scale, height));
}
