//! Painting one slanted line. Only the pixels on it are visited, so it needs no stencil.

use super::Strip;
use super::pixels::{Swatch, blend, fraction};
use crate::values::{Point, Rect};

/// Its ends are square. All is in device pixels.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    middle: Point,
    /// Neither part is 0.
    direction: Point,
    /// A pixel is touched if its centre is nearer to the middle than these, along it and across it.
    reach: (f64, f64),
}

impl Line {
    /// Also gives the pixels that it may cover.
    pub fn new(from: Point, to: Point, pen: i32) -> (Line, Rect) {
        let (Point { x, y }, half_pen) = (to.minus(from), f64::from(pen) / 2.0);
        let length = (x * x + y * y).sqrt();
        let part = |run: f64| if run.abs() > 1e-9 { run / length } else { 1e-9 };
        let (middle, direction) = (from.midpoint(to), Point { x: part(x), y: part(y) });
        let line = Line { middle, direction, reach: (length / 2.0 + 0.5, half_pen + 0.5) };
        (line, Rect::holding(&[from, to]).inset(-(pen / 2 + 1)))
    }

    pub fn paint(&self, clip: Rect, pixel: u32, strip: &mut Strip) {
        let Line { middle, direction: Point { x: dx, y: dy }, reach: (along, across) } = *self;
        let (swatch, left, width) =
            (Swatch::new(pixel), middle.x - f64::from(clip.left), clip.width());
        // How far a row runs for each pixel that it goes along the line, and across it.
        let (run_along, run_across) = (1.0 / dx.abs(), 1.0 / dy.abs());
        let (slope_of_ends, slope_of_sides) = (-dy / dx, dx / dy);
        let mut row_number = clip.top;
        while row_number < clip.bottom {
            let y = f64::from(row_number) + 0.5 - middle.y;
            let (between_ends, between_sides) = (y * slope_of_ends, y * slope_of_sides);
            // The columns whose centres lie at least this far inside the line's reach.
            let columns = |depth: f64| {
                let (half, other) = ((along - depth) * run_along, (across - depth) * run_across);
                let first = (between_ends - half).max(between_sides - other);
                let end = (between_ends + half).min(between_sides + other);
                let column = |x: f64| ((x + left + 0.5) as i32).clamp(0, width) as usize;
                (column(first), column(end))
            };
            let ((mut column, end), solid) = (columns(0.0), columns(1.0));
            let row = strip.row_mut(clip, row_number);
            while column < end {
                if column == solid.0 && column < solid.1 {
                    swatch.fill(&mut row[solid.0..solid.1]);
                    column = solid.1;
                    continue;
                }
                let x = f64::from(column as i32 + clip.left) + 0.5 - middle.x;
                let share = fraction(along - (x * dx + y * dy).abs())
                    * fraction(across - (x * dy - y * dx).abs());
                row[column] = blend(row[column], pixel, (share * 255.0 + 0.5) as u32);
                column += 1;
            }
            row_number += 1;
        }
    }
}
