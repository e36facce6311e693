//! Lays out text in logical pixels, so that it takes the same room at every display scale.

use super::display_list::{DisplayItem, DrawOp};
use super::fonts::Metrics;
use super::geometry::View;
use super::stencil::StencilKey;
use crate::values::{Color, Font, Point, Rect};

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

pub(super) fn measure(text: &str, font: Font) -> (i32, i32) {
    let mut metrics = Metrics::of(font);
    let widest = lines(text).map(|line| line_width(line, &mut metrics)).fold(0.0, f64::max);
    (widest as i32, (lines(text).count() as f64 * f64::from(metrics.line_height)) as i32)
}

pub(super) fn draw(
    display_item: &mut DisplayItem,
    text: &str,
    font: Font,
    center: Point,
    color: Color,
    view: View,
) {
    let mut metrics = Metrics::of(font);
    let lines: Vec<_> = lines(text).map(|line| (line, line_width(line, &mut metrics))).collect();
    let widest = lines.iter().map(|(_, width)| *width).fold(0.0, f64::max);
    let line_height = f64::from(metrics.line_height);
    let left = center.x - (widest / 2.0).floor();
    let top = center.y - (lines.len() as f64 * line_height / 2.0).floor();
    let mut writer = Writer { display_item, metrics, view, window: view.bounds };
    for (row, (line, width)) in lines.into_iter().enumerate() {
        let x = left + ((widest - width) / 2.0).floor();
        writer.line(line, Point { x, y: top + row as f64 * line_height }, color);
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
