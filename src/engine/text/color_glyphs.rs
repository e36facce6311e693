//! Colour glyphs: PNG pictures, as emoji are on Linux and macOS, and painted layers, as on Windows.

use skrifa::font::glyph::bitmap::BitmapSource;
use skrifa::font::glyph::color::{Brush, ColorStop, CompositeMode, Extend, PaintSink};
use skrifa::raw::types::{BoundingBox, Matrix};
use skrifa::{Font, GlyphId};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, Path, PathBuilder, Pixmap,
    PixmapPaint, RadialGradient, Shader, SpreadMode, Transform,
};

use super::fonts::Glyph;
use super::glyph_outline::pixels_under;
use super::typeface::{png_glyph, trace};
use crate::engine::cache::SharedCache;
use crate::engine::image_file;
use crate::engine::paint::{Bitmap, resample};
use crate::values::Rect;

/// The pixels, and where they lie from the glyph's origin on the baseline.
type Picture = (Bitmap, Rect);

/// Only a damaged font has a picture with a side of more ems than this.
const MOST_EMS: f32 = 8.0;

/// `None` for a glyph that is all in the colour of its text, which is `text_pixel`.
pub(crate) fn picture(glyph: Glyph, text_pixel: u32) -> Option<Picture> {
    // In pixels.
    static PICTURES: SharedCache<(Glyph, u32), Option<Picture>> = SharedCache::new(4 << 20);
    if glyph.source.is_built_in() {
        return None;
    }
    // Only layers can use that colour, so text that changes colour decodes no PNG afresh.
    let text_pixel = if glyph.source.font().color_glyphs().is_empty() { 0 } else { text_pixel };
    let make = || from_layers(glyph, text_pixel).or_else(|| from_png(glyph));
    let cost = |made: &Option<Picture>| 64 + made.as_ref().map_or(0, |(it, _)| it.pixels().len());
    PICTURES.get((glyph, text_pixel), make, cost)
}

fn is_sane(ink: Rect, glyph: Glyph) -> bool {
    !ink.is_empty() && ink.width().max(ink.height()) as f32 <= MOST_EMS * glyph.size()
}

fn from_png(glyph: Glyph) -> Option<Picture> {
    let font = glyph.source.font();
    let (image, bytes) = png_glyph(font, glyph.id, glyph.size())?;
    let (place, unit) = (image.extents(), glyph.size() / f32::from(font.units_per_em()));
    let [left, bottom, width, height] =
        [place.x_bearing, place.y_bearing - place.height, place.width, place.height]
            .map(|length| f64::from(length * unit).round());
    // Apple's pictures say that they stand on the baseline, but macOS draws them an eighth lower.
    let is_raised = image.source() == BitmapSource::Sbix && bottom == 0.0;
    let bottom = if is_raised { (height / 8.0).floor() } else { -bottom };
    let ink = Rect::clamped(left, bottom - height, left + width, bottom);
    let bitmap = is_sane(ink, glyph).then(|| image_file::from_bytes(bytes).ok())??;
    Some((resample(&bitmap, ink.width(), ink.height()), ink))
}

fn from_layers(glyph: Glyph, text_pixel: u32) -> Option<Picture> {
    let font = glyph.source.font();
    let layers = font.color_glyphs().get(glyph.id.into())?;
    let (place, unit) = (layers.extents().ok()?, glyph.size() / f32::from(font.units_per_em()));
    let [left, top, width, height] =
        [place.x_bearing, -place.y_bearing, place.width, place.height].map(|it| it * unit);
    let ink = pixels_under(tiny_skia::Rect::from_xywh(left, top, width, height)?);
    let blank =
        is_sane(ink, glyph).then(|| Pixmap::new(ink.width() as u32, ink.height() as u32))??;
    let to_pixels = Transform::from_row(unit, 0.0, 0.0, -unit, -ink.left as f32, -ink.top as f32);
    let mut painter = Layers {
        font,
        text_pixel,
        layers: vec![(blank, BlendMode::SourceOver)],
        transforms: vec![to_pixels],
        clips: Vec::new(),
    };
    layers.paint(&mut painter).ok()?;
    let plain = painter.layers[0].0.pixels().iter().map(|pixel| pixel.demultiply());
    let pixels = plain.map(|it| {
        Bitmap::pixel(u32::from_be_bytes([0, it.red(), it.green(), it.blue()]), it.alpha().into())
    });
    Some((Bitmap::new(ink.width(), ink.height(), pixels.collect()), ink))
}

/// Follows a font's COLR table. `layers` and `transforms` are never empty.
struct Layers {
    font: &'static Font,
    text_pixel: u32,
    layers: Vec<(Pixmap, BlendMode)>,
    transforms: Vec<Transform>,
    /// In pixels. `None` lets nothing through.
    clips: Vec<Option<Path>>,
}

impl Layers {
    fn transform(&self) -> Transform {
        self.transforms[self.transforms.len() - 1]
    }

    fn top(&mut self) -> &mut Pixmap {
        let last = self.layers.len() - 1;
        &mut self.layers[last].0
    }

    /// A place that is not in the font's palette means the colour of the text.
    fn color(&self, place: u16, opacity: f32) -> Color {
        let palette = self.font.palettes().get(0);
        let listed = palette.and_then(|it| it.colors().get(usize::from(place)));
        let [_, red, green, blue] = self.text_pixel.to_be_bytes();
        let mut color = listed.map_or(Color::from_rgba8(red, green, blue, 255), |it| {
            Color::from_rgba8(it.red, it.green, it.blue, it.alpha)
        });
        color.apply_opacity(opacity);
        color
    }

    fn shader(&self, brush: Brush) -> Option<Shader<'static>> {
        let color = |it: &ColorStop| self.color(it.palette_index, it.alpha);
        let stops = |all: &[ColorStop]| {
            all.iter().map(|it| GradientStop::new(it.offset, color(it))).collect()
        };
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.color(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                let (from, to) = ((p0.x, p0.y).into(), (p1.x, p1.y).into());
                LinearGradient::new(from, to, stops(color_stops), spread(extend), self.transform())
            }
            Brush::RadialGradient { c0, c1, r1, color_stops, extend, .. } => {
                let (from, to, stops) =
                    ((c0.x, c0.y).into(), (c1.x, c1.y).into(), stops(color_stops));
                RadialGradient::new(from, to, r1, stops, spread(extend), self.transform())
            }
            // tiny-skia has no such gradient.
            Brush::SweepGradient { color_stops, .. } => {
                Some(Shader::SolidColor(color(color_stops.first()?)))
            }
        }
    }

    fn fill_clips(&mut self, brush: Brush) -> Option<()> {
        let paint = tiny_skia::Paint { shader: self.shader(brush)?, ..Default::default() };
        let paths: Option<Vec<Path>> = self.clips.iter().cloned().collect();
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

impl PaintSink for Layers {
    fn fill(&mut self, brush: Brush) {
        self.fill_clips(brush);
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        let path = trace(self.font, id.to_u32() as u16);
        self.clips.push(path.and_then(|path| path.transform(self.transform())));
    }

    fn push_clip_box(&mut self, it: BoundingBox<f32>) {
        let path = tiny_skia::Rect::from_ltrb(it.x_min, it.y_min, it.x_max, it.y_max);
        let path = path.and_then(|rect| PathBuilder::from_rect(rect).transform(self.transform()));
        self.clips.push(path);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        let mode = match mode {
            CompositeMode::SrcIn => BlendMode::SourceIn,
            CompositeMode::SrcAtop => BlendMode::SourceAtop,
            CompositeMode::DestIn => BlendMode::DestinationIn,
            CompositeMode::DestOut => BlendMode::DestinationOut,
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

    fn push_transform(&mut self, it: Matrix<f32>) {
        let step = Transform::from_row(it.xx, it.yx, it.xy, it.yy, it.dx, it.dy);
        self.transforms.push(self.transform().pre_concat(step));
    }

    fn pop_transform(&mut self) {
        self.transforms.truncate(1.max(self.transforms.len() - 1));
    }
}
