//! A description of one shape, as a test sees it.

use crate::scene::{Figure, Form};
use crate::values::{Color, Coords, Point};

/// One shape in a window, as it was when [`Window::shapes`](super::Window::shapes) was called.
///
/// Positions are in pixels, whatever `set_coords` says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drawn {
    /// `"Point"`, `"Line"`, `"Rectangle"`, `"Oval"`, `"Circle"`, `"Polygon"`, `"Text"`, `"Entry"` or `"Image"`.
    pub kind: &'static str,
    /// The middle of the box around it.
    pub center: Point,
    /// A polygon's corners, `p1` and `p2`, or the anchor alone.
    pub points: Vec<Point>,
    /// What `get_fill` gives.
    pub fill: Color,
    /// What `get_outline` gives.
    pub outline: Color,
    /// The width of its outline.
    pub width: i32,
    /// The words of a Text or an Entry.
    pub text: Option<String>,
}

impl Drawn {
    pub(super) fn of(figure: &Figure, coords: Coords) -> Drawn {
        let points = match figure.form {
            Form::Circle { .. } => figure.corners().to_vec(),
            _ => figure.points(),
        };
        Drawn {
            kind: figure.form.kind(),
            center: coords.to_exact(figure.center()),
            points: points.into_iter().map(|point| coords.to_exact(point)).collect(),
            fill: figure.fill,
            outline: figure.outline,
            width: figure.width,
            text: figure.form.lettering().map(|(text, _)| text.to_string()),
        }
    }
}
