//! Keys, and Tk's names for them.

use std::fmt;
use std::str::FromStr;

use super::{Error, OrPanic, excerpt, nearest};

/// A key on the keyboard.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// match win.get_key() {
///     Key::Left | Key::Char('a') => println!("left"),
///     Key::Escape => win.close(),
///     other => println!("that was {}", other.name()),
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
// It passes between a played program and its judge. That is no part of the API.
#[cfg_attr(not(doc), derive(serde::Serialize, serde::Deserialize))]
pub enum Key {
    /// A key that types a character. With Shift held it is a capital.
    Char(char),
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// Enter or Return, on the keypad too.
    Enter,
    /// Esc.
    Escape,
    /// Tab.
    Tab,
    /// Backspace.
    Backspace,
    /// Delete.
    Delete,
    /// Insert.
    Insert,
    /// Home.
    Home,
    /// End.
    End,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
    /// A function key: `F(1)` is F1.
    F(u8),
    /// Either Shift key. Only [`is_key_down`](crate::GraphWin::is_key_down) sees it.
    Shift,
    /// Either Ctrl key. Only [`is_key_down`](crate::GraphWin::is_key_down) sees it.
    Control,
    /// Either Alt key. Only [`is_key_down`](crate::GraphWin::is_key_down) sees it.
    Alt,
}

const NAMED: [(&str, Key); 17] = [
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Return", Key::Enter),
    ("Escape", Key::Escape),
    ("Tab", Key::Tab),
    ("BackSpace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Insert", Key::Insert),
    ("Home", Key::Home),
    ("End", Key::End),
    ("Prior", Key::PageUp),
    ("Next", Key::PageDown),
    ("Shift_L", Key::Shift),
    ("Control_L", Key::Control),
    ("Alt_L", Key::Alt),
];

/// Other spellings that people try.
const ALIASES: [(&str, Key); 11] = [
    ("Enter", Key::Enter),
    ("KP_Enter", Key::Enter),
    ("Esc", Key::Escape),
    ("Page_Up", Key::PageUp),
    ("Page_Down", Key::PageDown),
    ("Shift", Key::Shift),
    ("Shift_R", Key::Shift),
    ("Control", Key::Control),
    ("Control_R", Key::Control),
    ("Alt", Key::Alt),
    ("Alt_R", Key::Alt),
];

/// X11's names for runs of consecutive characters, each with the first character of the run.
const CHARACTER_NAMES: [(char, &str); 5] = [
    (
        ' ',
        "space exclam quotedbl numbersign dollar percent ampersand apostrophe parenleft \
         parenright asterisk plus comma minus period slash",
    ),
    (':', "colon semicolon less equal greater question at"),
    ('[', "bracketleft backslash bracketright asciicircum underscore grave"),
    ('{', "braceleft bar braceright asciitilde"),
    (
        'ß',
        "ssharp agrave aacute acircumflex atilde adiaeresis aring ae ccedilla egrave eacute \
         ecircumflex ediaeresis igrave iacute icircumflex idiaeresis eth ntilde ograve oacute \
         ocircumflex otilde odiaeresis division oslash ugrave uacute ucircumflex udiaeresis \
         yacute thorn ydiaeresis",
    ),
];

fn tk_names() -> impl Iterator<Item = (&'static str, Key)> {
    let characters = CHARACTER_NAMES
        .into_iter()
        .flat_map(|(first, names)| names.split(' ').zip((first..).map(Key::Char)));
    NAMED.into_iter().chain(characters)
}

impl Key {
    /// The space bar: another way to write `Key::Char(' ')`.
    #[allow(non_upper_case_globals, reason = "it reads as one more variant")]
    pub const Space: Key = Key::Char(' ');

    /// The string that graphics.py gives for this key: `"a"`, `"Left"`, `"Return"`, `"space"`.
    ///
    /// ```
    /// use graphwin::*;
    ///
    /// assert_eq!(Key::Char('?').name(), "question");
    /// assert!(Key::Enter == "Return");
    /// assert!(Key::Space == ' ' && Key::Char('Q') != 'q');
    /// ```
    pub fn name(&self) -> String {
        match (tk_names().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => name.to_string(),
            (None, Key::F(number)) => format!("F{number}"),
            (None, Key::Char(letter)) => letter.to_string(),
            (None, other) => format!("{other:?}"),
        }
    }

    pub(crate) fn is_modifier(self) -> bool {
        matches!(self, Key::Shift | Key::Control | Key::Alt)
    }

    /// The same key without Shift, as far as that is known for every keyboard.
    pub(crate) fn lowercase(self) -> Key {
        match self {
            Key::Char(letter) => Key::Char(letter.to_lowercase().next().unwrap_or(letter)),
            other => other,
        }
    }
}

/// Reads a name such as `"Left"`, or one character.
impl FromStr for Key {
    type Err = Error;

    /// Reads a name that [`Key::name`] gives, or a single character.
    fn from_str(name: &str) -> Result<Key, Error> {
        if let Ok(letter) = name.parse() {
            return Ok(Key::Char(letter));
        }
        if let Some(Ok(number @ 1..=12)) = name.strip_prefix(['F', 'f']).map(str::parse) {
            return Ok(Key::F(number));
        }
        let known = || tk_names().chain(ALIASES);
        match known().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, key)) => Ok(key),
            None => {
                let (meant, _) = nearest(name, known().map(|(known, _)| known));
                let name = excerpt(name);
                Err(Error::invalid(format!("unknown key {name:?}; did you mean {meant:?}?")))
            }
        }
    }
}

/// Writes [`Key::name`].
impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.name())
    }
}

/// A [`Key`], a `char`, or a key's name. An unknown name panics, and suggests the nearest.
///
/// You never have to name this trait, and it cannot be implemented outside the library.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a key",
    note = "write `Key::Left`, `'a'` or `\"Left\"`; for a String, write `name.as_str()`"
)]
pub trait IntoKey: sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        #[track_caller]
        fn into_key(self) -> super::Key;
    }
}

impl IntoKey for Key {}
impl sealed::Sealed for Key {
    fn into_key(self) -> Key {
        self
    }
}

impl IntoKey for char {}
impl sealed::Sealed for char {
    fn into_key(self) -> Key {
        Key::Char(self)
    }
}

impl IntoKey for &str {}
impl sealed::Sealed for &str {
    fn into_key(self) -> Key {
        self.parse().or_panic()
    }
}
