//! Angles, which are in degrees and anticlockwise on the screen.

use super::Point;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Angle(f64);

impl Angle {
    pub const ZERO: Angle = Angle(0.0);

    /// From 0 up to, but not including, 360.
    pub fn degrees(self) -> f64 {
        self.0
    }

    /// A sum within a hair of a whole degree is that degree, so rounding errors do not build up.
    pub fn plus(self, degrees: f64) -> Angle {
        let sum = (self.0 + degrees % 360.0).rem_euclid(360.0);
        Angle(if (sum - sum.round()).abs() < 1e-9 { sum.round() % 360.0 + 0.0 } else { sum })
    }

    /// Whether it keeps level and upright lines level or upright.
    #[inline]
    pub fn is_square(self) -> bool {
        self.0 == 0.0 || self.0 % 90.0 == 0.0
    }

    /// The step of length 1 in this direction, with y growing downward. Right angles are exact.
    pub fn direction(self) -> Point {
        let (sin, cos) = self.0.to_radians().sin_cos();
        if self.is_square() {
            return Point { x: cos.round(), y: -sin.round() };
        }
        Point { x: cos, y: -sin }
    }
}

impl Point {
    /// The direction of an angle of zero.
    pub(crate) const RIGHT: Point = Point { x: 1.0, y: 0.0 };

    /// This step, turned so that a step to the right would point along `direction`.
    #[inline]
    pub(crate) fn turned(self, direction: Point) -> Point {
        let Point { x, y } = direction;
        Point { x: self.x * x - self.y * y, y: self.x * y + self.y * x }
    }

    /// Undoes `turned`.
    #[inline]
    pub(crate) fn turned_back(self, direction: Point) -> Point {
        self.turned(Point { x: direction.x, y: -direction.y })
    }

    // These are not operators, which would be public.
    #[inline]
    pub(crate) fn plus(self, step: Point) -> Point {
        Point { x: self.x + step.x, y: self.y + step.y }
    }

    #[inline]
    pub(crate) fn minus(self, step: Point) -> Point {
        Point { x: self.x - step.x, y: self.y - step.y }
    }
}
