//! Some rows of a canvas, and the few ways of painting on them.

use super::bitmap::Spans;
use super::pixels::{self, Swatch, with_vectors};
use super::stencil::{BLOCK_WIDTH, Blocks, Edge, Run, Stencil};
use super::{Bitmap, View};
use crate::values::Rect;

/// Positions are those of the whole canvas.
pub(crate) struct Strip<'a> {
    pub bounds: Rect,
    pub(super) pixels: &'a mut [u32],
}

impl Strip<'_> {
    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.bounds.top) as usize * self.bounds.right as usize + x as usize
    }

    /// The part of row `y` that lies under `area`.
    #[inline(always)]
    pub(super) fn row_mut(&mut self, area: Rect, y: i32) -> &mut [u32] {
        let (start, end) = (self.index(area.left, y), self.index(area.right, y));
        &mut self.pixels[start..end]
    }

    pub fn copy_of(&mut self, area: Rect) -> Vec<u32> {
        let mut copy = Vec::with_capacity(area.width() as usize * area.height() as usize);
        (area.top..area.bottom).for_each(|y| copy.extend_from_slice(self.row_mut(area, y)));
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
            self.row_mut(area, y).copy_from_slice(row);
        }
    }

    /// `area` must lie inside the strip, as must every `clip` below.
    pub fn fill(&mut self, area: Rect, pixel: u32) {
        if area.is_empty() {
            return;
        }
        let (first, end) = (self.index(area.left, area.top), self.index(0, area.bottom));
        let (length, stride) = (area.width() as usize, self.bounds.right as usize);
        let pixels = &mut *self.pixels;
        let mut start = first;
        // The sides of a thin frame.
        while length == 1 && start < end {
            pixels[start] = pixel;
            start += stride;
        }
        if start < end {
            let swatch = Swatch::new(pixel);
            while start < end {
                swatch.fill(&mut pixels[start..start + length]);
                start += stride;
            }
        }
    }

    /// Paints a border just inside `area`.
    pub fn frame(&mut self, area: Rect, thickness: i32, clip: Rect, pixel: u32) {
        let hole = area.inset(thickness);
        self.fill(Rect { bottom: hole.top, ..area }.intersection(clip), pixel);
        self.fill(Rect { top: hole.bottom, ..area }.intersection(clip), pixel);
        self.fill(Rect { right: hole.left, ..area }.intersection(clip), pixel);
        self.fill(Rect { left: hole.right, ..area }.intersection(clip), pixel);
    }

    /// Paints one colour through a stencil whose top-left corner is at (`left`, `top`).
    pub fn stamp(&mut self, stencil: &Stencil, (left, top): (i32, i32), clip: Rect, pixel: u32) {
        // The padding changes no pixel, but it must have pixels to lie on.
        if let Some(blocks) = &stencil.blocks
            && clip.left <= left
            && left + blocks.width as i32 <= clip.right
            && left + blocks.width.next_multiple_of(BLOCK_WIDTH) as i32 <= self.bounds.right
        {
            return self.stamp_blocks(blocks, (left, top), clip, pixel);
        }
        let stride = self.bounds.right as usize;
        let (runs, edges) = stencil.rows(clip.top - top, clip.bottom - top);
        let (pixels, top) = (&mut *self.pixels, top - self.bounds.top);
        if !runs.is_empty() {
            let swatch = Swatch::new(pixel);
            let (mut next, count) = (0, runs.len());
            while next < count {
                let Run { x, y, length } = runs[next];
                let (start, end) = (left + x as i32, left + x as i32 + length as i32);
                let from = if start < clip.left { clip.left } else { start };
                let to = if end > clip.right { clip.right } else { end };
                if from < to {
                    let row = (top + y as i32) as usize * stride;
                    swatch.fill(&mut pixels[row + from as usize..row + to as usize]);
                }
                next += 1;
            }
        }
        let (mut next, count) = (0, edges.len());
        while next < count {
            let Edge { x, y, alpha } = edges[next];
            let x = left + x as i32;
            if clip.left <= x && x < clip.right {
                let under = &mut pixels[(top + y as i32) as usize * stride + x as usize];
                *under = pixels::blend(*under, pixel, alpha as u32);
            }
            next += 1;
        }
    }

    fn stamp_blocks(&mut self, blocks: &Blocks, (left, top): (i32, i32), clip: Rect, pixel: u32) {
        let per_row = blocks.width.div_ceil(BLOCK_WIDTH);
        let bottom = clip.bottom.min(top + (blocks.alphas.len() / per_row) as i32);
        with_vectors(
            #[inline(always)]
            || {
                let mut y = top.max(clip.top);
                while y < bottom {
                    let start = self.index(left, y);
                    let row = &mut self.pixels[start..].as_chunks_mut().0[..per_row];
                    let (alphas, mut next) = (&blocks.alphas[(y - top) as usize * per_row..], 0);
                    while next < per_row {
                        pixels::blend_block(&mut row[next], pixel, &alphas[next]);
                        next += 1;
                    }
                    y += 1;
                }
            },
        );
    }

    /// Paints an image that covers `place`, in logical pixels, with hard edges at any scale.
    pub fn overlay(&mut self, bitmap: &Bitmap, place: Rect, view: View, clip: Rect) {
        if view.scale != 1.0 {
            return self.stretch_image(bitmap, place, view, clip);
        }
        let (pixels, spans) = (bitmap.pixels(), bitmap.spans());
        let (skipped, count) = (clip.left - place.left, clip.width());
        for y in clip.top..clip.bottom {
            let Spans { visible, opaque } = spans[(y - place.top) as usize];
            let column = |x: i32| (x - skipped).clamp(0, count) as usize;
            let ends = [column(visible.0), column(opaque.0), column(opaque.1), column(visible.1)];
            let from = &pixels[bitmap.index(skipped, y - place.top)..][..count as usize];
            pixels::overlay_row(self.row_mut(clip, y), from, ends);
        }
    }

    /// Each row of the image is stretched once, however many of the screen's it covers.
    fn stretch_image(&mut self, bitmap: &Bitmap, place: Rect, view: View, clip: Rect) {
        let source = |device: i32, first: i32, count: i32| {
            (view.logical(device) - first).clamp(0, count - 1)
        };
        let columns: Vec<i32> =
            (clip.left..clip.right).map(|x| source(x, place.left, bitmap.width)).collect();
        // For each column of the image in view, and one more: where it starts on the screen.
        let (first, mut starts) = (columns[0], Vec::with_capacity(columns.len() + 1));
        for (x, column) in columns.iter().enumerate() {
            starts.resize((column - first + 1) as usize, x);
        }
        starts.push(columns.len());
        let start_of =
            |column: i32| starts[((column - first).max(0) as usize).min(starts.len() - 1)];
        let mut stretched = vec![0; columns.len()];
        let (columns, stretched) = (columns.as_slice(), stretched.as_mut_slice());
        let (mut ends, mut stretched_row) = ([0; 4], -1);
        for y in clip.top..clip.bottom {
            let row = source(y, place.top, bitmap.height);
            if row != stretched_row {
                let Spans { visible, opaque } = bitmap.spans()[row as usize];
                ends = [visible.0, opaque.0, opaque.1, visible.1].map(start_of);
                let from = &bitmap.pixels()[bitmap.index(0, row)..];
                let (mut x, count) = (0, columns.len());
                while x < count {
                    stretched[x] = from[columns[x] as usize];
                    x += 1;
                }
                stretched_row = row;
            }
            pixels::overlay_row(self.row_mut(clip, y), stretched, ends);
        }
    }
}
