//! Fonts, the glyphs that they have for a line of text, and where each glyph lies.

pub(crate) mod color_glyphs;
pub(crate) mod fallback;
pub(crate) mod fonts;
mod glyph_outline;
pub(crate) mod line;
pub(crate) mod loaded_fonts;
mod shaping;
mod system_fonts;
mod typeface;
