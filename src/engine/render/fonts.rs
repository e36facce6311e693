//! A font's measurements and glyphs. fontdue rasterises those of the embedded Liberation fonts.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};
use ttf_parser::{GlyphId, Tag};

use super::cache::Cache;
use super::loaded_fonts::{self, GlyphOutline, Tables};
use super::system_fonts;
use crate::values::{Face, Font, FontStyle, Rect, lock};

macro_rules! files {
    ($($family:literal)*) => {[$(
        include_bytes!(concat!("../../../fonts/Liberation", $family, "-Regular.ttf")),
        include_bytes!(concat!("../../../fonts/Liberation", $family, "-Bold.ttf")),
        include_bytes!(concat!("../../../fonts/Liberation", $family, "-Italic.ttf")),
        include_bytes!(concat!("../../../fonts/Liberation", $family, "-BoldItalic.ttf")),
    )*]};
}

/// For each family, its styles in the order of `FontStyle`.
static FILES: [&[u8]; 12] = files!("Sans" "Mono" "Serif");

/// Game symbols that Liberation lacks.
static SYMBOL_FILES: [&[u8]; 2] = [
    include_bytes!("../../../fonts/Symbols.ttf"),
    include_bytes!("../../../fonts/MediaSymbols.ttf"),
];

/// Glyphs are outlined this many at a time. The first page holds all of ASCII.
const PAGE: u16 = 100;

type AsciiGlyphs = Arc<[OnceLock<(Glyph, Rect)>; 128]>;
type Parsed = OnceLock<Box<ttf_parser::Face<'static>>>;

fn parse_once(parsed: &'static Parsed, bytes: &'static [u8]) -> Tables {
    parsed.get_or_init(|| {
        Box::new(ttf_parser::Face::parse(bytes, 0).expect("the embedded fonts are valid"))
    })
}

/// Which font a glyph comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    /// By its place in `FILES`.
    Embedded(usize),
    /// By its place in `SYMBOL_FILES`. Symbols look the same in every style.
    Symbols(usize),
    Loaded(usize, FontStyle),
    System(usize, FontStyle),
}

impl Source {
    fn of(font: Font) -> Source {
        match font.face {
            Face::Helvetica | Face::Arial => Source::helvetica(font.style),
            Face::Courier => Source::Embedded(4 + font.style as usize),
            Face::TimesRoman => Source::Embedded(8 + font.style as usize),
            Face::Loaded(number) => Source::Loaded(number, font.style),
        }
    }

    pub fn helvetica(style: FontStyle) -> Source {
        Source::Embedded(style as usize)
    }

    /// Where a character is looked for before the system's fonts, in order.
    pub fn at_hand(font: Font) -> [Source; 4] {
        [Source::of(font), Source::helvetica(font.style), Source::Symbols(0), Source::Symbols(1)]
    }

    pub fn tables(self) -> Tables {
        static LETTERS: [Parsed; 12] = [const { OnceLock::new() }; 12];
        static SYMBOLS: [Parsed; 2] = [const { OnceLock::new() }; 2];
        match self {
            Source::Embedded(file) => parse_once(&LETTERS[file], FILES[file]),
            Source::Symbols(file) => parse_once(&SYMBOLS[file], SYMBOL_FILES[file]),
            Source::Loaded(number, _) => loaded_fonts::tables(number),
            Source::System(number, _) => system_fonts::tables(number),
        }
    }

    /// Glyph 0 is a font's empty box.
    pub fn glyph_id(self, letter: char) -> Option<u16> {
        self.tables().glyph_index(letter).map(|GlyphId(id)| id).filter(|id| *id != 0)
    }
}

/// A font's measurements in logical pixels, each rounded as Tk rounds it.
#[derive(Clone)]
pub(super) struct Metrics {
    source: Source,
    pub font: Font,
    /// Advances of the characters met so far, so that texts are quick to measure.
    ascii_advances: Arc<[OnceLock<i32>; 128]>,
    pub ascent: i32,
    pub line_height: i32,
}

impl Metrics {
    pub fn of(font: Font) -> Metrics {
        static KNOWN: Cache<Font, Metrics> = Cache::new(500);
        KNOWN.get(font, || Metrics::read(font), |_| 1)
    }

    fn read(font: Font) -> Metrics {
        let source = Source::of(font);
        let (face, unit) = (source.tables(), unit(font, source));
        // FreeType works in 64ths of a pixel, so a hair over a whole number is not rounded up.
        let up = |units: i16| ((f64::from(units).abs() * unit * 64.0).round() / 64.0).ceil() as i32;
        let ascent = up(face.ascender());
        let line_height = (ascent + up(face.descender())).max(1);
        Metrics {
            source,
            font,
            ascii_advances: Arc::new([const { OnceLock::new() }; 128]),
            ascent,
            line_height,
        }
    }

    /// What a loaded font lacks comes from helvetica.
    fn find(&self, letter: char) -> (Source, u16) {
        let letter = if letter.is_control() { ' ' } else { letter };
        self.source.glyph_id(letter).map(|id| (self.source, id)).unwrap_or_else(|| {
            let helvetica = Source::helvetica(self.font.style);
            (helvetica, helvetica.glyph_id(letter).unwrap_or(0))
        })
    }

    /// For ASCII, which needs neither shaping nor a search for a font.
    pub fn advance(&self, letter: char) -> i32 {
        let read = || {
            let (source, id) = self.find(letter);
            i32::from(glyph_advance(self.font, source, id) as u16)
        };
        self.ascii_advances.get(letter as usize).map_or_else(read, |it| *it.get_or_init(read))
    }

    /// Where to keep each ASCII character's glyph and its ink, at one scale.
    pub fn ascii_glyphs(&self, scale: f64) -> AsciiGlyphs {
        static KNOWN: Cache<(Font, u64), AsciiGlyphs> = Cache::new(500);
        KNOWN.get(
            (self.font, scale.to_bits()),
            || Arc::new([const { OnceLock::new() }; 128]),
            |_| 1,
        )
    }

    pub fn glyph(&self, letter: char, scale: f64) -> Glyph {
        let (source, id) = self.find(letter);
        Glyph::new(self.font, source, id, scale)
    }
}

/// Pixels for each unit of the font's design grid.
pub(super) fn unit(font: Font, source: Source) -> f64 {
    f64::from(font.size) * 96.0 / 72.0 / f64::from(source.tables().units_per_em())
}

/// An advance in whole pixels, rounded twice as FreeType rounds it.
pub(super) fn whole_pixels(advance: f64) -> f64 {
    ((advance * 64.0).round() / 64.0).round()
}

pub(super) fn glyph_advance(font: Font, source: Source, id: u16) -> f64 {
    let units = source.tables().glyph_hor_advance(GlyphId(id)).unwrap_or(0);
    whole_pixels(f64::from(units) * unit(font, source))
}

/// One glyph at one size on the screen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    pub source: Source,
    pub id: u16,
    /// Device pixels to the em, as the bits of an `f32`.
    size_bits: u32,
}

impl Glyph {
    pub fn new(font: Font, source: Source, id: u16, scale: f64) -> Glyph {
        let pixels_per_em = (f64::from(font.size) * 96.0 / 72.0 * scale) as f32;
        Glyph { source, id, size_bits: pixels_per_em.to_bits() }
    }

    /// The device pixels that it covers, measured from its origin on the baseline.
    pub fn ink(self) -> Rect {
        let ink = match self.source {
            Source::Embedded(file) => self.page(file).metrics_indexed(self.id, self.size()),
            _ => return self.outlined_ink(),
        };
        let (width, height) = (ink.width as i32, ink.height as i32);
        Rect::sized(ink.xmin, -ink.ymin - height, width, height)
    }

    /// One byte for each pixel of `ink`, and its width.
    pub fn rasterise(self) -> (Vec<u8>, usize) {
        let (ink, coverage) = match self.source {
            Source::Embedded(file) => self.page(file).rasterize_indexed(self.id, self.size()),
            _ => return self.outline().rasterise(),
        };
        (coverage, ink.width)
    }

    pub fn size(self) -> f32 {
        f32::from_bits(self.size_bits)
    }

    /// Text that moves asks for this in every frame, and outlining is slow.
    fn outlined_ink(self) -> Rect {
        static INKS: Cache<Glyph, Rect> = Cache::new(20_000);
        INKS.get(self, || self.outline().ink, |_| 1)
    }

    fn outline(self) -> GlyphOutline {
        let style = match self.source {
            Source::Loaded(_, style) | Source::System(_, style) => style,
            Source::Embedded(_) | Source::Symbols(_) => FontStyle::Normal,
        };
        GlyphOutline::new(self.source.tables(), self.id, style, self.size())
    }

    fn page(self, file: usize) -> Arc<fontdue::Font> {
        type Pages = FxHashMap<(usize, u16, bool), Arc<fontdue::Font>>;
        static PAGES: Mutex<Pages> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
        let first = self.id - self.id % PAGE;
        let is_large = self.size() > 64.0;
        let load = || Arc::new(load_page(file, first, is_large));
        lock(&PAGES).entry((file, first, is_large)).or_insert_with(load).clone()
    }
}

/// fontdue outlines every glyph that a font's character map names: over 2,000 of them, at 7 MB and
/// a tenth of a second in a debug build. So it gets a copy whose map names one page only.
fn load_page(file: usize, first: u16, is_large: bool) -> fontdue::Font {
    let face = Source::Embedded(file).tables();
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
