//! What the focus, the pointer, its button and the held keys will be in the replay.
//!
//! A line may change them in passing, as a click gives its window the focus. So they are written
//! down not when they change, but when the program gets an answer that the replay would not give.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::driver::Source;
use crate::engine::scene::Event;
use crate::engine::window_state::WindowId;
use crate::values::{Key, Point};

#[derive(Clone, Default)]
pub(super) struct ReplayState {
    focus: Option<WindowId>,
    held: Vec<(WindowId, Key)>,
    pointers: FxHashMap<WindowId, Point>,
    mouse_down: FxHashSet<WindowId>,
}

impl ReplayState {
    /// What a poll will be told, as an event.
    pub fn answer(&self, window: WindowId, source: Source) -> Option<Event> {
        match source {
            Source::Focus => Some(Event::Focus(self.focus == Some(window))),
            Source::Pointer => Some(Event::Pointer(self.pointers.get(&window).copied())),
            Source::Held(key) if self.held.contains(&(window, key)) => Some(Event::Hold(key)),
            Source::Held(key) => Some(Event::LetGo(key)),
            Source::MouseButton if self.mouse_down.contains(&window) => Some(Event::MouseDown),
            Source::MouseButton => Some(Event::Release),
            _ => None,
        }
    }

    pub fn apply(&mut self, window: WindowId, event: &Event) {
        // A script's click lets the button go at once.
        if matches!(event, Event::Press { .. } | Event::Release) {
            self.mouse_down.remove(&window);
        }
        match *event {
            Event::MouseDown => drop(self.mouse_down.insert(window)),
            Event::Focus(true) | Event::Stroke(_) | Event::Press { .. } | Event::RightClick(_) => {
                if let Some(old) = self.focus.replace(window).filter(|old| *old != window) {
                    self.held.retain(|(held_in, _)| *held_in != old);
                }
            }
            Event::Focus(false) => {
                self.focus.take_if(|focus| *focus == window);
                self.held.retain(|(held_in, _)| *held_in != window);
            }
            Event::Hold(key) => self.held.push((window, key)),
            Event::LetGo(key) => self.held.retain(|held| *held != (window, key)),
            Event::Pointer(Some(at)) => drop(self.pointers.insert(window, at)),
            Event::Pointer(None) => drop(self.pointers.remove(&window)),
            _ => {}
        }
    }
}
