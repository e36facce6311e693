//! Playing by keyboard.

use graphwin::Key;

use crate::field::Field;
use crate::panel::Panel;

pub enum Shortcut {
    /// NEW PLAYER or START!, whichever is shown.
    GreenButton,
    Reset,
    Step {
        right: i32,
        down: i32,
    },
    BestRoute,
}

/// Reads one key from either window.
pub fn check(panel: &Panel, field: Option<&Field>) -> Option<Shortcut> {
    let key = panel.win.check_key().or_else(|| field?.win.check_key())?;
    match key {
        Key::Enter => Some(Shortcut::GreenButton),
        Key::Char('r' | 'R') => Some(Shortcut::Reset),
        Key::Char('b' | 'B') => Some(Shortcut::BestRoute),
        Key::Left | Key::Char('a' | 'A') => Some(Shortcut::Step { right: -1, down: 0 }),
        Key::Right | Key::Char('d' | 'D') => Some(Shortcut::Step { right: 1, down: 0 }),
        Key::Up | Key::Char('w' | 'W') => Some(Shortcut::Step { right: 0, down: -1 }),
        Key::Down | Key::Char('s' | 'S') => Some(Shortcut::Step { right: 0, down: 1 }),
        _ => None,
    }
}
