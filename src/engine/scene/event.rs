//! What a player can do to a window.

use serde::{Deserialize, Serialize};

use crate::values::{Key, Point};

/// Positions are in logical pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Event {
    /// The left button went down. `count` is 2 in a double click, and `extend` is Shift.
    Press {
        at: Point,
        count: u8,
        extend: bool,
    },
    /// The left button is down from now on, with no click.
    MouseDown,
    Release,
    RightClick(Point),
    /// The wheel turned this many notches away from the player.
    Wheel(i32),
    /// The pointer moved, or left the window.
    Pointer(Option<Point>),
    /// A key typed something or gave a command.
    Stroke(Keystroke),
    /// A key is held from now on.
    Hold(Key),
    LetGo(Key),
    /// Selects these characters of the focused Entry, with the caret at the second.
    Select(usize, usize),
    Focus(bool),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Keystroke {
    pub key: Key,
    pub shift: bool,
    /// Ctrl, or Command on macOS.
    pub control: bool,
    /// Alt, or Option on macOS, but never AltGr.
    pub alt: bool,
    /// Made by holding the key down.
    pub repeat: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Click {
    pub at: Point,
    /// It is the second of a double click.
    pub is_double: bool,
}

impl Event {
    pub fn click(Click { at, is_double }: Click) -> Event {
        Event::Press { at, count: 1 + u8::from(is_double), extend: false }
    }

    pub fn key(key: Key) -> Event {
        Event::Stroke(Keystroke::plain(key))
    }

    /// Of a click, or of the pointer.
    pub fn place(&self) -> Option<Point> {
        match *self {
            Event::Press { at, .. } | Event::RightClick(at) | Event::Pointer(Some(at)) => Some(at),
            _ => None,
        }
    }

    pub fn stroke(&self) -> Option<Keystroke> {
        if let Event::Stroke(stroke) = self { Some(*stroke) } else { None }
    }
}

impl Keystroke {
    pub fn plain(key: Key) -> Keystroke {
        Keystroke { key, shift: false, control: false, alt: false, repeat: false }
    }

    /// The key that makes this a shortcut, if any.
    pub fn modifier(self) -> Option<Key> {
        self.control.then_some(Key::Control).or(self.alt.then_some(Key::Alt))
    }
}
