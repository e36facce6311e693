//! winit's key events in the library's terms.

use std::collections::HashMap;

use winit::event::KeyEvent;
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};

use crate::scene::{Event, Keystroke};
use crate::values::Key;

#[derive(Default)]
pub(super) struct Keyboard {
    pub modifiers: ModifiersState,
    /// What each held key meant when it went down; Shift may have changed that since.
    held: HashMap<PhysicalKey, Key>,
}

impl Keyboard {
    pub fn forget_held(&mut self) {
        self.held.clear();
    }

    /// A synthetic event tells of a key that was already down when the window got the focus.
    pub fn translate(&mut self, event: &KeyEvent, is_synthetic: bool) -> Vec<Event> {
        if !event.state.is_pressed() {
            return self.held.remove(&event.physical_key).map(Event::LetGo).into_iter().collect();
        }
        let repeat = event.repeat || self.held.contains_key(&event.physical_key);
        let key = library_key(&event.logical_key);
        let mut events = Vec::new();
        if let Some(key) = key.filter(|_| !repeat) {
            self.held.insert(event.physical_key, key);
            events.push(Event::Hold(key));
        }
        if is_synthetic {
            return events;
        }
        let control =
            self.modifiers.control_key() || cfg!(target_os = "macos") && self.modifiers.super_key();
        let typed: Vec<Key> = match key {
            // `text` has dead keys worked in, and is empty while one waits for its letter.
            Some(Key::Char(_)) | None if !control => {
                let letters = event.text.iter().flat_map(|text| text.chars());
                letters.filter(|letter| !letter.is_control()).map(Key::Char).collect()
            }
            _ => key.into_iter().collect(),
        };
        let shift = self.modifiers.shift_key();
        events.extend(
            typed.into_iter().map(|key| Event::Stroke(Keystroke { key, shift, control, repeat })),
        );
        events
    }
}

fn library_key(key: &keyboard::Key) -> Option<Key> {
    use NamedKey::{F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12};
    let named = match key {
        keyboard::Key::Character(text) => return text.chars().next().map(Key::Char),
        keyboard::Key::Named(named) => named,
        _ => return None,
    };
    Some(match named {
        NamedKey::Space => Key::Space,
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        NamedKey::Tab => Key::Tab,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::Insert => Key::Insert,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::Shift => Key::Shift,
        NamedKey::Control => Key::Control,
        NamedKey::Alt => Key::Alt,
        _ => {
            let row = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
            Key::F(row.iter().position(|key| key == named)? as u8 + 1)
        }
    })
}
