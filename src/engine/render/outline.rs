//! Curved and slanted figures, and how much of each pixel they cover.

use std::sync::Arc;

use tiny_skia::{FillRule, LineCap, LineJoin, Mask, PathBuilder, Stroke, Transform};

use super::geometry;
use crate::engine::paint::{Stencil, View, thin_lines};
use crate::values::{Ellipse, Point, Rect};

/// How far, in device pixels, the straight pieces of a curve may stray from it.
pub(super) const CURVE_ERROR: f64 = 0.04;
/// The same for tiny-skia, whose own error is a quarter of a pixel divided by this.
const FINENESS: f32 = (0.25 / CURVE_ERROR) as f32;
/// A sharp corner is cut off if it would reach further than this many half widths. That bevels
/// the acute corners that cutting a figure makes, which could reach into view.
const MITRE_LIMIT: f32 = 1.5;
/// The widest pen that `thin_lines` takes, in device pixels. A wider would show the shape of a corner.
const THIN_BORDER: i32 = 2;
/// tiny-skia leaves out the slightest joins, and with a wider pen than this that leaves cracks.
const WIDEST_JOINED: i32 = 64;
/// Corners are kept as whole numbers of these parts of a pixel, so that they can be hashed.
const PARTS: f64 = 64.0;
/// A figure this small is kept whole even when partly outside, so that one stencil serves it anywhere.
const SMALL: i32 = 1024;

/// How points in device pixels are joined.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Join {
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

/// What is drawn of a figure.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Style {
    /// Its border, with a pen this many device pixels wide.
    Stroke(i32),
    /// Its inside, with smooth edges.
    Fill,
    /// Its inside, with hard edges that a stroke will cover.
    FillUnderStroke,
    /// Its inside, with smooth edges that lie a little further out. Two exact edges would each
    /// cover half of a pixel that they share, and the background would show between them.
    FillWithoutSeams,
}

/// A figure inside a box of its own, in device pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Outline {
    path: Path,
    style: Style,
    size: (i32, i32),
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Path {
    /// Two opposite corners of its box.
    Ellipse([(i32, i32); 2]),
    Corners(Arc<[(i32, i32)]>, Join),
}

impl Outline {
    /// The outline and the box that it lies in, unless nothing of it is in view.
    pub fn place(
        points: &[Point],
        join: Join,
        style: Style,
        view: View,
    ) -> Option<(Outline, Rect)> {
        let pen = if let Style::Stroke(pen) = style { pen } else { 0 };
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
        let cut = |points| geometry::clip(points, join != Join::Open, frame);
        let path = match join {
            Join::Ellipse if is_whole && bends_gently(high.minus(low), pen) => {
                Path::Ellipse([fixed(&low), fixed(&high)])
            }
            Join::Ellipse => {
                let corners =
                    Ellipse::within(low, high).outline(frame.inset(-1).corners(), CURVE_ERROR);
                Path::Corners(cut(corners).iter().map(fixed).collect(), Join::Polygon)
            }
            _ if is_whole => Path::Corners(points.iter().map(fixed).collect(), join),
            _ => Path::Corners(cut(points.to_vec()).iter().map(fixed).collect(), join),
        };
        Some((Outline { path, style, size: (area.width(), area.height()) }, area))
    }

    /// The memory that this keeps alive.
    pub fn bytes(&self) -> usize {
        match &self.path {
            Path::Corners(corners, _) => size_of_val(&**corners),
            Path::Ellipse(_) => 0,
        }
    }

    /// Adds every row of the box to `stencil`.
    pub fn rasterise(&self, stencil: &mut Stencil) {
        if let (Path::Corners(corners, join), Style::Stroke(pen @ ..=THIN_BORDER)) =
            (&self.path, self.style)
        {
            let point = |&(x, y): &_| Point { x: f64::from(x) / PARTS, y: f64::from(y) / PARTS };
            let points = corners.iter().map(point).collect();
            thin_lines(points, *join != Join::Open, pen, self.size, stencil);
        } else if let Some(mask) = self.mask() {
            stencil.add_rows(mask.data(), mask.width() as usize);
        }
    }

    /// `None` if the figure has too few corners to cover anything.
    fn mask(&self) -> Option<Mask> {
        let (path, as_is) = (self.path.to_skia()?, Transform::identity());
        let mut mask = Mask::new(self.size.0 as u32, self.size.1 as u32)?;
        if let Style::Stroke(pen) = self.style {
            mask.fill_path(&self.border(&path, pen)?, FillRule::Winding, true, as_is);
        } else {
            mask.fill_path(&path, FillRule::EvenOdd, self.style != Style::FillUnderStroke, as_is);
        }
        if self.style == Style::FillWithoutSeams {
            mask.data_mut().iter_mut().for_each(|alpha| *alpha = alpha.saturating_mul(2));
            // Where many figures meet in a pixel, the one that holds its centre fills it.
            mask.fill_path(&path, FillRule::EvenOdd, false, as_is);
        }
        Some(mask)
    }

    /// What a pen covers as it follows `path`.
    fn border(&self, path: &tiny_skia::Path, pen: i32) -> Option<tiny_skia::Path> {
        let plain = Stroke { width: pen as f32, ..Stroke::default() };
        let line_join = match self.path {
            Path::Corners(_, Join::Polygon) if pen >= WIDEST_JOINED => {
                let stroke = Stroke { line_cap: LineCap::Round, ..plain };
                return separate_edges(path.points())?.stroke(&stroke, FINENESS);
            }
            Path::Corners(_, Join::Rectangle) => LineJoin::Miter,
            Path::Corners(_, Join::Sector) => LineJoin::Bevel,
            _ => LineJoin::Round,
        };
        path.stroke(&Stroke { line_join, miter_limit: MITRE_LIMIT, ..plain }, FINENESS)
    }
}

/// Whether an ellipse of this size nowhere turns tighter than the pen's own edge. Where one does,
/// tiny-skia's stroke has holes, which that of a polygon has not.
fn bends_gently(size: Point, pen: i32) -> bool {
    let (short, long) = (size.x.min(size.y), size.x.max(size.y));
    f64::from(pen) * long <= short * short
}

/// A polygon's edges, not joined to each other.
fn separate_edges(corners: &[tiny_skia::Point]) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        builder.move_to(from.x, from.y);
        builder.line_to(to.x, to.y);
    }
    builder.finish()
}

impl Path {
    fn to_skia(&self) -> Option<tiny_skia::Path> {
        let pixels = |&(x, y): &(i32, i32)| (x as f32 / PARTS as f32, y as f32 / PARTS as f32);
        let (corners, is_closed) = match self {
            Path::Ellipse([low, high]) => {
                let ((left, top), (right, bottom)) = (pixels(low), pixels(high));
                let frame = tiny_skia::Rect::from_ltrb(left, top, right, bottom)?;
                return PathBuilder::from_oval(frame);
            }
            Path::Corners(corners, join) => (&**corners, *join != Join::Open),
        };
        let (mut builder, (x, y)) = (PathBuilder::new(), pixels(corners.first()?));
        builder.move_to(x, y);
        corners[1..].iter().map(pixels).for_each(|(x, y)| builder.line_to(x, y));
        if is_closed {
            builder.close();
        }
        builder.finish()
    }
}
