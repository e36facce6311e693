//! What a player can do to a window, and the input that waits for the program.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::values::{Key, Point};

/// Input beyond this many clicks, or keys, is dropped until the program has read some.
const QUEUE_LIMIT: usize = 1024;
/// Of what comes while the program leaves a queue alone for this long, only the latest is kept.
const LONGEST_ABSENCE: Duration = Duration::from_millis(500);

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
    pub keys: Queue<Keystroke>,
    /// What was held with the key last read.
    pub modifier: Option<Key>,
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
            modifier: None,
            key_repeat: true,
            held: Vec::new(),
            pointer: None,
            focused: false,
            watched: Watched::default(),
        }
    }
}

impl Input {
    /// The program is about to read the clicks.
    pub fn ask_for_clicks(&mut self, now: Duration) {
        // The first half of a double click may have gone, and then the second is all there is.
        if self.clicks.ask(now)
            && let Some(latest) = self.clicks.waiting.back_mut()
        {
            latest.is_double = false;
        }
    }

    /// The program is about to wait for input of any kind.
    pub fn begin_waiting(&mut self) {
        for attention in self.attentions() {
            attention.is_awaited = attention.unseen == 0;
        }
    }

    /// That wait was no absence, except from a queue whose input the program had left unread.
    pub fn end_waiting(&mut self, now: Duration) {
        for attention in self.attentions().into_iter().filter(|it| it.is_awaited) {
            attention.last_asked = now;
        }
    }

    fn attentions(&mut self) -> [&mut Attention; 3] {
        [&mut self.clicks.attention, &mut self.right_clicks.attention, &mut self.keys.attention]
    }
}

/// How closely the program is following a queue.
#[derive(Default)]
struct Attention {
    last_asked: Duration,
    /// How many of the newest inputs have come since then.
    unseen: usize,
    is_awaited: bool,
}

pub(crate) struct Queue<T> {
    waiting: VecDeque<T>,
    attention: Attention,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Queue { waiting: VecDeque::new(), attention: Attention::default() }
    }
}

impl<T> Queue<T> {
    pub fn push(&mut self, value: T) {
        if self.waiting.len() < QUEUE_LIMIT {
            self.waiting.push_back(value);
            self.attention.unseen += 1;
        }
    }

    /// The program is about to read this queue. Says whether any old input had to go.
    pub fn ask(&mut self, now: Duration) -> bool {
        let Attention { last_asked, unseen, .. } = self.attention;
        self.note_listening(now);
        let (end, unseen) = (self.waiting.len(), unseen.min(self.waiting.len()));
        let has_old_input = unseen > 1 && now.saturating_sub(last_asked) >= LONGEST_ABSENCE;
        if has_old_input {
            self.waiting.drain(end - unseen..end - 1);
        }
        has_old_input
    }

    /// The program has been ready for this input until `now`, so none of it is old.
    pub fn note_listening(&mut self, now: Duration) {
        (self.attention.last_asked, self.attention.unseen) = (now, 0);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.waiting.pop_front()
    }

    pub fn newest(&self) -> Option<&T> {
        self.waiting.back()
    }

    /// Drops all but the newest few.
    pub fn keep_newest(&mut self, count: usize) {
        self.waiting.drain(..self.waiting.len().saturating_sub(count));
    }
}
