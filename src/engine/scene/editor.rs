//! The text of an Entry, its caret and selection, and what keys do to them.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Keystroke;
use crate::values::{Color, Font, Key, runs_from_right};

/// Under a limit on length, the most bytes for each character, however many accents it has.
const MOST_BYTES_EACH: usize = 64;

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

/// What an input method shows while the player is still choosing it. It is not yet typed.
#[derive(Clone, Default)]
pub(crate) struct Composition {
    pub text: String,
    /// A byte offset in `text`.
    pub caret: usize,
}

/// Places in the text are byte offsets. The caret moves by characters as a reader sees them.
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
    /// The limit that refused the last letter typed. Its accents must not land on the one before.
    refused_by: Option<usize>,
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
            refused_by: None,
            font: Font::default(),
            text_color: Color::BLACK,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn set_text(&mut self, text: String) {
        (self.text, self.scroll) = (text, 0.0);
        self.place_caret(self.text.len(), false);
    }

    pub fn caret(&self) -> usize {
        self.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.mark)..self.caret.max(self.mark)
    }

    /// The mark and the caret, counted in `char`s.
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
        let is_letter = |grapheme: &&str| grapheme.starts_with(char::is_alphanumeric);
        let (before, after) = self.text.split_at(at);
        let before = before.graphemes(true).rev().take_while(is_letter);
        self.mark = at - before.map(str::len).sum::<usize>();
        self.caret = at + after.graphemes(true).take_while(is_letter).map(str::len).sum::<usize>();
    }

    pub fn place_caret(&mut self, at: usize, extend: bool) {
        (self.caret, self.refused_by) = (at, None);
        if !extend {
            self.mark = at;
        }
    }

    /// How this looks with the composition in place of the selection, and where that lies.
    pub fn composing(&self, composition: &Composition) -> (Editor, Range<usize>) {
        let (mut shown, start) = (self.clone(), self.selection().start);
        shown.text.replace_range(self.selection(), &composition.text);
        shown.place_caret(start + composition.caret.min(composition.text.len()), false);
        (shown, start..start + composition.text.len())
    }

    /// Whether an Entry uses this key. Others, such as Enter, Escape and Ctrl+Q, reach the window.
    pub fn takes(Keystroke { key, control, .. }: Keystroke) -> bool {
        use Key::{Backspace, Char, Delete, End, Home, Insert, Left, Right, Tab};
        match key.lowercase() {
            Char(letter) => !control || "acvx".contains(letter),
            key => matches!(key, Left | Right | Home | End | Backspace | Delete | Insert | Tab),
        }
    }

    pub fn pastes(Keystroke { key, shift, control, .. }: Keystroke) -> bool {
        if control { key.lowercase() == Key::Char('v') } else { shift && key == Key::Insert }
    }

    /// Acts on a key, and gives back any text that it pasted.
    pub fn press(&mut self, stroke: Keystroke, clipboard: &mut dyn Clipboard) -> Option<String> {
        let Keystroke { key, shift, control, .. } = stroke;
        let selection = self.selection();
        let key = match key {
            Key::Left if runs_from_right(&self.text) => Key::Right,
            Key::Right if runs_from_right(&self.text) => Key::Left,
            _ => key,
        };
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
        let mut typed = typed.replace(char::is_control, " ");
        let offered = typed.len();
        if let Some(most) = self.max_length {
            let is_refused = selection.is_empty() && self.refused_by == Some(most);
            let room = if is_refused { 0 } else { self.room(selection.start, &typed, most) };
            typed.truncate(room);
        }
        self.text.insert_str(selection.start, &typed);
        self.place_caret(selection.start + typed.len(), false);
        self.refused_by = self.max_length.filter(|_| typed.len() < offered);
        typed
    }

    /// How many bytes of `typed` can go in at `at`, for the text to have `most` characters at most.
    fn room(&self, at: usize, typed: &str, most: usize) -> usize {
        let (before, after) = self.text.split_at(at);
        let count = most.saturating_sub(after.graphemes(true).count());
        let bytes = most.saturating_mul(MOST_BYTES_EACH).saturating_sub(after.len());
        let joined = [before, typed].concat();
        let ends = joined.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len());
        ends.take(count).take_while(|end| *end <= bytes).last().unwrap_or(0).saturating_sub(at)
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
        self.caret - before.graphemes(true).next_back().map_or(0, str::len)
    }

    fn step_on(&self, by_word: bool) -> usize {
        let after = &self.text[self.caret..];
        if by_word {
            let rest = after.trim_start().trim_start_matches(|c: char| !c.is_whitespace());
            return self.text.len() - rest.len();
        }
        self.caret + after.graphemes(true).next().map_or(0, str::len)
    }
}
