//! A position.

use std::borrow::Borrow;
use std::fmt;

use super::{Number, finite};

/// A position in a window. It is a plain value, copied like a number.
///
/// (0, 0) is the top-left corner and y grows downward, unless you call
/// [`set_coords`](crate::GraphWin::set_coords).
///
/// ```
/// use graphwin::*;
///
/// let mut spot = Point::new(3, 0);
/// spot.move_by(0, 4);
/// assert_eq!(spot.distance_to(Point::new(0, 0)), 5.0);
/// ```
#[derive(Clone, Copy, Default, PartialEq)]
// It passes between a played program and its judge. That is no part of the API.
#[cfg_attr(not(doc), derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The distance across.
    pub x: f64,
    /// The distance down.
    pub y: f64,
}

impl Point {
    /// Makes a point from two numbers of any type.
    ///
    /// In Python: `Point`.
    ///
    /// # Panics
    /// If a number is NaN or infinite.
    #[track_caller]
    pub fn new(x: impl Number, y: impl Number) -> Point {
        Point { x: finite("x", x), y: finite("y", y) }
    }

    /// The same as `self.x`.
    #[doc(alias = "getX")]
    pub fn get_x(&self) -> f64 {
        self.x
    }

    /// The same as `self.y`.
    #[doc(alias = "getY")]
    pub fn get_y(&self) -> f64 {
        self.y
    }

    /// Changes this point, so it must be declared with `let mut`. Shapes made from it stay put.
    ///
    /// In Python: `move`.
    #[doc(alias = "move")]
    #[track_caller]
    pub fn move_by(&mut self, dx: impl Number, dy: impl Number) {
        self.shift(finite("dx", dx), finite("dy", dy));
    }

    /// The length of the straight line to another point.
    pub fn distance_to(&self, other: Point) -> f64 {
        (other.x - self.x).hypot(other.y - self.y)
    }

    /// The fields are public, so a point may have become NaN since it was made.
    #[track_caller]
    pub(crate) fn checked(self) -> Point {
        Point::new(self.x, self.y)
    }

    #[track_caller]
    pub(crate) fn all_checked(points: impl Points) -> Vec<Point> {
        let mut checked = Vec::new();
        // A closure would not pass on the caller's line.
        for point in points {
            checked.push(point.borrow().checked());
        }
        checked
    }

    /// Moves, but never as far as infinity.
    pub(crate) fn shift(&mut self, dx: f64, dy: f64) {
        self.x = (self.x + dx).clamp(f64::MIN, f64::MAX);
        self.y = (self.y + dy).clamp(f64::MIN, f64::MAX);
    }

    pub(crate) fn midpoint(self, other: Point) -> Point {
        Point { x: self.x.midpoint(other.x), y: self.y.midpoint(other.y) }
    }

    /// The four corners, in order, of the upright box with these opposite ones.
    pub(crate) fn box_corners((first, second): (Point, Point)) -> [Point; 4] {
        [first, Point { x: second.x, ..first }, second, Point { x: first.x, ..second }]
    }

    /// The least and the greatest corner of the box around some points.
    #[inline]
    pub(crate) fn extent(points: &[Point]) -> (Point, Point) {
        let first = points.first().copied().unwrap_or_default();
        let (mut low, mut high, mut next) = (first, first, 1);
        // This runs for every shape in every frame, and an unoptimised iterator is slow.
        while next < points.len() {
            let Point { x, y } = points[next];
            (low.x, low.y) = (low.x.min(x), low.y.min(y));
            (high.x, high.y, next) = (high.x.max(x), high.y.max(y), next + 1);
        }
        (low, high)
    }
}

/// An array, a slice, a `Vec` or an iterator of points. You never have to name this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of points",
    note = "put the points in square brackets, as in `Polygon::new([a, b, c])`"
)]
pub trait Points: IntoIterator<Item: Borrow<Point>> {}

#[diagnostic::do_not_recommend]
impl<T: IntoIterator<Item: Borrow<Point>>> Points for T {}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Point({:?}, {:?})", self.x, self.y)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
