//! The innermost loops of painting.
//!
//! Many students build without optimisation, where an iterator costs several calls for each pixel
//! and a plain `while` loop is quickest. An optimised build wants loops that it can vectorise.
//! So some are written both ways, which a test holds equal.

use std::array::from_fn;

use bytemuck::{cast_slice, cast_slice_mut};

/// A guess, on which only speed depends. The profile of `graphwin new` turns assertions off.
const IS_OPTIMISED: bool = !cfg!(debug_assertions);

/// Runs `work`, which must be inlined, with the widest vector instructions that the processor has.
#[inline(always)]
pub(super) fn with_vectors(work: impl FnOnce()) {
    #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
    if std::arch::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(work: impl FnOnce()) {
            work()
        }
        // A student's build targets every x86-64, so only a check at run time can allow AVX2.
        #[allow(unsafe_code)]
        // SAFETY: the processor was just seen to have it.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[inline(always)]
pub(super) fn blend(under: u32, over: u32, alpha: u32) -> u32 {
    let alpha = (alpha + (alpha >> 7)) as u64;
    gather(spread(over) * alpha + spread(under) * (256 - alpha))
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

#[inline(always)]
pub(super) fn fill_run(pixels: &mut [u32], start: usize, length: usize, pixel: u32) {
    if IS_OPTIMISED {
        let run = &mut pixels[start..start + length];
        return match length {
            16.. => set_in_blocks(run, |_| [pixel; 16]),
            4.. => set_in_blocks(run, |_| [pixel; 4]),
            _ => set_in_blocks(run, |_| [pixel]),
        };
    }
    let mut done = 0;
    while done < length && done < 32 {
        pixels[start + done] = pixel;
        done += 1;
    }
    while done < length {
        let more = done.min(length - done);
        pixels.copy_within(start..start + more, start + done);
        done += more;
    }
}

/// Sets a run of `N` pixels or more. The last block overlaps the rest, since most runs are short
/// and a loop over the odd pixels would take as long as all the others.
#[inline(always)]
fn set_in_blocks<const N: usize>(run: &mut [u32], block_at: impl Fn(usize) -> [u32; N]) {
    let Some(last) = run.len().checked_sub(N) else { return };
    let mut x = 0;
    while x < last {
        run[x..x + N].copy_from_slice(&block_at(x));
        x += N;
    }
    run[last..].copy_from_slice(&block_at(last));
}

#[inline(always)]
fn without_alpha<const N: usize>(from: &[u32], x: usize) -> [u32; N] {
    let block = &from[x..x + N];
    from_fn(|at| block[at] & 0xff_ffff)
}

#[inline(always)]
fn copy_opaque(row: &mut [u32], from: &[u32]) {
    let count = row.len();
    if IS_OPTIMISED && count >= 16 {
        set_in_blocks::<16>(
            row,
            #[inline(always)]
            |x| without_alpha(from, x),
        );
    } else if IS_OPTIMISED && count >= 4 {
        set_in_blocks::<4>(
            row,
            #[inline(always)]
            |x| without_alpha(from, x),
        );
    } else {
        let mut x = 0;
        while x < count {
            row[x] = from[x] & 0xff_ffff;
            x += 1;
        }
    }
}

/// Each weight is of 256. The compiler's own vector code for this is several times as long.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
fn blend_four(under: [u32; 4], over: [u32; 4], weights: [u32; 4]) -> [u32; 4] {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    let (under, over, weights) = (cast(under), cast(over), cast(weights));
    // SAFETY: these take no pointers and need only SSE2, which every x86-64 has.
    cast(unsafe {
        let (zero, weights) =
            (_mm_setzero_si128(), _mm_or_si128(weights, _mm_slli_epi32::<16>(weights)));
        // Two pixels, with 16 bits for each part. Sums may wrap on the way, but end in range.
        let mix = |under, over, weights| {
            let base = _mm_or_si128(_mm_slli_epi16::<8>(under), _mm_set1_epi16(128));
            _mm_srli_epi16::<8>(_mm_add_epi16(
                base,
                _mm_mullo_epi16(_mm_sub_epi16(over, under), weights),
            ))
        };
        _mm_packus_epi16(
            mix(
                _mm_unpacklo_epi8(under, zero),
                _mm_unpacklo_epi8(over, zero),
                _mm_unpacklo_epi32(weights, weights),
            ),
            mix(
                _mm_unpackhi_epi8(under, zero),
                _mm_unpackhi_epi8(over, zero),
                _mm_unpackhi_epi32(weights, weights),
            ),
        )
    })
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn blend_four(under: [u32; 4], over: [u32; 4], weights: [u32; 4]) -> [u32; 4] {
    from_fn(|at| {
        let mix = |mask: u32| {
            let sum = (over[at] & mask) * weights[at] + (under[at] & mask) * (256 - weights[at]);
            (sum + (0x80_8080 & mask)) >> 8 & mask
        };
        mix(0xff_00ff) | mix(0xff00)
    })
}

#[inline(always)]
fn first_four(pixels: &[u32]) -> [u32; 4] {
    *pixels.first_chunk().expect("the caller has counted them")
}

/// Blends one colour into the four pixels from `at` on, but only into those from `first` to `end`.
#[inline(always)]
pub(super) fn tint(
    pixels: &mut [u32],
    at: isize,
    (first, end): (isize, isize),
    color: u32,
    weights: &[u16; 4],
) {
    if IS_OPTIMISED && first <= at && at + 4 <= end {
        return tint_four(&mut pixels[at as usize..at as usize + 4], color, weights);
    }
    let mut next = if at < first { (first - at) as usize } else { 0 };
    let count = if at + 4 <= end {
        4
    } else if at < end {
        (end - at) as usize
    } else {
        0
    };
    while next < count {
        let weight = weights[next] as u32;
        if weight > 0 {
            // Written out, since even an inlined call costs an unoptimised build several moves.
            let under = &mut pixels[(at + next as isize) as usize];
            let red_blue = (color & 0xff_00ff) * weight + (*under & 0xff_00ff) * (256 - weight);
            let green = (color & 0xff00) * weight + (*under & 0xff00) * (256 - weight);
            *under = ((red_blue + 0x80_0080) & 0xff00_ff00 | (green + 0x8000) & 0xff_0000) >> 8;
        }
        next += 1;
    }
}

#[inline(always)]
fn tint_four(four: &mut [u32], color: u32, weights: &[u16; 4]) {
    four.copy_from_slice(&blend_four(
        first_four(four),
        [color; 4],
        from_fn(|at| weights[at].into()),
    ));
}

#[inline(always)]
fn overlay_four(four: &mut [u32], from: &[u32]) {
    let over = first_four(from);
    let weights = from_fn(|at| (over[at] >> 24) + (over[at] >> 31));
    four.copy_from_slice(&blend_four(
        first_four(four),
        from_fn(|at| over[at] & 0xff_ffff),
        weights,
    ));
}

/// Blends from `x` up to `end` or a little beyond, and says how far it went.
#[inline(always)]
fn overlay_part(row: &mut [u32], from: &[u32], mut x: usize, end: usize) -> usize {
    while IS_OPTIMISED && x < end && x + 4 <= row.len() {
        overlay_four(&mut row[x..x + 4], &from[x..x + 4]);
        x += 4;
    }
    while x < end {
        row[x] = blend(row[x], from[x], from[x] >> 24);
        x += 1;
    }
    x
}

/// Paints a row of an image, given where its visible part and an opaque part of that begin and end.
#[inline(always)]
pub(super) fn overlay_row(row: &mut [u32], from: &[u32], [left, start, end, right]: [usize; 4]) {
    let mut x = overlay_part(row, from, left, start);
    // What is left then comes in whole fours.
    let end = right.saturating_sub((right - end + 3) & !3);
    if x < end {
        copy_opaque(&mut row[x..end], &from[x..end]);
        x = end;
    }
    overlay_part(row, from, x, right);
}

/// Weakens to `alpha`, of 255, how `row` differs from `before`.
#[inline(always)]
pub(super) fn fade_row(row: &mut [u32], before: &[u32], alpha: u32) {
    let (mut x, count) = (0, row.len());
    if IS_OPTIMISED {
        x = count & !3;
        fade_fours(row, before, alpha);
    }
    while x < count {
        if row[x] != before[x] {
            row[x] = blend(before[x], row[x], alpha);
        }
        x += 1;
    }
}

#[inline(always)]
fn fade_fours(row: &mut [u32], before: &[u32], alpha: u32) {
    let (weight, bulk) = (alpha + (alpha >> 7), row.len() & !15);
    let (bulk, rest) = row.split_at_mut(bulk);
    for (four, before) in rest.as_chunks_mut().0.iter_mut().zip(before[bulk.len()..].as_chunks().0)
    {
        *four = blend_four(*before, *four, [weight; 4]);
    }
    // This loop the compiler does well, and twice as wide.
    let (weight, before): (u16, &[u8]) = (weight as u16, cast_slice(&before[..bulk.len()]));
    for (part, &before) in cast_slice_mut::<_, u8>(bulk).iter_mut().zip(before) {
        *part = ((u16::from(*part) * weight + u16::from(before) * (256 - weight) + 128) >> 8) as u8;
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_loops_of_an_optimised_build_give_the_same_pixels() {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(0);
        for _ in 0..2000 {
            let under: [u32; 4] = from_fn(|_| dice.random::<u32>() >> 8);
            let over: [u32; 4] = from_fn(|_| dice.random());
            let (color, alphas) = (over[0] & 0xff_ffff, over.map(|it| it >> 24));
            let (mut overlaid, mut tinted, mut faded) = (under, under, [color; 20]);
            overlay_four(&mut overlaid, &over);
            assert_eq!(overlaid, from_fn(|at| blend(under[at], over[at], alphas[at])));
            tint_four(&mut tinted, color, &alphas.map(|it| (it + (it >> 7)) as u16));
            assert_eq!(tinted, from_fn(|at| blend(under[at], color, alphas[at])));
            fade_fours(&mut faded, &under.repeat(5), alphas[0]);
            assert_eq!(faded, from_fn(|at| blend(under[at % 4], color, alphas[0])));
        }
        for length in 4..14 {
            let mut run = vec![99; length];
            set_in_blocks::<4>(&mut run, |x| from_fn(|at| (x + at) as u32));
            assert!(run.into_iter().eq(0..length as u32));
        }
    }
}
