//! Anti-aliased coverage, kept so that a shape is rasterised once however often it moves.

use super::outline::Outline;
use crate::engine::cache::Cache;
use crate::engine::paint::Stencil;
use crate::engine::text::fonts::Glyph;

/// In bytes, for one painter.
const BUDGET: usize = 24 << 20;

/// All that decides a stencil. It has no position, so equal shapes share one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum StencilKey {
    Outline(Outline),
    Glyph(Glyph),
}

pub(super) struct Stencils {
    made: Cache<StencilKey, Stencil>,
    /// Each is made here and then copied, so that it takes no more room than it needs.
    draft: Stencil,
}

impl Stencils {
    pub fn new() -> Stencils {
        Stencils { made: Cache::new(BUDGET), draft: Stencil::default() }
    }

    pub fn get(&mut self, key: &StencilKey) -> &Stencil {
        let make = || {
            self.draft.clear();
            match key {
                StencilKey::Outline(outline) => outline.rasterise(&mut self.draft),
                StencilKey::Glyph(glyph) => {
                    let (alphas, width) = glyph.rasterise();
                    self.draft.add_rows(&alphas, width);
                }
            }
            self.draft.finished()
        };
        self.made.get(key, make, |stencil| {
            let corners = if let StencilKey::Outline(outline) = key { outline.bytes() } else { 0 };
            stencil.bytes() + corners + size_of::<(StencilKey, Stencil)>()
        })
    }
}
