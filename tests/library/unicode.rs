//! Symbols, accents and other scripts. All of this holds whichever fonts the machine has.

use graphwin::testing::App;
use graphwin::*;

use crate::{Pixel, ink, p, picture, pixels};

fn shown(words: &str) -> (Vec<Pixel>, i32) {
    let text = Text::new(p(40, 15), words);
    (pixels(&picture(80, 30, |win| drop(text.draw(win)))), text.get_width())
}

/// Each character drawn by itself, from the left.
fn one_by_one(letters: &str) -> Vec<Pixel> {
    let mut x = 40 - Text::new(p(0, 0), letters).get_width() / 2;
    pixels(&picture(80, 30, |win| {
        for letter in letters.chars() {
            let text = Text::new(p(x, 15), letter).draw(win);
            text.set_align("left");
            x += text.get_width();
        }
    }))
}

#[test]
fn selectors_joiners_and_byte_order_marks_are_invisible() {
    for (marked, plain) in [
        ("♥\u{fe0e}", "♥"),
        ("a\u{fe0f}", "a"),
        ("❤\u{fe0e}♟\u{fe0e}", "❤♟"),
        ("\u{feff}Al", "Al"),
        ("a\u{200b}b\u{200d}c\u{200c}d\u{ad}e\u{2060}f\u{200e}", "abcdef"),
    ] {
        assert!(shown(marked) == shown(plain), "{marked:?}");
    }
}

#[test]
fn combining_accents_sit_on_their_letter() {
    assert!(shown("Zoe\u{308} A\u{300}Ve\u{302}\u{303}") == shown("Zoë ÀVễ"));
    // No single character is a Q with an accent.
    let [plain, accented] = ["Q", "Q\u{301}"]
        .map(|it| ink(&picture(40, 40, |win| drop(Text::new(p(20, 20), it).draw(win)))).unwrap());
    assert_eq!((accented[0], accented[2], accented[3]), (plain[0], plain[2], plain[3]));
    assert!(accented[1] < plain[1] - 1);
}

#[test]
fn hebrew_runs_from_the_right_with_its_numbers_and_brackets_in_order() {
    for (written, from_the_left) in
        [("שלום", "םולש"), ("ab אב 12", "ab 12 בא"), ("אב (ג)!", "!(ג) בא"), ("אב…", "…בא")]
    {
        assert!(shown(written).0 == one_by_one(from_the_left), "{written}");
    }
}

#[test]
fn a_hebrew_vowel_sits_under_its_letter() {
    let [plain, pointed] = ["של", "ש\u{5b8}ל"].map(|it| shown(it).0);
    let changed: Vec<usize> = (0..plain.len()).filter(|at| plain[*at] != pointed[*at]).collect();
    // The first letter is on the right, from x = 38 to x = 50, and the baseline is at y = 21.
    assert!(!changed.is_empty());
    assert!(changed.iter().all(|at| (40..48).contains(&(at % 80)) && at / 80 >= 21));
}

#[test]
fn wrapping_keeps_characters_whole_and_reads_from_the_top() {
    let wrapped = |words: &str, width| {
        let text = Text::new(p(40, 40), words);
        text.set_wrap(width);
        pixels(&picture(80, 80, |win| drop(text.draw(win))))
    };
    let width = Text::new(p(0, 0), "a 王小").get_width();
    for (words, width, broken) in [
        ("e\u{301}♔o\u{308}", 1, "é\n♔\nö"),
        ("אבג דה", 30, "אבג\nדה"),
        ("a 王小明", width, "a 王小\n明"),
    ] {
        assert!(wrapped(words, width) == wrapped(broken, 0), "{words}");
    }
}

/// Runs of neighbouring characters from every kind of script, among marks and controls.
fn random_text(length: usize) -> String {
    let starts = [0, 0x300, 0x590, 0x620, 0x900, 0xe00, 0x1100, 0x1780, 0x2000, 0x2640, 0x1f1c0];
    let (mut text, mut start) = (String::new(), 0);
    for _ in 0..length {
        match randrange(0, 12) {
            0 => start = starts[randrange(0, 11) as usize],
            1 => start = randrange(0, 0x20000),
            2 => text.push(
                ['\u{200d}', '\u{fe0f}', '\u{202e}', '\u{2067}', ' '][randrange(0, 5) as usize],
            ),
            _ => text.extend(char::from_u32((start + randrange(0, 112)) as u32)),
        }
    }
    text
}

#[test]
fn random_unicode_is_drawn_typed_and_erased() {
    let samples: Vec<String> = testing::headless(|| {
        seed(15);
        (0..40).map(|_| random_text(30)).collect()
    });
    for (turn, sample) in samples.iter().enumerate() {
        let text = Text::new(p(100, 50), sample);
        text.set_wrap(turn % 3 * 40);
        text.set_style(["normal", "bold italic"][turn % 2]);
        picture(200, 100, |win| drop(text.draw(win)));
        assert_eq!(&text.get_text(), sample);
    }
    let app = App::start(|| {
        let win = GraphWin::default();
        let entry = Entry::new(p(100, 50), 10).draw(&win);
        let echo = Text::new(p(100, 150), "").draw(&win);
        while win.get_key() == Key::Enter {
            echo.set_text(format!("{} bytes.", entry.get_text().len()));
        }
    });
    let win = app.window("Graphics Window");
    for sample in &samples[..10] {
        let sample = sample.replace(char::is_control, "");
        win.type_text(&format!("{sample}\n"));
        assert!(win.shows(&format!("{} bytes.", sample.len())), "{sample:?}");
        win.click(100, 50);
        for _ in sample.chars() {
            win.key(Key::Backspace);
            win.key(Key::Delete);
        }
    }
}

#[test]
fn a_line_shaped_in_pieces_is_as_wide_as_its_parts() {
    for part in ["e\u{301}♔", "שלום ", "محمد ", "प्रिया"] {
        let width = |count| Text::new(p(0, 0), part.repeat(count)).get_width();
        assert_eq!(width(5000), 5000 * width(1), "{part}");
    }
}
