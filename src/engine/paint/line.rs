//! Painting one slanted line. Only the pixels on it are visited, so it needs no stencil.

use super::Strip;
use super::pixels::blend;
use crate::values::{Point, Rect};

/// One device pixel. Whole numbers are quick, and give the same wherever a repaint starts.
const ONE: i64 = 1 << 24;

/// Its ends are square.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    middle: Point,
    direction: Point,
    length: f64,
    pen: f64,
}

/// The pixels between two parallel edges: the line's sides, or its ends.
struct Band {
    /// A pixel is touched if its centre is nearer than this to the band's middle.
    reach: i64,
    /// That distance, with a sign, for the first pixel of row 0, and its steps to the right and down.
    distance: (i64, i64, i64),
    /// The column where the middle crosses row 0, and its step down.
    crossing: (i64, i64),
    /// How far from that column a row is touched, and how far it is wholly covered.
    spans: (i64, i64),
}

impl Band {
    /// `across` points from one edge to the other, and has length 1.
    fn new(middle: Point, across: Point, width: f64) -> Band {
        let fixed = |pixels: f64| (pixels * ONE as f64) as i64;
        // A level band would never cross a row.
        let Point { x, y } =
            if across.x.abs() < 1e-6 { Point { x: 1e-6, ..across } } else { across };
        let (reach, distance) = (width / 2.0 + 0.5, (0.5 - middle.x) * x + (0.5 - middle.y) * y);
        Band {
            reach: fixed(reach),
            distance: (fixed(distance), fixed(x), fixed(y)),
            crossing: (fixed(1.0 - distance / x), fixed(-y / x)),
            spans: (fixed(reach / x.abs()), fixed((reach - 1.0) / x.abs())),
        }
    }

    /// The first and the end column of a row, within `span` of the middle and within `limits`.
    #[inline(always)]
    fn columns(&self, row: i64, span: i64, limits: (i64, i64)) -> (i64, i64) {
        let crossing = self.crossing.0 + row * self.crossing.1;
        let (first, end) = ((crossing - span) >> 24, (crossing + span) >> 24);
        (
            if first > limits.0 { first } else { limits.0 },
            if end < limits.1 { end } else { limits.1 },
        )
    }

    /// How much of a pixel lies in it, from 0 to 256.
    #[inline(always)]
    fn share(&self, column: i64, row: i64) -> i64 {
        let distance = self.distance.0 + column * self.distance.1 + row * self.distance.2;
        match (if distance < 0 { self.reach + distance } else { self.reach - distance }) >> 16 {
            ..0 => 0,
            256.. => 256,
            share => share,
        }
    }
}

impl Line {
    /// All is in device pixels, and the two ends must differ.
    pub fn new(from: Point, to: Point, pen: i32) -> Line {
        let Point { x, y } = to.minus(from);
        let length = (x * x + y * y).sqrt();
        let direction = Point { x: x / length, y: y / length };
        Line { middle: from.midpoint(to), direction, length, pen: pen.into() }
    }

    pub fn paint(&self, clip: Rect, pixel: u32, strip: &mut Strip) {
        let ends = Band::new(self.middle, self.direction, self.length);
        let sides =
            Band::new(self.middle, self.direction.turned(Point { x: 0.0, y: 1.0 }), self.pen);
        let (limits, mut y) = ((i64::from(clip.left), i64::from(clip.right)), i64::from(clip.top));
        while y < clip.bottom as i64 {
            let (mut x, end) =
                sides.columns(y, sides.spans.0, ends.columns(y, ends.spans.0, limits));
            let solid = sides.columns(y, sides.spans.1, ends.columns(y, ends.spans.1, limits));
            let row = strip.row_mut(Rect { left: 0, ..clip }, y as i32);
            while x < end {
                if x == solid.0 && x < solid.1 {
                    while x < solid.1 {
                        row[x as usize] = pixel;
                        x += 1;
                    }
                } else {
                    let alpha = (sides.share(x, y) * ends.share(x, y) * 255 + 0x8000) >> 16;
                    row[x as usize] = blend(row[x as usize], pixel, alpha as u32);
                    x += 1;
                }
            }
            y += 1;
        }
    }
}
