//! One font from a file, as skrifa reads it.

use skrifa::font::attribute::Style;
use skrifa::font::glyph::bitmap::{BitmapGlyph, Pixels};
use skrifa::font::glyph::outline::{DrawOptions, PathElement};
use skrifa::font::name::NameId;
use skrifa::raw::FontRef;
use skrifa::{DrawMemory, Font, Tag};
use tiny_skia::{Path, PathBuilder};

use crate::values::FontStyle;

/// Weights, as fonts number them.
pub(super) const REGULAR: u16 = 400;
pub(super) const BOLD: u16 = 700;
const SEMI_BOLD: f32 = 600.0;

const DAMAGED: &str = "it is damaged or cut short";

pub(crate) struct Typeface {
    /// These differ only if the font is variable.
    regular: Font,
    bold: Font,
}

impl Typeface {
    /// One font of a file, if none of it is missing.
    pub fn read(bytes: &'static [u8], index: u32) -> Result<Typeface, &'static str> {
        Typeface::check(bytes, index)?;
        let font = Font::new(bytes, index).filter(|it| it.units_per_em() > 0).ok_or(DAMAGED)?;
        let at =
            |weight: u16| font.instance_builder().variations([("wght", weight.into())]).build();
        Ok(Typeface { regular: at(REGULAR), bold: at(BOLD) })
    }

    /// skrifa reads a table only when it is needed, so it would not notice these faults at once.
    pub fn check(bytes: &[u8], index: u32) -> Result<(), &'static str> {
        let file = FontRef::from_index(bytes, index).map_err(|_| DAMAGED)?;
        let listed = file.table_directory().table_records().iter().map(|record| record.tag());
        let needed = [b"head", b"hhea", b"maxp", b"cmap", b"hmtx"].map(Tag::new);
        let is_whole = listed.chain(needed).all(|tag| file.table_data(tag).is_some());
        if is_whole { Ok(()) } else { Err(DAMAGED) }
    }

    pub fn font(&self, style: FontStyle) -> &Font {
        if style.is_bold() { &self.bold } else { &self.regular }
    }

    pub fn full_name(&self) -> Option<String> {
        Some(self.regular.names().get(NameId::FULL_NAME)?.english_or_first()?.name().to_string())
    }

    pub fn has_bold(&self) -> bool {
        let heaviest = self.regular.axes().get_by_tag(Tag::new(b"wght")).map(|it| it.max_value());
        heaviest.unwrap_or_else(|| self.regular.default_attributes().weight.value()) >= SEMI_BOLD
    }

    pub fn is_italic(&self) -> bool {
        self.regular.default_attributes().style != Style::Normal
    }

    /// Never 0, which is a font's empty box.
    pub fn glyph_id(&self, letter: char) -> Option<u16> {
        self.regular.charmap().map_unicode(letter)?.to_u32().try_into().ok()
    }

    pub fn has_in_color(&self, letter: char) -> bool {
        let font = &self.regular;
        self.glyph_id(letter).is_some_and(|id| {
            font.color_glyphs().get(id.into()).is_some() || png_glyph(font, id, 64.0).is_some()
        })
    }

    /// A font may name a character whose glyph is damaged, or in a form that is not read here.
    pub fn can_draw(&self, letter: char) -> bool {
        self.has_in_color(letter)
            || self.glyph_id(letter).and_then(|id| trace(&self.regular, id)).is_some()
    }

    pub fn can_draw_anything(&self) -> bool {
        let codes = self.regular.charmap().unicodes();
        codes.filter_map(|(code, _)| char::from_u32(code)).any(|letter| self.can_draw(letter))
    }
}

/// A glyph that is a PNG file, in the size that best suits this many pixels to the em.
pub(super) fn png_glyph(font: &Font, id: u16, size: f32) -> Option<(BitmapGlyph<'_>, &[u8])> {
    let glyph = font.bitmap_strikes().select_bitmap(id.into(), Some(size))?;
    let Pixels::Png(bytes) = glyph.pixels() else { return None };
    Some((glyph, bytes))
}

/// A glyph's outline on the font's design grid.
pub(super) fn trace(font: &Font, id: u16) -> Option<Path> {
    let (glyph, mut elements) = (font.outline_glyphs().get(id.into())?, Vec::new());
    glyph.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut elements).ok()?;
    let mut path = PathBuilder::new();
    for element in elements {
        match element {
            PathElement::MoveTo { x, y } => path.move_to(x, y),
            PathElement::LineTo { x, y } => path.line_to(x, y),
            PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to(cx0, cy0, x, y),
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                path.cubic_to(cx0, cy0, cx1, cy1, x, y)
            }
            PathElement::Close => path.close(),
        }
    }
    path.finish()
}
