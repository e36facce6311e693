//! Where each character of one line lies. Measuring, drawing and the caret all go by this.

use std::ops::Range;
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::fonts::Metrics;
use super::shaping::{self, Cluster, Placed};
use crate::values::{Font, runs_from_right};

/// A line is shaped and ordered about this many bytes at a time, so its cost is linear.
const PIECE: usize = 2048;

/// The room that one character takes, in logical pixels from the line's left end.
pub(crate) struct Cell<'a> {
    pub bytes: Range<usize>,
    pub left: f64,
    pub right: f64,
    pub is_rtl: bool,
    pub ink: Ink<'a>,
}

pub(crate) enum Ink<'a> {
    Ascii(char),
    Glyphs(&'a [Placed]),
}

pub(crate) struct Line<'a> {
    pub text: &'a str,
    pub metrics: Metrics,
    /// From the left, each with its first byte. ASCII needs none.
    pieces: Vec<(usize, Arc<[Cluster]>)>,
}

/// How much of `text` to shape at once: up to a space if there is one, or else whole characters.
fn piece_length(text: &str) -> usize {
    if text.len() <= PIECE {
        return text.len();
    }
    let most = text.floor_char_boundary(PIECE);
    let last_character = || text[..most].grapheme_indices(true).next_back().map(|(at, _)| at);
    let is_late = |at: &usize| *at > PIECE / 2;
    text[..most].rfind(' ').filter(is_late).or_else(last_character).filter(is_late).unwrap_or(most)
}

/// Where the next character goes, when this one is `x` pixels from the start of its line.
pub(crate) fn after(is_tab: bool, width: f64, x: f64, metrics: &Metrics) -> f64 {
    if !is_tab {
        return x + width;
    }
    let stop = f64::from(8 * metrics.advance('0').max(1));
    ((x / stop).floor() + 1.0) * stop
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, font: Font) -> Line<'a> {
        Line::in_direction(text, runs_from_right(text), Metrics::of(font))
    }

    pub fn in_direction(text: &'a str, is_rtl: bool, metrics: Metrics) -> Line<'a> {
        let mut pieces = Vec::new();
        if is_rtl || !text.is_ascii() {
            let mut start = 0;
            while start < text.len() {
                let end = start + piece_length(&text[start..]);
                pieces.push((start, shaping::shape(&text[start..end], metrics.font, is_rtl)));
                start = end;
            }
            if is_rtl {
                pieces.reverse();
            }
        }
        Line { text, metrics, pieces }
    }

    /// From the left.
    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        let (text, mut at, mut right) = (self.text.as_bytes(), 0, 0.0);
        let ascii_end = if self.pieces.is_empty() { text.len() } else { 0 };
        let mut shaped =
            self.pieces.iter().flat_map(|(start, all)| all.iter().map(move |it| (start, it)));
        // Not `chain` and `map`, which cost many calls for each letter in an unoptimised build.
        std::iter::from_fn(move || {
            let (bytes, width, is_rtl, ink) = if at < ascii_end {
                let letter = text[at] as char;
                at += 1;
                (at - 1..at, self.metrics.advance(letter) as f64, false, Ink::Ascii(letter))
            } else {
                let (start, Cluster { bytes, width, is_rtl, glyphs }) = shaped.next()?;
                (start + bytes.start..start + bytes.end, *width, *is_rtl, Ink::Glyphs(glyphs))
            };
            let left = right;
            right = after(text[bytes.start] == b'\t', width, left, &self.metrics);
            Some(Cell { bytes, left, right, is_rtl, ink })
        })
    }

    pub fn width(&self) -> f64 {
        self.cells().fold(0.0, |_, cell| cell.right)
    }

    /// Where a caret at this byte stands: after the character before it, or before the first.
    pub fn caret_x(&self, offset: usize) -> f64 {
        let cell = self.cells().find(|cell| cell.bytes.contains(&offset.saturating_sub(1)));
        cell.map_or(0.0, |cell| if cell.is_rtl == (offset == 0) { cell.right } else { cell.left })
    }

    /// The place in the text that is nearest to `x`.
    pub fn offset_at(&self, x: f64) -> usize {
        let under = self.cells().find(|cell| cell.right > cell.left && x < cell.right);
        under.or_else(|| self.cells().last()).map_or(
            0,
            |Cell { bytes, left, right, is_rtl, .. }| {
                let is_on_left = right > left && x < left.midpoint(right);
                if is_on_left == is_rtl { bytes.end } else { bytes.start }
            },
        )
    }

    /// The left and right ends of what these bytes cover. Mixed directions can split it.
    pub fn spans(&self, bytes: Range<usize>) -> Vec<(f64, f64)> {
        let mut spans: Vec<(f64, f64)> = Vec::new();
        for cell in self.cells().filter(|cell| bytes.contains(&cell.bytes.start)) {
            match spans.last_mut() {
                Some((_, right)) if *right == cell.left => *right = cell.right,
                _ => spans.push((cell.left, cell.right)),
            }
        }
        spans
    }
}
