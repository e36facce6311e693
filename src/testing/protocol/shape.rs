//! A description of one shape, as a test sees it.

use crate::engine::render;
use crate::engine::scene::{Figure, Form};
use crate::values::{Align, Color, Coords, Point};

/// One shape in a window, as it was when [`Window::shapes`](crate::testing::Window::shapes) was called.
///
/// Positions are in pixels, whatever `set_coords` says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drawn {
    /// `"Point"`, `"Line"`, `"Rectangle"`, `"Oval"`, `"Circle"`, `"Polygon"`, `"Text"`, `"Entry"`,
    /// `"Image"`, `"Sector"` or `"Polyline"`. A Button is a Rectangle and then a Text.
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
    /// What `get_angle` gives.
    pub angle: f64,
    /// What `get_opacity` gives.
    pub opacity: f64,
}

impl Drawn {
    pub(crate) fn of(figure: &Figure, coords: Coords) -> Drawn {
        let points = match figure.form {
            Form::Circle { .. } => figure.corners().to_vec(),
            _ => figure.points(),
        };
        let mut center = coords.to_exact(figure.center());
        if matches!(figure.form, Form::Text { layout, .. } if layout.align != Align::Center) {
            let (low, high) = Point::extent(&figure.hull(coords, render::pixel_size(figure)));
            center = low.midpoint(high);
        }
        Drawn {
            angle: figure.rotation.angle.degrees(),
            opacity: figure.opacity,
            kind: figure.form.kind(),
            center,
            points: points.into_iter().map(|point| coords.to_exact(point)).collect(),
            fill: figure.fill,
            outline: figure.outline,
            width: figure.width,
            text: figure.form.lettering().map(|(text, _)| text.to_string()),
        }
    }
}
