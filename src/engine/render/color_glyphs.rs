//! Colour emoji: PNG pictures, as on Linux and macOS, and painted layers, as on Windows.

use tiny_skia::{
    BlendMode, Color, ColorU8, FillRule, FilterQuality, GradientStop, LinearGradient, Mask, Path,
    PathBuilder, Pixmap, PixmapPaint, RadialGradient, Shader, SpreadMode, Transform,
};
use ttf_parser::colr::{ClipBox, ColorStop, CompositeMode, GradientExtend, Paint, Painter};
use ttf_parser::{GlyphId, RgbaColor};

use super::cache::Cache;
use super::fonts::{Glyph, Source};
use super::loaded_fonts::{Tables, trace};
use crate::engine::paint::Bitmap;
use crate::values::Rect;

/// The pixels, and where they lie from the glyph's origin on the baseline.
type Picture = (Bitmap, Rect);

/// Only a damaged font has a picture with a longer side, or one this many ems wide.
const LONGEST_SIDE: u32 = 1024;
const MOST_EMS: f32 = 4.0;

/// `None` for a glyph that takes the colour of its text.
pub(super) fn picture(glyph: Glyph) -> Option<Picture> {
    // In pixels.
    static PICTURES: Cache<Glyph, Option<Picture>> = Cache::new(4 << 20);
    let Source::System(..) = glyph.source else { return None };
    let make = || {
        let (font, id, size) = (glyph.source.tables(), GlyphId(glyph.id), glyph.size());
        let (pixmap, ink) = from_layers(font, id, size).or_else(|| from_png(font, id, size))?;
        let plain = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
        let pixels =
            plain.map(|it| u32::from_be_bytes([it.alpha(), it.red(), it.green(), it.blue()]));
        let bitmap = Bitmap::new(ink.width(), ink.height(), pixels.collect());
        Some((bitmap, ink))
    };
    PICTURES.get(glyph, make, |made| 64 + made.as_ref().map_or(0, |(it, _)| it.pixels().len()))
}

fn blank(ink: Rect, size: f32) -> Option<Pixmap> {
    let is_sane = ink.width().max(ink.height()) as f32 <= MOST_EMS * size;
    is_sane.then(|| Pixmap::new(ink.width() as u32, ink.height() as u32))?
}

fn from_png(font: Tables, id: GlyphId, size: f32) -> Option<(Pixmap, Rect)> {
    let image = font.glyph_raster_image(id, size.ceil() as u16)?;
    let mut pixmap = decode(image.data)?;
    let zoom = size / f32::from(image.pixels_per_em.max(1));
    let [left, bottom, width, height] =
        [image.x.into(), image.y.into(), pixmap.width() as f32, pixmap.height() as f32]
            .map(|length| (length * zoom).round() as i32);
    // Apple's pictures say that they stand on the baseline, but macOS draws them an eighth lower.
    let drop = if font.tables().sbix.is_some() && bottom == 0 { height / 8 } else { 0 };
    let ink = Rect::sized(left, drop - bottom - height, width, height);
    let wanted = blank(ink, size)?;
    // One step of more than a half would skip pixels.
    while pixmap.width() > 2 * wanted.width() {
        let half = Pixmap::new(pixmap.width().div_ceil(2), pixmap.height().div_ceil(2))?;
        pixmap = stretched(&pixmap, half);
    }
    Some((stretched(&pixmap, wanted), ink))
}

fn stretched(picture: &Pixmap, mut onto: Pixmap) -> Pixmap {
    let zoom = Transform::from_scale(
        onto.width() as f32 / picture.width() as f32,
        onto.height() as f32 / picture.height() as f32,
    );
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    onto.draw_pixmap(0, 0, picture.as_ref(), &paint, zoom, None);
    onto
}

fn decode(bytes: &[u8]) -> Option<Pixmap> {
    let bitmap = crate::engine::image_file::from_bytes(bytes).ok()?;
    let (width, height) = (bitmap.width as u32, bitmap.height as u32);
    let mut pixmap = (width.max(height) <= LONGEST_SIDE).then(|| Pixmap::new(width, height))??;
    for (pixel, plain) in pixmap.pixels_mut().iter_mut().zip(bitmap.pixels()) {
        let [alpha, red, green, blue] = plain.to_be_bytes();
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(pixmap)
}

fn from_layers(font: Tables, id: GlyphId, size: f32) -> Option<(Pixmap, Rect)> {
    if !font.is_color_glyph(id) {
        return None;
    }
    let unit = size / f32::from(font.units_per_em());
    let advance = f32::from(font.glyph_hor_advance(id)?) * unit;
    let [left, top, right, bottom] = [-0.1 * size, -1.2 * size, advance + 0.1 * size, 0.4 * size];
    let ink = Rect::new(left as i32 - 1, top as i32 - 1, right as i32 + 1, bottom as i32 + 1);
    let to_pixels = Transform::from_row(unit, 0.0, 0.0, -unit, -ink.left as f32, -ink.top as f32);
    let mut painter = Layers {
        font,
        layers: vec![(blank(ink, size)?, BlendMode::SourceOver)],
        transforms: vec![to_pixels],
        clips: Vec::new(),
        outline: None,
    };
    font.paint_color_glyph(id, 0, RgbaColor::new(0, 0, 0, 255), &mut painter)?;
    Some((painter.layers.swap_remove(0).0, ink))
}

/// Follows a font's COLR table. `layers` and `transforms` are never empty.
struct Layers {
    font: Tables,
    layers: Vec<(Pixmap, BlendMode)>,
    transforms: Vec<Transform>,
    /// In pixels, as is `outline`. `None` lets nothing through.
    clips: Vec<Option<Path>>,
    outline: Option<Path>,
}

impl Layers {
    fn transform(&self) -> Transform {
        self.transforms[self.transforms.len() - 1]
    }

    fn top(&mut self) -> &mut Pixmap {
        let last = self.layers.len() - 1;
        &mut self.layers[last].0
    }

    fn shader(&self, paint: Paint) -> Option<Shader<'static>> {
        let color = |it: RgbaColor| Color::from_rgba8(it.red, it.green, it.blue, it.alpha);
        let stop = |it: ColorStop| GradientStop::new(it.stop_offset, color(it.color));
        let spread = |extend| match extend {
            GradientExtend::Pad => SpreadMode::Pad,
            GradientExtend::Repeat => SpreadMode::Repeat,
            GradientExtend::Reflect => SpreadMode::Reflect,
        };
        match paint {
            Paint::Solid(it) => Some(Shader::SolidColor(color(it))),
            Paint::LinearGradient(it) => {
                let (from, to) = ((it.x0, it.y0).into(), (it.x1, it.y1).into());
                let stops = it.stops(0, &[]).map(stop).collect();
                LinearGradient::new(from, to, stops, spread(it.extend), self.transform())
            }
            Paint::RadialGradient(it) => {
                let (from, to) = ((it.x0, it.y0).into(), (it.x1, it.y1).into());
                let stops = it.stops(0, &[]).map(stop).collect();
                RadialGradient::new(from, to, it.r1, stops, spread(it.extend), self.transform())
            }
            // tiny-skia has no such gradient.
            Paint::SweepGradient(it) => {
                Some(Shader::SolidColor(color(it.stops(0, &[]).next()?.color)))
            }
        }
    }

    fn fill(&mut self, paint: Paint) -> Option<()> {
        let paint = tiny_skia::Paint { shader: self.shader(paint)?, ..Default::default() };
        // The table's first version fills an outline, and its second fills the clips.
        let paths: Option<Vec<Path>> = match self.outline.take() {
            Some(outline) => self.clips.iter().cloned().chain([Some(outline)]).collect(),
            None => self.clips.iter().cloned().collect(),
        };
        let (mut paths, pixmap, as_is) = (paths?, self.top(), Transform::identity());
        let (shape, mut mask) = (paths.pop()?, None);
        for clip in &paths {
            match &mut mask {
                Some(mask) => Mask::intersect_path(mask, clip, FillRule::Winding, true, as_is),
                None => {
                    let mask = mask.insert(Mask::new(pixmap.width(), pixmap.height())?);
                    mask.fill_path(clip, FillRule::Winding, true, as_is);
                }
            }
        }
        pixmap.fill_path(&shape, &paint, FillRule::Winding, as_is, mask.as_ref());
        Some(())
    }
}

impl Painter<'static> for Layers {
    fn outline_glyph(&mut self, id: GlyphId) {
        self.outline = trace(self.font, id.0).and_then(|path| path.transform(self.transform()));
    }

    fn paint(&mut self, paint: Paint<'static>) {
        self.fill(paint);
    }

    fn push_clip(&mut self) {
        self.clips.push(self.outline.take());
    }

    fn push_clip_box(&mut self, it: ClipBox) {
        let path = tiny_skia::Rect::from_ltrb(it.x_min, it.y_min, it.x_max, it.y_max);
        let path = path.and_then(|rect| PathBuilder::from_rect(rect).transform(self.transform()));
        self.clips.push(path);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        let mode = match mode {
            CompositeMode::SourceIn => BlendMode::SourceIn,
            CompositeMode::SourceAtop => BlendMode::SourceAtop,
            CompositeMode::DestinationIn => BlendMode::DestinationIn,
            CompositeMode::DestinationOut => BlendMode::DestinationOut,
            CompositeMode::Multiply => BlendMode::Multiply,
            CompositeMode::SoftLight => BlendMode::SoftLight,
            _ => BlendMode::SourceOver,
        };
        let mut layer = self.top().clone();
        layer.fill(Color::TRANSPARENT);
        self.layers.push((layer, mode));
    }

    fn pop_layer(&mut self) {
        let has_spare = self.layers.len() > 1;
        if let Some((layer, blend_mode)) = self.layers.pop_if(|_| has_spare) {
            let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
            self.top().draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
        }
    }

    fn push_transform(&mut self, it: ttf_parser::Transform) {
        let step = Transform::from_row(it.a, it.b, it.c, it.d, it.e, it.f);
        self.transforms.push(self.transform().pre_concat(step));
    }

    fn pop_transform(&mut self) {
        self.transforms.truncate(1.max(self.transforms.len() - 1));
    }
}
