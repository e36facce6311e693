//! Chooses a frame's 255 colours.
//!
//! The gif crate would shift flat colours a little in each frame, and leave a trail where a shape has
//! passed. So the commonest are kept exactly, and only the rest are approximated.

use color_quant::NeuQuant;
use gif::Frame;
use rustc_hash::FxHashMap;

use super::sheet::UNCHANGED;

/// The place in every palette that lets the last frame show through.
const TRANSPARENT: u8 = 0;
const MOST_COLORS: usize = 255;
const EXACT_COLORS: usize = 63;
/// NeuQuant learns from about this many pixels.
const SAMPLES: usize = 10_000;

fn rgba(pixel: u32) -> [u8; 4] {
    (pixel << 8 | 0xff).to_be_bytes()
}

/// A frame with a palette and these pixels, but no place or size yet.
pub(super) fn index(pixels: &[u32]) -> Frame<'static> {
    let runs = || pixels.chunk_by(|one, other| one == other);
    let mut counts = FxHashMap::<u32, usize>::default();
    for run in runs().filter(|run| run[0] != UNCHANGED) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut colors: Vec<(u32, usize)> = counts.into_iter().collect();
    colors.sort_unstable_by_key(|&(color, count)| (std::cmp::Reverse(count), color));
    let exact_count = if colors.len() > MOST_COLORS { EXACT_COLORS } else { colors.len() };
    let (exact, rest) = colors.split_at(exact_count);

    let mut palette = vec![0; 3];
    palette.extend(exact.iter().flat_map(|(color, _)| rgba(*color).into_iter().take(3)));
    let mut places: FxHashMap<u32, u8> = exact.iter().map(|it| it.0).zip(1..=u8::MAX).collect();
    if !rest.is_empty() {
        let others: Vec<u32> = pixels
            .iter()
            .copied()
            .filter(|it| *it != UNCHANGED && !places.contains_key(it))
            .collect();
        // A prime step spreads the samples, and takes a short list several times over.
        let samples = (0..SAMPLES).flat_map(|number| rgba(others[number * 7919 % others.len()]));
        let learnt = NeuQuant::new(1, MOST_COLORS - EXACT_COLORS, &samples.collect::<Vec<u8>>());
        palette.extend(learnt.color_map_rgb());
        let place = |color: u32| (1 + EXACT_COLORS + learnt.index_of(&rgba(color))) as u8;
        places.extend(rest.iter().map(|(color, _)| (*color, place(*color))));
    }
    places.insert(UNCHANGED, TRANSPARENT);
    let places = runs().flat_map(|run| std::iter::repeat_n(places[&run[0]], run.len()));
    let (palette, transparent) = (Some(palette), Some(TRANSPARENT));
    Frame { palette, transparent, buffer: places.collect(), ..Frame::default() }
}
