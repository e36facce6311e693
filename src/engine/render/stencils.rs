//! Anti-aliased coverage, kept so that a shape is rasterised once however often it moves.

use rustc_hash::FxHashMap;

use super::outline::Outline;
use crate::engine::paint::Stencil;
use crate::engine::text::fonts::Glyph;

/// When one painter's stencils outgrow this many bytes, they are all dropped and made again.
const BUDGET: usize = 24 << 20;

/// All that decides a stencil. It has no position, so equal shapes share one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum StencilKey {
    Outline(Outline),
    Glyph(Glyph),
}

#[derive(Default)]
pub(super) struct Stencils {
    places: FxHashMap<StencilKey, usize>,
    made: Vec<Stencil>,
    bytes: usize,
    /// Each is made here and then copied, so that it takes no more room than it needs.
    draft: Stencil,
}

impl Stencils {
    pub fn get(&mut self, key: &StencilKey) -> &Stencil {
        if let Some(&place) = self.places.get(key) {
            return &self.made[place];
        }
        if self.bytes > BUDGET {
            *self = Stencils::default();
        }
        self.draft.clear();
        match key {
            StencilKey::Outline(outline) => {
                self.bytes += outline.bytes();
                outline.rasterise(&mut self.draft);
            }
            StencilKey::Glyph(glyph) => {
                let (alphas, width) = glyph.rasterise();
                self.draft.add_rows(&alphas, width);
            }
        }
        let stencil = self.draft.finished();
        self.bytes += stencil.bytes() + size_of::<(StencilKey, Stencil)>();
        self.places.insert(key.clone(), self.made.len());
        self.made.push(stencil);
        &self.made[self.made.len() - 1]
    }
}
