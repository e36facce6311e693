//! winit's key events in the library's terms.

use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::engine::scene::{Event, Keystroke};
use crate::values::Key;

/// Whose conventions the modifier keys follow.
#[derive(Clone, Copy, PartialEq)]
enum Platform {
    Linux,
    Windows,
    MacOs,
}

const PLATFORM: Platform = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => Platform::Windows,
    (_, true) => Platform::MacOs,
    _ => Platform::Linux,
};

#[derive(Default)]
pub(super) struct Keyboard {
    pub modifiers: ModifiersState,
    /// What each held key meant when it went down; Shift may have changed that since.
    held: Vec<(PhysicalKey, Key)>,
}

impl Keyboard {
    pub fn forget_held(&mut self) {
        self.held.clear();
    }

    pub fn is_quit(&self, event: &KeyEvent) -> bool {
        event.state.is_pressed() && quits(PLATFORM, shortcut_key(event), self.modifiers)
    }

    /// A synthetic event tells of a key that was already down when the window got the focus.
    pub fn translate(
        &mut self,
        event: &KeyEvent,
        is_synthetic: bool,
        has_entry: bool,
    ) -> Vec<Event> {
        if !event.state.is_pressed() {
            return self.let_go(event.physical_key);
        }
        let repeat = event.repeat || self.held.iter().any(|(it, _)| *it == event.physical_key);
        let key = shortcut_key(event);
        let mut events = Vec::new();
        if !repeat {
            // Under a Russian layout, one key holds both 'ц' and 'w'.
            let own = library_key(&event.logical_key).filter(|own| Some(*own) != key);
            for key in own.into_iter().chain(key) {
                self.held.push((event.physical_key, key));
                events.push(Event::Hold(key));
            }
        }
        if is_synthetic {
            return events;
        }
        let text = event.text.as_deref().unwrap_or_default();
        let press = Press { key, text, modifiers: self.modifiers, repeat };
        events.extend(press.strokes(PLATFORM, has_entry).into_iter().map(Event::Stroke));
        events
    }

    /// Shift stays down while the other Shift key is, and so on.
    fn let_go(&mut self, released: PhysicalKey) -> Vec<Event> {
        let meant: Vec<_> = self.held.extract_if(.., |(it, _)| *it == released).collect();
        let is_up = |key: &Key| self.held.iter().all(|(_, it)| it.lowercase() != key.lowercase());
        meant.into_iter().map(|(_, key)| key).filter(is_up).map(Event::LetGo).collect()
    }
}

/// The key as shortcuts and games know it: a letter of another alphabet is the Latin one in its place.
fn shortcut_key(event: &KeyEvent) -> Option<Key> {
    library_key(&event.logical_key).map(|key| in_latin(key, event.physical_key))
}

fn in_latin(key: Key, place: PhysicalKey) -> Key {
    use KeyCode::*;
    const PLACES: [KeyCode; 26] = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    // From Greek to the last alphabet before Latin's further letters.
    let is_foreign = matches!(key, Key::Char('\u{370}'..'\u{1d00}'));
    let found = ('a'..='z').zip(PLACES).find(|(_, code)| is_foreign && place == *code);
    found.map_or(key, |(letter, _)| Key::Char(letter))
}

fn quits(platform: Platform, key: Option<Key>, modifiers: ModifiersState) -> bool {
    platform == Platform::MacOs
        && modifiers == ModifiersState::SUPER
        && key.map(Key::lowercase) == Some(Key::Char('q'))
}

/// What matters of a `KeyEvent`, which only winit can make.
struct Press<'a> {
    key: Option<Key>,
    /// This has dead keys worked in, and is empty while one waits for its letter.
    text: &'a str,
    modifiers: ModifiersState,
    repeat: bool,
}

impl Press<'_> {
    fn strokes(&self, platform: Platform, has_entry: bool) -> Vec<Keystroke> {
        let Press { key, text, modifiers, repeat } = *self;
        let letters = || text.chars().filter(|letter| !letter.is_control()).map(Key::Char);
        let (shift, alt) = (modifiers.shift_key(), modifiers.alt_key());
        let command = platform == Platform::MacOs && modifiers.super_key();
        // Windows takes Ctrl+Alt as AltGr, wherever the layout has a character for it.
        let is_alt_gr = platform == Platform::Windows
            && modifiers.contains(ModifiersState::CONTROL | ModifiersState::ALT)
            && letters().next().is_some();
        let control = modifiers.control_key() && !is_alt_gr || command;
        let alt = alt && !is_alt_gr;
        let stroke = |key, shift, control| Keystroke { key, shift, control, alt, repeat };
        match key {
            // In a Mac's text, Command goes by line and Option by word.
            Some(key @ (Key::Left | Key::Right | Key::Backspace | Key::Delete))
                if platform == Platform::MacOs && has_entry && (command || alt) =>
            {
                let end =
                    if matches!(key, Key::Left | Key::Backspace) { Key::Home } else { Key::End };
                match key {
                    _ if !command => vec![stroke(key, shift, true)],
                    Key::Left | Key::Right => vec![stroke(end, shift, false)],
                    _ => vec![stroke(end, true, false), stroke(key, false, false)],
                }
            }
            Some(Key::Char(_)) | None if !control => {
                letters().map(|key| stroke(key, shift, false)).collect()
            }
            _ => key.map(|key| stroke(key, shift, control)).into_iter().collect(),
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::scene::Editor;

    const CTRL: ModifiersState = ModifiersState::CONTROL;
    const ALT: ModifiersState = ModifiersState::ALT;
    const COMMAND: ModifiersState = ModifiersState::SUPER;

    /// An Entry's text after these presses, each of which comes with its character as its text.
    fn edited(platform: Platform, presses: &[(ModifiersState, Key)]) -> String {
        let mut editor = Editor::new(20);
        editor.set_text("one two three".into());
        for &(modifiers, key) in presses {
            let text = if let Key::Char(letter) = key { letter.to_string() } else { String::new() };
            let press = Press { key: Some(key), text: &text, modifiers, repeat: false };
            for stroke in press.strokes(platform, true) {
                editor.press(stroke, &mut String::new());
            }
        }
        editor.text().into()
    }

    #[test]
    fn ctrl_and_alt_type_as_alt_gr_only_on_windows() {
        let at_sign = [(CTRL | ALT, Key::Char('@'))];
        assert_eq!(edited(Platform::Windows, &at_sign), "one two three@");
        assert_eq!(edited(Platform::Linux, &at_sign), "one two three");
        assert_eq!(edited(Platform::Windows, &[(CTRL, Key::Char('q'))]), "one two three");
    }

    #[test]
    fn ctrl_alt_and_command_make_a_shortcut_but_alt_gr_does_not() {
        let cases = [
            (Platform::Linux, CTRL, Some(Key::Control)),
            (Platform::MacOs, COMMAND, Some(Key::Control)),
            (Platform::MacOs, ALT, Some(Key::Alt)),
            (Platform::Windows, ALT, Some(Key::Alt)),
            (Platform::Windows, CTRL | ALT, None),
            (Platform::Windows, ModifiersState::SHIFT, None),
        ];
        for (platform, modifiers, expected) in cases {
            let press = Press { key: Some(Key::Char('q')), text: "q", modifiers, repeat: false };
            assert_eq!(press.strokes(platform, false)[0].modifier(), expected, "{modifiers:?}");
        }
    }

    #[test]
    fn on_a_mac_option_goes_by_word_and_command_by_line() {
        let mark = (ModifiersState::empty(), Key::Char('|'));
        let on_mac = |presses: &[_]| edited(Platform::MacOs, presses);
        assert_eq!(on_mac(&[(ALT, Key::Left), mark]), "one two |three");
        assert_eq!(on_mac(&[(COMMAND, Key::Left), (ALT, Key::Right), mark]), "one| two three");
        assert_eq!(on_mac(&[(COMMAND, Key::Left), (COMMAND, Key::Right), mark]), "one two three|");
        assert_eq!(on_mac(&[(COMMAND | ModifiersState::SHIFT, Key::Left), mark]), "|");
        assert_eq!(on_mac(&[(ALT, Key::Backspace)]), "one two ");
        assert_eq!(on_mac(&[(ALT, Key::Left), (COMMAND, Key::Backspace)]), "three");
        assert_eq!(on_mac(&[(ALT, Key::Left), (COMMAND, Key::Delete)]), "one two ");
        assert_eq!(on_mac(&[(COMMAND, Key::Char('a')), (ALT, Key::Char('å'))]), "å");
        assert_eq!(edited(Platform::Windows, &[(CTRL, Key::Left), mark]), "one two |three");
    }

    #[test]
    fn with_no_entry_a_macs_arrow_is_still_an_arrow() {
        let press = Press { key: Some(Key::Left), text: "", modifiers: COMMAND, repeat: false };
        assert_eq!(press.strokes(Platform::MacOs, false)[0].key, Key::Left);
    }

    #[test]
    fn only_another_alphabet_goes_by_the_place_of_its_keys() {
        for (letter, meant) in
            [('ц', 'w'), ('Ц', 'w'), ('ς', 'w'), ('ص', 'w'), ('z', 'z'), ('é', 'é')]
        {
            assert_eq!(in_latin(Key::Char(letter), KeyCode::KeyW.into()), meant);
        }
    }

    #[test]
    fn only_a_macs_command_q_quits() {
        let q = Some(Key::Char('q'));
        assert!(quits(Platform::MacOs, q, COMMAND));
        assert!(!quits(Platform::MacOs, q, CTRL) && !quits(Platform::Windows, q, COMMAND));
        assert!(!quits(Platform::MacOs, Some(Key::Char('w')), COMMAND));
    }
}
