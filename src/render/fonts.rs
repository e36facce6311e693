//! The embedded Liberation fonts: their measurements, and their glyphs as fontdue rasterises them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use ttf_parser::{GlyphId, Tag};

use crate::values::{Face, Font, Rect, lock};

macro_rules! files {
    ($($family:literal)*) => {[$(
        include_bytes!(concat!("../../fonts/Liberation", $family, "-Regular.ttf")),
        include_bytes!(concat!("../../fonts/Liberation", $family, "-Bold.ttf")),
        include_bytes!(concat!("../../fonts/Liberation", $family, "-Italic.ttf")),
        include_bytes!(concat!("../../fonts/Liberation", $family, "-BoldItalic.ttf")),
    )*]};
}

/// For each family, its styles in the order of `FontStyle`.
static FILES: [&[u8]; 12] = files!("Sans" "Mono" "Serif");

/// Glyphs are outlined this many at a time. The first page holds all of ASCII.
const PAGE: u16 = 100;

fn tables(file: usize) -> &'static ttf_parser::Face<'static> {
    static PARSED: [OnceLock<Box<ttf_parser::Face>>; 12] = [const { OnceLock::new() }; 12];
    PARSED[file].get_or_init(|| {
        Box::new(ttf_parser::Face::parse(FILES[file], 0).expect("the embedded fonts are valid"))
    })
}

/// A font's measurements in logical pixels, each rounded as Tk rounds it.
pub(super) struct Metrics {
    file: usize,
    size: i32,
    /// Pixels for each unit of the font's design grid.
    unit: f64,
    /// Advances of the characters met so far, so that long texts are quick to measure.
    ascii_advances: [Option<u16>; 128],
    pub ascent: i32,
    pub line_height: i32,
}

impl Metrics {
    pub fn of(font: Font) -> Metrics {
        let family = match font.face {
            Face::Helvetica | Face::Arial => 0,
            Face::Courier => 1,
            Face::TimesRoman => 2,
        };
        let file = family * 4 + font.style as usize;
        let face = tables(file);
        let unit = f64::from(font.size) * 96.0 / 72.0 / f64::from(face.units_per_em());
        // FreeType works in 64ths of a pixel, so a hair over a whole number is not rounded up.
        let up = |units: i16| ((f64::from(units).abs() * unit * 64.0).round() / 64.0).ceil() as i32;
        let ascent = up(face.ascender());
        let line_height = ascent + up(face.descender());
        Metrics { file, size: font.size, unit, ascii_advances: [None; 128], ascent, line_height }
    }

    /// Glyph 0, an empty box, stands in for a character that the font lacks.
    fn glyph_id(&self, letter: char) -> GlyphId {
        let letter = if letter.is_control() { ' ' } else { letter };
        tables(self.file).glyph_index(letter).unwrap_or_default()
    }

    pub fn advance(&mut self, letter: char) -> i32 {
        if let Some(Some(known)) = self.ascii_advances.get(letter as usize) {
            return i32::from(*known);
        }
        let units = tables(self.file).glyph_hor_advance(self.glyph_id(letter)).unwrap_or(0);
        let advance = ((f64::from(units) * self.unit * 64.0).round() / 64.0).round() as u16;
        if let Some(slot) = self.ascii_advances.get_mut(letter as usize) {
            *slot = Some(advance);
        }
        i32::from(advance)
    }

    pub fn glyph(&self, letter: char, scale: f64) -> Glyph {
        let pixels_per_em = (f64::from(self.size) * 96.0 / 72.0 * scale) as f32;
        Glyph { file: self.file, id: self.glyph_id(letter).0, size_bits: pixels_per_em.to_bits() }
    }
}

/// One glyph at one size on the screen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    file: usize,
    id: u16,
    /// Device pixels to the em, as the bits of an `f32`.
    size_bits: u32,
}

impl Glyph {
    /// The device pixels that it covers, measured from its origin on the baseline.
    pub fn ink(self) -> Rect {
        let ink = self.page().metrics_indexed(self.id, f32::from_bits(self.size_bits));
        let (width, height) = (ink.width as i32, ink.height as i32);
        Rect::sized(ink.xmin, -ink.ymin - height, width, height)
    }

    /// One byte for each pixel of `ink`, and its width.
    pub fn rasterise(self) -> (Vec<u8>, usize) {
        let (ink, coverage) =
            self.page().rasterize_indexed(self.id, f32::from_bits(self.size_bits));
        (coverage, ink.width)
    }

    fn page(self) -> Arc<fontdue::Font> {
        type Pages = BTreeMap<(usize, u16, bool), Arc<fontdue::Font>>;
        static PAGES: Mutex<Pages> = Mutex::new(BTreeMap::new());
        let first = self.id - self.id % PAGE;
        let is_large = f32::from_bits(self.size_bits) > 64.0;
        let load = || Arc::new(load_page(self.file, first, is_large));
        lock(&PAGES).entry((self.file, first, is_large)).or_insert_with(load).clone()
    }
}

/// fontdue outlines every glyph that a font's character map names: over 2,000 of them, at 7 MB and
/// a tenth of a second in a debug build. So it gets a copy whose map names one page only.
fn load_page(file: usize, first: u16, is_large: bool) -> fontdue::Font {
    let face = tables(file);
    let count = PAGE.min(face.number_of_glyphs() - first);
    // Version 0, with one Unicode subtable at byte 12, in format 6: `count` glyphs from code 0.
    let header = [0, 1, 0, 3, 0, 12, 6, 10 + 2 * count, 0, 0, count];
    let map: Vec<u8> =
        header.into_iter().chain(first..first + count).flat_map(u16::to_be_bytes).collect();
    let mut records = face.raw_face().table_records.into_iter();
    let record = records.find(|record| record.tag == Tag::from_bytes(b"cmap"));
    let start = record.expect("the embedded fonts have a character map").offset as usize;
    let mut bytes = FILES[file].to_vec();
    bytes[start..start + map.len()].copy_from_slice(&map);
    let settings = fontdue::FontSettings {
        // The size for which curves are cut into straight pieces.
        scale: if is_large { 600.0 } else { 64.0 },
        load_substitutions: false,
        ..fontdue::FontSettings::default()
    };
    fontdue::Font::from_bytes(bytes, settings).expect("the embedded fonts are valid")
}
