//! Between a bitmap and the bytes that image files hold.

use super::Bitmap;

/// Grey, grey and alpha, RGB or RGBA, as the number of samples tells.
pub(crate) fn from_samples((width, height): (i32, i32), samples: &[u8]) -> Bitmap {
    let mut all = vec![0; (width * height) as usize];
    let (pixels, mut next) = (all.as_mut_slice(), 0);
    let (count, channels) = (pixels.len(), samples.len() / pixels.len());
    let (step, has_alpha) = (usize::from(channels > 2), channels % 2 == 0);
    while next < count {
        let at = next * channels;
        let alpha = if has_alpha { samples[at + channels - 1] } else { 255 };
        let (red, green, blue) = (samples[at], samples[at + step], samples[at + 2 * step]);
        pixels[next] =
            Bitmap::pixel((red as u32) << 16 | (green as u32) << 8 | blue as u32, alpha as u32);
        next += 1;
    }
    Bitmap::new(width, height, all)
}

/// RGB or RGBA.
pub(crate) fn to_samples(bitmap: &Bitmap, with_alpha: bool) -> Vec<u8> {
    let channels = if with_alpha { 4 } else { 3 };
    let mut samples = Vec::with_capacity(bitmap.pixels().len() * channels);
    for pixel in bitmap.pixels() {
        let rgba = (pixel << 8 | Bitmap::alpha(*pixel)).to_be_bytes();
        samples.extend_from_slice(if with_alpha { &rgba } else { &rgba[..3] });
    }
    samples
}
