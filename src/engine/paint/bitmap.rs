//! The pixels of an Image.

use std::sync::{Arc, Weak};

use crate::values::Rect;

/// Clones share their pixels until one of them is changed.
#[derive(Clone)]
pub(crate) struct Bitmap {
    pub width: i32,
    pub height: i32,
    contents: Arc<Contents>,
}

#[derive(Clone)]
pub(super) struct Contents {
    pixels: Vec<u32>,
    spans: Vec<Spans>,
}

/// What is known of one row, so that painting can skip or copy most of it. Ends are exclusive.
#[derive(Clone, Copy)]
pub(super) struct Spans {
    /// Every pixel outside these columns is transparent.
    pub visible: (i32, i32),
    /// Every pixel in these columns is opaque. They lie among the visible ones.
    pub opaque: (i32, i32),
}

impl Spans {
    fn of(row: &[u32]) -> Spans {
        let (mut left, mut right) = (0, row.len());
        while left < right && row[left] >= Bitmap::CLEAR {
            left += 1;
        }
        while left < right && row[right - 1] >= Bitmap::CLEAR {
            right -= 1;
        }
        let (mut longest, mut x) = ((left, left), left);
        while x < right {
            let start = x;
            while x < right && Bitmap::is_opaque(row[x]) {
                x += 1;
            }
            if x - start > longest.1 - longest.0 {
                longest = (start, x);
            }
            x += 1;
        }
        Spans { visible: (left as i32, right as i32), opaque: (longest.0 as i32, longest.1 as i32) }
    }

    #[inline]
    fn note(&mut self, x: i32, pixel: u32) {
        let Spans { visible, opaque } = self;
        *visible = (visible.0.min(x), visible.1.max(x + 1));
        let (left, right) = *opaque;
        if !Bitmap::is_opaque(pixel) {
            if left <= x && x < right {
                *opaque = if x - left > right - x { (left, x) } else { (x + 1, right) };
            }
        } else if left == right {
            *opaque = (x, x + 1);
        } else if x == right {
            opaque.1 += 1;
        } else if x + 1 == left {
            opaque.0 = x;
        }
    }
}

impl Bitmap {
    /// The least pixel that is wholly transparent.
    pub const CLEAR: u32 = 0xff00_0000;

    /// `alpha` is from 0, for transparent, to 255.
    #[inline(always)]
    pub fn pixel(color: u32, alpha: u32) -> u32 {
        (255 - alpha) << 24 | color
    }

    #[inline(always)]
    pub fn alpha(pixel: u32) -> u32 {
        !pixel >> 24
    }

    #[inline(always)]
    pub fn is_opaque(pixel: u32) -> bool {
        pixel <= 0xff_ffff
    }

    pub fn new(width: i32, height: i32, pixels: Vec<u32>) -> Bitmap {
        let spans = pixels.chunks_exact(width.max(1) as usize).map(Spans::of).collect();
        Bitmap { width, height, contents: Arc::new(Contents { pixels, spans }) }
    }

    pub fn transparent(width: i32, height: i32) -> Bitmap {
        let pixels = vec![Bitmap::CLEAR; width as usize].repeat(height as usize);
        let spans = vec![Spans::of(&[]); height as usize];
        Bitmap { width, height, contents: Arc::new(Contents { pixels, spans }) }
    }

    /// `0xTTRRGGBB`, row by row, not premultiplied. T is transparency and not alpha, so an opaque
    /// pixel is just as the screen wants it, and painting it is a plain copy.
    #[inline(always)]
    pub fn pixels(&self) -> &[u32] {
        &self.contents.pixels
    }

    /// For each row.
    pub(super) fn spans(&self) -> &[Spans] {
        &self.contents.spans
    }

    #[inline]
    pub fn set(&mut self, x: i32, y: i32, pixel: u32) {
        let index = self.index(x, y);
        let contents = Arc::make_mut(&mut self.contents);
        contents.pixels[index] = pixel;
        contents.spans[y as usize].note(x, pixel);
    }

    /// Whether `part` is known to be opaque. It must lie inside the bitmap.
    pub fn hides(&self, part: Rect) -> bool {
        let rows = &self.spans()[part.top as usize..part.bottom as usize];
        rows.iter().all(|row| row.opaque.0 <= part.left && part.right <= row.opaque.1)
    }

    /// A new bitmap, each of whose pixels is copied from the place that `source` names.
    pub fn sampled(
        &self,
        width: i32,
        height: i32,
        source: impl Fn(i32, i32) -> (i32, i32),
    ) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let pixels =
            places.map(|(x, y)| source(x, y)).map(|(x, y)| self.pixels()[self.index(x, y)]);
        Bitmap::new(width, height, pixels.collect())
    }

    /// Its address stands for the pixels as they are now, which it does not keep. A change moves
    /// them to another address, and this keeps the old one from being used again.
    pub(super) fn identity(&self) -> Weak<Contents> {
        Arc::downgrade(&self.contents)
    }

    pub fn shares_pixels_with(&self, other: &Bitmap) -> bool {
        Arc::ptr_eq(&self.contents, &other.contents)
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y * self.width + x) as usize
    }
}
