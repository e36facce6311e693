//! Whether two solids touch. All positions are in pixels, not rounded.

use super::hit::{distance_to_segment, polygon_contains};
use crate::values::Point;

/// What rounding may cost an edge that just touches another.
const SLACK: f64 = 1e-9;

/// An upright box.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub(super) fn around(points: &[Point], reach: f64) -> Bounds {
        let ((low, high), margin) =
            (Point::extent(points), Point { x: reach + SLACK, y: reach + SLACK });
        Bounds { low: low.minus(margin), high: high.plus(margin) }
    }

    pub fn meets(&self, other: &Bounds) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }
}

/// A polygon with its inside, or else a path, and all that lies within `reach` of it.
pub(crate) struct Piece {
    pub(super) points: Vec<Point>,
    pub(super) is_closed: bool,
    pub(super) reach: f64,
}

impl Piece {
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(&self.points, self.reach)
    }

    fn edges_near(&self, near: &Bounds) -> Vec<(Bounds, [Point; 2])> {
        let count = self.points.len();
        let edges = if self.is_closed || count < 2 { count } else { count - 1 };
        let edges = (0..edges).map(|n| [self.points[n], self.points[(n + 1) % count]]);
        let edges = edges.map(|ends| (Bounds::around(&ends, self.reach), ends));
        edges.filter(|(bounds, _)| bounds.meets(near)).collect()
    }

    fn surrounds(&self, other: &Piece) -> bool {
        self.is_closed && other.points.first().is_some_and(|&it| polygon_contains(&self.points, it))
    }

    fn touches(&self, other: &Piece) -> bool {
        let reach = self.reach + other.reach + SLACK;
        let (ours, theirs) = (self.edges_near(&other.bounds()), other.edges_near(&self.bounds()));
        self.surrounds(other)
            || other.surrounds(self)
            || any_pair(ours, theirs, |a, b| edges_touch(*a, *b, reach))
    }
}

pub(crate) fn any_touch(ours: &[Piece], theirs: &[Piece]) -> bool {
    let [ours, theirs] =
        [ours, theirs].map(|pieces| pieces.iter().map(|it| (it.bounds(), it)).collect());
    any_pair(ours, theirs, |a: &&Piece, b| a.touches(b))
}

/// Tries the pairs whose boxes meet. Going down both lists together spares most of the others.
fn any_pair<T>(
    mut ours: Vec<(Bounds, T)>,
    mut theirs: Vec<(Bounds, T)>,
    test: impl Fn(&T, &T) -> bool,
) -> bool {
    for list in [&mut ours, &mut theirs] {
        list.sort_by(|a, b| a.0.low.y.total_cmp(&b.0.low.y));
    }
    let (mut ours, mut theirs) = (ours.as_slice(), theirs.as_slice());
    while let (Some(a), Some(b)) = (ours.first(), theirs.first()) {
        if b.0.low.y < a.0.low.y {
            (ours, theirs) = (theirs, ours);
        }
        let (bounds, highest) = &ours[0];
        let mut level = theirs.iter().take_while(|(other, _)| other.low.y <= bounds.high.y);
        if level.any(|(other, it)| bounds.meets(other) && test(highest, it)) {
            return true;
        }
        ours = &ours[1..];
    }
    false
}

fn edges_touch(a: [Point; 2], b: [Point; 2], reach: f64) -> bool {
    let is_near = |ends: [Point; 2], [from, to]: [Point; 2]| {
        ends.iter().any(|&end| distance_to_segment(end, from, to) <= reach)
    };
    let straddles = |ends: [Point; 2], [from, to]: [Point; 2]| {
        let (Point { x, y }, length) = (to.minus(from), from.distance_to(to));
        let direction = Point { x: x / length, y: y / length };
        let [first, second] = ends.map(|end| end.minus(from).turned_back(direction).y);
        first.min(second) < -SLACK && first.max(second) > SLACK
    };
    straddles(a, b) && straddles(b, a) || is_near(a, b) || is_near(b, a)
}
