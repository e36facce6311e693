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
#[derive(Default)]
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
        let mut stencil = Stencil::default();
        for (y, row) in coverage.chunks_exact(width.max(1)).enumerate() {
            stencil.row_starts.push(stencil.spans.len());
            let mut start = run_end(row, 0, 0);
            while start < width {
                let mut end = run_end(row, start, 255);
                let mut first_alpha = Span::SOLID;
                if end < start + 4 {
                    // A short solid run is cheaper as part of the edge around it.
                    while end < width && row[end] != 0 && !row[end..].starts_with(&[255; 4]) {
                        end += 1;
                    }
                    first_alpha = stencil.alphas.len() as u32;
                    stencil.alphas.extend_from_slice(&row[start..end]);
                }
                let (x, y, length) = (start as u16, y as u16, (end - start) as u16);
                stencil.spans.push(Span { x, y, length, first_alpha });
                start = run_end(row, end, 0);
            }
        }
        stencil.row_starts.push(stencil.spans.len());
        stencil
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
                match outline.rasterise() {
                    Some(mask) => Stencil::from_coverage(mask.data(), mask.width() as usize),
                    None => Stencil::from_coverage(&[], 0),
                }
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
