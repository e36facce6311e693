//! A box to type in.

use super::methods::*;
use crate::engine::scene::Editor;

/// A box in which the player types one line.
///
/// A newly drawn Entry takes the keys, until it is undrawn or another takes them through a click
/// or Tab. Keys that it has no use for, such as Enter and Escape, still reach the window.
/// Chinese, Japanese and Korean are typed through the system's input method.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// let name = Entry::new(Point::new(100, 100), 12).draw(&win);
/// name.set_fill("white");
/// while win.get_key() != Key::Enter {}
/// println!("Hello, {}!", name.get_text());
/// ```
pub struct Entry(pub(super) Handle);

impl Entry {
    /// Makes an empty box that is `width` digits wide. Longer text scrolls.
    ///
    /// In Python: `Entry`.
    #[track_caller]
    pub fn new(anchor: Point, width: impl Number) -> Entry {
        let columns = in_range("the width in characters", width, 0.0..=f64::from(MAX_SIDE));
        let editor = Box::new(Editor::new((columns.round() as i32).max(1)));
        Entry(Handle::new(Form::Entry { anchor: anchor.checked(), editor }))
    }

    /// Makes this the Entry that takes its window's keys, if it is drawn.
    pub fn focus(&self) {
        self.0.focus();
    }

    /// Selects all the text, so that typing replaces it.
    #[track_caller]
    pub fn select_all(&self) {
        self.0.edit(|figure| figure.form.editor().map(Editor::select_all));
    }

    /// Stops the player from typing or pasting beyond this many characters. A letter with its
    /// accents, or an emoji, counts as one.
    #[track_caller]
    pub fn set_max_length(&self, characters: impl Number) {
        let most = in_range("the greatest length", characters, 0.0..=f64::MAX) as usize;
        self.0.edit(|figure| figure.form.editor().map(|editor| editor.max_length = Some(most)));
    }

    /// The limit that `set_max_length` set, if any.
    pub fn get_max_length(&self) -> Option<usize> {
        self.0.read(|figure| match &figure.form {
            Form::Entry { editor, .. } => editor.max_length,
            _ => None,
        })
    }

    lettering_methods!();
    fill_methods!("Sets the colour behind the letters, which at first is `\"gray\"`.");
    anchor_methods!();
    shape_methods!();
}
