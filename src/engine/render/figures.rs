//! Which pixels each kind of figure covers, by the rules that Tk follows on X11.

use super::display_list::{DisplayItem, Paint, Setting};
use super::outline::{CURVE_ERROR, Join, Outline, Style};
use super::stencils::{StencilKey, Stencils};
use super::{entry, geometry, text, turned};
use crate::engine::paint::{Line, View};
use crate::engine::scene::{Arrow, Figure, Form, SharedItem, SweepStyle};
use crate::values::{Angle, Coords, Ellipse, Point, Rect};

/// Adds the operations that paint a figure. A Button is painted as its parts.
pub(super) fn draw(
    display_item: &mut DisplayItem,
    (figure, item): (&Figure, &SharedItem),
    coords: Coords,
    view: View,
    focus: Option<entry::Focus>,
    stencils: &mut Stencils,
) {
    let mut pen = Pen { display_item, figure, view };
    let (angle, placing) = (figure.rotation.angle, figure.placing(coords));
    let pixel = |point: Point| coords.to_pixel(placing.apply(point));
    match &figure.form {
        Form::Dot(place) => {
            let low = pixel(*place);
            pen.rectangle(low, Point { x: low.x + 1.0, y: low.y + 1.0 });
        }
        Form::Rectangle([first, second]) if angle.is_square() => {
            let (low, high) = pixel_box([placing.apply(*first), placing.apply(*second)], coords);
            pen.rectangle(low, high);
        }
        Form::Rectangle([first, second]) => {
            // Corners rounded one by one would not stay square.
            let center = placing.apply(figure.form.center());
            let nudge = pen.center_line(coords.to_pixel(center));
            let corners = Point::box_corners((*first, *second)).map(|corner| {
                let Point { x, y } =
                    coords.to_exact(placing.apply(corner)).minus(coords.to_exact(center));
                nudge.plus(Point { x: x * view.scale, y: y * view.scale })
            });
            pen.closed(&corners, Join::Rectangle);
        }
        Form::Oval(_) | Form::Circle { .. } => {
            let is_round =
                matches!(figure.form, Form::Circle { .. }) && coords.aspect().abs() == 1.0;
            let is_upright = is_round || angle.is_square();
            let placing = if is_upright && !is_round { placing } else { placing.upright() };
            let (low, high) = pixel_box(figure.form.corners().map(|it| placing.apply(it)), coords);
            let (low, high) = (pen.center_line(low), pen.center_line(high));
            if is_round && figure.fill == figure.outline && figure.ink().is_some() {
                // A circle of one colour is just a wider one with no outline.
                let half = f64::from(pen.thickness()) / 2.0;
                let rim = Point { x: half, y: half };
                pen.stencil(&[low.minus(rim), high.plus(rim)], Join::Ellipse, Style::Fill);
            } else if is_upright {
                pen.closed(&[low, high], Join::Ellipse);
            } else {
                let ellipse =
                    Ellipse { direction: angle.direction(), ..Ellipse::within(low, high) };
                pen.closed(&ellipse.outline(pen.frame(), CURVE_ERROR), Join::Polygon);
            }
        }
        Form::Polygon(corners) => {
            let corners = corners.iter().map(|&corner| pen.center_line(pixel(corner)));
            pen.closed(&corners.collect::<Vec<_>>(), Join::Polygon);
        }
        Form::Sector(corners, sweep) => {
            let (low, high) = pixel_box(corners.map(|it| placing.upright().apply(it)), coords);
            let oval = Ellipse::within(pen.center_line(low), pen.center_line(high));
            let oval = Ellipse { direction: angle.direction(), ..oval };
            let points = sweep.outline(oval, pen.frame(), CURVE_ERROR);
            if sweep.style != SweepStyle::Arc {
                pen.closed(&points, Join::Sector);
            } else {
                pen.stencil(&points, Join::Open, Style::Stroke(pen.thickness()));
            }
        }
        Form::Polyline(points) => match points[..] {
            [from, to] => pen.line([pixel(from), pixel(to)], Arrow::None),
            _ => {
                let points: Vec<Point> =
                    points.iter().map(|&it| pen.center_line(pixel(it))).collect();
                pen.stencil(&points, Join::Open, Style::Stroke(pen.thickness()));
            }
        },
        Form::Line(ends, arrow) => pen.line(ends.map(pixel), *arrow),
        Form::Text { anchor, text, font, layout } => {
            let (anchor, block) = (pixel(*anchor), text::Block::new(text, *font, *layout));
            let center = anchor.plus(block.center().turned(angle.direction()));
            let (style, reach) = ((*font, *layout, figure.fill), block.reach().moved(anchor));
            let is_whole = angle == Angle::ZERO && view.bounds.encloses(view.rect(reach));
            let setting = is_whole.then_some(Setting { style, anchor, reach });
            pen.display_item.begin_text(text, center, setting);
            if angle == Angle::ZERO {
                block.draw(pen.display_item, anchor, figure.fill, view);
            } else {
                let text = (block, figure.fill);
                turned::draw_text(pen.display_item, text, (anchor, angle), view, stencils);
            }
        }
        Form::Entry { anchor, editor } => {
            let center = pixel(*anchor);
            pen.display_item.begin_text(editor.text(), center, None);
            let place = entry::place(editor, center);
            entry::draw(pen.display_item, editor, place, figure.fill, focus, view);
        }
        Form::Image { anchor, bitmap, .. } => {
            let place = Rect::around(pixel(*anchor), bitmap.width, bitmap.height);
            if angle == Angle::ZERO {
                let paint = Paint::Picture { item: item.clone(), place };
                pen.display_item.add(view.rect(place), paint, view);
            } else {
                let pivots = [bitmap.bounds(), view.rect(place)].map(Rect::center);
                turned::draw_bitmap(display_item, bitmap.clone(), pivots, view.scale, angle, view);
            }
        }
        Form::Button(..) => {}
    }
}

/// The least and greatest corner in logical pixels. Tk keeps a box at least one pixel wide, and
/// grows it on the side where its true edge lay.
fn pixel_box(corners: [Point; 2], coords: Coords) -> (Point, Point) {
    let (mut low, mut high) =
        Point::extent(&[coords.to_pixel(corners[0]), coords.to_pixel(corners[1])]);
    if low.x == high.x || low.y == high.y {
        let (near, far) = match coords {
            Coords::Pixels => Point::extent(&corners),
            Coords::World { .. } => (low, high),
        };
        let widen = |low: &mut f64, high: &mut f64, near: f64, far: f64| match *low == *high {
            true if near.trunc() != far.trunc() => *low -= 1.0,
            true => *high += 1.0,
            false => {}
        };
        widen(&mut low.x, &mut high.x, near.x, far.x);
        widen(&mut low.y, &mut high.y, near.y, far.y);
    }
    (low, high)
}

struct Pen<'a> {
    display_item: &'a mut DisplayItem,
    figure: &'a Figure,
    view: View,
}

impl Pen<'_> {
    fn thickness(&self) -> i32 {
        self.view.thickness(self.figure.width.max(1))
    }

    /// The part of a curve that lies outside this box cannot be seen.
    fn frame(&self) -> (Point, Point) {
        self.view.bounds.inset(-self.thickness() - 2).corners()
    }

    /// Where the outline through a logical position starts. The odd pixel of an even width lies
    /// to the left, or above.
    fn band_start(&self, at: f64) -> f64 {
        self.view.device(at - f64::from(self.figure.width / 2))
    }

    /// The middle of the outline through a logical pixel, so that level edges are crisp.
    fn center_line(&self, at: Point) -> Point {
        if self.figure.ink().is_none() {
            return Point { x: self.view.device(at.x), y: self.view.device(at.y) };
        }
        let half = f64::from(self.thickness()) / 2.0;
        Point { x: self.band_start(at.x) + half, y: self.band_start(at.y) + half }
    }

    /// The fill stops short of the far edges, which only the outline covers.
    fn rectangle(&mut self, low: Point, high: Point) {
        let view = self.view;
        let frame = self.figure.ink().map(|pixel| {
            let thickness = self.thickness();
            let end = |at: f64| self.band_start(at) + f64::from(thickness);
            let (left, top) = (self.band_start(low.x), self.band_start(low.y));
            (Rect::clamped(left, top, end(high.x), end(high.y)), thickness, pixel)
        });
        // A dot is all outline.
        if let Some((area, thickness, pixel)) = frame
            && area.inset(thickness).is_empty()
        {
            return self.display_item.add(area, Paint::Solid { pixel }, view);
        }
        let inside = view.rect(Rect::clamped(low.x, low.y, high.x, high.y));
        self.display_item.fill(inside, self.figure.fill, view);
        if let Some((area, thickness, pixel)) = frame {
            self.display_item.add(area, Paint::Frame { thickness, pixel }, view);
        }
    }

    fn closed(&mut self, points: &[Point], join: Join) {
        let inside = match self.figure.form {
            _ if self.figure.ink().is_some() => Style::FillUnderStroke,
            Form::Oval(_) | Form::Circle { .. } => Style::Fill,
            _ => Style::FillWithoutSeams,
        };
        self.stencil(points, join, inside);
        self.stencil(points, join, Style::Stroke(self.thickness()));
    }

    fn line(&mut self, [from, to]: [Point; 2], arrow: Arrow) {
        let thickness = f64::from(self.thickness());
        let mut ends = [self.center_line(from), self.center_line(to)];
        // Along a level or upright line, its ends fall on pixel edges.
        if from.y == to.y {
            (ends[0].x, ends[1].x) = (self.view.device(from.x), self.view.device(to.x));
        } else if from.x == to.x {
            (ends[0].y, ends[1].y) = (self.view.device(from.y), self.view.device(to.y));
        }
        let tips = ends;
        for (end, wanted) in [(0, Arrow::First), (1, Arrow::Last)] {
            if arrow == wanted || arrow == Arrow::Both {
                let (tip, tail) = (tips[end], tips[1 - end]);
                let (head, stop) = geometry::arrowhead(tip, tail, thickness, self.view.scale);
                self.stencil(&head, Join::Polygon, Style::Fill);
                ends[end] = stop;
            }
        }
        if from.x != to.x && from.y != to.y {
            return self.slanted_line(ends);
        }
        let (low, high) = Point::extent(&ends);
        let half = thickness / 2.0;
        let area = if from.y == to.y {
            Rect::clamped(low.x, low.y - half, high.x, high.y + half)
        } else {
            Rect::clamped(low.x - half, low.y, high.x + half, high.y)
        };
        self.display_item.fill(area, self.figure.fill, self.view);
    }

    fn slanted_line(&mut self, mut ends: [Point; 2]) {
        let (Some(pixel), thickness) = (self.figure.fill.pixel(), self.thickness()) else { return };
        let frame = self.view.bounds.inset(-thickness - 2);
        if !frame.encloses(Rect::holding(&ends)) {
            let [from, .., to] = geometry::clip(ends.into(), false, frame)[..] else { return };
            ends = [from, to];
        }
        if ends[0] != ends[1] {
            let line = Line::new(ends[0], ends[1], thickness);
            let area = Rect::holding(&ends).inset(-thickness / 2 - 1);
            self.display_item.add(area, Paint::Line { line, pixel }, self.view);
        }
    }

    fn stencil(&mut self, points: &[Point], join: Join, style: Style) {
        let is_stroke = matches!(style, Style::Stroke(_));
        let pixel = if is_stroke { self.figure.ink() } else { self.figure.fill.pixel() };
        let Some(pixel) = pixel else { return };
        if let Some((outline, area)) = Outline::place(points, join, style, self.view) {
            let key = StencilKey::Outline(outline);
            self.display_item.add(area, Paint::Stencil { key, skipped: (0, 0), pixel }, self.view);
        }
    }
}
