//! What the decoders leave to us in a photo's file: which way is up, and whether it is all there.

use crate::engine::paint::Bitmap;

/// Phones store photos on their side, with a note of which way is up.
pub(super) fn upright(bitmap: Bitmap, exif: Option<&[u8]>) -> Bitmap {
    let Some(orientation @ 2..=8) = exif.and_then(orientation) else { return bitmap };
    let (width, height) = (bitmap.width as isize, bitmap.height as isize);
    let (right, bottom) = (width - 1, (height - 1) * width);
    // Where the new top-left pixel is now, and the steps to the right of it and below it.
    let (first, across, down) = match orientation {
        2 => (right, -1, width),
        3 => (right + bottom, -1, -width),
        4 => (bottom, 1, -width),
        5 => (0, width, 1),
        6 => (bottom, -width, 1),
        7 => (right + bottom, -width, -1),
        _ => (right, width, -1),
    };
    let (width, height) = if orientation < 5 { (width, height) } else { (height, width) };
    let (old, mut pixels) = (bitmap.pixels(), vec![0; bitmap.pixels().len()]);
    let new = pixels.as_mut_slice();
    // In strips, so that the rows being read stay in the processor's cache.
    for left in (0..width).step_by(64) {
        for y in 0..height {
            let (mut x, end) = (left, width.min(left + 64));
            while x < end {
                new[(y * width + x) as usize] = old[(first + x * across + y * down) as usize];
                x += 1;
            }
        }
    }
    Bitmap::new(width as i32, height as i32, pixels)
}

fn orientation(exif: &[u8]) -> Option<usize> {
    const ORIENTATION_TAG: usize = 0x112;
    let number = |at: usize, length: usize| {
        let bytes = exif.get(at..)?.get(..length)?.iter();
        let append = |sum: usize, byte: &u8| sum << 8 | usize::from(*byte);
        Some(if exif[0] == b'I' { bytes.rfold(0, append) } else { bytes.fold(0, append) })
    };
    let table = number(4, 4)?;
    let mut entries = (0..number(table, 2)?).map(|entry| table + 2 + 12 * entry);
    number(entries.find(|at| number(*at, 2) == Some(ORIENTATION_TAG))? + 8, 2)
}

/// The decoder would paint the missing part of a JPEG grey, and say nothing.
pub(super) fn jpeg_has_end(mut bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];
    // The headers are skipped, since a thumbnail among them has an end of its own.
    loop {
        bytes = match bytes {
            [] => return false,
            [0xff, START_OF_SCAN, scan @ ..] => return scan.windows(2).rev().any(|it| it == END),
            [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                bytes.get(2 + length..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
        };
    }
}
