//! Ellipses and their arcs, as straight pieces.

use super::{Angle, Point};

/// In pixels.
#[derive(Clone, Copy)]
pub(crate) struct Ellipse {
    pub center: Point,
    pub radius: Point,
    /// Where its own x axis points.
    pub direction: Point,
}

impl Ellipse {
    /// The upright one with this least and greatest corner.
    pub fn within(low: Point, high: Point) -> Ellipse {
        let center = low.midpoint(high);
        Ellipse { center, radius: high.minus(center), direction: Point::RIGHT }
    }

    /// Where a point of the unit circle lies on this ellipse.
    fn place(&self, unit: Point) -> Point {
        let upright = Point { x: unit.x * self.radius.x, y: unit.y * self.radius.y };
        self.center.plus(upright.turned(self.direction))
    }

    /// The ends of an arc, and those of the ellipse's leftmost, rightmost, highest and lowest
    /// points that lie on it.
    pub fn outermost(&self, start: f64, extent: f64) -> Vec<Point> {
        let (radius, Point { x: cos, y: sin }) = (self.radius, self.direction);
        let across = (radius.y * sin).atan2(radius.x * cos).to_degrees();
        let down = (-radius.y * cos).atan2(radius.x * sin).to_degrees();
        let mut angles = vec![across, across + 180.0, down, down + 180.0];
        angles.retain(|it| ((it - start) * extent.signum()).rem_euclid(360.0) <= extent.abs());
        angles.extend([start, start + extent]);
        angles.into_iter().map(|it| self.place(Angle::ZERO.plus(it).direction())).collect()
    }

    /// Its corners as a polygon. See `arc`.
    pub fn outline(&self, frame: (Point, Point), error: f64) -> Vec<Point> {
        let mut points = self.arc(0.0, -360.0, frame, error);
        points.pop();
        points
    }

    /// The points along an arc, with both ends. The pieces stray by `error` at most where they
    /// pass through the box `frame`, and are rough elsewhere, so any size takes ordinary time.
    pub fn arc(&self, start: f64, extent: f64, frame: (Point, Point), error: f64) -> Vec<Point> {
        let count = (extent.abs() / 90.0).ceil().max(1.0);
        let stop = |n: i32| Angle::ZERO.plus(start).plus(extent * f64::from(n) / count).direction();
        let mut pieces: Vec<_> =
            (0..count as i32).rev().map(|n| (stop(n), stop(n + 1), 0)).collect();
        let mut points = Vec::new();
        while let Some((from, to, splits)) = pieces.pop() {
            let chord = from.midpoint(to);
            let square = chord.x * chord.x + chord.y * chord.y;
            let length = square.sqrt();
            // A piece lies in the triangle of its ends and the point where their tangents meet.
            let in_frame = || {
                let peak = Point { x: chord.x / square, y: chord.y / square };
                let (low, high) =
                    Point::extent(&[self.place(from), self.place(peak), self.place(to)]);
                low.x <= frame.1.x
                    && high.x >= frame.0.x
                    && low.y <= frame.1.y
                    && high.y >= frame.0.y
            };
            if splits < 30
                && (1.0 - length) * self.radius.x.max(self.radius.y) > error
                && in_frame()
            {
                let middle = Point { x: chord.x / length, y: chord.y / length };
                pieces.extend([(middle, to, splits + 1), (from, middle, splits + 1)]);
            } else {
                points.push(self.place(from));
            }
        }
        points.push(self.place(stop(count as i32)));
        points
    }
}
