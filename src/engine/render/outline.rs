//! Curved and slanted figures, and how much of each pixel they cover.

use std::ops::Range;
use std::sync::Arc;

use super::geometry;
use crate::engine::paint::{CURVE_ERROR, Coverage, Join, Rule, Stencil, View, border};
use crate::values::{Ellipse, Point, Rect};

/// Corners are kept as whole numbers of these parts of a pixel, so that they can be hashed.
const PARTS: f64 = 64.0;
/// A figure this small is kept whole even when partly outside, so that one stencil serves it anywhere.
const SMALL: i32 = 1024;

/// A figure inside a box of its own, in device pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Outline {
    path: Path,
    /// The width of the stroke, or 0 to fill.
    pen: i32,
    size: (i32, i32),
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Path {
    /// Two opposite corners of its box.
    Ellipse([(i32, i32); 2]),
    Corners(Arc<[(i32, i32)]>, Join),
    Line([(i32, i32); 2]),
}

impl Outline {
    /// The outline and the box that it lies in, unless nothing of it is in view.
    pub fn place(points: &[Point], join: Join, pen: i32, view: View) -> Option<(Outline, Rect)> {
        let margin = if join == Join::Rectangle { pen * 3 / 4 + 1 } else { pen / 2 + 1 };
        let (low, high) = Point::extent(points);
        let mut area = Rect::holding(&[low, high]).inset(-margin);
        if !area.touches(view.bounds) {
            return None;
        }
        let is_small = area.width() <= SMALL && area.height() <= SMALL;
        let is_whole = is_small || area.intersection(view.bounds) == area;
        if !is_whole {
            area = area.intersection(view.bounds);
        }
        let (left, top) = (f64::from(area.left), f64::from(area.top));
        let fixed = |at: &Point| (((at.x - left) * PARTS) as i32, ((at.y - top) * PARTS) as i32);
        // A cut runs outside the window, where its stroke cannot be seen.
        let frame = view.bounds.inset(-margin - 1);
        let cut = |points| geometry::clip(points, !matches!(join, Join::Line | Join::Open), frame);
        let path = match join {
            Join::Ellipse if is_whole => Path::Ellipse([fixed(&low), fixed(&high)]),
            Join::Ellipse => {
                let corners =
                    Ellipse::within(low, high).outline(frame.inset(-1).corners(), CURVE_ERROR);
                Path::Corners(cut(corners).iter().map(fixed).collect(), Join::Polygon)
            }
            Join::Line if is_whole => Path::Line([fixed(&points[0]), fixed(&points[1])]),
            _ if is_whole => Path::Corners(points.iter().map(fixed).collect(), join),
            Join::Polygon | Join::Rectangle | Join::Sector | Join::Open => {
                Path::Corners(cut(points.to_vec()).iter().map(fixed).collect(), join)
            }
            Join::Line => {
                let ends = cut(points.to_vec());
                Path::Line([fixed(ends.first()?), fixed(ends.last()?)])
            }
        };
        Some((Outline { path, pen, size: (area.width(), area.height()) }, area))
    }

    /// The memory that this keeps alive.
    pub fn bytes(&self) -> usize {
        match &self.path {
            Path::Corners(corners, _) => size_of_val(&**corners),
            Path::Ellipse(_) | Path::Line(_) => 0,
        }
    }

    /// Makes `stencil` of those rows of the box that lie in `rows`.
    pub fn rasterise(&self, rows: &Range<i32>, coverage: &mut Coverage, stencil: &mut Stencil) {
        let part = Rect::new(0, rows.start, self.size.0, rows.end.min(self.size.1));
        let point = |&(x, y): &(i32, i32)| Point { x: x as f64 / PARTS, y: y as f64 / PARTS };
        let position = |corner| point(corner);
        let (corners, join): (Vec<Point>, _) = match &self.path {
            Path::Line(ends) => (ends.iter().map(position).collect(), Join::Open),
            Path::Corners(corners, join) => (corners.iter().map(position).collect(), *join),
            Path::Ellipse([low, high]) => {
                let frame = Rect::new(0, 0, self.size.0, self.size.1).inset(-1).corners();
                let corners = Ellipse::within(point(low), point(high)).outline(frame, CURVE_ERROR);
                (corners.into_iter().collect(), Join::Ellipse)
            }
        };
        if self.pen == 0 {
            coverage.fill(&corners, Rule::EvenOdd, part, stencil);
        } else {
            let border = border(&corners, join, self.pen);
            coverage.fill(&border, Rule::NonZero, part, stencil);
        }
    }
}
