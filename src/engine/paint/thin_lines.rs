//! A quick way to draw a run of thin, straight lines.
//!
//! tiny-skia fills a mask as large as their box, of which they cover almost nothing. Here only the
//! pixels near a line are visited, and each is covered according to its distance from it.

use super::Stencil;
use crate::values::Point;

/// Adds a box of this size, with lines from each of `points` to the next. They meet in round
/// corners. Their two ends are square, unless `is_closed` joins them.
pub(crate) fn thin_lines(
    mut points: Vec<Point>,
    is_closed: bool,
    pen: i32,
    size: (i32, i32),
    stencil: &mut Stencil,
) {
    if is_closed {
        points.extend(points.first().copied());
    }
    points.dedup();
    let mut touched = Vec::new();
    for (number, pair) in points.windows(2).enumerate() {
        let is_square = [!is_closed && number == 0, !is_closed && number + 2 == points.len()];
        Segment { from: pair[0], to: pair[1], is_square }.touch(pen, size, &mut touched);
    }
    // This merges the lines, each of which is in order already.
    touched.sort_by_key(|it| it.place);
    let mut places = touched.chunk_by(|one, next| one.place == next.place).peekable();
    for row in 0..size.1 as u32 {
        while let Some(here) = places.next_if(|it| it[0].place >> 16 == row) {
            let column = (here[0].place & 0xffff) as usize;
            stencil.add(column, column + 1, here.iter().fold(0, |most, it| it.alpha.max(most)));
        }
        stencil.end_row();
    }
}

struct Touch {
    /// The row, and in the lower 16 bits the column.
    place: u32,
    alpha: u8,
}

struct Segment {
    from: Point,
    to: Point,
    /// For each end. Otherwise it is round.
    is_square: [bool; 2],
}

impl Segment {
    fn touch(&self, pen: i32, (width, height): (i32, i32), touched: &mut Vec<Touch>) {
        let Segment { from, to, is_square } = *self;
        let length = from.distance_to(to);
        let (dx, dy) = ((to.x - from.x) / length, (to.y - from.y) / length);
        // A pixel is touched if its centre is nearer than this.
        let reach = f64::from(pen) / 2.0 + 0.5;
        let (low, high) = Point::extent(&[from, to]);
        let (left, right) = (low.x - reach, (high.x + reach).min(width.into()));
        let (top, bottom) = (low.y - reach, (high.y + reach).min(height.into()));
        let (slope, half_span) = (dx / dy, reach / dy.abs());
        for row in (top + 0.5) as u32..(bottom + 0.5) as u32 {
            let y = f64::from(row) + 0.5 - from.y;
            let crossing = from.x + y * slope;
            let (first, end) = match dy == 0.0 {
                true => (left, right),
                false => (left.max(crossing - half_span), right.min(crossing + half_span)),
            };
            let (mut column, end) = ((first + 0.5) as u32, (end + 0.5) as u32);
            while column < end {
                let x = f64::from(column) + 0.5 - from.x;
                let (along, across) = (x * dx + y * dy, (x * dy - y * dx).abs());
                let is_past_middle = along > length / 2.0;
                let beyond = if is_past_middle { along - length } else { -along };
                let share = if is_square[usize::from(is_past_middle)] {
                    fraction(reach - across) * fraction(0.5 - beyond)
                } else if beyond > 0.0 {
                    fraction(reach - (across * across + beyond * beyond).sqrt())
                } else {
                    fraction(reach - across)
                };
                touched
                    .push(Touch { place: row << 16 | column, alpha: (share * 255.0 + 0.5) as u8 });
                column += 1;
            }
        }
    }
}

fn fraction(share: f64) -> f64 {
    share.clamp(0.0, 1.0)
}
