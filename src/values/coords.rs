//! The map between a program's coordinates and a window's logical pixels.

use super::{Error, Point, floor};

/// Far enough to be off any screen, and near enough that scaling and adding cannot overflow.
const FARTHEST: f64 = 1e305;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Coords {
    #[default]
    Pixels,
    /// `origin` lies on the top-left pixel, and `step` is the size of one pixel.
    World { origin: Point, step: Point },
}

impl Coords {
    pub fn spanning(
        bottom_left: Point,
        top_right: Point,
        (width, height): (i32, i32),
    ) -> Result<Coords, Error> {
        let step = Point {
            x: (top_right.x - bottom_left.x) / f64::from((width - 1).max(1)),
            y: (bottom_left.y - top_right.y) / f64::from((height - 1).max(1)),
        };
        if !(step.x.is_normal() && step.y.is_normal()) {
            return Err(Error::invalid(format!(
                "set_coords cannot span {bottom_left} to {top_right}; the two x values must \
                 differ by a finite amount, and so must the two y values"
            )));
        }
        Ok(Coords::World { origin: Point { x: bottom_left.x, y: top_right.y }, step })
    }

    /// The middle of a window of this size.
    pub fn center(self, (width, height): (i32, i32)) -> Point {
        // `set_coords` gives its corners to the first and the last pixel.
        let gap = i32::from(matches!(self, Coords::World { .. }));
        let half = |side: i32| f64::from((side - gap).max(1)) / 2.0;
        self.to_world(Point { x: half(width), y: half(height) })
    }

    /// How far down the screen a step in y goes, for each pixel that the same step in x goes right.
    pub fn aspect(self) -> f64 {
        match self {
            Coords::Pixels => 1.0,
            Coords::World { step, .. } => {
                let aspect = step.x / step.y;
                aspect.abs().clamp(1e-100, 1e100).copysign(aspect)
            }
        }
    }

    /// From the least and greatest corner of a box to its top-left and bottom-right one.
    pub fn in_screen_order(self, (low, high): (Point, Point)) -> (Point, Point) {
        let Coords::World { step, .. } = self else { return (low, high) };
        let (left, right) = if step.x > 0.0 { (low.x, high.x) } else { (high.x, low.x) };
        let (top, bottom) = if step.y > 0.0 { (low.y, high.y) } else { (high.y, low.y) };
        (Point { x: left, y: top }, Point { x: right, y: bottom })
    }

    /// The position in pixels, not rounded.
    #[inline]
    pub fn to_exact(self, point: Point) -> Point {
        let (x, y) = match self {
            Coords::Pixels => (point.x, point.y),
            Coords::World { origin, step } => {
                ((point.x - origin.x) / step.x, (point.y - origin.y) / step.y)
            }
        };
        Point { x: x.clamp(-FARTHEST, FARTHEST), y: y.clamp(-FARTHEST, FARTHEST) }
    }

    /// The whole pixel that graphics.py would pick. Under `set_coords` it rounds negative
    /// positions toward zero.
    #[inline]
    pub fn to_pixel(self, point: Point) -> Point {
        let Point { x, y } = self.to_exact(point);
        match self {
            Coords::Pixels => Point { x: floor(x + 0.5), y: floor(y + 0.5) },
            Coords::World { .. } => Point { x: (x + 0.5).trunc(), y: (y + 0.5).trunc() },
        }
    }

    pub fn to_world(self, pixel: Point) -> Point {
        match self {
            Coords::Pixels => pixel,
            Coords::World { origin, step } => {
                Point { x: origin.x + pixel.x * step.x, y: origin.y + pixel.y * step.y }
            }
        }
    }
}
