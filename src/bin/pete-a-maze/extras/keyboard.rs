//! Playing by keyboard. While an Entry is shown, it takes the letters.

use graphwin::Key;

use super::panel::State::{self, Initial, Naming, Over, Playing};

/// How far right and down a key moves Pete, if it does.
pub fn step(key: Key, state: State) -> Option<(i32, i32)> {
    match (key, state) {
        (Key::Left | Key::Char('a' | 'A'), Playing) => Some((-1, 0)),
        (Key::Right | Key::Char('d' | 'D'), Playing) => Some((1, 0)),
        (Key::Up | Key::Char('w' | 'W'), Playing) => Some((0, -1)),
        (Key::Down | Key::Char('s' | 'S'), Playing) => Some((0, 1)),
        _ => None,
    }
}

/// The control that a key presses, or "" for none.
pub fn control(key: Key, state: State) -> &'static str {
    match (key, state) {
        (Key::Enter, Initial) | (Key::Char('c' | 'C'), Over) => "NEW PLAYER",
        (Key::Enter, Naming) => "START!",
        (Key::Enter, Over) | (Key::Char('n' | 'N'), Playing | Over) => "New maze",
        (Key::Escape, _) => "Back",
        (Key::Char('r' | 'R'), Playing | Over) => "RESET",
        (Key::Char('p' | 'P'), Playing | Over) => "Record",
        (Key::Char('b' | 'B'), Over) => "Best route",
        (Key::Char('l' | 'L'), _) => "Level",
        (Key::Char('m' | 'M'), _) => "Mute",
        _ => "",
    }
}
