//! Glyphs that fontdue does not draw. They are outlined one at a time, however large their font
//! is, and a bold or an italic that the font lacks is made from its plain letters.

use tiny_skia::{FillRule, Mask, Path, Stroke, Transform};

use super::typeface::{Typeface, trace};
use crate::values::{FontStyle, Point, Rect};

/// How far an italic leans, and how much of an em a bold stroke gains.
const SLANT: f32 = 0.2;
const WEIGHT: f32 = 0.035;
/// tiny-skia measures in quarters of a pixel, which is coarse for the strokes of small letters.
/// So a glyph is drawn up to this many times larger, until its em is this many pixels.
const MOST_ZOOM: f32 = 4.0;
const FINE_EM: f32 = 64.0;

/// In device pixels from the glyph's origin on the baseline.
pub(super) struct GlyphOutline {
    /// Each is filled.
    paths: Vec<Path>,
    pub ink: Rect,
    zoom: usize,
}

impl GlyphOutline {
    pub fn new(typeface: &Typeface, id: u16, style: FontStyle, pixels_per_em: f32) -> GlyphOutline {
        let font = typeface.font(style);
        let thickens = style.is_bold() && !typeface.has_bold();
        let leans = style.is_italic() && !typeface.is_italic();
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
        let rim = plain.as_ref().filter(|_| thickens).and_then(|path| path.stroke(&pen, 1.0));
        let paths: Vec<Path> = plain.into_iter().chain(rim).collect();
        let ink =
            paths.iter().map(|path| pixels_under(path.bounds())).fold(Rect::EMPTY, Rect::union);
        let zoom = (FINE_EM / pixels_per_em).ceil().min(MOST_ZOOM) as usize;
        GlyphOutline { paths, ink, zoom }
    }

    /// One byte for each pixel of `ink`, and its width.
    pub fn rasterise(&self) -> (Vec<u8>, usize) {
        let (width, height, zoom) =
            (self.ink.width() as usize, self.ink.height() as usize, self.zoom);
        let Some(mut mask) = Mask::new((width * zoom) as u32, (height * zoom) as u32) else {
            return (Vec::new(), 0);
        };
        let to_mask = Transform::from_translate(-self.ink.left as f32, -self.ink.top as f32)
            .post_scale(zoom as f32, zoom as f32);
        for path in &self.paths {
            mask.fill_path(path, FillRule::Winding, true, to_mask);
        }
        let mut sums = vec![0; width * height];
        for (y, row) in mask.data().chunks_exact(width * zoom).enumerate() {
            let sums = &mut sums[y / zoom * width..];
            row.iter().enumerate().for_each(|(x, alpha)| sums[x / zoom] += usize::from(*alpha));
        }
        (sums.into_iter().map(|sum| (sum / (zoom * zoom)) as u8).collect(), width)
    }
}

/// tiny-skia's own `round_out` rounds up the size and not the far edges, so it can be a pixel short.
pub(super) fn pixels_under(bounds: tiny_skia::Rect) -> Rect {
    let corner = |x: f32, y: f32| Point { x: x.into(), y: y.into() };
    Rect::holding(&[corner(bounds.left(), bounds.top()), corner(bounds.right(), bounds.bottom())])
}
