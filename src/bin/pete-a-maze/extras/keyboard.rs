//! Playing by keyboard.

use graphwin::Key;

use super::panel::{Control, State};

pub enum Shortcut {
    Press(Control),
    LeaveNaming,
    Mute,
    Step { right: i32, down: i32 },
}

/// What a key does in a state. While an Entry is shown, it takes the letters.
pub fn shortcut(key: Key, state: State) -> Option<Shortcut> {
    use Shortcut::{LeaveNaming, Mute, Press, Step};
    use State::{Initial, Naming, Over, Playing};
    let key =
        if let Key::Char(letter) = key { Key::Char(letter.to_ascii_lowercase()) } else { key };
    Some(match (key, state) {
        (Key::Enter, Initial | Naming | Over) => Press(Control::Green),
        (Key::Escape, Naming) => LeaveNaming,
        (Key::Char('m'), _) => Mute,
        (Key::Char('l'), _) => Press(Control::Level),
        (Key::Char('r'), Playing | Over) => Press(Control::Reset),
        (Key::Char('n'), Playing | Over) => Press(Control::NewMaze),
        (Key::Char('p'), Playing | Over) => Press(Control::Record),
        (Key::Char('b'), Over) => Press(Control::BestRoute),
        (Key::Left | Key::Char('a'), Playing) => Step { right: -1, down: 0 },
        (Key::Right | Key::Char('d'), Playing) => Step { right: 1, down: 0 },
        (Key::Up | Key::Char('w'), Playing) => Step { right: 0, down: -1 },
        (Key::Down | Key::Char('s'), Playing) => Step { right: 0, down: 1 },
        _ => return None,
    })
}
