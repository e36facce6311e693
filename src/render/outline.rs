//! Curved and slanted figures, and how much of each pixel they cover.

use std::sync::Arc;

use tiny_skia::{FillRule, LineJoin, Mask, PathBuilder, Stroke, Transform};

use super::geometry::{self, CURVE_ERROR, View};
use super::line;
use crate::values::{Ellipse, Point, Rect};

/// Corners are kept as whole numbers of these parts of a pixel, so that they can be hashed.
const PARTS: f64 = 64.0;
/// A figure this small is kept whole even when partly outside, so that one stencil serves it anywhere.
const SMALL: i32 = 256;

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

/// How points in device pixels are joined.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Join {
    Line,
    Polygon,
    /// A polygon whose corners are right angles, and stay sharp.
    Rectangle,
    /// A polygon whose corners are cut off, as those of Tk's arcs are.
    Sector,
    /// Its last point is not joined to its first.
    Open,
    /// The two points are the least and the greatest corner of its box.
    Ellipse,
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
        let cut = |points: Vec<Point>| {
            if is_whole {
                points
            } else {
                geometry::clip(points, !matches!(join, Join::Line | Join::Open), frame)
            }
        };
        let path = match join {
            Join::Ellipse if is_whole => Path::Ellipse([fixed(&low), fixed(&high)]),
            Join::Ellipse => {
                let corners =
                    Ellipse::within(low, high).outline(frame.inset(-1).corners(), CURVE_ERROR);
                Path::Corners(cut(corners).iter().map(fixed).collect(), Join::Polygon)
            }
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

    /// Gives each row of the box in turn: a column, and the coverage from there on.
    pub fn rasterise(&self, mut add_row: impl FnMut(usize, &[u8])) {
        let point = |(x, y): (i32, i32)| Point { x: f64::from(x) / PARTS, y: f64::from(y) / PARTS };
        let corners = match &self.path {
            Path::Line(ends) => {
                return line::rasterise(ends.map(point), self.pen, self.size, add_row);
            }
            Path::Corners(corners, _) => corners.iter().copied().map(point).collect(),
            Path::Ellipse([low, high]) => {
                let frame = Rect::new(0, 0, self.size.0, self.size.1).inset(-1).corners();
                Ellipse::within(point(*low), point(*high)).outline(frame, CURVE_ERROR)
            }
        };
        if let Some(mask) = self.mask(&corners) {
            mask.data().chunks_exact(self.size.0 as usize).for_each(|row| add_row(0, row));
        }
    }

    /// `None` for a figure with no area.
    fn mask(&self, points: &[Point]) -> Option<Mask> {
        let (first, rest) = points.split_first()?;
        let mut builder = PathBuilder::new();
        builder.move_to(first.x as f32, first.y as f32);
        for point in rest {
            builder.line_to(point.x as f32, point.y as f32);
        }
        let join = if let Path::Corners(_, join) = self.path { join } else { Join::Ellipse };
        if join != Join::Open {
            builder.close();
        }
        let (mut path, mut rule) = (builder.finish()?, FillRule::EvenOdd);
        if self.pen > 0 {
            let line_join = match join {
                Join::Rectangle => LineJoin::Miter,
                Join::Sector => LineJoin::Bevel,
                _ => LineJoin::Round,
            };
            // The limit bevels the acute corners that cutting makes, which could reach into view.
            let pen =
                Stroke { width: self.pen as f32, line_join, miter_limit: 1.5, ..Stroke::default() };
            (path, rule) = (path.stroke(&pen, 1.0)?, FillRule::Winding);
        }
        let mut mask = Mask::new(self.size.0 as u32, self.size.1 as u32)?;
        mask.fill_path(&path, rule, true, Transform::identity());
        Some(mask)
    }
}
