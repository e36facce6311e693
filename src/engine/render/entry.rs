//! How an Entry looks, and where its characters lie.

use super::display_list::DisplayItem;
use crate::engine::paint::View;
use crate::engine::scene::{Composition, DEFAULT_BACKGROUND, Editor};
use crate::engine::text::fonts::Metrics;
use crate::engine::text::line::Line;
use crate::values::{Color, Point, Rect};

/// From the edge of the box to the text: a ring, a bevel and a gap, one pixel each.
const PADDING: i32 = 3;
const SELECTION: Color = Color::from_pixel(0x2f65ca);
const WHITE: Color = Color::from_pixel(0xffffff);

/// Given to the Entry that takes the keys.
#[derive(Clone, Copy)]
pub(super) struct Focus<'a> {
    pub with_caret: bool,
    pub composition: Option<&'a Composition>,
}

pub(super) fn size(editor: &Editor) -> (i32, i32) {
    let metrics = Metrics::of(editor.font);
    (editor.columns * metrics.advance('0') + 2 * PADDING, metrics.line_height + 2 * PADDING)
}

/// The logical pixels that an Entry covers.
pub(crate) fn place(editor: &Editor, center: Point) -> Rect {
    let (width, height) = size(editor);
    Rect::around(center, width, height)
}

/// How far the text lies to the left of its box. The program may have shortened it meanwhile.
fn scroll(editor: &Editor, line: &Line) -> f64 {
    if editor.scroll == 0.0 {
        return 0.0;
    }
    let room = f64::from(size(editor).0 - 2 * PADDING);
    editor.scroll.min(line.width() - room).max(0.0)
}

/// The place in the text that is nearest to a point `x` pixels from the box's left edge.
pub(crate) fn offset_at(editor: &Editor, x: f64) -> usize {
    let line = Line::new(editor.text(), editor.font);
    line.offset_at(x - f64::from(PADDING) + scroll(editor, &line))
}

/// A sliver of the Entry at the caret, for an input method to put its choices beside.
pub(crate) fn typing_place(editor: &Editor, center: Point) -> Rect {
    let (line, place) = (Line::new(editor.text(), editor.font), place(editor, center));
    let x = line.caret_x(editor.selection().start) - scroll(editor, &line);
    let left = place.left + (x + f64::from(PADDING)).clamp(0.0, place.width().into()) as i32;
    Rect { left, right: left + 1, ..place }
}

/// Scrolls just far enough to show the caret.
pub(crate) fn reveal_caret(editor: &mut Editor) {
    let line = Line::new(editor.text(), editor.font);
    let caret = line.caret_x(editor.caret());
    let room = f64::from(size(editor).0 - 2 * PADDING);
    editor.scroll = scroll(editor, &line).clamp(caret - room, caret);
}

fn shaded(pixel: u32, shade: impl Fn(u32) -> u32) -> Color {
    let part = |shift: u32| shade(pixel >> shift & 0xff).min(255) << shift;
    Color::from_pixel(part(16) | part(8) | part(0))
}

pub(super) fn draw(
    display_item: &mut DisplayItem,
    editor: &Editor,
    place: Rect,
    fill: Color,
    focus: Option<Focus>,
    view: View,
) {
    let fill = fill.pixel().unwrap_or(DEFAULT_BACKGROUND);
    let (outside, line) = (view.rect(place), view.thickness(1));
    let (bevel, inside) = (outside.inset(line), outside.inset(2 * line));
    let with_caret = focus.is_some_and(|focus| focus.with_caret);
    let ring = if with_caret { SELECTION } else { Color::from_pixel(DEFAULT_BACKGROUND) };
    display_item.fill(outside, ring, view);
    display_item.fill(bevel, shaded(fill, |part| part * 6 / 10), view);
    let lit = shaded(fill, |part| if part > 242 { 230 } else { (part + 256) / 2 });
    display_item.fill(Rect { left: inside.left, top: inside.top, ..bevel }, lit, view);
    display_item.fill(inside, Color::from_pixel(fill), view);

    let mut composing = focus.and_then(|focus| focus.composition).map(|it| editor.composing(it));
    composing.iter_mut().for_each(|(shown, _)| reveal_caret(shown));
    let editor = composing.as_ref().map_or(editor, |(shown, _)| shown);
    let text = Line::new(editor.text(), editor.font);
    let left = f64::from(place.left + PADDING) - scroll(editor, &text);
    let corner = Point { x: left, y: f64::from(place.top + PADDING) };
    let column = |left: f64, right: f64| {
        let (top, bottom) = (f64::from(inside.top + line), f64::from(inside.bottom - line));
        Rect::clamped(left, top, right, bottom).intersection(inside)
    };

    display_item.write(&text, corner, editor.text_color, inside, view);
    if let Some((_, composed)) = &composing {
        for (start, end) in text.spans(composed.clone()) {
            let span = column(view.device(left + start), view.device(left + end));
            display_item.fill(Rect { top: span.bottom - line, ..span }, editor.text_color, view);
        }
    }
    if focus.is_some() && !editor.selection().is_empty() {
        for (start, end) in text.spans(editor.selection()) {
            let span = column(view.device(left + start), view.device(left + end));
            display_item.fill(span, SELECTION, view);
            display_item.write(&text, corner, WHITE, span, view);
        }
    } else if with_caret {
        let caret = view.device(left + text.caret_x(editor.caret()));
        let is_dark = (fill >> 16) + 2 * (fill >> 8 & 0xff) + (fill & 0xff) < 4 * 96;
        let color = if is_dark { WHITE } else { Color::BLACK };
        display_item.fill(column(caret, caret + f64::from(line)), color, view);
    }
}
