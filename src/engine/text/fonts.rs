//! A font's measurements and glyphs. fontdue rasterises the Latin letters of the embedded fonts.

use std::sync::{Arc, OnceLock};

use super::glyph_outline::GlyphOutline;
use super::typeface::Typeface;
use super::{loaded_fonts, system_fonts};
use crate::engine::cache::SharedCache;
use crate::values::{Face, Font, FontStyle, Rect};

macro_rules! files {
    ($($family:literal)*) => {[$(
        include_bytes!(concat!("../../../fonts/", $family, "-Regular.ttf")),
        include_bytes!(concat!("../../../fonts/", $family, "-Bold.ttf")),
        include_bytes!(concat!("../../../fonts/", $family, "-Italic.ttf")),
        include_bytes!(concat!("../../../fonts/", $family, "-BoldItalic.ttf")),
    )*]};
}

/// For each family, its styles in the order of `FontStyle`.
static FILES: [&[u8]; 12] = files!("LiberationSans" "LiberationMono" "LiberationSerif");

/// The first glyphs of each of `FILES`. fontdue outlines a whole file as it opens it, which for
/// one of those takes 7 MB, and a tenth of a second in a debug build.
static LATIN_FILES: [&[u8]; 12] = files!("latin/Sans" "latin/Mono" "latin/Serif");
const LATIN_GLYPHS: u16 = 194;
/// fontdue cuts curves into straight pieces that are fine enough for this many pixels to the em.
const LARGEST_LATIN: f32 = 64.0;

/// Game symbols that Liberation lacks.
static SYMBOL_FILES: [&[u8]; 2] = [
    include_bytes!("../../../fonts/Symbols.ttf"),
    include_bytes!("../../../fonts/MediaSymbols.ttf"),
];

type AsciiGlyphs = Arc<[OnceLock<(Glyph, Rect)>; 128]>;

/// Which font a glyph comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// By its place in `FILES`.
    Embedded(usize),
    /// By its place in `SYMBOL_FILES`. Symbols look the same in every style.
    Symbols(usize),
    Loaded(usize, FontStyle),
    System(fontdb::ID, FontStyle),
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

    fn helvetica(style: FontStyle) -> Source {
        Source::Embedded(style as usize)
    }

    /// Where a character is looked for before the system's fonts, in order.
    pub fn at_hand(font: Font) -> [Source; 4] {
        [Source::of(font), Source::helvetica(font.style), Source::Symbols(0), Source::Symbols(1)]
    }

    pub fn typeface(self) -> &'static Typeface {
        static LETTERS: [OnceLock<Typeface>; 12] = [const { OnceLock::new() }; 12];
        static SYMBOLS: [OnceLock<Typeface>; 2] = [const { OnceLock::new() }; 2];
        let read = |bytes| Typeface::read(bytes, 0).expect("the embedded fonts are valid");
        match self {
            Source::Embedded(file) => LETTERS[file].get_or_init(|| read(FILES[file])),
            Source::Symbols(file) => SYMBOLS[file].get_or_init(|| read(SYMBOL_FILES[file])),
            Source::Loaded(number, _) => loaded_fonts::typeface(number),
            Source::System(id, _) => system_fonts::typeface(id),
        }
    }

    /// What is asked of its typeface. An embedded one has a file for each style.
    fn style(self) -> FontStyle {
        match self {
            Source::Loaded(_, style) | Source::System(_, style) => style,
            Source::Embedded(_) | Source::Symbols(_) => FontStyle::Normal,
        }
    }

    pub fn is_built_in(self) -> bool {
        matches!(self, Source::Embedded(_) | Source::Symbols(_))
    }

    pub fn font(self) -> &'static skrifa::Font {
        self.typeface().font(self.style())
    }

    pub fn glyph_id(self, letter: char) -> Option<u16> {
        self.typeface().glyph_id(letter)
    }
}

/// A font's measurements in logical pixels, each rounded as Tk rounds it.
#[derive(Clone)]
pub(crate) struct Metrics {
    pub font: Font,
    /// Advances of the characters met so far, so that texts are quick to measure.
    ascii_advances: Arc<[OnceLock<i32>; 128]>,
    pub ascent: i32,
    pub line_height: i32,
}

impl Metrics {
    pub fn of(font: Font) -> Metrics {
        static KNOWN: SharedCache<Font, Metrics> = SharedCache::new(500);
        KNOWN.get(font, || Metrics::read(font), |_| 1)
    }

    fn read(font: Font) -> Metrics {
        let source = Source::of(font);
        let (line, unit) = (source.font().metrics().h_line(), unit(font, source));
        let [ascender, descender] =
            line.map_or([0.0; 2], |it| [it.ascender.to_f64(), it.descender.to_f64()]);
        // FreeType works in 64ths of a pixel, so a hair over a whole number is not rounded up.
        let up = |units: f64| ((units.abs() * unit * 64.0).round() / 64.0).ceil() as i32;
        let ascent = up(ascender);
        let line_height = (ascent + up(descender)).max(1);
        let ascii_advances = Arc::new([const { OnceLock::new() }; 128]);
        Metrics { font, ascii_advances, ascent, line_height }
    }

    /// What a loaded font lacks comes from helvetica.
    fn find(&self, letter: char) -> (Source, u16) {
        let letter = if letter.is_control() { ' ' } else { letter };
        let [own, helvetica, ..] = Source::at_hand(self.font);
        let source = if own.glyph_id(letter).is_some() { own } else { helvetica };
        (source, source.glyph_id(letter).unwrap_or(0))
    }

    /// For ASCII, which needs neither shaping nor a search for a font.
    #[inline]
    pub fn advance(&self, letter: char) -> i32 {
        let read = || {
            let (source, id) = self.find(letter);
            i32::from(glyph_advance(self.font, source, id) as u16)
        };
        self.ascii_advances.get(letter as usize).map_or_else(read, |it| *it.get_or_init(read))
    }

    /// Where to keep each ASCII character's glyph and its ink, at one scale.
    pub fn ascii_glyphs(&self, scale: f64) -> AsciiGlyphs {
        static KNOWN: SharedCache<(Font, u64), AsciiGlyphs> = SharedCache::new(500);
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
pub(crate) fn unit(font: Font, source: Source) -> f64 {
    f64::from(font.size) * 96.0 / 72.0 / f64::from(source.font().units_per_em())
}

/// An advance in whole pixels, rounded twice as FreeType rounds it.
pub(crate) fn whole_pixels(advance: f64) -> f64 {
    ((advance * 64.0).round() / 64.0).round()
}

pub(crate) fn glyph_advance(font: Font, source: Source, id: u16) -> f64 {
    let units = source.font().glyph_metrics().h_advance(id.into()).max(0.0);
    whole_pixels(f64::from(units) * unit(font, source))
}

/// One glyph at one size on the screen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Glyph {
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
        let Some(latin) = self.latin_font() else { return self.outlined_ink() };
        let ink = latin.metrics_indexed(self.id, self.size());
        let (width, height) = (ink.width as i32, ink.height as i32);
        Rect::sized(ink.xmin, -ink.ymin - height, width, height)
    }

    /// One byte for each pixel of `ink`, and its width.
    pub fn rasterise(self) -> (Vec<u8>, usize) {
        let Some(latin) = self.latin_font() else { return self.outline().rasterise() };
        let (ink, coverage) = latin.rasterize_indexed(self.id, self.size());
        (coverage, ink.width)
    }

    pub fn size(self) -> f32 {
        f32::from_bits(self.size_bits)
    }

    /// Text that moves asks for this in every frame, and outlining is slow.
    fn outlined_ink(self) -> Rect {
        static INKS: SharedCache<Glyph, Rect> = SharedCache::new(20_000);
        INKS.get(self, || self.outline().ink, |_| 1)
    }

    fn outline(self) -> GlyphOutline {
        GlyphOutline::new(self.source.typeface(), self.id, self.source.style(), self.size())
    }

    /// The font with which fontdue draws this glyph, if it does.
    fn latin_font(self) -> Option<&'static fontdue::Font> {
        static FONTS: [OnceLock<fontdue::Font>; 12] = [const { OnceLock::new() }; 12];
        let Source::Embedded(file) = self.source else { return None };
        let load = || {
            let settings = fontdue::FontSettings { scale: LARGEST_LATIN, ..Default::default() };
            fontdue::Font::from_bytes(LATIN_FILES[file], settings)
                .expect("the embedded fonts are valid")
        };
        (self.id < LATIN_GLYPHS && self.size() <= LARGEST_LATIN)
            .then(|| FONTS[file].get_or_init(load))
    }
}
