//! Text that is aligned, wrapped, turned, faded or set in a font from a file.

use graphwin::more::*;

use crate::{ink, p, picture, pixels};

const MONO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fonts/LiberationMono-Regular.ttf");

/// In courier 12, where every character is 10 pixels wide.
fn typed(x: i32, words: &str) -> Text {
    let text = Text::new(p(x, 50), words);
    text.set_face("courier");
    text
}

fn shown(text: &Text) -> Image {
    picture(200, 100, |win| drop(text.draw(win)))
}

#[test]
fn the_anchor_is_on_the_side_to_which_lines_are_aligned() {
    for (side, x, padded) in [("left", 80, "abcd\nef  "), ("right", 120, "abcd\n  ef")] {
        let text = typed(x, "abcd\nef");
        text.set_align(side);
        assert!(pixels(&shown(&text)) == pixels(&shown(&typed(100, padded))), "{side}");
        assert_eq!((text.get_align(), text.get_anchor()), (side, p(x, 50)));
        let inside = [78, 82, 118, 122].map(|x| text.contains(p(x, 50)));
        assert_eq!(inside, [false, true, true, false]);
    }
}

#[test]
fn lines_wrap_between_words_and_inside_words_that_are_too_long() {
    for (words, width, broken) in [
        ("one two three", 70, "one two\nthree"),
        ("one two three", 69, "one\ntwo\nthree"),
        ("one   two ", 30, "one\ntwo"),
        ("a abcdefg\n\nb", 40, "a\nabcd\nefg\n\nb"),
        ("abc", 1, "a\nb\nc"),
        ("one two", 0, "one two"),
    ] {
        let (text, expected) = (typed(100, words), typed(100, broken));
        text.set_wrap(width);
        assert!(pixels(&shown(&text)) == pixels(&shown(&expected)), "{words:?} at {width}");
        assert_eq!(
            (text.get_width(), text.get_height()),
            (expected.get_width(), expected.get_height())
        );
        assert_eq!((text.get_text().as_str(), text.get_wrap()), (words, width));
    }
}

#[test]
fn a_quarter_turn_moves_every_pixel_of_a_text_and_blurs_none() {
    let text = Text::new(p(50, 50), "Rainfall");
    let level = picture(100, 100, |win| drop(text.draw(win)));
    text.rotate(90);
    let upright = picture(100, 100, |win| drop(text.draw(win)));
    for (x, y) in crate::places(&level) {
        assert!(level.get_pixel(x, y).0.abs_diff(upright.get_pixel(y, 99 - x).0) <= 1);
    }
    assert!(text.contains(p(50, 25)) && !text.contains(p(25, 50)));
}

#[test]
fn slanted_and_faded_text_keeps_its_share_of_ink() {
    let darkness =
        |text: &Text| pixels(&shown(text)).iter().map(|it| f64::from(255 - it.0)).sum::<f64>();
    let text = Text::new(p(100, 50), "Game over");
    let level = darkness(&text);
    text.rotate(30);
    assert!((darkness(&text) / level - 1.0).abs() < 0.03);
    text.set_opacity(0.5);
    assert!((darkness(&text) / level - 0.5).abs() < 0.03);
}

#[test]
fn a_loaded_font_measures_and_draws_like_the_same_one_built_in() {
    let face = load_font(MONO).unwrap();
    assert_eq!((face, load_font(MONO).unwrap()), ("Liberation Mono", face));
    let (text, built_in) = (typed(100, "Hamburg"), typed(100, "Hamburg"));
    text.set_face(face);
    assert_eq!((text.get_face(), text.get_width()), (face, 70));
    let (ours, theirs) = (pixels(&shown(&text)), pixels(&shown(&built_in)));
    assert!(ours.iter().zip(theirs).all(|(a, b)| a.0.abs_diff(b.0) < 128));
    let plain = ink(&shown(&text)).unwrap();
    text.set_style("bold italic");
    assert!(ink(&shown(&text)).unwrap()[2] > plain[2]);
}

/// How many black pixels a letter's ink comes to.
fn amount_of_ink(letter: char, face: &str, style: &str, size: i32) -> f64 {
    let image = picture(3 * size, 3 * size, |win| {
        let text = Text::new(win.get_center(), letter).draw(win);
        text.set_face(face);
        text.set_style(style);
        text.set_size(size);
    });
    pixels(&image).iter().map(|pixel| f64::from(255 - pixel.1) / 255.0).sum()
}

#[test]
fn small_letters_keep_all_their_ink_whatever_font_they_are_from() {
    let loaded = load_font(MONO).unwrap();
    for size in 7..=14 {
        for letter in "IlETHijg1".chars() {
            let ink = |face| amount_of_ink(letter, face, "normal", size);
            let share = ink(loaded) / ink("courier");
            assert!((share - 1.0).abs() < 0.1, "{letter} at size {size}: {share}");
        }
        for letter in "Щ♜■".chars() {
            let ink = |size| amount_of_ink(letter, "helvetica", "normal", size);
            let share = 100.0 * ink(size) / ink(10 * size);
            assert!((share - 1.0).abs() < 0.1, "{letter} at size {size}: {share}");
        }
    }
}

/// The middle row of an "I" at 100 pixels to the em.
fn across_an_i(file: &str, style: &str) -> Vec<crate::Pixel> {
    let face = load_font(format!("{}/tests/data/fonts/{file}", env!("CARGO_MANIFEST_DIR")));
    let image = picture(200, 200, |win| {
        let text = Text::new(win.get_center(), "I").draw(win);
        text.set_face(face.unwrap());
        text.set_size(75);
        text.set_style(style);
    });
    (0..200).map(|x| image.get_pixel(x, 100)).collect()
}

#[test]
fn a_variable_font_is_set_at_weights_400_and_700() {
    // The widths that a browser draws.
    for (style, width) in [("normal", 11.0), ("bold", 20.0)] {
        let row = across_an_i("bars-variable.ttf", style);
        let drawn: f64 = row.iter().map(|pixel| f64::from(255 - pixel.1) / 255.0).sum();
        assert!((drawn - width).abs() < 0.5, "{style}: {drawn}");
    }
}

#[test]
fn a_loaded_colour_font_has_its_own_colours() {
    let row = across_an_i("red-colour.ttf", "normal");
    assert_eq!(row.iter().filter(|pixel| **pixel == (255, 0, 0)).count(), 20);
}

#[test]
fn a_font_with_nothing_that_can_be_drawn_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut bytes = include_bytes!("../data/fonts/red-colour.ttf").to_vec();
    // Its outlines are blank, and its colours are now in a table of an unknown kind.
    let tag = bytes.windows(4).position(|it| it == b"COLR").unwrap();
    bytes[tag + 3] = b'X';
    std::fs::write(folder.path().join("font.ttf"), bytes).unwrap();
    let error = load_font(folder.path().join("font.ttf")).unwrap_err().to_string();
    assert!(error.contains("no outlines of letters"), "{error}");
}

#[test]
fn a_bad_font_file_is_refused_with_its_cause() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), std::fs::read(MONO).unwrap());
    let path = folder.path().join("font.ttf");
    for (bytes, cause) in [
        (&whole[..whole.len() / 2], "damaged or cut short"),
        (&whole[..40], "damaged or cut short"),
        (b"", "not a TrueType or OpenType font"),
        (b"<html>", "not a TrueType or OpenType font"),
        (b"wOF2....", "web font"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let error = load_font(&path).unwrap_err().to_string();
        assert!(error.contains("font.ttf") && error.contains(cause), "{error}");
    }
}
