//! The text of an Entry, its caret and selection, and what keys do to them.

use std::ops::Range;

use super::Keystroke;
use crate::values::{Color, Font, Key};

pub(crate) trait Clipboard {
    fn get(&mut self) -> String;
    fn set(&mut self, text: &str);
}

/// A private clipboard, for where there is no desktop.
impl Clipboard for String {
    fn get(&mut self) -> String {
        self.clone()
    }

    fn set(&mut self, text: &str) {
        text.clone_into(self);
    }
}

/// Places in the text are byte offsets, always on a character boundary.
#[derive(Clone)]
pub(crate) struct Editor {
    text: String,
    caret: usize,
    /// The other end of the selection; the same as `caret` when nothing is selected.
    mark: usize,
    /// How far the text has slid left, in logical pixels.
    pub scroll: f64,
    pub columns: i32,
    pub max_length: Option<usize>,
    pub font: Font,
    pub text_color: Color,
}

impl Editor {
    pub fn new(columns: i32) -> Editor {
        Editor {
            text: String::new(),
            caret: 0,
            mark: 0,
            scroll: 0.0,
            columns,
            max_length: None,
            font: Font::default(),
            text_color: Color::BLACK,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn set_text(&mut self, text: String) {
        // Programs that write the same text back in a loop must not fight the player's caret.
        if text != self.text {
            self.text = text;
            self.place_caret(self.text.len(), false);
            self.scroll = 0.0;
        }
    }

    pub fn caret(&self) -> usize {
        self.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.mark)..self.caret.max(self.mark)
    }

    /// The mark and the caret, counted in characters.
    pub fn selected_characters(&self) -> (usize, usize) {
        (self.text[..self.mark].chars().count(), self.text[..self.caret].chars().count())
    }

    pub fn select_characters(&mut self, mark: usize, caret: usize) {
        let offset = |n| self.text.char_indices().nth(n).map_or(self.text.len(), |(at, _)| at);
        (self.mark, self.caret) = (offset(mark), offset(caret));
    }

    pub fn select_all(&mut self) {
        (self.mark, self.caret) = (0, self.text.len());
    }

    pub fn select_word_at(&mut self, at: usize) {
        self.mark = self.text[..at].trim_end_matches(char::is_alphanumeric).len();
        self.caret =
            self.text.len() - self.text[at..].trim_start_matches(char::is_alphanumeric).len();
    }

    pub fn place_caret(&mut self, at: usize, extend: bool) {
        self.caret = at;
        if !extend {
            self.mark = at;
        }
    }

    /// Whether an Entry uses this key. Others, such as Enter and Escape, reach the window.
    pub fn takes(key: Key) -> bool {
        use Key::{Backspace, Char, Delete, End, Home, Insert, Left, Right, Tab};
        matches!(key, Char(_) | Left | Right | Home | End | Backspace | Delete | Insert | Tab)
    }

    pub fn pastes(Keystroke { key, shift, control, .. }: Keystroke) -> bool {
        if control { key.lowercase() == Key::Char('v') } else { shift && key == Key::Insert }
    }

    /// Acts on a key, and gives back any text that it pasted.
    pub fn press(&mut self, stroke: Keystroke, clipboard: &mut dyn Clipboard) -> Option<String> {
        let Keystroke { key, shift, control, .. } = stroke;
        let selection = self.selection();
        match (if control { key.lowercase() } else { key }, control, shift) {
            (Key::Char('a'), true, _) => self.select_all(),
            (Key::Char('c') | Key::Insert, true, _) => self.copy(clipboard),
            (Key::Char('x'), true, _) | (Key::Delete, false, true) => {
                self.copy(clipboard);
                self.insert("");
            }
            _ if Editor::pastes(stroke) => {
                let pasted = clipboard.get();
                let pasted = pasted.trim_end_matches(['\r', '\n']).replace("\r\n", " ");
                return (!pasted.is_empty()).then(|| self.insert(&pasted));
            }
            (Key::Char(letter), false, _) => {
                self.insert(letter.encode_utf8(&mut [0; 4]));
            }
            (Key::Left, false, false) if !selection.is_empty() => {
                self.place_caret(selection.start, false);
            }
            (Key::Right, false, false) if !selection.is_empty() => {
                self.place_caret(selection.end, false);
            }
            (Key::Left, ..) => self.place_caret(self.step_back(control), shift),
            (Key::Right, ..) => self.place_caret(self.step_on(control), shift),
            (Key::Home, ..) => self.place_caret(0, shift),
            (Key::End, ..) => self.place_caret(self.text.len(), shift),
            (Key::Backspace, ..) => self.erase_to(self.step_back(control)),
            (Key::Delete, ..) => self.erase_to(self.step_on(control)),
            _ => {}
        }
        None
    }

    /// Replaces the selection with as much of `typed` as fits on one line, and gives that back.
    fn insert(&mut self, typed: &str) -> String {
        let selection = self.selection();
        self.text.replace_range(selection.clone(), "");
        let room = self.max_length.map(|most| most.saturating_sub(self.text.chars().count()));
        let fitting = typed.chars().take(room.unwrap_or(usize::MAX));
        let typed: String = fitting.map(|c| if c.is_control() { ' ' } else { c }).collect();
        self.text.insert_str(selection.start, &typed);
        self.place_caret(selection.start + typed.len(), false);
        typed
    }

    /// Erases the selection, or else from the caret to `end`.
    fn erase_to(&mut self, end: usize) {
        if self.selection().is_empty() {
            self.caret = end;
        }
        self.insert("");
    }

    fn copy(&self, clipboard: &mut dyn Clipboard) {
        if !self.selection().is_empty() {
            clipboard.set(&self.text[self.selection()]);
        }
    }

    fn step_back(&self, by_word: bool) -> usize {
        let before = &self.text[..self.caret];
        if by_word {
            return before.trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len();
        }
        self.caret - before.chars().next_back().map_or(0, char::len_utf8)
    }

    fn step_on(&self, by_word: bool) -> usize {
        let after = &self.text[self.caret..];
        if by_word {
            let rest = after.trim_start().trim_start_matches(|c: char| !c.is_whitespace());
            return self.text.len() - rest.len();
        }
        self.caret + after.chars().next().map_or(0, char::len_utf8)
    }
}
