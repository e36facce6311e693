//! A grid of opaque pixels, and the few ways of painting on it.

use crate::bitmap::Spans;
use crate::pixels::{self, blend, fill_run, with_vectors};
use crate::stencil::{Edge, Run, Stencil};
use crate::{Bitmap, Rect, View};

#[derive(PartialEq)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    /// `0x00RRGGBB`, row by row, as the screen wants them.
    pub pixels: Vec<u32>,
}

impl Canvas {
    pub fn new(width: i32, height: i32, pixel: u32) -> Canvas {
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

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, area: Rect, y: i32) -> &mut [u32] {
        let (start, end) = (self.index(area.left, y), self.index(area.right, y));
        &mut self.pixels[start..end]
    }

    pub fn to_bitmap(&self) -> Bitmap {
        let pixels = self.pixels.iter().map(|pixel| pixel | Bitmap::OPAQUE).collect();
        Bitmap::new(self.width, self.height, pixels)
    }

    pub fn copy_of(&self, area: Rect) -> Vec<u32> {
        let mut copy = Vec::with_capacity(area.width() as usize * area.height() as usize);
        (area.top..area.bottom).for_each(|y| copy.extend_from_slice(self.row(area, y)));
        copy
    }

    /// Weakens to `alpha`, of 255, all that was painted in `area` since `copy` was taken of it.
    pub fn fade(&mut self, area: Rect, copy: &[u32], alpha: u32) {
        with_vectors(
            #[inline(always)]
            || {
                for (y, before) in (area.top..).zip(copy.chunks_exact(area.width() as usize)) {
                    pixels::fade_row(self.row_mut(area, y), before, alpha);
                }
            },
        );
    }

    pub fn put_back(&mut self, area: Rect, copy: &[u32]) {
        for (y, row) in (area.top..).zip(copy.chunks_exact(area.width().max(1) as usize)) {
            let start = self.index(area.left, y);
            self.pixels[start..start + row.len()].copy_from_slice(row);
        }
    }

    /// `area` must lie inside the canvas, as must every `clip` below.
    #[inline]
    pub fn fill(&mut self, area: Rect, pixel: u32) {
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
    pub fn frame(&mut self, area: Rect, thickness: i32, clip: Rect, pixel: u32) {
        let (clip, hole) = (clip.intersection(area), area.inset(thickness));
        self.fill(Rect { bottom: hole.top, ..area }.intersection(clip), pixel);
        self.fill(Rect { top: hole.bottom, ..area }.intersection(clip), pixel);
        self.fill(Rect { right: hole.left, ..area }.intersection(clip), pixel);
        self.fill(Rect { left: hole.right, ..area }.intersection(clip), pixel);
    }

    /// Paints one colour through a stencil whose top-left corner is at (`left`, `top`).
    pub fn stamp(&mut self, stencil: &Stencil, (left, top): (i32, i32), clip: Rect, pixel: u32) {
        let stride = self.width as usize;
        let pixels = self.pixels.as_mut_slice();
        let (runs, edges) = stencil.rows(clip.top - top, clip.bottom - top);
        with_vectors(
            #[inline(always)]
            move || {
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
                    let Edge { x, y, weights } = &edges[next];
                    let row = (top as isize + *y as isize) * stride as isize;
                    let allowed = (row + clip.left as isize, row + clip.right as isize);
                    pixels::tint(
                        pixels,
                        row + left as isize + *x as isize,
                        allowed,
                        pixel,
                        weights,
                    );
                    next += 1;
                }
            },
        );
    }

    /// Paints an image pixel for pixel.
    fn copy_image(&mut self, bitmap: &Bitmap, place: Rect, clip: Rect) {
        let (pixels, spans) = (bitmap.pixels(), bitmap.spans());
        let (skipped, count) = (clip.left - place.left, clip.width());
        with_vectors(
            #[inline(always)]
            move || {
                for y in clip.top..clip.bottom {
                    let Spans { visible, opaque } = spans[(y - place.top) as usize];
                    let column = |x: i32| (x - skipped).clamp(0, count) as usize;
                    let ends =
                        [column(visible.0), column(opaque.0), column(opaque.1), column(visible.1)];
                    let from = &pixels[bitmap.index(skipped, y - place.top)..][..count as usize];
                    pixels::overlay_row(self.row_mut(clip, y), from, ends);
                }
            },
        );
    }

    /// Paints an image that covers `place`, in logical pixels, with hard edges at any scale.
    pub fn overlay(&mut self, bitmap: &Bitmap, place: Rect, view: View, clip: Rect) {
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
