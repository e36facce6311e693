//! How much of each pixel a figure covers, from its edges.
//!
//! Each edge leaves in the pixels that it crosses how much the coverage changes there, and a sweep
//! along each row sums that up. Only those pixels are visited, so a figure costs its perimeter.
//! tiny-skia works through a figure's whole box, and in a debug build is several times too slow.

use super::Stencil;
use crate::values::{Point, Rect};

/// A large figure is done in bands of about this many pixels.
const BAND: usize = 1 << 16;

/// What is inside, where a figure's edges cross or its parts overlap.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    EvenOdd,
    NonZero,
}

/// Working space, all zero between figures.
#[derive(Default)]
pub(crate) struct Coverage {
    changes: Vec<f32>,
    /// One bit for each of `changes` that an edge has touched.
    touched: Vec<u64>,
}

/// Some rows of a figure's box.
struct Band<'a> {
    changes: &'a mut [f32],
    touched: &'a mut [u64],
    /// A multiple of 64, with room for two pixels past the width.
    stride: usize,
    width: f64,
    top: f64,
    bottom: f64,
}

impl Coverage {
    /// Adds to `stencil` some rows of a box, as the closed path through `corners` covers them.
    pub fn fill(&mut self, corners: &[Point], rule: Rule, part: Rect, stencil: &mut Stencil) {
        let (width, first, end) = (part.right as usize, part.top as usize, part.bottom as usize);
        let stride = (width + 2).next_multiple_of(64);
        let rows = (BAND / stride).clamp(1, (end - first).max(1));
        if self.changes.len() < rows * stride {
            self.changes.resize(rows * stride, 0.0);
            self.touched.resize(rows * stride / 64, 0);
        }
        (0..first).for_each(|_| stencil.end_row());
        for top in (first..end).step_by(rows) {
            let bottom = end.min(top + rows);
            let mut band = Band {
                changes: &mut self.changes,
                touched: &mut self.touched,
                stride,
                width: width as f64,
                top: top as f64,
                bottom: bottom as f64,
            };
            let (mut next, mut from) = (0, corners.last().copied().unwrap_or_default());
            while next < corners.len() {
                band.add_edge(from, corners[next]);
                (from, next) = (corners[next], next + 1);
            }
            (0..bottom - top).for_each(|row| band.sweep(row, rule, stencil));
        }
    }
}

impl Band<'_> {
    fn add_edge(&mut self, from: Point, to: Point) {
        let (upper, lower, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let mut y = if upper.y > self.top { upper.y } else { self.top };
        let end = if lower.y < self.bottom { lower.y } else { self.bottom };
        if y >= end {
            return;
        }
        let slope = (lower.x - upper.x) / (lower.y - upper.y);
        let (mut x, mut row) = (upper.x + (y - upper.y) * slope, y as i32);
        let mut start = (row - self.top as i32) as usize * self.stride;
        while y < end {
            row += 1;
            let next_y = if (row as f64) < end { row as f64 } else { end };
            // Not a running sum, so that a row is the same whichever band it is in.
            let next_x = upper.x + (next_y - upper.y) * slope;
            let (left, right) = if x < next_x { (x, next_x) } else { (next_x, x) };
            self.add_piece(start, left, right, (next_y - y) * sign);
            (x, y, start) = (next_x, next_y, start + self.stride);
        }
    }

    /// The part of an edge in the row that begins at `start`. It goes down by `fall`.
    #[inline(always)]
    fn add_piece(&mut self, start: usize, mut left: f64, right: f64, fall: f64) {
        if right <= 0.0 {
            return self.add_in_pixel(start, 0.0, fall);
        }
        let mut column = if left > 0.0 { left as i32 } else { 0 };
        if left >= 0.0 && left < self.width && right <= column as f64 + 1.0 {
            let middle = (left + right) * 0.5 - column as f64;
            return self.add_in_pixel(start + column as usize, middle, fall);
        }
        let steepness = fall / (right - left);
        if left < 0.0 {
            self.add_in_pixel(start, 0.0, -left * steepness);
            left = 0.0;
        }
        while left < right && left < self.width {
            let next = if column as f64 + 1.0 < right { column as f64 + 1.0 } else { right };
            let middle = (left + next) * 0.5 - column as f64;
            self.add_in_pixel(start + column as usize, middle, (next - left) * steepness);
            (left, column) = (next, column + 1);
        }
    }

    /// `middle` is how far across the pixel the edge lies.
    #[inline(always)]
    fn add_in_pixel(&mut self, at: usize, middle: f64, fall: f64) {
        self.changes[at] += (fall - fall * middle) as f32;
        self.changes[at + 1] += (fall * middle) as f32;
        self.touched[at / 64] |= 1 << (at % 64);
        self.touched[(at + 1) / 64] |= 1 << ((at + 1) % 64);
    }

    fn sweep(&mut self, row: usize, rule: Rule, stencil: &mut Stencil) {
        let (start, width) = (row * self.stride, self.width as usize);
        // From `from` on, the coverage is `weight` of 256.
        let (mut sum, mut from, mut weight, mut first) = (0.0, 0, 0, 0);
        while first < self.stride {
            let mut bits = self.touched[(start + first) / 64];
            self.touched[(start + first) / 64] = 0;
            while bits != 0 {
                let x = first + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                sum += self.changes[start + x];
                self.changes[start + x] = 0.0;
                let turns = ((if sum < 0.0 { -sum } else { sum }) * 256.0 + 0.5) as i32;
                let new_weight = match rule {
                    Rule::NonZero if turns > 256 => 256,
                    Rule::EvenOdd if turns & 511 > 256 => 512 - (turns & 511),
                    _ => turns & 511,
                };
                if new_weight != weight && x < width {
                    stencil.add(from, x, weight.min(255) as u8);
                    (from, weight) = (x, new_weight);
                }
            }
            first += 64;
        }
        stencil.add(from, width, weight.min(255) as u8);
        stencil.end_row();
    }
}
