//! A grid of opaque pixels.

use super::pixels::Swatch;
use super::{Bitmap, Strip};
use crate::values::{Color, Point, Rect};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Canvas {
    pub width: i32,
    pub height: i32,
    /// `0x00RRGGBB`, row by row, as the screen wants them.
    pub pixels: Vec<u32>,
}

impl Canvas {
    pub fn new(width: i32, height: i32, pixel: u32) -> Canvas {
        let mut pixels = vec![0; width as usize * height as usize];
        Swatch::new(pixel).fill(&mut pixels);
        Canvas { width, height, pixels }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The part of row `y` that lies under `area`.
    pub fn row(&self, area: Rect, y: i32) -> &[u32] {
        &self.pixels[y as usize * self.width as usize..][area.left as usize..area.right as usize]
    }

    pub fn color_at(&self, at: Point) -> Option<Color> {
        let (x, y) = (at.x.floor() as i32, at.y.floor() as i32);
        let index = self.bounds().contains(x, y).then(|| (y * self.width + x) as usize)?;
        Some(Color::from_pixel(self.pixels[index]))
    }

    pub fn to_bitmap(&self) -> Bitmap {
        Bitmap::new(self.width, self.height, self.pixels.clone())
    }

    pub fn whole(&mut self) -> Strip<'_> {
        Strip { bounds: self.bounds(), pixels: &mut self.pixels }
    }

    /// The rows above `y`, and the rest.
    pub fn split_at(&mut self, y: i32) -> [Strip<'_>; 2] {
        let (upper, lower) =
            (Rect { bottom: y, ..self.bounds() }, Rect { top: y, ..self.bounds() });
        let (above, below) = self.pixels.split_at_mut(y as usize * self.width as usize);
        [Strip { bounds: upper, pixels: above }, Strip { bounds: lower, pixels: below }]
    }
}

/// A canvas is opaque, but what shows of a black and of a white one tells how much was covered.
/// This gives what was painted on both, as the pixels of a bitmap.
pub(crate) fn without_ground(mut pixels: Vec<u32>, on_white: &[u32]) -> Vec<u32> {
    let colors = pixels.as_mut_slice();
    let (mut next, count) = (0, colors.len());
    while next < count {
        let on_black = colors[next];
        let alpha = 255 - (on_white[next] & 0xff).saturating_sub(on_black & 0xff);
        colors[next] = if alpha > 0 {
            let part = |shift: u32| ((on_black >> shift & 0xff) * 255 / alpha).min(255) << shift;
            Bitmap::pixel(part(16) | part(8) | part(0), alpha)
        } else {
            Bitmap::CLEAR
        };
        next += 1;
    }
    pixels
}
