//! Lays out text in logical pixels, so that it takes the same room at every display scale.

use super::display_list::{DisplayItem, DrawOp};
use super::fonts::Metrics;
use super::geometry::View;
use super::stencil::StencilKey;
use crate::values::{Color, Font, Layout, Point, Rect};

/// A last line break starts an empty line, as in Tk.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// Where the next character goes, when `letter` is `x` pixels from the start of its line.
pub(super) fn after(letter: char, x: f64, metrics: &mut Metrics) -> f64 {
    if letter == '\t' {
        let stop = f64::from(8 * metrics.advance('0').max(1));
        return ((x / stop).floor() + 1.0) * stop;
    }
    x + f64::from(metrics.advance(letter))
}

pub(super) fn line_width(line: &str, metrics: &mut Metrics) -> f64 {
    line.chars().fold(0.0, |x, letter| after(letter, x, metrics))
}

/// Cuts off as much of a line as fits `width`: whole words if it can, and one character at least.
/// The spaces at the break belong to neither part.
fn break_line<'a>(line: &'a str, width: f64, metrics: &mut Metrics) -> (&'a str, &'a str) {
    let is_space = |letter: char| letter == ' ' || letter == '\t';
    let (mut x, mut word_end, mut in_word) = (0.0, None, false);
    for (offset, letter) in line.char_indices() {
        if is_space(letter) && in_word {
            word_end = Some(offset);
        }
        in_word = !is_space(letter);
        let next = after(letter, x, metrics);
        if next > width && next > x && offset > 0 {
            let (first, rest) = line.split_at(word_end.unwrap_or(offset));
            return (first, rest.trim_start_matches(is_space));
        }
        x = next;
    }
    (line, "")
}

pub(super) fn measure(text: &str, font: Font, layout: Layout) -> (i32, i32) {
    let Block { size, .. } = Block::new(text, font, layout);
    (size.x as i32, size.y as i32)
}

/// A Text's words, broken into lines and measured.
pub(super) struct Block<'a> {
    /// Each with its width.
    lines: Vec<(&'a str, f64)>,
    size: Point,
    /// The share of the width that lies to the left of the anchor.
    share: f64,
    metrics: Metrics,
}

impl<'a> Block<'a> {
    pub fn new(text: &'a str, font: Font, layout: Layout) -> Block<'a> {
        let (mut metrics, mut broken) = (Metrics::of(font), Vec::new());
        for mut rest in lines(text) {
            loop {
                let line;
                (line, rest) = match layout.wrap {
                    Some(width) => break_line(rest, width.into(), &mut metrics),
                    None => (rest, ""),
                };
                broken.push((line, line_width(line, &mut metrics)));
                if rest.is_empty() {
                    break;
                }
            }
        }
        let widest = broken.iter().map(|(_, width)| *width).fold(0.0, f64::max);
        let size = Point { x: widest, y: broken.len() as f64 * f64::from(metrics.line_height) };
        Block { lines: broken, size, share: layout.align.share(), metrics }
    }

    /// The top-left corner, from the anchor.
    fn corner(&self) -> Point {
        Point { x: -(self.size.x * self.share).floor(), y: -(self.size.y / 2.0).floor() }
    }

    /// The middle, from the anchor.
    pub fn center(&self) -> Point {
        Point { x: (self.size.x * (0.5 - self.share)).trunc(), y: 0.0 }
    }

    /// A box that holds all the ink, from the anchor.
    pub fn reach(&self) -> Rect {
        Rect::holding(&[self.corner(), self.corner().plus(self.size)])
            .inset(-self.metrics.line_height)
    }

    pub fn draw(self, display_item: &mut DisplayItem, anchor: Point, color: Color, view: View) {
        let (corner, line_height) =
            (anchor.plus(self.corner()), f64::from(self.metrics.line_height));
        let mut writer = Writer { display_item, metrics: self.metrics, view, window: view.bounds };
        for (row, (line, width)) in self.lines.into_iter().enumerate() {
            let x = ((self.size.x - width) * self.share).floor();
            writer.line(line, corner.plus(Point { x, y: row as f64 * line_height }), color);
        }
    }
}

/// Adds glyphs to a display item. Only those near `window`, in device pixels, cost anything.
pub(super) struct Writer<'a> {
    pub display_item: &'a mut DisplayItem,
    pub metrics: Metrics,
    pub view: View,
    pub window: Rect,
}

impl Writer<'_> {
    /// Writes one line whose box has its top-left corner at `corner`.
    pub fn line(&mut self, line: &str, corner: Point, color: Color) {
        let (view, window) = (self.view, self.window.intersection(self.view.bounds));
        // Ink strays outside a glyph's own box, but by less than this.
        let reach = view.logical_around(window).inset(-2 * self.metrics.line_height);
        let Some(pixel) = color.pixel() else { return };
        if window.is_empty() || corner.y < reach.top.into() || corner.y > reach.bottom.into() {
            return;
        }
        let baseline = view.device(corner.y + f64::from(self.metrics.ascent)) as i32;
        let mut x = 0.0;
        for letter in line.chars() {
            if corner.x + x > reach.right.into() {
                break;
            }
            if corner.x + x >= reach.left.into() {
                let glyph = self.metrics.glyph(letter, view.scale);
                let (ink, origin) = (glyph.ink(), view.device(corner.x + x) as i32);
                let area =
                    Rect::sized(origin + ink.left, baseline + ink.top, ink.width(), ink.height());
                let key = StencilKey::Glyph(glyph);
                self.display_item.add(DrawOp::Stencil { key, area, window, pixel }, view);
            }
            x = after(letter, x, &mut self.metrics);
        }
    }
}
