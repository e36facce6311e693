//! A box of whole pixels.

use super::{Point, floor};

/// The pixels from (left, top) up to, but not including, (right, bottom).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

// These run for every shape in every frame, so they avoid calls that a debug build would keep.
#[inline(always)]
fn least(a: i32, b: i32) -> i32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn most(a: i32, b: i32) -> i32 {
    if a > b { a } else { b }
}

impl Rect {
    pub const EMPTY: Rect = Rect::new(0, 0, 0, 0);

    #[inline(always)]
    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Rect {
        Rect { left, top, right, bottom }
    }

    #[inline(always)]
    pub fn sized(left: i32, top: i32, width: i32, height: i32) -> Rect {
        Rect::new(left, top, left + width, top + height)
    }

    /// The box with these edges, held to a range in which sums cannot overflow.
    #[inline]
    pub fn clamped(left: f64, top: f64, right: f64, bottom: f64) -> Rect {
        #[inline(always)]
        fn edge(at: f64) -> i32 {
            most(-500_000_000, least(at as i32, 500_000_000))
        }
        Rect::new(edge(left), edge(top), edge(right), edge(bottom))
    }

    #[inline(always)]
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    #[inline(always)]
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline(always)]
    pub fn contains(self, x: i32, y: i32) -> bool {
        self.left <= x && x < self.right && self.top <= y && y < self.bottom
    }

    #[inline(always)]
    pub fn touches(self, other: Rect) -> bool {
        !self.intersection(other).is_empty()
    }

    #[inline(always)]
    pub fn intersection(self, other: Rect) -> Rect {
        Rect {
            left: most(self.left, other.left),
            top: most(self.top, other.top),
            right: least(self.right, other.right),
            bottom: least(self.bottom, other.bottom),
        }
    }

    #[inline(always)]
    pub fn encloses(self, other: Rect) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    #[inline]
    pub fn union(self, other: Rect) -> Rect {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Rect {
            left: least(self.left, other.left),
            top: least(self.top, other.top),
            right: most(self.right, other.right),
            bottom: most(self.bottom, other.bottom),
        }
    }

    /// Smaller by `margin` on every side.
    #[inline]
    pub fn inset(self, margin: i32) -> Rect {
        Rect::new(self.left + margin, self.top + margin, self.right - margin, self.bottom - margin)
    }

    /// Centred as Tk centres things: the odd pixel goes to the right, or below.
    pub fn around(center: Point, width: i32, height: i32) -> Rect {
        let middle = Rect::clamped(center.x, center.y, center.x, center.y);
        Rect::sized(middle.left - width / 2, middle.top - height / 2, width, height)
    }

    /// The least and the greatest corner.
    pub fn corners(self) -> (Point, Point) {
        let corner = |x: i32, y: i32| Point { x: x.into(), y: y.into() };
        (corner(self.left, self.top), corner(self.right, self.bottom))
    }

    pub fn center(self) -> Point {
        let (low, high) = self.corners();
        low.midpoint(high)
    }

    #[inline(always)]
    pub fn shifted(self, dx: i32, dy: i32) -> Rect {
        Rect::new(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)
    }

    /// Like `shifted`, for a step of any length. It is in whole pixels.
    pub fn moved(self, step: Point) -> Rect {
        let (low, high) = self.corners();
        Rect::clamped(low.x + step.x, low.y + step.y, high.x + step.x, high.y + step.y)
    }

    /// The least box of whole pixels that holds these points.
    #[inline]
    pub fn holding(points: &[Point]) -> Rect {
        let (low, high) = Point::extent(points);
        Rect::clamped(floor(low.x), floor(low.y), -floor(-high.x), -floor(-high.y))
    }
}
