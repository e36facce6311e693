//! Resizing a bitmap smoothly.
//!
//! The `image` crate's filters are generic, so each student would wait for them to be compiled,
//! and they let the colour of transparent pixels bleed into a sprite's edge.

use crate::Bitmap;

/// For each new pixel along one side: the old pixels that go into it, and each one's share.
///
/// A new pixel is the average of a stretch that is as wide as it is, or as an old one if that is wider.
struct Shares {
    /// The first old pixel of each new one, and where its shares end in `all`.
    stretches: Vec<(usize, usize)>,
    all: Vec<f32>,
}

impl Shares {
    fn new(old: i32, new: i32) -> Shares {
        let step = f64::from(old) / f64::from(new);
        let (mut stretches, mut all) = (Vec::with_capacity(new as usize), Vec::new());
        for at in 0..new {
            let (middle, reach) = ((f64::from(at) + 0.5) * step, step.max(1.0) / 2.0);
            let (from, to) = ((middle - reach).max(0.0), (middle + reach).min(old.into()));
            let share = |old: i32| (to.min((old + 1).into()) - from.max(old.into())) / (to - from);
            all.extend((from as i32..to.ceil() as i32).map(|old| share(old) as f32));
            stretches.push((from as usize, all.len()));
        }
        Shares { stretches, all }
    }
}

/// Alpha, and then red, green and blue multiplied by it.
type Sum = [f32; 4];

#[inline(always)]
fn add(sum: &mut Sum, more: Sum, share: f32) {
    *sum = [
        sum[0] + more[0] * share,
        sum[1] + more[1] * share,
        sum[2] + more[2] * share,
        sum[3] + more[3] * share,
    ];
}

/// Adding 2 to the 23rd leaves the nearest whole number in the low bits. `as` would be much slower.
#[inline(always)]
fn nearest(part: f32) -> u32 {
    (part + 8_388_608.0).to_bits() & 0xff
}

pub fn resized(bitmap: &Bitmap, width: i32, height: i32) -> Bitmap {
    let (columns, rows) = (Shares::new(bitmap.width, width), Shares::new(bitmap.height, height));
    let (stretches, shares) = (columns.stretches.as_slice(), columns.all.as_slice());
    let mut pixels = vec![0; width as usize * height as usize];
    let (mut sums, mut next_row_share) = (vec![Sum::default(); bitmap.width as usize], 0);
    let (sums, old_width) = (sums.as_mut_slice(), bitmap.width as usize);
    for (new_row, &(top, end)) in pixels.chunks_exact_mut(width as usize).zip(&rows.stretches) {
        sums.fill(Sum::default());
        for (y, share) in (top..).zip(&rows.all[next_row_share..end]) {
            let (row, mut x) = (&bitmap.pixels()[y * old_width..][..old_width], 0);
            while x < old_width {
                let pixel = row[x];
                let color = [
                    1.0,
                    (pixel >> 16 & 0xff) as f32,
                    (pixel >> 8 & 0xff) as f32,
                    (pixel & 0xff) as f32,
                ];
                add(&mut sums[x], color, share * (pixel >> 24) as f32);
                x += 1;
            }
        }
        next_row_share = end;
        let (mut x, mut next_share) = (0, 0);
        while x < width as usize {
            let ((mut old, end), mut sum) = (stretches[x], [0.0; 4]);
            while next_share < end {
                add(&mut sum, sums[old], shares[next_share]);
                (old, next_share) = (old + 1, next_share + 1);
            }
            let [alpha, red, green, blue] = sum;
            if alpha > 0.0 {
                let color = nearest(red / alpha) << 16
                    | nearest(green / alpha) << 8
                    | nearest(blue / alpha);
                new_row[x] = nearest(alpha) << 24 | color;
            }
            x += 1;
        }
    }
    Bitmap::new(width, height, pixels)
}
