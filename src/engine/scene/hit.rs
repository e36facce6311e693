//! Whether a point lies in a figure.

use super::{Figure, Form, SweepStyle};
use crate::values::{Coords, Ellipse, Point, Rect};

/// How near, in pixels, a point must be to count as touching a thin line or a dot.
const REACH: f64 = 2.0;

impl Figure {
    /// Edges count as inside. Forms that are a box of pixels around their anchor are the size
    /// `pixel_size`, which only the renderer can measure.
    pub fn contains(&self, point: Point, coords: Coords, pixel_size: (i32, i32)) -> bool {
        let point = self.placing(coords).inverse().apply(point);
        let in_pixels = coords.to_exact(point);
        match &self.form {
            Form::Rectangle(corners) | Form::Button(corners, _) => {
                let (low, high) = Point::extent(corners);
                (low.x..=high.x).contains(&point.x) && (low.y..=high.y).contains(&point.y)
            }
            Form::Circle { center, radius } => center.distance_to(point) <= radius.abs(),
            Form::Oval(corners) => in_unit_circle(point, *corners).is_some(),
            Form::Sector(corners, sweep) => {
                let corners = corners.map(|corner| coords.to_exact(corner));
                if sweep.style != SweepStyle::Arc {
                    return in_unit_circle(in_pixels, corners)
                        .is_some_and(|unit| sweep.covers(unit));
                }
                let (low, high) = Point::extent(&corners);
                let frame = Rect::holding(&[in_pixels]).inset(-2 - self.width).corners();
                self.runs_near(&sweep.outline(Ellipse::within(low, high), frame, 0.01), in_pixels)
            }
            Form::Polygon(corners) => polygon_contains(corners, point),
            Form::Dot(place) => coords.to_exact(*place).distance_to(in_pixels) <= REACH,
            Form::Line(..) | Form::Polyline(_) => {
                let points: Vec<Point> =
                    self.form.points().iter().map(|&it| coords.to_exact(it)).collect();
                self.runs_near(&points, in_pixels)
            }
            Form::Text { anchor, .. } | Form::Entry { anchor, .. } | Form::Image { anchor, .. } => {
                let mut anchor = coords.to_exact(*anchor);
                if let Form::Text { layout, .. } = self.form {
                    anchor.x += (0.5 - layout.align.share()) * f64::from(pixel_size.0);
                }
                (in_pixels.x - anchor.x).abs() <= f64::from(pixel_size.0) / 2.0
                    && (in_pixels.y - anchor.y).abs() <= f64::from(pixel_size.1) / 2.0
            }
        }
    }

    /// Whether this figure's line through `points` touches a point. All are in pixels.
    fn runs_near(&self, points: &[Point], point: Point) -> bool {
        let reach = REACH.max(f64::from(self.width) / 2.0);
        points.windows(2).any(|ends| distance_to_segment(point, ends[0], ends[1]) <= reach)
    }
}

/// Where a point inside the oval with these corners lies, once that is shrunk to the unit circle.
fn in_unit_circle(point: Point, corners: [Point; 2]) -> Option<Point> {
    let center = corners[0].midpoint(corners[1]);
    let share = |at: f64, middle: f64, edge: f64| {
        if at == middle { 0.0 } else { (at - middle) / (edge - middle).abs() }
    };
    let unit = Point {
        x: share(point.x, center.x, corners[0].x),
        y: share(point.y, center.y, corners[0].y),
    };
    (unit.x.hypot(unit.y) <= 1.0).then_some(unit)
}

/// The even-odd rule, by which polygons are filled.
pub(super) fn polygon_contains(corners: &[Point], point: Point) -> bool {
    let mut inside = false;
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if distance_to_segment(point, from, to) <= from.distance_to(to).min(1.0) * 1e-9 {
            return true;
        }
        if (from.y > point.y) != (to.y > point.y) {
            let crossing = from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x);
            inside ^= point.x < crossing;
        }
    }
    inside
}

pub(super) fn distance_to_segment(point: Point, from: Point, to: Point) -> f64 {
    let length = from.distance_to(to);
    if length == 0.0 {
        return point.distance_to(from);
    }
    let (dx, dy) = ((to.x - from.x) / length, (to.y - from.y) / length);
    let along = ((point.x - from.x) * dx + (point.y - from.y) * dy).clamp(0.0, length);
    point.distance_to(Point { x: from.x + along * dx, y: from.y + along * dy })
}
