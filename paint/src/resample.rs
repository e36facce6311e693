//! Resizing a bitmap smoothly.
//!
//! The `image` crate's filters are generic, so each student would wait for them to be compiled,
//! and they let the colour of transparent pixels bleed into a sprite's edge.

use crate::Bitmap;

/// For each new pixel along one side: the first old pixel that goes into it, and each one's share.
///
/// A new pixel is the average of a stretch that is as wide as it is, or as an old one if that is wider.
fn shares(old: i32, new: i32) -> Vec<(usize, Vec<f32>)> {
    let step = f64::from(old) / f64::from(new);
    let of_pixel = |at: i32| {
        let (middle, reach) = ((f64::from(at) + 0.5) * step, step.max(1.0) / 2.0);
        let (from, to) = ((middle - reach).max(0.0), (middle + reach).min(old.into()));
        let share = |old: usize| (to.min(old as f64 + 1.0) - from.max(old as f64)) / (to - from);
        (from as usize, (from as usize..to.ceil() as usize).map(|old| share(old) as f32).collect())
    };
    (0..new).map(of_pixel).collect()
}

pub fn resized(bitmap: &Bitmap, width: i32, height: i32) -> Bitmap {
    let (columns, mut pixels) = (shares(bitmap.width, width), Vec::new());
    // Alpha, and then red, green and blue multiplied by it.
    let mut sums = vec![[0.0_f32; 4]; bitmap.width as usize];
    let sums = sums.as_mut_slice();
    for (top, row_shares) in shares(bitmap.height, height) {
        sums.fill([0.0; 4]);
        for (y, share) in (top as i32..).zip(row_shares) {
            let (row, mut x) = (&bitmap.pixels()[bitmap.index(0, y)..], 0);
            while x < sums.len() {
                let (pixel, [alpha, red, green, blue]) = (row[x], &mut sums[x]);
                let weight = share * (pixel >> 24) as f32;
                *alpha += weight;
                *red += weight * (pixel >> 16 & 0xff) as f32;
                *green += weight * (pixel >> 8 & 0xff) as f32;
                *blue += weight * (pixel & 0xff) as f32;
                x += 1;
            }
        }
        for (left, shares) in &columns {
            let ([mut alpha, mut red, mut green, mut blue], mut x) = ([0.0; 4], 0);
            while x < shares.len() {
                let (sum, share) = (sums[left + x], shares[x]);
                alpha += sum[0] * share;
                red += sum[1] * share;
                green += sum[2] * share;
                blue += sum[3] * share;
                x += 1;
            }
            let part = |sum: f32| (sum / alpha + 0.5) as u8;
            pixels.push(u32::from_be_bytes([
                (alpha + 0.5) as u8,
                part(red),
                part(green),
                part(blue),
            ]));
        }
    }
    Bitmap::new(width, height, pixels)
}
