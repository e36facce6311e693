//! Arrowheads, and cutting figures of any size down to what a window can show.

use crate::values::{Point, Rect};

/// Cuts a polygon, or with `closed` false a line, to the part inside `frame`.
///
/// An outline keeps its corners in `i32`, so this comes first and keeps its numbers small.
pub(super) fn clip(mut points: Vec<Point>, closed: bool, frame: Rect) -> Vec<Point> {
    let sides = [(frame.left, 1.0), (frame.top, 1.0), (frame.right, -1.0), (frame.bottom, -1.0)];
    for (edge, inward) in sides {
        let edge = f64::from(edge);
        let inside = |point: Point| (point.x - edge) * inward >= 0.0;
        let mut kept = Vec::with_capacity(points.len() + 2);
        let mut previous = if closed { points.last().copied() } else { None };
        for &point in &points {
            if let Some(previous) = previous.filter(|&previous| inside(previous) != inside(point)) {
                kept.push(crossing(previous, point, edge));
            }
            if inside(point) {
                kept.push(point);
            }
            previous = Some(point);
        }
        // Swapping the axes after each side lets one test serve all four.
        points = kept.into_iter().map(|point| Point { x: point.y, y: point.x }).collect();
    }
    points
}

/// Where a segment meets the upright line at `x`.
fn crossing(from: Point, to: Point, x: f64) -> Point {
    let slope = (to.y - from.y) / (to.x - from.x);
    // From the nearer end, and with the large terms together, little is lost to rounding.
    let near = if from.x.abs() < to.x.abs() { from } else { to };
    let y = (near.y - near.x * slope) + x * slope;
    let (low, high) = (from.y.min(to.y), from.y.max(to.y));
    Point { x, y: if y.is_nan() { near.y } else { y.clamp(low, high) } }
}

/// Tk's arrowhead with its point at `tip`, and where the shaft must stop to stay hidden in it.
pub(super) fn arrowhead(tip: Point, tail: Point, width: f64, scale: f64) -> (Vec<Point>, Point) {
    let length = tip.distance_to(tail).max(f64::MIN_POSITIVE);
    let (dx, dy) = ((tail.x - tip.x) / length, (tail.y - tip.y) / length);
    let place = |back: f64, aside: f64| Point {
        x: tip.x + back * dx - aside * dy,
        y: tip.y + back * dy + aside * dx,
    };
    let (notch, barb, spread) = (8.0 * scale, 10.0 * scale, 3.0 * scale + width / 2.0);
    let share = width / 2.0 / spread;
    let neck = share * barb + (1.0 - share) * notch;
    let head = vec![
        tip,
        place(barb, spread),
        place(neck, width / 2.0),
        place(neck, -width / 2.0),
        place(barb, -spread),
    ];
    (head, place(share * barb + (1.0 - share) * notch / 2.0, 0.0))
}
