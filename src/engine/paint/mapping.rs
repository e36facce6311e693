//! Painting a bitmap at an angle.

use super::pixels::{blend, gather, spread};
use super::{Bitmap, Strip};
use crate::values::{Point, Rect};

/// One pixel of a bitmap. Whole numbers give the same samples wherever a repaint starts.
const ONE: i64 = 1 << 24;

/// How a turned bitmap lies in some area of the screen.
#[derive(Clone, Copy)]
pub(crate) struct Mapping {
    /// The place in the bitmap under the middle of the area's top-left pixel.
    first: (i64, i64),
    /// The step in the bitmap for one device pixel to the right.
    across: (i64, i64),
    /// How much narrower than a bitmap's pixel the blur between two is, in 256ths. 0 is no blur.
    sharpness: i64,
}

impl Mapping {
    /// See the fields. Places and steps are in the bitmap's pixels.
    pub fn new(first: Point, across: Point, sharpness: i64) -> Mapping {
        let fixed =
            |Point { x, y }| ((x * ONE as f64).round() as i64, (y * ONE as f64).round() as i64);
        Mapping { first: fixed(first), across: fixed(across), sharpness }
    }

    /// For an upright bitmap, where the area begins this many columns and rows into it.
    pub fn upright((columns, rows): (i32, i32)) -> Mapping {
        let first = Point { x: f64::from(columns) + 0.5, y: f64::from(rows) + 0.5 };
        Mapping::new(first, Point::RIGHT, 0)
    }

    /// `clip` must lie inside `area`.
    pub fn paint(&self, bitmap: &Bitmap, area: Rect, clip: Rect, strip: &mut Strip) {
        let ((du, dv), sharpness) = (self.across, self.sharpness);
        let (width, height) = (i64::from(bitmap.width), i64::from(bitmap.height));
        let pixels = bitmap.pixels();
        let pixel = |x: i64, y: i64| {
            let is_inside = x >= 0 && y >= 0 && x < width && y < height;
            if is_inside { pixels[(y * width + x) as usize] } else { Bitmap::CLEAR }
        };
        for y in clip.top..clip.bottom {
            let (right, down) = (i64::from(clip.left - area.left), i64::from(y - area.top));
            // Measured from the middle of the bitmap's first pixel.
            let mut u = self.first.0 + right * du - down * dv - ONE / 2;
            let mut v = self.first.1 + right * dv + down * du - ONE / 2;
            let row = strip.row_mut(clip, y);
            let (mut x, count) = (0, row.len());
            while x < count {
                let (left, top) = (u >> 24, v >> 24);
                if left >= -1 && top >= -1 && left < width && top < height {
                    if sharpness == 0 {
                        let color = pixel((u + ONE / 2) >> 24, (v + ONE / 2) >> 24);
                        row[x] = blend(row[x], color, Bitmap::alpha(color));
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
                        if Bitmap::is_opaque(a) && a == b && a == c && a == d {
                            row[x] = a;
                        } else if a & b & c & d < Bitmap::CLEAR {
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
    match ((((place >> 16 & 0xff) - 128) * sharpness) >> 8) + 128 {
        ..0 => 0,
        256.. => 256,
        share => share as u64,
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
        let alpha = Bitmap::alpha(four[next]) as u64;
        total += shares[next] * (alpha + (alpha >> 7));
        let due = (total + 0x8000) >> 16;
        sum += spread(four[next]) * (due - given);
        (given, next) = (due, next + 1);
    }
    gather(sum + spread(under) * (256 - given))
}
