//! Anti-aliased coverage, kept so that a shape is rasterised once however often it moves.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::fonts::Glyph;
use super::outline::Outline;
use crate::engine::paint::{Coverage, Stencil};

/// When one painter's stencils outgrow this many bytes, they are all dropped and made again.
const BUDGET: usize = 24 << 20;

const EVERY_ROW: Range<i32> = 0..i32::MAX;

/// All that decides a stencil. It has no position, so equal shapes share one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum StencilKey {
    Outline(Outline),
    Glyph(Glyph),
}

#[derive(Default)]
pub(super) struct Stencils {
    places: FxHashMap<StencilKey, usize>,
    /// Each with the rows that it was made for.
    made: Vec<(Stencil, Range<i32>)>,
    bytes: usize,
    coverage: Coverage,
    /// Each is made here and then copied, so that it takes no more room than it needs.
    draft: Stencil,
}

impl Stencils {
    /// Many figures are seen in one frame only, so at first only the `rows` that are asked for are
    /// made. Asking for others makes them all.
    pub fn get(&mut self, key: &StencilKey, mut rows: Range<i32>) -> &Stencil {
        if let Some(&place) = self.places.get(key) {
            let made = &self.made[place].1;
            if made.start <= rows.start && rows.end <= made.end {
                return &self.made[place].0;
            }
            rows = EVERY_ROW;
        }
        if self.bytes > BUDGET {
            *self = Stencils::default();
        }
        self.draft.clear();
        match key {
            StencilKey::Outline(outline) => {
                self.bytes += outline.bytes();
                outline.rasterise(&rows, &mut self.coverage, &mut self.draft);
            }
            StencilKey::Glyph(glyph) => {
                let (alphas, width) = glyph.rasterise();
                alphas.chunks_exact(width.max(1)).for_each(|row| self.draft.add_row(row));
                rows = EVERY_ROW;
            }
        }
        let stencil = self.draft.clone();
        self.bytes += stencil.bytes() + size_of::<(StencilKey, Stencil)>();
        self.places.insert(key.clone(), self.made.len());
        self.made.push((stencil, rows));
        &self.made[self.made.len() - 1].0
    }
}
