//! Anti-aliased coverage, kept so that a shape is rasterised once however often it moves.

use std::collections::HashMap;

use super::fonts::Glyph;
use super::outline::Outline;

/// When one window's stencils outgrow this many bytes, they are all dropped and made again.
const BUDGET: usize = 48 << 20;

/// All that decides a stencil. It has no position, so equal shapes share one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Pattern {
    Outline(Outline),
    Glyph(Glyph),
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub x: u16,
    pub y: u16,
    pub length: u16,
    /// Where this span's coverage starts in `alphas`, or `SOLID`.
    pub first_alpha: u32,
}

impl Span {
    pub const SOLID: u32 = u32::MAX;
}

/// Only the covered pixels, so that painting an outline costs its length and not its area.
pub(super) struct Stencil {
    spans: Vec<Span>,
    /// For each row and one more, its first span.
    row_starts: Vec<usize>,
    pub alphas: Vec<u8>,
}

/// Where the run of `value` that starts at `x` ends.
fn run_end(row: &[u8], mut x: usize, value: u8) -> usize {
    let (block, width) = ([value; 32], row.len());
    while x + 32 <= width && row[x + 31] == value && row[x..x + 32] == block {
        x += 32;
    }
    while x < width && row[x] == value {
        x += 1;
    }
    x
}

impl Stencil {
    fn from_coverage(coverage: &[u8], width: usize) -> Stencil {
        let mut stencil = Stencil::new();
        for row in coverage.chunks_exact(width.max(1)) {
            stencil.add_row(0, row);
        }
        stencil
    }

    fn new() -> Stencil {
        Stencil { spans: Vec::new(), row_starts: vec![0], alphas: Vec::new() }
    }

    /// Adds the next row, whose coverage is given from column `left` on.
    fn add_row(&mut self, left: usize, row: &[u8]) {
        let (y, width) = (self.row_starts.len() as u16 - 1, row.len());
        let mut start = run_end(row, 0, 0);
        while start < width {
            let mut end = run_end(row, start, 255);
            let mut first_alpha = Span::SOLID;
            if end < start + 4 {
                // A short solid run is cheaper as part of the edge around it.
                let starts_solid = |x: usize| row[x] == 255 && row[x..].starts_with(&[255; 4]);
                while end < width && row[end] != 0 && !starts_solid(end) {
                    end += 1;
                }
                first_alpha = self.alphas.len() as u32;
                self.alphas.extend_from_slice(&row[start..end]);
            }
            let (x, length) = ((left + start) as u16, (end - start) as u16);
            self.spans.push(Span { x, y, length, first_alpha });
            start = run_end(row, end, 0);
        }
        self.row_starts.push(self.spans.len());
    }

    /// The spans from row `top` up to row `bottom`; either may lie outside the stencil.
    pub fn rows(&self, top: i32, bottom: i32) -> &[Span] {
        let last = self.row_starts.len() as i32 - 1;
        let start = |row: i32| self.row_starts[row.clamp(0, last) as usize];
        &self.spans[start(top)..start(bottom)]
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.spans) + size_of_val(&*self.row_starts) + self.alphas.len()
    }
}

#[derive(Default)]
pub(super) struct Stencils {
    places: HashMap<Pattern, usize>,
    made: Vec<Stencil>,
    bytes: usize,
}

impl Stencils {
    pub fn get(&mut self, pattern: &Pattern) -> &Stencil {
        if let Some(&place) = self.places.get(pattern) {
            return &self.made[place];
        }
        if self.bytes > BUDGET {
            *self = Stencils::default();
        }
        let stencil = match pattern {
            Pattern::Outline(outline) => {
                self.bytes += outline.bytes();
                let mut stencil = Stencil::new();
                outline.rasterise(|left, row| stencil.add_row(left, row));
                stencil
            }
            Pattern::Glyph(glyph) => {
                let (coverage, width) = glyph.rasterise();
                Stencil::from_coverage(&coverage, width)
            }
        };
        self.bytes += stencil.bytes() + size_of::<(Pattern, Stencil)>();
        self.places.insert(pattern.clone(), self.made.len());
        self.made.push(stencil);
        &self.made[self.made.len() - 1]
    }
}
