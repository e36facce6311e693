//! A description of one shape, as a test sees it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::engine::scene::{Depth, Form};
use crate::values::{Color, FontStyle, Point};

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

/// One of `Form::KINDS`.
type ClassName = &'static str;

fn class_name<'de, D: Deserializer<'de>>(from: D) -> Result<ClassName, D::Error> {
    let name = <&str>::deserialize(from)?;
    Form::KINDS.into_iter().find(|kind| *kind == name).ok_or_else(|| D::Error::custom(name))
}

/// What `Drawn` says, and the rest that a script can ask about.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shape {
    #[serde(deserialize_with = "class_name")]
    pub kind: ClassName,
    pub center: Point,
    pub points: Vec<Point>,
    pub fill: Color,
    pub outline: Color,
    pub width: i32,
    pub text: Option<String>,
    pub angle: f64,
    pub opacity: f64,
    pub depth: Depth,
    pub style: Option<FontStyle>,
    /// The distance between its corners, which a Text does not have. Turning leaves a box's alone.
    pub size: (f64, f64),
    /// The corners of the box around it.
    pub low: Point,
    pub high: Point,
}

impl Shape {
    /// Tells it from the others in its window, even from the other part of its Button.
    pub fn identity(&self) -> (Depth, bool) {
        (self.depth, self.text.is_some())
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Shape>() + size_of_val(&*self.points) + self.text.as_ref().map_or(0, String::len)
    }

    pub fn to_drawn(&self) -> Drawn {
        let Shape { kind, center, fill, outline, width, angle, opacity, .. } = *self;
        let (points, text) = (self.points.clone(), self.text.clone());
        Drawn { kind, center, points, fill, outline, width, text, angle, opacity }
    }
}
