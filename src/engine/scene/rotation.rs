//! How a figure has been turned. Its form stays as it was made, so many turns do not wear it.
//!
//! Turns are rigid and anticlockwise on the screen, however `set_coords` flips or stretches it.

use super::{Figure, Form};
use crate::values::{Angle, Coords, Point};

/// Distances are held to this, so that turning and stretching them cannot overflow.
const FARTHEST: f64 = 1e150;

#[derive(Clone, Copy, Default)]
pub(crate) struct Rotation {
    /// About the form's centre.
    pub angle: Angle,
    /// How far turns about other points have carried that centre on the screen: the part that came
    /// of its distance from them in x, and the part that came of y. They are kept apart because a
    /// shape may be turned before it is drawn, when the directions and scales of x and y are unknown.
    carried: [Point; 2],
}

/// The map from a form's own points to where they lie once it is turned.
#[derive(Clone, Copy)]
pub(crate) struct Placing {
    /// The form's centre, before and after.
    centers: [Point; 2],
    direction: Point,
    aspect: f64,
}

fn step(from: Point, to: Point) -> Point {
    let Point { x, y } = to.minus(from);
    Point { x: x.clamp(-FARTHEST, FARTHEST), y: y.clamp(-FARTHEST, FARTHEST) }
}

impl Placing {
    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        let [from, mut to] = self.centers;
        if self.direction.x == 1.0 && self.direction.y == 0.0 && from == to {
            return point;
        }
        let Point { x, y } = step(from, point);
        let turned = Point { x, y: y * self.aspect }.turned(self.direction);
        to.shift(turned.x, turned.y / self.aspect);
        to
    }

    pub fn inverse(&self) -> Placing {
        let ([from, to], Point { x, y }) = (self.centers, self.direction);
        Placing { centers: [to, from], direction: Point { x, y: -y }, ..*self }
    }

    /// The same move of the centre, with no turn.
    pub fn upright(&self) -> Placing {
        Placing { direction: Point::RIGHT, ..*self }
    }
}

impl Figure {
    #[inline]
    pub fn placing(&self, coords: Coords) -> Placing {
        const ORIGIN: Point = Point { x: 0.0, y: 0.0 };
        let Rotation { angle, carried: [by_x, by_y] } = self.rotation;
        if angle == Angle::ZERO && by_x == ORIGIN && by_y == ORIGIN {
            return Placing { centers: [ORIGIN; 2], direction: Point::RIGHT, aspect: 1.0 };
        }
        let (aspect, before) = (coords.aspect(), self.form.center());
        let mut after = before;
        after.shift(by_x.x + by_y.x * aspect, by_x.y / aspect + by_y.y);
        Placing { centers: [before, after], direction: angle.direction(), aspect }
    }

    pub fn can_turn(&self) -> bool {
        !matches!(self.form, Form::Entry { .. } | Form::Button(..))
    }

    /// Turns about `pivot`, or else about the figure's own centre.
    pub fn rotate(&mut self, pivot: Option<Point>, degrees: f64) {
        if !self.can_turn() {
            return;
        }
        self.rotation.angle = self.rotation.angle.plus(degrees);
        let Some(pivot) = pivot else { return };
        let (direction, arm) =
            (Angle::ZERO.plus(degrees).direction(), step(pivot, self.form.center()));
        let arms = [Point { y: 0.0, ..arm }, Point { x: 0.0, ..arm }];
        for (carried, arm) in self.rotation.carried.iter_mut().zip(arms) {
            *carried = carried.plus(arm).turned(direction).minus(arm);
            // A whole orbit ends exactly where it began.
            if carried.x.hypot(carried.y) < 1e-10 * arm.x.hypot(arm.y) {
                *carried = Point::default();
            }
        }
    }

    /// The point about which it turns.
    pub fn center(&self) -> Point {
        self.placing(self.coords).apply(self.form.center())
    }

    pub fn center_on(&mut self, target: Point) {
        self.form.center_on(target);
        self.rotation.carried = Default::default();
    }

    /// Where the form's points lie now.
    pub fn points(&self) -> Vec<Point> {
        let placing = self.placing(self.coords);
        self.form.points().iter().map(|&point| placing.apply(point)).collect()
    }

    /// Puts the form's points where they will lie at these places, with its angle as it is.
    pub fn set_points(&mut self, places: &[Point]) {
        let (placing, back) = (self.placing(self.coords), self.placing(self.coords).inverse());
        let points: Vec<Point> = places.iter().map(|&place| back.apply(place)).collect();
        match &mut self.form {
            Form::Polygon(old) | Form::Polyline(old) => *old = points,
            form => form.points_mut().copy_from_slice(&points),
        }
        // The centre of the new points is the pivot from now on.
        let center = placing.apply(self.form.center());
        self.rotation.carried = Default::default();
        if center != self.form.center() {
            self.form.center_on(center);
        }
    }

    /// Where `p1` and `p2` lie now. Those of a circle stay upright.
    pub fn corners(&self) -> [Point; 2] {
        let placing = self.placing(self.coords);
        let placing =
            if matches!(self.form, Form::Circle { .. }) { placing.upright() } else { placing };
        self.form.corners().map(|corner| placing.apply(corner))
    }
}
