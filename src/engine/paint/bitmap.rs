//! The pixels of an Image.

use std::sync::Arc;

use crate::values::Rect;

/// Clones share their pixels until one of them is changed.
#[derive(Clone)]
pub(crate) struct Bitmap {
    pub width: i32,
    pub height: i32,
    contents: Arc<Contents>,
}

#[derive(Clone)]
struct Contents {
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
        while left < right && row[left] >> 24 == 0 {
            left += 1;
        }
        while left < right && row[right - 1] >> 24 == 0 {
            right -= 1;
        }
        let (mut longest, mut x) = ((left, left), left);
        while x < right {
            let start = x;
            while x < right && row[x] >= Bitmap::OPAQUE {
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
        if pixel < Bitmap::OPAQUE {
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
    pub const OPAQUE: u32 = 0xff00_0000;

    pub fn new(width: i32, height: i32, pixels: Vec<u32>) -> Bitmap {
        let spans = pixels.chunks_exact(width.max(1) as usize).map(Spans::of).collect();
        Bitmap { width, height, contents: Arc::new(Contents { pixels, spans }) }
    }

    pub fn transparent(width: i32, height: i32) -> Bitmap {
        let pixels = vec![0; (width * height) as usize];
        let spans = vec![Spans::of(&[]); height as usize];
        Bitmap { width, height, contents: Arc::new(Contents { pixels, spans }) }
    }

    /// `0xAARRGGBB`, row by row, not premultiplied.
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

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y * self.width + x) as usize
    }
}
