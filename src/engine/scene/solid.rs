//! The room that a figure takes up, as pieces that can be tested for touching.

use super::overlap::{Bounds, Piece};
use super::{Figure, Form, SweepStyle};
use crate::engine::paint::Bitmap;
use crate::values::{Coords, Ellipse, Point, Rect};

/// How far the straight pieces of a curve may stray from it, as a share of its greater radius...
const CURVE_ERROR: f64 = 1e-4;
/// ...and in pixels.
const MOST_CURVE_ERROR: f64 = 0.05;
/// Images that lie side by side share no pixel, so their pixels stop this far short.
const PIXEL_GAP: f64 = 1e-6;
/// An Image's pixel counts if it is at least half opaque.
const SOLID_ALPHA: u32 = 128;

impl Figure {
    /// A box that holds it. `pixel_size` is as for `contains`.
    pub fn solid_bounds(&self, coords: Coords, pixel_size: (i32, i32)) -> Bounds {
        Bounds::around(&self.hull(coords, pixel_size), self.outline_reach())
    }

    /// Its pieces, which are exact where they are `near`.
    pub fn solid(&self, coords: Coords, pixel_size: (i32, i32), near: Bounds) -> Vec<Piece> {
        let reach = self.outline_reach();
        let frame = Bounds::around(&[near.low, near.high], reach);
        let frame = (frame.low, frame.high);
        let error =
            |oval: Ellipse| (oval.radius.x.max(oval.radius.y) * CURVE_ERROR).min(MOST_CURVE_ERROR);
        let (points, is_closed) = match &self.form {
            Form::Image { bitmap, .. } => return self.opaque_runs(bitmap, coords, frame),
            Form::Oval(_) | Form::Circle { .. } => {
                let oval = self.oval(coords);
                if (oval.radius.x - oval.radius.y).abs() <= oval.radius.x * 1e-12 {
                    let reach = reach + oval.radius.x;
                    return vec![Piece { points: vec![oval.center], is_closed: false, reach }];
                }
                (oval.outline(frame, error(oval)), true)
            }
            Form::Sector(_, sweep) => {
                let oval = self.oval(coords);
                (sweep.outline(oval, frame, error(oval)), sweep.style != SweepStyle::Arc)
            }
            Form::Line(..) if reach > 0.0 => {
                // Its ends are cut square.
                let ends = self.hull(coords, pixel_size);
                let (from, to) = (ends[0], ends[1]);
                let scale = reach / from.distance_to(to).max(1e-9);
                let aside = Point { x: (from.y - to.y) * scale, y: (to.x - from.x) * scale };
                let points =
                    vec![from.plus(aside), to.plus(aside), to.minus(aside), from.minus(aside)];
                return vec![Piece { points, is_closed: true, reach: 0.0 }];
            }
            form => (
                self.hull(coords, pixel_size),
                !matches!(form, Form::Dot(_) | Form::Line(..) | Form::Polyline(_)),
            ),
        };
        vec![Piece { points, is_closed, reach }]
    }

    /// A thin outline counts as none, since a figure that is not drawn may be far smaller than 1.
    fn outline_reach(&self) -> f64 {
        let has_none =
            matches!(self.form, Form::Text { .. } | Form::Entry { .. } | Form::Image { .. });
        if has_none || self.width < 2 || self.outline.pixel().is_none() {
            0.0
        } else {
            f64::from(self.width) / 2.0
        }
    }

    /// Its points, or the corners of its turned box.
    pub fn hull(&self, coords: Coords, (width, height): (i32, i32)) -> Vec<Point> {
        let placing = self.placing(coords);
        let exact = |point: &Point| coords.to_exact(placing.apply(*point));
        match &self.form {
            Form::Dot(_) | Form::Line(..) | Form::Polygon(_) | Form::Polyline(_) => {
                self.form.points().iter().map(exact).collect()
            }
            Form::Image { bitmap, .. } => {
                let to_screen = self.image_placing(bitmap, coords).0;
                Point::box_corners(bitmap.bounds().corners()).map(to_screen).to_vec()
            }
            Form::Text { anchor, .. } | Form::Entry { anchor, .. } => {
                let share = if let Form::Text { layout, .. } = self.form {
                    layout.align.share()
                } else {
                    0.5
                };
                let size = Point { x: width.into(), y: height.into() };
                let low = Point { x: -size.x * share, y: -size.y / 2.0 };
                let place = |corner: Point| {
                    exact(anchor).plus(corner.turned(self.rotation.angle.direction()))
                };
                Point::box_corners((low, low.plus(size))).map(place).to_vec()
            }
            form => Point::box_corners(form.corners().into()).iter().map(exact).collect(),
        }
    }

    /// Points in the window's coordinates whose box is the least that holds it, without its outline.
    pub fn outermost(&self, pixel_size: (i32, i32)) -> Vec<Point> {
        let is_upright = self.rotation.angle.degrees() == 0.0;
        let on_screen = match &self.form {
            Form::Text { .. } | Form::Entry { .. } | Form::Image { .. } => {
                self.hull(self.coords, pixel_size)
            }
            Form::Sector(_, sweep) => sweep.outermost(self.oval(self.coords)),
            // These do not go by way of pixels, which would round a program's own numbers.
            Form::Polygon(_) | Form::Polyline(_) | Form::Line(..) => return self.points(),
            _ if is_upright => return self.corners().into(),
            Form::Oval(_) | Form::Circle { .. } => self.oval(self.coords).outermost(0.0, 360.0),
            _ => self.hull(self.coords, pixel_size),
        };
        on_screen.into_iter().map(|pixel| self.coords.to_world(pixel)).collect()
    }

    fn oval(&self, coords: Coords) -> Ellipse {
        let placing = self.placing(coords).upright();
        let (low, high) =
            Point::extent(&self.form.corners().map(|it| coords.to_exact(placing.apply(it))));
        Ellipse { direction: self.rotation.angle.direction(), ..Ellipse::within(low, high) }
    }

    /// The maps from an Image's own pixels to the screen, and back.
    fn image_placing(
        &self,
        bitmap: &Bitmap,
        coords: Coords,
    ) -> (impl Fn(Point) -> Point, impl Fn(Point) -> Point) {
        let anchor = coords.to_pixel(self.placing(coords).apply(self.form.center()));
        let at = anchor.plus(Rect::around(Point::default(), bitmap.width, bitmap.height).center());
        let (middle, direction) = (bitmap.bounds().center(), self.rotation.angle.direction());
        (
            move |own: Point| at.plus(own.minus(middle).turned(direction)),
            move |screen: Point| middle.plus(screen.minus(at).turned_back(direction)),
        )
    }

    fn opaque_runs(&self, bitmap: &Bitmap, coords: Coords, frame: (Point, Point)) -> Vec<Piece> {
        let (to_screen, to_own) = self.image_placing(bitmap, coords);
        let part = Rect::holding(&Point::box_corners(frame).map(to_own))
            .inset(-1)
            .intersection(bitmap.bounds());
        let (mut pieces, gap) = (Vec::new(), Point { x: PIXEL_GAP, y: PIXEL_GAP });
        for y in part.top..part.bottom {
            let (row, mut x) = (&bitmap.pixels()[bitmap.index(0, y)..], part.left);
            while x < part.right {
                let left = x;
                while x < part.right && Bitmap::alpha(row[x as usize]) >= SOLID_ALPHA {
                    x += 1;
                }
                if x > left {
                    let (low, high) = Rect::new(left, y, x, y + 1).corners();
                    let mut high = high.minus(gap);
                    // Rows do meet each other, or a level line could slip between them.
                    if y + 1 < bitmap.height {
                        let under = &row[(bitmap.width + left) as usize..][..(x - left) as usize];
                        if under.iter().any(|pixel| Bitmap::alpha(*pixel) >= SOLID_ALPHA) {
                            high.y += 2.0 * PIXEL_GAP;
                        }
                    }
                    let corners = Point::box_corners((low.plus(gap), high));
                    pieces.push(Piece {
                        points: corners.map(&to_screen).to_vec(),
                        is_closed: true,
                        reach: 0.0,
                    });
                }
                x += 1;
            }
        }
        pieces
    }
}
