//! The innermost loops of painting.
//!
//! Many students build without optimisation, where an iterator costs several calls for each pixel.
//! So these are plain `while` loops, which an optimised build still vectorises.

use bytemuck::cast;

use super::Bitmap;
use super::stencil::BLOCK_WIDTH;

/// Runs `work`, which must be inlined, with the widest vector instructions that the processor has.
#[inline(always)]
pub(super) fn with_vectors(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(work: impl FnOnce()) {
            work()
        }
        #[allow(
            unsafe_code,
            reason = "a student's build targets every x86-64, and not all have AVX2"
        )]
        // SAFETY: the processor was just seen to have it.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// `alpha` is of 255. Red and blue share one multiplication.
#[inline(always)]
pub(super) fn blend(under: u32, over: u32, alpha: u32) -> u32 {
    let weight = alpha + (alpha >> 7);
    let red_blue = (over & 0xff_00ff) * weight + (under & 0xff_00ff) * (256 - weight);
    let green = (over & 0xff00) * weight + (under & 0xff00) * (256 - weight);
    ((red_blue + 0x80_0080) & 0xff00_ff00 | (green + 0x8000) & 0xff_0000) >> 8
}

/// `blend` for several pixels at once. It goes byte by byte, which vector instructions do best.
#[inline(always)]
pub(super) fn blend_block(
    under: &mut [u32; BLOCK_WIDTH],
    over: u32,
    alphas: &[[u8; 4]; BLOCK_WIDTH],
) {
    type Bytes = [u8; 4 * BLOCK_WIDTH];
    let (over, alphas): (Bytes, Bytes) = (cast([over; BLOCK_WIDTH]), cast(*alphas));
    let mut bytes: Bytes = cast(*under);
    for at in 0..bytes.len() {
        let weight = u16::from(alphas[at]) + u16::from(alphas[at] >> 7);
        let sum = u16::from(over[at]) * weight + u16::from(bytes[at]) * (256 - weight);
        bytes[at] = ((sum + 128) >> 8) as u8;
    }
    *under = cast(bytes);
}

/// Blue, red and green in 16 bits each, so that one multiplication serves all three.
#[inline(always)]
pub(super) fn spread(pixel: u32) -> u64 {
    (pixel & 0xff_00ff) as u64 | ((pixel & 0xff00) as u64) << 24
}

/// The pixel nearest to a sum of spread ones whose weights add up to 256.
#[inline(always)]
pub(super) fn gather(sum: u64) -> u32 {
    let parts = (sum + 0x80_0080_0080) >> 8 & 0xff_00ff_00ff;
    (parts | parts >> 24) as u32 & 0xff_ffff
}

/// A row of one colour. Copying from it is quick in every build, as setting each pixel is not.
pub(super) struct Swatch([u32; Swatch::LENGTH]);

impl Swatch {
    const LENGTH: usize = 64;

    #[inline(always)]
    pub fn new(pixel: u32) -> Swatch {
        Swatch([pixel; Swatch::LENGTH])
    }

    #[inline(always)]
    pub fn fill(&self, run: &mut [u32]) {
        let length = run.len();
        if length <= Swatch::LENGTH {
            return run.copy_from_slice(self.0.split_at(length).0);
        }
        run[..Swatch::LENGTH].copy_from_slice(&self.0);
        let mut done = Swatch::LENGTH;
        while done < length {
            let more = done.min(length - done);
            run.copy_within(..more, done);
            done += more;
        }
    }
}

/// Paints a row of an image, given where its visible part and an opaque part of that begin and end.
#[inline(always)]
pub(super) fn overlay_row(row: &mut [u32], from: &[u32], [left, start, end, right]: [usize; 4]) {
    blend_part(row, from, left, start);
    row[start..end].copy_from_slice(&from[start..end]);
    blend_part(row, from, end, right);
}

#[inline(always)]
fn blend_part(row: &mut [u32], from: &[u32], mut x: usize, end: usize) {
    while x < end {
        row[x] = blend(row[x], from[x], Bitmap::alpha(from[x]));
        x += 1;
    }
}

/// Weakens to `alpha`, of 255, how `row` differs from `before`.
#[inline(always)]
pub(super) fn fade_row(row: &mut [u32], before: &[u32], alpha: u32) {
    let (mut x, count) = (0, row.len());
    let before = &before[..count];
    while x < count {
        row[x] = blend(before[x], row[x], alpha);
        x += 1;
    }
}
