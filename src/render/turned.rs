//! Pictures and text at an angle.
//!
//! Text is first painted upright on a transparent bitmap, and then turned like any picture. So the
//! code that lays it out and finds its glyphs knows nothing of angles.

use super::canvas::Canvas;
use super::display_list::{DisplayItem, DrawOp};
use super::geometry::View;
use super::pixels::{blend, gather, spread};
use super::stencil::Stencils;
use crate::values::{Angle, Bitmap, Point, Rect};

/// One pixel of a bitmap. Whole numbers give the same samples wherever a repaint starts.
const ONE: i64 = 1 << 24;
/// Slanted text of up to this many device pixels is painted twice as fine, to keep it sharp.
const MOST_TO_REFINE: i64 = 1 << 20;

/// Where a turned bitmap lies on the screen.
#[derive(Clone, Copy)]
pub(super) struct Mapping {
    /// The device pixels that it may cover.
    pub area: Rect,
    /// The place in the bitmap under the middle of the top-left pixel of `area`.
    first: (i64, i64),
    /// The step in the bitmap for one device pixel to the right.
    across: (i64, i64),
    /// How much narrower than a bitmap's pixel the blur between two is, in 256ths. 0 is no blur.
    sharpness: i64,
}

impl Mapping {
    /// The point `pivot` of the bitmap lies at the device position `at`, and each of its pixels is
    /// `zoom` device pixels wide.
    pub fn new(
        bitmap: &Bitmap,
        pivot: Point,
        at: Point,
        zoom: f64,
        angle: Angle,
        view: View,
    ) -> Mapping {
        let direction = angle.direction();
        let corners = Point::box_corners(bitmap.bounds().corners()).map(|corner| {
            let Point { x, y } = corner.minus(pivot);
            at.plus(Point { x: x * zoom, y: y * zoom }.turned(direction))
        });
        let area = Rect::holding(&corners).inset(-1).intersection(view.bounds);
        let in_bitmap = |Point { x, y }| Point { x: x / zoom, y: y / zoom }.turned_back(direction);
        let fixed =
            |Point { x, y }| ((x * ONE as f64).round() as i64, (y * ONE as f64).round() as i64);
        let middle = area.corners().0.plus(Point { x: 0.5, y: 0.5 });
        Mapping {
            area,
            first: fixed(pivot.plus(in_bitmap(middle.minus(at)))),
            across: fixed(in_bitmap(Point { x: 1.0, y: 0.0 })),
            sharpness: if angle.is_square() { 0 } else { (zoom.max(1.0) * 256.0) as i64 },
        }
    }

    /// `clip` must lie inside `area`.
    pub fn paint(&self, bitmap: &Bitmap, clip: Rect, canvas: &mut Canvas) {
        let ((du, dv), sharpness) = (self.across, self.sharpness);
        let (width, height) = (i64::from(bitmap.width), i64::from(bitmap.height));
        let pixels = bitmap.pixels();
        let pixel = |x: i64, y: i64| {
            let is_inside = x >= 0 && y >= 0 && x < width && y < height;
            if is_inside { pixels[(y * width + x) as usize] } else { 0 }
        };
        for y in clip.top..clip.bottom {
            let (right, down) =
                (i64::from(clip.left - self.area.left), i64::from(y - self.area.top));
            // Measured from the middle of the bitmap's first pixel.
            let mut u = self.first.0 + right * du - down * dv - ONE / 2;
            let mut v = self.first.1 + right * dv + down * du - ONE / 2;
            let row = canvas.row_mut(clip, y);
            let (mut x, count) = (0, row.len());
            while x < count {
                let (left, top) = (u >> 24, v >> 24);
                if left >= -1 && top >= -1 && left < width && top < height {
                    if sharpness == 0 {
                        let color = pixel((u + ONE / 2) >> 24, (v + ONE / 2) >> 24);
                        row[x] = blend(row[x], color, color >> 24);
                    } else {
                        let four = if left >= 0 && top >= 0 && left + 1 < width && top + 1 < height
                        {
                            let (at, below) = ((top * width + left) as usize, width as usize);
                            [pixels[at], pixels[at + 1], pixels[at + below], pixels[at + below + 1]]
                        } else {
                            [
                                pixel(left, top),
                                pixel(left + 1, top),
                                pixel(left, top + 1),
                                pixel(left + 1, top + 1),
                            ]
                        };
                        let [a, b, c, d] = four;
                        if a >= Bitmap::OPAQUE && a == b && a == c && a == d {
                            row[x] = a & 0xff_ffff;
                        } else if a | b | c | d > 0xff_ffff {
                            row[x] =
                                between(row[x], four, share(u, sharpness), share(v, sharpness));
                        }
                    }
                }
                (u, v, x) = (u + du, v + dv, x + 1);
            }
        }
    }
}

/// How far a place is from one pixel to the next, from 0 to 256.
#[inline(always)]
fn share(place: i64, sharpness: i64) -> u64 {
    let share = ((((place >> 16 & 0xff) - 128) * sharpness) >> 8) + 128;
    if share < 0 {
        0
    } else if share > 256 {
        256
    } else {
        share as u64
    }
}

/// The colour among four pixels, over `under`. A transparent one lends none of its own.
#[inline(always)]
fn between(under: u32, four: [u32; 4], right: u64, down: u64) -> u32 {
    let shares =
        [(256 - right) * (256 - down), right * (256 - down), (256 - right) * down, right * down];
    // Rounding the running total keeps the weights' sum exact.
    let (mut total, mut given, mut sum, mut next) = (0, 0, 0, 0);
    while next < 4 {
        let alpha = (four[next] >> 24) as u64;
        total += shares[next] * (alpha + (alpha >> 7));
        let due = (total + 0x8000) >> 16;
        sum += spread(four[next]) * (due - given);
        (given, next) = (due, next + 1);
    }
    gather(sum + spread(under) * (256 - given))
}

/// Adds, turned about the logical position `pivot`, whatever `draw` makes upright around a pivot
/// that it is given. That stays within `reach`, in logical pixels from the pivot.
pub(super) fn draw(
    display_item: &mut DisplayItem,
    (pivot, angle): (Point, Angle),
    reach: Rect,
    (view, stencils): (View, &mut Stencils),
    draw: impl FnOnce(&mut DisplayItem, Point, View),
) {
    let window = Point::box_corners(view.logical_around(view.bounds).corners());
    let window = window.map(|corner| corner.minus(pivot).turned_back(angle.direction()));
    let part = reach.intersection(Rect::holding(&window).inset(-2));
    if part.is_empty() {
        return;
    }
    let device_part = view.rect(part);
    let is_small =
        i64::from(device_part.width()) * i64::from(device_part.height()) < MOST_TO_REFINE;
    let fineness = if is_small && !angle.is_square() { 2.0 } else { 1.0 };
    let own_view = View::new((part.width(), part.height()), view.scale * fineness);
    let own_pivot = Point::default().minus(part.corners().0);
    let mut upright = DisplayItem::new();
    draw(&mut upright, own_pivot, own_view);
    if upright.bounds.is_empty() {
        return;
    }
    let bitmap = on_transparency(&upright, own_view, stencils);
    let device = |view: View, at: Point| Point { x: view.device(at.x), y: view.device(at.y) };
    let own_pivot = device(own_view, own_pivot).minus(upright.bounds.corners().0);
    let mapping =
        Mapping::new(&bitmap, own_pivot, device(view, pivot), 1.0 / fineness, angle, view);
    display_item.add(DrawOp::TurnedBitmap { bitmap, mapping }, view);
}

/// A canvas is opaque, but what shows of a black and of a white one tells how much was covered.
fn on_transparency(display_item: &DisplayItem, view: View, stencils: &mut Stencils) -> Bitmap {
    let area = display_item.bounds;
    let [mut pixels, on_white] = [0, 0xff_ffff].map(|ground| {
        let mut canvas = Canvas::new(area.right, area.bottom, ground);
        super::paint(display_item, area, view, &mut canvas, stencils);
        canvas.copy_of(area)
    });
    let (colors, on_white) = (pixels.as_mut_slice(), on_white.as_slice());
    let (mut next, count) = (0, colors.len());
    while next < count {
        let on_black = colors[next];
        let alpha = 255 - (on_white[next] & 0xff).saturating_sub(on_black & 0xff);
        if alpha > 0 {
            let part = |shift: u32| ((on_black >> shift & 0xff) * 255 / alpha).min(255) << shift;
            colors[next] = alpha << 24 | part(16) | part(8) | part(0);
        }
        next += 1;
    }
    Bitmap::new(area.width(), area.height(), pixels)
}
