//! Resizing a bitmap smoothly.
//!
//! The `image` crate's filters are generic, so each student would wait for them to be compiled,
//! and they let the colour of transparent pixels bleed into a sprite's edge.

use std::sync::Weak;

use super::Bitmap;
use super::bitmap::Contents;
use super::pixels::with_vectors;
use crate::engine::cache::SharedCache;

/// For each new pixel along one side: the old pixels that go into it, and each one's share.
///
/// A new pixel is the average of a stretch that is as wide as it is, or as an old one if that is wider.
struct Shares {
    /// The first old pixel of each new one.
    firsts: Vec<usize>,
    /// How many shares each new pixel has. Some are 0, since loops of one length run faster.
    each: usize,
    all: Vec<f32>,
}

impl Shares {
    fn new(old: i32, new: i32) -> Shares {
        let step = f64::from(old) / f64::from(new);
        let each = old.min(step.ceil() as i32 + 1);
        let (mut firsts, mut all) = (Vec::new(), Vec::with_capacity((new * each) as usize));
        for at in 0..new {
            let (middle, reach) = ((f64::from(at) + 0.5) * step, step.max(1.0) / 2.0);
            let (from, to) = ((middle - reach).max(0.0), (middle + reach).min(old.into()));
            let share = |old: i32| (to.min((old + 1).into()) - from.max(old.into())) / (to - from);
            let first = (from as i32).min(old - each);
            all.extend((first..first + each).map(|old| share(old).max(0.0) as f32));
            firsts.push(first as usize);
        }
        Shares { firsts, each: each as usize, all }
    }
}

/// Blue, green and red multiplied by alpha, and then alpha.
type Sum = [f32; 4];

#[inline(always)]
fn add(sum: &mut Sum, more: &Sum, share: f32) {
    *sum = [
        sum[0] + more[0] * share,
        sum[1] + more[1] * share,
        sum[2] + more[2] * share,
        sum[3] + more[3] * share,
    ];
}

#[inline(always)]
fn premultiply(sums: &mut [Sum], row: &[u32]) {
    let (mut x, count) = (0, sums.len());
    let row = &row[..count];
    while x < count {
        let (pixel, alpha) = (row[x], Bitmap::alpha(row[x]) as f32);
        let (red, green, blue) = (pixel >> 16 & 0xff, pixel >> 8 & 0xff, pixel & 0xff);
        sums[x] = [blue as f32 * alpha, green as f32 * alpha, red as f32 * alpha, alpha];
        x += 1;
    }
}

/// `each` is that of `columns`. Where it is a constant, the inner loop is unrolled.
#[inline(always)]
fn mix_columns(mixed: &mut [Sum], sums: &[Sum], columns: &Shares, each: usize) {
    let (mut x, count) = (0, mixed.len());
    let (firsts, shares) = (&columns.firsts[..count], columns.all.as_slice());
    while x < count {
        let (mut sum, mut next) = ([0.0; 4], 0);
        while next < each {
            add(&mut sum, &sums[firsts[x] + next], shares[x * each + next]);
            next += 1;
        }
        mixed[x] = sum;
        x += 1;
    }
}

#[inline(always)]
fn add_row(sums: &mut [Sum], more: &[Sum], share: f32) {
    let (mut x, count) = (0, sums.len());
    let more = &more[..count];
    while x < count {
        add(&mut sums[x], &more[x], share);
        x += 1;
    }
}

/// Adding 2 to the 23rd leaves the nearest whole number in the low bits. `as` would be much slower.
#[inline(always)]
fn nearest(part: f32) -> u32 {
    (part + 8_388_608.0).to_bits() & 0xff
}

#[inline(always)]
fn round_row(row: &mut [u32], sums: &[Sum]) {
    let (mut x, count) = (0, row.len());
    let sums = &sums[..count];
    while x < count {
        let [blue, green, red, alpha] = sums[x];
        let scale = if alpha > 0.0 { 1.0 / alpha } else { 0.0 };
        let color =
            nearest(red * scale) << 16 | nearest(green * scale) << 8 | nearest(blue * scale);
        row[x] = Bitmap::pixel(color, nearest(alpha));
        x += 1;
    }
}

/// Like `resample`, but a game that asks for the same few sizes in every frame gets them at once.
pub(crate) fn resized(bitmap: &Bitmap, width: i32, height: i32) -> Bitmap {
    const BUDGET: usize = 8 << 20;
    static RECENT: SharedCache<(usize, i32, i32), (Bitmap, Weak<Contents>)> =
        SharedCache::new(BUDGET);
    // With each row's own record, and the cache's.
    let bytes = (4 * width as usize + 16) * height as usize + 256;
    if bytes > BUDGET / 16 {
        return resample(bitmap, width, height);
    }
    let key = (bitmap.identity().as_ptr().addr(), width, height);
    RECENT.get(key, || (resample(bitmap, width, height), bitmap.identity()), |_| bytes).0
}

pub(crate) fn resample(bitmap: &Bitmap, width: i32, height: i32) -> Bitmap {
    let (columns, rows) = (Shares::new(bitmap.width, width), Shares::new(bitmap.height, height));
    let (old_width, new_width) = (bitmap.width as usize, width as usize);
    let mut pixels = vec![0; new_width * height as usize];
    let (mut old_row, mut sums) = (vec![[0.0; 4]; old_width], vec![[0.0; 4]; new_width]);
    // The last two old rows at the new width, which is all that one new row shares with the next.
    let mut recent = [(None, sums.clone()), (None, sums.clone())];
    with_vectors(
        #[inline(always)]
        || {
            for (y, new_row) in pixels.chunks_exact_mut(new_width).enumerate() {
                bytemuck::fill_zeroes(&mut sums);
                for (old_y, &share) in
                    (rows.firsts[y]..).zip(&rows.all[y * rows.each..][..rows.each])
                {
                    if share == 0.0 {
                        continue;
                    }
                    let (held, mixed) = &mut recent[old_y % 2];
                    if held.replace(old_y) != Some(old_y) {
                        premultiply(&mut old_row, &bitmap.pixels()[old_y * old_width..]);
                        match columns.each {
                            2 => mix_columns(mixed, &old_row, &columns, 2),
                            3 => mix_columns(mixed, &old_row, &columns, 3),
                            each => mix_columns(mixed, &old_row, &columns, each),
                        }
                    }
                    add_row(&mut sums, mixed, share);
                }
                round_row(new_row, &sums);
            }
        },
    );
    Bitmap::new(width, height, pixels)
}
