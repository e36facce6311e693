//! The border of the band that a pen draws along a path.

use crate::values::Point;

/// How far, in device pixels, the straight pieces of a curve may stray from it.
pub(crate) const CURVE_ERROR: f64 = 0.04;
/// A sharp corner is cut off if it would reach further than this many half widths. That bevels
/// the acute corners that cutting a figure makes, which could reach into view.
const MITRE_LIMIT: f64 = 1.5;
/// A round corner is halved no more often than this.
const MOST_SPLITS: u32 = 8;

/// How points in device pixels are joined.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Join {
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

#[derive(Clone, Copy)]
struct Segment {
    from: Point,
    to: Point,
    /// Of length 1, at a right angle to the segment.
    aside: Point,
    length: f64,
}

/// One closed path, to be filled by the non-zero rule: along one side and back along the other.
pub(crate) fn border(points: &[Point], join: Join, pen: i32) -> Vec<Point> {
    let is_open = join == Join::Open;
    let mut segments = Vec::with_capacity(points.len());
    let end = if is_open { points.first() } else { points.last() };
    let mut from = end.copied().unwrap_or_default();
    for &to in points {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let length = (dx * dx + dy * dy).sqrt();
        if length > 0.0 {
            let aside = Point { x: dy / length, y: -dx / length };
            segments.push(Segment { from, to, aside, length });
        }
        from = to;
    }
    let mut side = Side { join, half: f64::from(pen) / 2.0, points: Vec::new() };
    side.points.reserve(6 * segments.len() + 4);
    side.follow(&segments);
    segments.reverse();
    for it in &mut segments {
        (it.from, it.to, it.aside) = (it.to, it.from, Point { x: -it.aside.x, y: -it.aside.y });
    }
    side.follow(&segments);
    side.points
}

struct Side {
    join: Join,
    half: f64,
    points: Vec<Point>,
}

impl Side {
    #[inline(always)]
    fn add(&mut self, at: Point, aside: Point) {
        self.points.push(Point { x: at.x + aside.x * self.half, y: at.y + aside.y * self.half });
    }

    fn follow(&mut self, segments: &[Segment]) {
        let (Some(first), Some(last)) = (segments.first(), segments.last()) else { return };
        let start = self.points.len();
        if self.join == Join::Open {
            self.add(first.from, first.aside);
        } else {
            self.turn(last, first);
        }
        let mut next = 1;
        while next < segments.len() {
            self.turn(&segments[next - 1], &segments[next]);
            next += 1;
        }
        if self.join == Join::Open {
            self.add(last.to, last.aside);
        } else {
            // The steps to the other side and back then cancel out.
            self.points.push(self.points[start]);
        }
    }

    fn turn(&mut self, before: &Segment, after: &Segment) {
        let (at, a, b) = (after.from, before.aside, after.aside);
        let (sine, cosine) = (a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
        let is_inside = sine < 0.0;
        let has_point = if is_inside {
            let shorter = if before.length < after.length { before.length } else { after.length };
            -sine * self.half < (1.0 + cosine) * shorter / 2.0
        } else {
            let reach = match self.join {
                Join::Rectangle => MITRE_LIMIT,
                _ => 1.0 + CURVE_ERROR / self.half,
            };
            2.0 <= reach * reach * (1.0 + cosine)
        };
        if has_point {
            // A slight round corner is one point of its arc, since a mitre would spill over.
            let is_sharp = is_inside || self.join == Join::Rectangle;
            let divisor = if is_sharp { 1.0 + cosine } else { (2.0 + 2.0 * cosine).sqrt() };
            return self.add(at, Point { x: (a.x + b.x) / divisor, y: (a.y + b.y) / divisor });
        }
        self.add(at, a);
        if is_inside {
            self.points.push(at);
        } else if !matches!(self.join, Join::Rectangle | Join::Sector) {
            self.round(at, a, b, MOST_SPLITS);
        }
        self.add(at, b);
    }

    /// Adds the points of an arc between two directions, without its ends.
    fn round(&mut self, at: Point, a: Point, b: Point, splits: u32) {
        let (dx, dy) = (b.x - a.x, b.y - a.y);
        let chord = (dx * dx + dy * dy).sqrt();
        if splits > 0 && chord * chord / 8.0 * self.half > CURVE_ERROR {
            let middle = Point { x: dy / chord, y: -dx / chord };
            self.round(at, a, middle, splits - 1);
            self.add(at, middle);
            self.round(at, middle, b, splits - 1);
        }
    }
}
