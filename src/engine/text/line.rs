//! Where each character of one line lies. Measuring, drawing and the caret all go by this.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::fonts::Metrics;
use super::shaping::{self, Cluster, Placed};
use crate::values::runs_from_right;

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
    /// From the left, each with its first byte. ASCII needs none.
    pieces: Vec<(usize, Arc<[Cluster]>)>,
}

/// How much of `text` to shape at once: up to a space if there is one, or else whole characters.
fn piece_length(text: &str) -> usize {
    if text.len() <= PIECE {
        return text.len();
    }
    let most = (0..=PIECE).rfind(|at| text.is_char_boundary(*at)).unwrap_or(0);
    let last_character = || text[..most].grapheme_indices(true).next_back().map(|(at, _)| at);
    let is_late = |at: &usize| *at > PIECE / 2;
    text[..most].rfind(' ').filter(is_late).or_else(last_character).filter(is_late).unwrap_or(most)
}

fn tab_stop_after(x: f64, metrics: &Metrics) -> f64 {
    let stop = f64::from(8 * metrics.advance('0').max(1));
    ((x / stop).floor() + 1.0) * stop
}

/// Where the next character goes, when this one is `x` pixels from the start of its line.
pub(crate) fn after(is_tab: bool, width: f64, x: f64, metrics: &Metrics) -> f64 {
    if is_tab { tab_stop_after(x, metrics) } else { x + width }
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, metrics: &Metrics) -> Line<'a> {
        Line::in_direction(text, runs_from_right(text), metrics)
    }

    pub fn in_direction(text: &'a str, is_rtl: bool, metrics: &Metrics) -> Line<'a> {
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
        Line { text, pieces }
    }

    /// Visits the cells from the left until one gives an answer.
    pub fn find<T>(
        &self,
        metrics: &Metrics,
        mut visit: impl FnMut(Cell) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let (text, mut left) = (self.text.as_bytes(), 0.0);
        let mut at = if self.pieces.is_empty() { 0 } else { text.len() };
        while at < text.len() {
            let letter = text[at] as char;
            let right = after(letter == '\t', metrics.advance(letter).into(), left, metrics);
            let ink = Ink::Ascii(letter);
            visit(Cell { bytes: at..at + 1, left, right, is_rtl: false, ink })?;
            (left, at) = (right, at + 1);
        }
        for (start, clusters) in &self.pieces {
            for Cluster { bytes, width, is_rtl, glyphs } in clusters.iter() {
                let bytes = start + bytes.start..start + bytes.end;
                let right = after(text[bytes.start] == b'\t', *width, left, metrics);
                let ink = Ink::Glyphs(glyphs);
                visit(Cell { bytes, left, right, is_rtl: *is_rtl, ink })?;
                left = right;
            }
        }
        ControlFlow::Continue(())
    }

    pub fn for_each(&self, metrics: &Metrics, mut visit: impl FnMut(Cell)) {
        let _ = self.find(metrics, |cell| {
            visit(cell);
            ControlFlow::<()>::Continue(())
        });
    }

    pub fn width(&self, metrics: &Metrics) -> f64 {
        let mut width = 0.0;
        self.for_each(metrics, |cell| width = cell.right);
        width
    }

    /// Where a caret at this byte stands: after the character before it, or before the first.
    pub fn caret_x(&self, offset: usize, metrics: &Metrics) -> f64 {
        let found = self.find(metrics, |Cell { bytes, left, right, is_rtl, .. }| {
            match bytes.contains(&offset.saturating_sub(1)) {
                true if is_rtl == (offset == 0) => ControlFlow::Break(right),
                true => ControlFlow::Break(left),
                false => ControlFlow::Continue(()),
            }
        });
        found.break_value().unwrap_or(0.0)
    }

    /// The place in the text that is nearest to `x`.
    pub fn offset_at(&self, x: f64, metrics: &Metrics) -> usize {
        let mut nearest = self.text.len();
        let _ = self.find(metrics, |Cell { bytes, left, right, is_rtl, .. }| {
            let is_on_left = right > left && x < left.midpoint(right);
            nearest = if is_on_left == is_rtl { bytes.end } else { bytes.start };
            if right > left && x < right {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        nearest
    }

    /// The left and right ends of what these bytes cover. Mixed directions can split it.
    pub fn spans(&self, bytes: Range<usize>, metrics: &Metrics) -> Vec<(f64, f64)> {
        let mut spans: Vec<(f64, f64)> = Vec::new();
        self.for_each(metrics, |cell| match spans.last_mut() {
            _ if !bytes.contains(&cell.bytes.start) => {}
            Some((_, right)) if *right == cell.left => *right = cell.right,
            _ => spans.push((cell.left, cell.right)),
        });
        spans
    }
}
