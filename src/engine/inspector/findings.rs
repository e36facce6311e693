//! What lies under the pointer, in words.

use super::panel::Line;
use crate::engine::hints::place_of;
use crate::engine::scene::{self, Figure, Form, Item};
use crate::engine::window_state::WindowState;
use crate::engine::{lock, render};
use crate::values::{Coords, Point, quoted, shortened_to};

const MOST_UNDER_POINTER: usize = 2;
/// In characters. A polygon or a text may be of any length.
const LONGEST_DESCRIPTION: usize = 120;

pub(super) fn under_pointer(window: &WindowState, at: Point) -> Vec<Line> {
    let (scene, coords) = (&window.scene, window.scene.coords);
    let point = coords.to_world(at);
    let mut lines =
        vec![Line::Subject(format!("({}, {}) in {}", at.x, at.y, quoted(&window.title)))];
    if let Coords::World { step, .. } = coords {
        // Enough to tell one pixel from the next.
        let digits = |step: f64| (-step.abs().log10() - 1e-9).ceil().clamp(0.0, 15.0) as usize;
        let (x, y) =
            (format!("{:.*}", digits(step.x), point.x), format!("{:.*}", digits(step.y), point.y));
        lines.push(Line::Detail(format!("({x}, {y}) in the units of set_coords")));
    }
    let from_the_top = scene.items.values().rev().map(|item| lock(item));
    let under = from_the_top
        .filter(|item| item.figure.contains(point, coords, render::pixel_size(&item.figure)));
    for (place, item) in under.take(MOST_UNDER_POINTER).enumerate() {
        let start = if place == 0 { "" } else { "Below that: " };
        lines.push(Line::Subject(format!("{start}{}", described(&item.figure))));
        lines.extend(style_of(&item.figure).map(Line::Detail));
        lines.push(Line::Detail(format!("drawn at {}", place_drawn(&item))));
    }
    lines
}

/// To six figures, since the numbers of a moving shape have many.
pub(super) fn shortened(number: f64) -> f64 {
    let rounded = format!("{number:.5e}").parse().unwrap_or(number);
    // What is left of 0 after the sums of `set_coords`.
    if number.abs() < 1e-12 { 0.0 } else { rounded }
}

pub(super) fn described(figure: &Figure) -> String {
    let text = scene::describe(figure, shortened).replace(char::is_control, " ");
    shortened_to(LONGEST_DESCRIPTION, &text)
}

fn style_of(figure: &Figure) -> Option<String> {
    let (fill, outline) = (quoted(&figure.fill.name()), quoted(&figure.outline.name()));
    let mut values = match &figure.form {
        Form::Image { .. } => Vec::new(),
        Form::Dot(_) => vec![format!("fill {fill}")],
        Form::Text { font, .. } => vec![format!("fill {fill}, size {}", font.size)],
        Form::Entry { editor, .. } => vec![format!("fill {fill}, size {}", editor.font.size)],
        Form::Line(..) | Form::Polyline(_) => vec![format!("fill {fill}, width {}", figure.width)],
        _ => vec![format!("fill {fill}, outline {outline}, width {}", figure.width)],
    };
    let angle = figure.rotation.angle.degrees();
    values.extend((angle != 0.0).then(|| format!("angle {angle:.1}")));
    values.extend((figure.opacity < 1.0).then(|| format!("opacity {:.2}", figure.opacity)));
    (!values.is_empty()).then(|| values.join(", "))
}

pub(super) fn place_drawn(item: &Item) -> String {
    item.drawn_at.map(place_of).unwrap_or_default()
}
