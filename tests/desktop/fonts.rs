//! Text in Debian's Noto fonts.

use image::RgbImage;

use crate::lettering::{assert_each_is_drawn, lettering, sample};
use crate::support::Home;

fn drawn<const N: usize>(lines: [&str; N]) -> [RgbImage; N] {
    lettering(&Home::new(), None, &lines).pictures.try_into().unwrap()
}

/// The columns that have ink.
fn inked(picture: &RgbImage) -> Vec<u32> {
    let has_ink = |x: &u32| (0..picture.height()).any(|y| picture.get_pixel(*x, y).0 != [255; 3]);
    (0..picture.width()).filter(has_ink).collect()
}

fn gaps(picture: &RgbImage) -> usize {
    inked(picture).windows(2).filter(|pair| pair[1] > pair[0] + 1).count()
}

#[test]
#[ignore = "needs the fonts that .ci/run installs"]
fn every_character_of_the_sample_is_drawn_within_its_measured_width() {
    let (home, lines) = (Home::new(), sample());
    let visible = lines.concat().replace(['\u{fe0f}', '\u{200b}', '\u{feff}', '\u{ad}'], "");
    assert_each_is_drawn(&home, None, &visible);
    let drawn = lettering(&home, None, &lines);
    for (line, picture) in lines.iter().zip(&drawn.pictures) {
        let (last, end) = (*inked(picture).last().unwrap(), picture.width() - 10);
        assert!((end - 10..=end + 1).contains(&last), "{line}: ink to {last} of {end}");
    }
    assert!(drawn.err.is_empty() && drawn.fonts_mapped > 0, "{}", drawn.err);
}

#[test]
#[ignore = "needs the fonts that .ci/run installs"]
fn arabic_is_joined_and_runs_from_the_right() {
    // The same letters in Unicode's fixed initial, medial and final forms, forced left to right.
    let [name, by_hand] = drawn(["محمد", "\u{202d}\u{feaa}\u{fee4}\u{fea4}\u{fee3}"]);
    assert!(name == by_hand);
    assert_eq!(gaps(&name), 0);
}

#[test]
#[ignore = "needs the fonts that .ci/run installs"]
fn hindi_joins_its_consonants_and_puts_the_short_i_first() {
    let [pa, pra, pi] = drawn(["प", "प्र", "पि"]);
    assert!(pra.width().abs_diff(pa.width()) <= 2);
    // Below the top bar, the syllable ends with the consonant's own pixels.
    let end = |it: &RgbImage| {
        image::imageops::crop_imm(it, it.width() - pa.width() + 10, 24, pa.width() - 10, 30)
            .to_image()
    };
    assert!(pi.width() > pa.width() && end(&pi) == end(&pa));
}

#[test]
#[ignore = "needs the fonts that .ci/run installs"]
fn a_syllable_with_no_end_causes_no_panic() {
    let lines = ["क्", "ಕ್", "ೋ", "ক্র", "ក្"].map(|part| part.repeat(400));
    assert_eq!(lettering(&Home::new(), None, &lines).err, "");
}

#[test]
#[ignore = "needs the fonts that .ci/run installs"]
fn emoji_are_in_colour_and_a_sequence_is_one_picture() {
    let pictures = drawn([
        "😀",
        "👨\u{200d}🚀",
        "👍🏽",
        "🇰🇷",
        "1\u{fe0f}\u{20e3}",
        "⭐",
        "❤\u{fe0f}",
        "♥\u{fe0f}",
    ]);
    for picture in &pictures {
        assert_eq!(picture.width(), pictures[0].width());
        assert!(picture.pixels().any(|pixel| pixel[0].abs_diff(pixel[2]) > 40));
    }
}
