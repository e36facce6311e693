//! Between boxes of pixels and points.

use super::{Point, Rect, floor};

pub(crate) trait RectPoints {
    /// Centred as Tk centres things: the odd pixel goes to the right, or below.
    fn around(center: Point, width: i32, height: i32) -> Rect;

    /// The least and the greatest corner.
    fn corners(self) -> (Point, Point);

    fn center(self) -> Point;

    /// The least box of whole pixels that holds these points.
    fn holding(points: &[Point]) -> Rect;
}

impl RectPoints for Rect {
    fn around(center: Point, width: i32, height: i32) -> Rect {
        let middle = Rect::clamped(center.x, center.y, center.x, center.y);
        Rect::sized(middle.left - width / 2, middle.top - height / 2, width, height)
    }

    fn corners(self) -> (Point, Point) {
        let corner = |x: i32, y: i32| Point { x: x.into(), y: y.into() };
        (corner(self.left, self.top), corner(self.right, self.bottom))
    }

    fn center(self) -> Point {
        let (low, high) = self.corners();
        low.midpoint(high)
    }

    fn holding(points: &[Point]) -> Rect {
        let (low, high) = Point::extent(points);
        Rect::clamped(floor(low.x), floor(low.y), -floor(-high.x), -floor(-high.y))
    }
}
