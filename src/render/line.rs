//! The coverage of one slanted line.
//!
//! tiny-skia would work through the line's whole box, which in a debug build takes milliseconds.
//! This visits only the pixels that the line touches.

use crate::values::Point;

/// How much of a pixel lies within an edge that is `depth` beyond its centre.
#[inline(always)]
fn share(depth: f64) -> f64 {
    if depth > 0.5 {
        1.0
    } else if depth < -0.5 {
        0.0
    } else {
        depth + 0.5
    }
}

/// Gives each row of a box in turn: a column, and the coverage from there on.
pub(super) fn rasterise(
    [from, to]: [Point; 2],
    pen: i32,
    (width, height): (i32, i32),
    mut add_row: impl FnMut(usize, &[u8]),
) {
    let length = from.distance_to(to);
    if length == 0.0 {
        return;
    }
    let (dx, dy, half) = ((to.x - from.x) / length, (to.y - from.y) / length, f64::from(pen) / 2.0);
    let mut row = vec![0; width as usize];
    let row = row.as_mut_slice();
    for y in 0..height {
        let down = f64::from(y) + 0.5 - from.y;
        let (mut left, mut right) = (0, width as usize);
        if dy != 0.0 {
            let (middle, reach) = (from.x + down * dx / dy, (half + 0.5) / dy.abs());
            right = right.min((middle + reach + 1.0) as usize);
            left = right.min((middle - reach) as usize);
        }
        let mut x = left;
        while x < right {
            let across = x as f64 + 0.5 - from.x;
            let (along, aside) = (across * dx + down * dy, across * dy - down * dx);
            let coverage =
                share(half - aside) * share(half + aside) * share(along) * share(length - along);
            row[x] = (coverage * 255.0 + 0.5) as u8;
            x += 1;
        }
        add_row(left, &row[left..right]);
    }
}
