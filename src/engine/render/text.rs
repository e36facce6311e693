//! Lays out text in logical pixels, so that it takes the same room at every display scale.

use unicode_script::{Script, UnicodeScript};

use super::display_list::{DisplayItem, Paint};
use super::stencils::StencilKey;
use crate::engine::hints;
use crate::engine::paint::{Mapping, View};
use crate::engine::text::fonts::{Glyph, Metrics};
use crate::engine::text::line::{self, Ink, Line};
use crate::engine::text::{color_glyphs, fallback};
use crate::values::{Color, Font, Layout, Point, Rect, runs_from_right};

/// A last line break starts an empty line, as in Tk.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// Chinese and Japanese have no spaces, and a line may start with any of their letters.
fn may_start_line(letter: char) -> bool {
    letter >= 'ぁ' && matches!(letter.script(), Script::Han | Script::Hiragana | Script::Katakana)
}

/// Breaks a line into parts that fit `width`: whole words if it can, and one character at least.
/// The spaces at a break belong to neither part.
fn wrap<'a>(line: &Line<'a>, width: f64) -> Vec<&'a str> {
    let (text, mut characters) = (line.text, Vec::new());
    for cell in line.cells() {
        let first = text[cell.bytes.clone()].chars().next().unwrap_or(' ');
        characters.push((cell.bytes.start, first, cell.right - cell.left));
    }
    characters.sort_by_key(|(offset, ..)| *offset);
    let is_space = |letter: char| letter == ' ' || letter == '\t';
    let (mut parts, mut rest) = (Vec::new(), characters.as_slice());
    while let Some(&(start, ..)) = rest.first() {
        let (mut x, mut word_end, mut in_word, mut end) = (0.0, None, false, rest.len());
        for (number, &(_, letter, advance)) in rest.iter().enumerate() {
            if in_word && (is_space(letter) || may_start_line(letter)) {
                word_end = Some(number);
            }
            in_word = !is_space(letter);
            let next = line::after(letter == '\t', advance, x, &line.metrics);
            if next > width && next > x && number > 0 {
                end = word_end.unwrap_or(number);
                break;
            }
            x = next;
        }
        parts.push(&text[start..rest.get(end).map_or(text.len(), |(offset, ..)| *offset)]);
        let spaces = rest[end..].iter().take_while(|(_, letter, _)| is_space(*letter)).count();
        rest = &rest[end + spaces..];
    }
    parts
}

/// A Text's words, broken into lines and measured.
pub(super) struct Block<'a> {
    /// Each with its width.
    lines: Vec<(f64, Line<'a>)>,
    size: Point,
    /// The share of the width that lies to the left of the anchor.
    share: f64,
    line_height: i32,
}

impl<'a> Block<'a> {
    pub fn new(text: &'a str, font: Font, layout: Layout) -> Block<'a> {
        let (metrics, mut broken) = (Metrics::of(font), Vec::new());
        for text in lines(text) {
            let is_rtl = runs_from_right(text);
            let measured = |text| {
                let line = Line::in_direction(text, is_rtl, metrics.clone());
                (line.width(), line)
            };
            let (width, whole) = measured(text);
            match layout.wrap.map(f64::from).filter(|room| width > *room) {
                None => broken.push((width, whole)),
                Some(room) => broken.extend(wrap(&whole, room).into_iter().map(measured)),
            }
        }
        let widest = broken.iter().map(|(width, _)| *width).fold(0.0, f64::max);
        let size = Point { x: widest, y: broken.len() as f64 * f64::from(metrics.line_height) };
        Block { lines: broken, size, share: layout.align.share(), line_height: metrics.line_height }
    }

    pub fn size(&self) -> (i32, i32) {
        (self.size.x as i32, self.size.y as i32)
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
        Rect::holding(&[self.corner(), self.corner().plus(self.size)]).inset(-self.line_height)
    }

    pub fn draw(self, display_item: &mut DisplayItem, anchor: Point, color: Color, view: View) {
        let corner = anchor.plus(self.corner());
        for (row, (width, line)) in self.lines.iter().enumerate() {
            let x = ((self.size.x - width) * self.share).floor();
            let y = row as f64 * f64::from(self.line_height);
            display_item.write(line, corner.plus(Point { x, y }), color, view.bounds, view);
        }
    }
}

impl DisplayItem {
    /// Adds a line whose box has its top-left corner at `corner`. Only the part inside `window`, in
    /// device pixels, is painted, and only the glyphs near that cost anything.
    pub fn write(&mut self, line: &Line, corner: Point, color: Color, window: Rect, view: View) {
        let (metrics, window) = (&line.metrics, window.intersection(view.bounds));
        // Ink strays outside a glyph's own box, but by less than this.
        let reach = view.logical_around(window).inset(-2 * metrics.line_height);
        let Some(pixel) = color.pixel() else { return };
        if window.is_empty() || corner.y < reach.top.into() || corner.y > reach.bottom.into() {
            return;
        }
        let baseline = corner.y + f64::from(metrics.ascent);
        let ascii_glyphs = metrics.ascii_glyphs(view.scale);
        self.ops.reserve(line.text.len().min(64));
        let mut add = |glyph: Glyph, ink: Option<Rect>, x: f64, y: f64| {
            let (bitmap, ink) = match color_glyphs::picture(glyph, pixel) {
                Some((bitmap, ink)) => (Some(bitmap), ink),
                None => (None, ink.unwrap_or_else(|| glyph.ink())),
            };
            let place = ink.shifted(view.device(x) as i32, view.device(y) as i32);
            let area = place.intersection(window);
            let skipped = (area.left - place.left, area.top - place.top);
            let paint = match bitmap {
                Some(bitmap) => Paint::Mapped { bitmap, mapping: Mapping::upright(skipped) },
                None => Paint::Stencil { key: StencilKey::Glyph(glyph), skipped, pixel },
            };
            self.add(area, paint, view);
        };
        for cell in line.cells() {
            let x = corner.x + cell.left;
            match cell.ink {
                _ if x > reach.right.into() => break,
                _ if corner.x + cell.right < reach.left.into() => {}
                Ink::Ascii(letter) => {
                    let &(glyph, ink) = ascii_glyphs[letter as usize].get_or_init(|| {
                        let glyph = metrics.glyph(letter, view.scale);
                        (glyph, glyph.ink())
                    });
                    add(glyph, Some(ink), x, baseline);
                }
                Ink::Glyphs(glyphs) => {
                    if glyphs.iter().any(|placed| placed.id == 0) {
                        let missing = fallback::missing_part(&line.text[cell.bytes], metrics.font);
                        missing.into_iter().for_each(hints::note_missing_font);
                    }
                    for placed in glyphs {
                        let glyph = Glyph::new(metrics.font, placed.source, placed.id, view.scale);
                        add(glyph, None, x + placed.offset.x, baseline + placed.offset.y);
                    }
                }
            }
        }
    }
}
