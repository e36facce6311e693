//! A grid of opaque pixels, and the few ways of painting on it.
//!
//! Students build without optimisation, where an iterator costs several calls for each pixel.
//! So the inner loops here are plain `while` loops over slices, or whole-row copies.

use super::geometry::View;
use super::stencil::{Edge, Run, Stencil};
use crate::values::{Bitmap, Rect};

#[derive(PartialEq)]
pub(crate) struct Canvas {
    pub width: i32,
    pub height: i32,
    /// `0x00RRGGBB`, row by row, as the screen wants them.
    pub pixels: Vec<u32>,
}

#[inline(always)]
pub(super) fn blend(under: u32, over: u32, alpha: u32) -> u32 {
    let (alpha, rest) = (alpha + (alpha >> 7), 256 - alpha - (alpha >> 7));
    let red_blue = ((over & 0xff00ff) * alpha + (under & 0xff00ff) * rest + 0x800080) >> 8;
    let green = ((over & 0xff00) * alpha + (under & 0xff00) * rest + 0x8000) >> 8;
    red_blue & 0xff00ff | green & 0xff00
}

#[inline(always)]
fn fill_run(pixels: &mut [u32], start: usize, length: usize, pixel: u32) {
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
        Bitmap { width: self.width, height: self.height, pixels }
    }

    pub(super) fn copy_of(&self, area: Rect) -> Vec<u32> {
        (area.top..area.bottom).map(|y| self.row(area, y)).collect::<Vec<_>>().concat()
    }

    /// Weakens to `alpha`, of 255, all that was painted in `area` since `copy` was taken of it.
    pub(super) fn fade(&mut self, area: Rect, copy: &[u32], alpha: u32) {
        for (y, before) in (area.top..).zip(copy.chunks_exact(area.width() as usize)) {
            let row = self.row_mut(area, y);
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
    pub(super) fn fill(&mut self, area: Rect, pixel: u32) {
        if area.is_empty() {
            return;
        }
        let (first, end) = (self.index(area.left, area.top), self.index(0, area.bottom));
        let (length, stride) = (area.width() as usize, self.width as usize);
        let pixels = self.pixels.as_mut_slice();
        fill_run(pixels, first, length, pixel);
        let mut start = first + stride;
        while start < end {
            if length <= 32 {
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
        let (mut next, count) = (0, edges.len());
        while next < count {
            let Edge { x, y, alpha } = edges[next];
            let x = left + x as i32;
            if clip.left <= x && x < clip.right {
                let at = (top + y as i32) as usize * stride + x as usize;
                pixels[at] = blend(pixels[at], pixel, alpha as u32);
            }
            next += 1;
        }
    }

    /// Paints an image that covers `place`, in logical pixels, with hard edges at any scale.
    pub(super) fn overlay(&mut self, bitmap: &Bitmap, place: Rect, view: View, clip: Rect) {
        let source = |device: i32, first: i32, count: i32| {
            (view.logical(device) - first).clamp(0, count - 1)
        };
        let columns: Vec<usize> =
            (clip.left..clip.right).map(|x| source(x, place.left, bitmap.width) as usize).collect();
        let (columns, count) = (columns.as_slice(), columns.len());
        for y in clip.top..clip.bottom {
            let from = &bitmap.pixels[bitmap.index(0, source(y, place.top, bitmap.height))..];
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
