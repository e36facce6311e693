//! The inspector's own window: a column of lines.

use crate::engine::render;
use crate::engine::scene::{Figure, Form, Item};
use crate::engine::window_state::{SharedWindow, WindowId};
use crate::values::{Align, Color, Font, FontStyle, Layout, Point};

const SIZE: (i32, i32) = (440, 600);
const MARGIN: i32 = 12;
/// Further right than any screen, so the window is moved to the corner, clear of the program's.
const POSITION: (i32, i32) = (100_000, 0);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Line {
    Heading(&'static str),
    Alert(String),
    /// A shape or a place, which the details that follow are about.
    Subject(String),
    Detail(String),
    Note(String),
}

pub(super) fn new() -> SharedWindow {
    let panel = SharedWindow::new(WindowId::MAX, "graphwin inspector".to_string(), SIZE);
    let mut state = panel.lock();
    (state.move_to, state.scene.background) = (Some(POSITION), Color::from_pixel(0xffffff));
    drop(state);
    panel
}

pub(super) fn show(panel: &SharedWindow, lines: &[Line]) {
    let (mut figures, mut y) = (Vec::new(), 0);
    for line in lines {
        let (mut figure, gap) = figure_of(line);
        let height = render::pixel_size(&figure).1;
        let is_last = y + gap + height > SIZE.1 - 2 * MARGIN;
        if is_last {
            figure = figure_of(&Line::Note("There is more than fits here.".into())).0;
        }
        let height = render::pixel_size(&figure).1;
        figure.form.shift(0.0, f64::from(y + gap + height / 2));
        figures.push(figure);
        y += gap + height;
        if is_last {
            break;
        }
    }
    let scene = &mut panel.lock().scene;
    scene.clear();
    for figure in figures {
        scene.add(Item::new(figure).shared());
    }
}

/// Also gives the space to leave above it.
fn figure_of(line: &Line) -> (Figure, i32) {
    let (text, style, color, indent, gap) = match line {
        Line::Heading(text) => (*text, FontStyle::Bold, 0x1f4e9c, 0, 16),
        Line::Alert(text) => (&**text, FontStyle::Bold, 0xb3261e, 0, 8),
        Line::Subject(text) => (&**text, FontStyle::Normal, 0x000000, 0, 8),
        Line::Detail(text) => (&**text, FontStyle::Normal, 0x505050, 16, 1),
        Line::Note(text) => (&**text, FontStyle::Normal, 0x505050, 0, 8),
    };
    let mut figure = Figure::new(Form::Text {
        anchor: Point::new(MARGIN + indent, 0),
        text: text.to_string(),
        font: Font { style, size: 10, ..Font::default() },
        layout: Layout { align: Align::Left, wrap: Some(SIZE.0 - 2 * MARGIN - indent) },
    });
    figure.set_fill(Color::from_pixel(color));
    (figure, gap)
}
