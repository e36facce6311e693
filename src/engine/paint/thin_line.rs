//! A quick way to draw one thin, slanted line.
//!
//! tiny-skia fills a mask as large as the line's box, of which a thin line covers almost nothing.

use super::Stencil;
use crate::values::Point;

/// Adds a box of `width` by `height` pixels, in which a line with square ends lies.
pub(crate) fn thin_line(
    [from, to]: [Point; 2],
    pen: i32,
    (width, height): (i32, i32),
    stencil: &mut Stencil,
) {
    let length = from.distance_to(to);
    let (dx, dy) = ((to.x - from.x) / length, (to.y - from.y) / length);
    let middle = from.midpoint(to);
    // A pixel is touched if its centre is nearer than this to the middle, across and along.
    let (across, along) = (f64::from(pen) / 2.0 + 0.5, length / 2.0 + 0.5);
    let (slope, reach) = (dx / dy, across / dy.abs());
    for row in 0..height {
        let y = f64::from(row) + 0.5 - middle.y;
        let crossing = middle.x + y * slope;
        let (mut column, end) = match reach.is_finite() {
            true => ((crossing - reach + 0.5) as usize, (crossing + reach + 0.5) as usize),
            false => (0, width as usize),
        };
        while column < end && column < width as usize {
            let x = column as f64 + 0.5 - middle.x;
            let share = ramp(across, x * dy - y * dx) * ramp(along, x * dx + y * dy);
            stencil.add(column, column + 1, (share * 255.0 + 0.5) as u8);
            column += 1;
        }
        stencil.end_row();
    }
}

/// 1 at a distance well within `limit`, which falls to 0 over the last pixel.
#[inline(always)]
fn ramp(limit: f64, distance: f64) -> f64 {
    match if distance < 0.0 { limit + distance } else { limit - distance } {
        1.0.. => 1.0,
        room @ 0.0.. => room,
        _ => 0.0,
    }
}
