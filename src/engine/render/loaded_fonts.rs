//! Fonts that a program reads from files. Their glyphs are outlined one at a time, whatever the
//! size of the font, and bold and italic are made from the plain ones.

use std::sync::Mutex;

use tiny_skia::{FillRule, Mask, Path, PathBuilder, Stroke, Transform};
use ttf_parser::{GlyphId, name_id};

use crate::values::{Face, FontStyle, Rect, excerpt, lock};

pub(super) type Tables = &'static ttf_parser::Face<'static>;

/// By the number in `Face::Loaded`.
static LOADED: Mutex<Vec<Tables>> = Mutex::new(Vec::new());

/// How far an italic leans, and how much of an em a bold stroke gains.
const SLANT: f32 = 0.2;
const WEIGHT: f32 = 0.035;

/// The same bytes give the same face. The error is the cause alone.
pub(crate) fn load(bytes: Vec<u8>, spare_name: &str) -> Result<Face, String> {
    let mut loaded = lock(&LOADED);
    if let Some(number) = loaded.iter().position(|known| known.raw_face().data == bytes) {
        return Ok(Face::Loaded(number));
    }
    let name = full_name(&parse(&bytes)?).unwrap_or_else(|| spare_name.to_string());
    loaded.push(Box::leak(Box::new(parse(bytes.leak())?)));
    Ok(Face::add(&name))
}

fn parse(bytes: &[u8]) -> Result<ttf_parser::Face<'_>, String> {
    match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf") => {}
        Some(b"wOFF" | b"wOF2") => return Err("it is a web font; use its .ttf or .otf form".into()),
        Some(b"PK\x03\x04") => return Err("it is a zip file; unpack the font from it".into()),
        _ => return Err("it is not a TrueType or OpenType font (.ttf or .otf)".into()),
    }
    let font = parse_whole(bytes, 0)?;
    if font.tables().glyf.is_none() && font.tables().cff.is_none() {
        return Err("it has no outlines of letters, only pictures or none".into());
    }
    Ok(font)
}

/// One face of a file, if none of it is missing.
pub(super) fn parse_whole(bytes: &[u8], index: u32) -> Result<ttf_parser::Face<'_>, String> {
    const DAMAGED: &str = "it is damaged or cut short";
    let font =
        ttf_parser::Face::parse(bytes, index).map_err(|cause| format!("{DAMAGED} ({cause})"))?;
    let mut records = font.raw_face().table_records.into_iter();
    if records.any(|it| u64::from(it.offset) + u64::from(it.length) > bytes.len() as u64) {
        return Err(DAMAGED.into());
    }
    let tables = font.tables();
    if tables.cmap.is_none() || tables.hmtx.is_none() {
        return Err(DAMAGED.into());
    }
    Ok(font)
}

fn full_name(font: &ttf_parser::Face) -> Option<String> {
    let names = font.names().into_iter().filter(|name| name.name_id == name_id::FULL_NAME);
    let name = names.filter_map(|name| name.to_string()).min_by_key(|name| !name.is_ascii())?;
    Some(excerpt(name.replace(char::is_control, " ").trim())).filter(|name| !name.is_empty())
}

pub(super) fn tables(number: usize) -> Tables {
    lock(&LOADED)[number]
}

/// One glyph's outline, in device pixels from its origin on the baseline.
pub(super) struct GlyphOutline {
    /// Each is filled.
    paths: Vec<Path>,
    pub ink: Rect,
}

impl GlyphOutline {
    pub fn new(font: Tables, id: u16, style: FontStyle, pixels_per_em: f32) -> GlyphOutline {
        let is_heavy = font.is_bold() || font.weight().to_number() >= 600;
        let is_bold = matches!(style, FontStyle::Bold | FontStyle::BoldItalic) && !is_heavy;
        let leans = matches!(style, FontStyle::Italic | FontStyle::BoldItalic) && !font.is_italic();
        let unit = pixels_per_em / f32::from(font.units_per_em());
        let slant = if leans { SLANT * unit } else { 0.0 };
        let to_device = Transform::from_row(unit, 0.0, slant, -unit, 0.0, 0.0);
        // Only a damaged glyph strays this far.
        let limit = 8.0 * pixels_per_em;
        let is_sane = |path: &Path| {
            let it = path.bounds();
            [it.left(), it.top(), it.right(), it.bottom()].iter().all(|edge| edge.abs() < limit)
        };
        let plain = trace(font, id).and_then(|path| path.transform(to_device)).filter(is_sane);
        let pen = Stroke { width: WEIGHT * pixels_per_em, ..Stroke::default() };
        let rim = plain.as_ref().filter(|_| is_bold).and_then(|path| path.stroke(&pen, 1.0));
        let paths: Vec<Path> = plain.into_iter().chain(rim).collect();
        let boxes = paths.iter().filter_map(|path| path.bounds().round_out());
        let boxes = boxes.map(|it| Rect::new(it.left(), it.top(), it.right(), it.bottom()));
        GlyphOutline { ink: boxes.fold(Rect::EMPTY, Rect::union), paths }
    }

    /// One byte for each pixel of `ink`, and its width.
    pub fn rasterise(&self) -> (Vec<u8>, usize) {
        let Some(mut mask) = Mask::new(self.ink.width() as u32, self.ink.height() as u32) else {
            return (Vec::new(), 0);
        };
        let to_mask = Transform::from_translate(-self.ink.left as f32, -self.ink.top as f32);
        for path in &self.paths {
            mask.fill_path(path, FillRule::Winding, true, to_mask);
        }
        (mask.data().to_vec(), self.ink.width() as usize)
    }
}

/// A glyph's outline on the font's design grid.
pub(super) fn trace(font: Tables, id: u16) -> Option<Path> {
    let mut tracer = Tracer(PathBuilder::new());
    font.outline_glyph(GlyphId(id), &mut tracer)?;
    tracer.0.finish()
}

struct Tracer(PathBuilder);

impl ttf_parser::OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
