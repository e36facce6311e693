//! Anti-aliased coverage, kept so that a shape is rasterised once however often it moves.

use std::collections::HashMap;

use super::fonts::Glyph;
use super::outline::Outline;

/// When one window's stencils outgrow this many bytes, they are all dropped and made again.
const BUDGET: usize = 48 << 20;

/// All that decides a stencil. It has no position, so equal shapes share one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum StencilKey {
    Outline(Outline),
    Glyph(Glyph),
}

/// Wholly covered pixels in one row.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub x: u16,
    pub y: u16,
    pub length: u16,
}

/// A partly covered pixel.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub x: u16,
    pub y: u16,
    pub alpha: u8,
}

/// Only the covered pixels, so that painting an outline costs its length and not its area.
pub(super) struct Stencil {
    runs: Vec<Run>,
    edges: Vec<Edge>,
    /// For each row and one more, its first run and its first edge.
    row_starts: Vec<(u32, u32)>,
}

/// Where the run of `value` that starts at `x` ends.
fn run_end(row: &[u8], mut x: usize, value: u8) -> usize {
    let (block, width) = ([value; 32], row.len());
    while x + 32 <= width && row[x] == value && row[x..x + 32] == block {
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
        Stencil { runs: Vec::new(), edges: Vec::new(), row_starts: vec![(0, 0)] }
    }

    /// Adds the next row, whose coverage is given from column `left` on.
    fn add_row(&mut self, left: usize, row: &[u8]) {
        let y = self.row_starts.len() as u16 - 1;
        let mut start = run_end(row, 0, 0);
        while start < row.len() {
            let (x, mut end) = ((left + start) as u16, run_end(row, start, 255));
            if end > start + 1 {
                self.runs.push(Run { x, y, length: (end - start) as u16 });
            } else {
                self.edges.push(Edge { x, y, alpha: row[start] });
                end = start + 1;
            }
            start = run_end(row, end, 0);
        }
        self.row_starts.push((self.runs.len() as u32, self.edges.len() as u32));
    }

    /// What lies from row `top` up to row `bottom`; either may be outside the stencil.
    pub fn rows(&self, top: i32, bottom: i32) -> (&[Run], &[Edge]) {
        let last = self.row_starts.len() as i32 - 1;
        let [from, to] = [top, bottom].map(|row| self.row_starts[row.clamp(0, last) as usize]);
        (&self.runs[from.0 as usize..to.0 as usize], &self.edges[from.1 as usize..to.1 as usize])
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.runs) + size_of_val(&*self.edges) + size_of_val(&*self.row_starts)
    }
}

#[derive(Default)]
pub(super) struct Stencils {
    places: HashMap<StencilKey, usize>,
    made: Vec<Stencil>,
    bytes: usize,
}

impl Stencils {
    pub fn get(&mut self, key: &StencilKey) -> &Stencil {
        if let Some(&place) = self.places.get(key) {
            return &self.made[place];
        }
        if self.bytes > BUDGET {
            *self = Stencils::default();
        }
        let stencil = match key {
            StencilKey::Outline(outline) => {
                self.bytes += outline.bytes();
                let mut stencil = Stencil::new();
                outline.rasterise(|left, row| stencil.add_row(left, row));
                stencil
            }
            StencilKey::Glyph(glyph) => {
                let (coverage, width) = glyph.rasterise();
                Stencil::from_coverage(&coverage, width)
            }
        };
        self.bytes += stencil.bytes() + size_of::<(StencilKey, Stencil)>();
        self.places.insert(key.clone(), self.made.len());
        self.made.push(stencil);
        &self.made[self.made.len() - 1]
    }
}
