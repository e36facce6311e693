//! What a player can do to a window, and the input that waits for the program.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::values::{Key, Point};

/// Input beyond this many clicks, or keys, is dropped until the program has read some.
const QUEUE_LIMIT: usize = 1024;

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
}

impl Keystroke {
    pub fn plain(key: Key) -> Keystroke {
        Keystroke { key, shift: false, control: false, repeat: false }
    }
}

pub(crate) struct Input {
    pub clicks: Queue<Click>,
    /// Clicks that the mouse handler has still to see, if there is one.
    pub handler_clicks: Option<Queue<Click>>,
    /// Whether the click last read was the second of a double click.
    pub was_double_click: bool,
    pub has_typed_since_click: bool,
    pub is_mouse_down: bool,
    pub right_clicks: Queue<Point>,
    /// The notches that have not been read.
    pub wheel: i32,
    pub keys: Queue<Key>,
    pub key_repeat: bool,
    /// In lower case, so that Shift does not make a held letter another key.
    pub held: Vec<Key>,
    pub pointer: Option<Point>,
    pub focused: bool,
    pub watched: Watched,
}

/// What the program has asked about. Other changes do not wake it.
#[derive(Default)]
pub(crate) struct Watched {
    pub pointer: bool,
    pub mouse_button: bool,
    pub held: bool,
    pub focus: bool,
}

impl Default for Input {
    fn default() -> Input {
        Input {
            clicks: Queue::default(),
            handler_clicks: None,
            was_double_click: false,
            has_typed_since_click: false,
            is_mouse_down: false,
            right_clicks: Queue::default(),
            wheel: 0,
            keys: Queue::default(),
            key_repeat: true,
            held: Vec::new(),
            pointer: None,
            focused: false,
            watched: Watched::default(),
        }
    }
}

pub(crate) struct Queue<T>(VecDeque<T>);

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Queue(VecDeque::new())
    }
}

impl<T> Queue<T> {
    pub fn push(&mut self, value: T) {
        if self.0.len() < QUEUE_LIMIT {
            self.0.push_back(value);
        }
    }

    pub fn pop(&mut self) -> Option<T> {
        self.0.pop_front()
    }

    pub fn newest(&self) -> Option<&T> {
        self.0.back()
    }

    /// Drops all but the newest few.
    pub fn keep_newest(&mut self, count: usize) {
        self.0.drain(..self.0.len().saturating_sub(count));
    }
}
