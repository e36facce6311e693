//! Playing by keyboard.

use graphwin::Key;

pub enum Shortcut {
    /// NEW PLAYER or START!, whichever is shown.
    GreenControl,
    LeaveNaming,
    Reset,
    NewMaze,
    BestRoute,
    Step {
        right: i32,
        down: i32,
    },
}

pub fn shortcut(key: Key) -> Option<Shortcut> {
    match key {
        Key::Enter => Some(Shortcut::GreenControl),
        Key::Escape => Some(Shortcut::LeaveNaming),
        Key::Char('r' | 'R') => Some(Shortcut::Reset),
        Key::Char('n' | 'N') => Some(Shortcut::NewMaze),
        Key::Char('b' | 'B') => Some(Shortcut::BestRoute),
        Key::Left | Key::Char('a' | 'A') => Some(Shortcut::Step { right: -1, down: 0 }),
        Key::Right | Key::Char('d' | 'D') => Some(Shortcut::Step { right: 1, down: 0 }),
        Key::Up | Key::Char('w' | 'W') => Some(Shortcut::Step { right: 0, down: -1 }),
        Key::Down | Key::Char('s' | 'S') => Some(Shortcut::Step { right: 0, down: 1 }),
        _ => None,
    }
}
