//! A grid of opaque pixels, and the few ways of painting on it.
//!
//! Students build without optimisation, where an iterator costs several calls for each pixel.
//! So the inner loops here are plain `while` loops over slices, or whole-row copies. Where an
//! optimised build wants a loop that it can vectorise instead, `IS_OPTIMISED` chooses.

use bytemuck::{cast_slice, cast_slice_mut};

use super::geometry::View;
use super::stencil::{Edge, Run, Stencil};
use crate::values::{Bitmap, Rect, Spans};

/// A guess, on which only speed depends. The profile of `graphwin new` turns assertions off.
const IS_OPTIMISED: bool = !cfg!(debug_assertions);

#[derive(PartialEq)]
pub(crate) struct Canvas {
    pub width: i32,
    pub height: i32,
    /// `0x00RRGGBB`, row by row, as the screen wants them.
    pub pixels: Vec<u32>,
}

#[inline(always)]
pub(super) fn blend(under: u32, over: u32, alpha: u32) -> u32 {
    let alpha = (alpha + (alpha >> 7)) as u64;
    gather(spread(over) * alpha + spread(under) * (256 - alpha))
}

/// Blue, red and green in 16 bits each, so that one multiplication serves all three.
#[inline(always)]
pub(super) fn spread(pixel: u32) -> u64 {
    (pixel & 0xff_00ff) as u64 | ((pixel & 0xff00) as u64) << 24
}

/// The pixel nearest to a sum of spread ones whose weights add up to 256.
#[inline(always)]
pub(super) fn gather(sum: u64) -> u32 {
    let parts = (sum + 0x80_0080_0080) >> 8 & 0xff_00ff_00ff;
    (parts | parts >> 24) as u32 & 0xff_ffff
}

#[inline(always)]
fn fill_run(pixels: &mut [u32], start: usize, length: usize, pixel: u32) {
    if IS_OPTIMISED {
        return map_run(&mut pixels[start..start + length], |_| [pixel; 4], |_| pixel);
    }
    let mut done = 0;
    while done < length && done < 32 {
        pixels[start + done] = pixel;
        done += 1;
    }
    while done < length {
        let more = done.min(length - done);
        pixels.copy_within(start..start + more, start + done);
        done += more;
    }
}

/// Sets a run four pixels at a time. The last four overlap the rest, since most runs are short
/// and a loop over the odd pixels would take as long as all the others.
#[inline(always)]
fn map_run(run: &mut [u32], four: impl Fn(usize) -> [u32; 4], one: impl Fn(usize) -> u32) {
    let length = run.len();
    if length >= 4 {
        let mut x = 0;
        while x + 4 < length {
            run[x..x + 4].copy_from_slice(&four(x));
            x += 4;
        }
        run[length - 4..].copy_from_slice(&four(length - 4));
    } else if length > 0 {
        (run[0], run[length / 2], run[length - 1]) = (one(0), one(length / 2), one(length - 1));
    }
}

#[inline(always)]
fn copy_opaque(row: &mut [u32], from: &[u32]) {
    let count = row.len();
    if IS_OPTIMISED && count > 64 {
        row.iter_mut().zip(from).for_each(|(pixel, from)| *pixel = from & 0xff_ffff);
    } else if IS_OPTIMISED {
        let from = &from[..count];
        let four = |x: usize| {
            let four = &from[x..x + 4];
            [four[0] & 0xff_ffff, four[1] & 0xff_ffff, four[2] & 0xff_ffff, four[3] & 0xff_ffff]
        };
        map_run(row, four, |x| from[x] & 0xff_ffff);
    } else {
        let mut x = 0;
        while x < count {
            row[x] = from[x] & 0xff_ffff;
            x += 1;
        }
    }
}

#[inline(always)]
fn blend_run(row: &mut [u32], from: &[u32], mut x: usize, end: usize) {
    while x < end {
        row[x] = blend(row[x], from[x], from[x] >> 24);
        x += 1;
    }
}

impl Canvas {
    pub(super) fn new(width: i32, height: i32, pixel: u32) -> Canvas {
        let mut pixels = vec![0; width as usize * height as usize];
        let length = pixels.len();
        fill_run(&mut pixels, 0, length, pixel);
        Canvas { width, height, pixels }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        y as usize * self.width as usize + x as usize
    }

    /// The part of row `y` that lies under `area`.
    pub fn row(&self, area: Rect, y: i32) -> &[u32] {
        &self.pixels[self.index(area.left, y)..self.index(area.right, y)]
    }

    pub(super) fn row_mut(&mut self, area: Rect, y: i32) -> &mut [u32] {
        let (start, end) = (self.index(area.left, y), self.index(area.right, y));
        &mut self.pixels[start..end]
    }

    pub fn to_bitmap(&self) -> Bitmap {
        let pixels = self.pixels.iter().map(|pixel| pixel | Bitmap::OPAQUE).collect();
        Bitmap::new(self.width, self.height, pixels)
    }

    pub(super) fn copy_of(&self, area: Rect) -> Vec<u32> {
        let mut copy = Vec::with_capacity(area.width() as usize * area.height() as usize);
        (area.top..area.bottom).for_each(|y| copy.extend_from_slice(self.row(area, y)));
        copy
    }

    /// Weakens to `alpha`, of 255, all that was painted in `area` since `copy` was taken of it.
    pub(super) fn fade(&mut self, area: Rect, copy: &[u32], alpha: u32) {
        for (y, before) in (area.top..).zip(copy.chunks_exact(area.width() as usize)) {
            let row = self.row_mut(area, y);
            if IS_OPTIMISED {
                let alpha = (alpha + (alpha >> 7)) as u16;
                let (row, before): (&mut [u8], &[u8]) = (cast_slice_mut(row), cast_slice(before));
                for (part, &before) in row.iter_mut().zip(before) {
                    let sum = u16::from(*part) * alpha + u16::from(before) * (256 - alpha);
                    *part = ((sum + 128) >> 8) as u8;
                }
                continue;
            }
            let (mut x, count) = (0, row.len());
            while x < count {
                if row[x] != before[x] {
                    row[x] = blend(before[x], row[x], alpha);
                }
                x += 1;
            }
        }
    }

    pub(super) fn put_back(&mut self, area: Rect, copy: &[u32]) {
        for (y, row) in (area.top..).zip(copy.chunks_exact(area.width().max(1) as usize)) {
            let start = self.index(area.left, y);
            self.pixels[start..start + row.len()].copy_from_slice(row);
        }
    }

    /// `area` must lie inside the canvas, as must every `clip` below.
    #[inline]
    pub(super) fn fill(&mut self, area: Rect, pixel: u32) {
        if area.is_empty() {
            return;
        }
        let (first, end) = (self.index(area.left, area.top), self.index(0, area.bottom));
        let (length, stride) = (area.width() as usize, self.width as usize);
        let pixels = self.pixels.as_mut_slice();
        let mut start = first;
        while start < end {
            if length == 1 {
                pixels[start] = pixel;
            } else if length <= 32 || start == first {
                fill_run(pixels, start, length, pixel);
            } else {
                pixels.copy_within(first..first + length, start);
            }
            start += stride;
        }
    }

    /// Paints a border just inside `area`.
    pub(super) fn frame(&mut self, area: Rect, thickness: i32, clip: Rect, pixel: u32) {
        let (clip, hole) = (clip.intersection(area), area.inset(thickness));
        self.fill(Rect { bottom: hole.top, ..area }.intersection(clip), pixel);
        self.fill(Rect { top: hole.bottom, ..area }.intersection(clip), pixel);
        self.fill(Rect { right: hole.left, ..area }.intersection(clip), pixel);
        self.fill(Rect { left: hole.right, ..area }.intersection(clip), pixel);
    }

    /// Paints one colour through a stencil whose top-left corner is at (`left`, `top`).
    pub(super) fn stamp(
        &mut self,
        stencil: &Stencil,
        (left, top): (i32, i32),
        clip: Rect,
        pixel: u32,
    ) {
        let stride = self.width as usize;
        let pixels = self.pixels.as_mut_slice();
        let (runs, edges) = stencil.rows(clip.top - top, clip.bottom - top);
        let (mut next, count) = (0, runs.len());
        while next < count {
            let Run { x, y, length } = runs[next];
            let (start, end) = (left + x as i32, left + x as i32 + length as i32);
            let from = if start < clip.left { clip.left } else { start };
            let to = if end > clip.right { clip.right } else { end };
            if from < to {
                let at = (top + y as i32) as usize * stride + from as usize;
                fill_run(pixels, at, (to - from) as usize, pixel);
            }
            next += 1;
        }
        let (mut next, count, color) = (0, edges.len(), spread(pixel));
        while next < count {
            let Edge { x, y, weight } = edges[next];
            let x = left + x as i32;
            if clip.left <= x && x < clip.right {
                let under = &mut pixels[(top + y as i32) as usize * stride + x as usize];
                *under = gather(color * weight as u64 + spread(*under) * (256 - weight as u64));
            }
            next += 1;
        }
    }

    /// Paints an image pixel for pixel.
    fn copy_image(&mut self, bitmap: &Bitmap, place: Rect, clip: Rect) {
        let (pixels, spans) = (bitmap.pixels(), bitmap.spans());
        let (skipped, count) = (clip.left - place.left, clip.width());
        for y in clip.top..clip.bottom {
            let Spans { visible, opaque } = spans[(y - place.top) as usize];
            let column = |x: i32| (x - skipped).clamp(0, count) as usize;
            let (start, end) = (column(opaque.0), column(opaque.1));
            let from = &pixels[bitmap.index(skipped, y - place.top)..][..count as usize];
            let row = self.row_mut(clip, y);
            blend_run(row, from, column(visible.0), start);
            copy_opaque(&mut row[start..end], &from[start..end]);
            blend_run(row, from, end, column(visible.1));
        }
    }

    /// Paints an image that covers `place`, in logical pixels, with hard edges at any scale.
    pub(super) fn overlay(&mut self, bitmap: &Bitmap, place: Rect, view: View, clip: Rect) {
        if view.scale == 1.0 {
            return self.copy_image(bitmap, place, clip);
        }
        let source = |device: i32, first: i32, count: i32| {
            (view.logical(device) - first).clamp(0, count - 1)
        };
        let columns: Vec<usize> =
            (clip.left..clip.right).map(|x| source(x, place.left, bitmap.width) as usize).collect();
        let (columns, count) = (columns.as_slice(), columns.len());
        for y in clip.top..clip.bottom {
            let from = &bitmap.pixels()[bitmap.index(0, source(y, place.top, bitmap.height))..];
            let start = self.index(clip.left, y);
            let row = &mut self.pixels[start..];
            let mut x = 0;
            while x < count {
                let pixel = from[columns[x]];
                if pixel >= Bitmap::OPAQUE {
                    row[x] = pixel & 0xff_ffff;
                } else if pixel > 0xff_ffff {
                    row[x] = blend(row[x], pixel, pixel >> 24);
                }
                x += 1;
            }
        }
    }
}
