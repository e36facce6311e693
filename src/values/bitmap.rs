//! The pixels of an Image.

use super::number::unchecked;
use super::{Error, Number, Rect};

/// The longest side of a window or an image, in pixels.
pub(crate) const MAX_SIDE: i32 = 8192;

pub(crate) fn checked_size(
    what: &str,
    width: impl Number,
    height: impl Number,
) -> Result<(i32, i32), Error> {
    let (width, height) = (unchecked(width), unchecked(height));
    let allowed = 1.0..=f64::from(MAX_SIDE);
    if allowed.contains(&width.round()) && allowed.contains(&height.round()) {
        return Ok((width.round() as i32, height.round() as i32));
    }
    let [width, height] = [width, height].map(|side| format!("{side:?}"));
    Err(Error::invalid(format!(
        "{what} cannot be {} by {} pixels; each side must be from 1 to {MAX_SIDE}",
        width.trim_end_matches(".0"),
        height.trim_end_matches(".0"),
    )))
}

#[derive(Clone)]
pub(crate) struct Bitmap {
    pub width: i32,
    pub height: i32,
    /// `0xAARRGGBB`, row by row, not premultiplied.
    pub pixels: Vec<u32>,
}

impl Bitmap {
    pub const OPAQUE: u32 = 0xff00_0000;

    pub fn transparent(width: i32, height: i32) -> Bitmap {
        Bitmap { width, height, pixels: vec![0; (width * height) as usize] }
    }

    /// A new bitmap, each of whose pixels is copied from the place that `source` names.
    pub fn sampled(
        &self,
        width: i32,
        height: i32,
        source: impl Fn(i32, i32) -> (i32, i32),
    ) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let pixels = places.map(|(x, y)| source(x, y)).map(|(x, y)| self.pixels[self.index(x, y)]);
        Bitmap { width, height, pixels: pixels.collect() }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y * self.width + x) as usize
    }
}
