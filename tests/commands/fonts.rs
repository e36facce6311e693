//! Text on a machine with no fonts, with one, and with damaged ones.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::lettering::{MISSING, assert_each_is_drawn, lettering, sample};
use crate::support::{Home, PETE, run, whole_game};

/// Its folder's `make.py` says what is in it.
const SQUARES: &[u8] = include_bytes!("../data/fonts/Squares.ttf");

fn with_squares() -> Home {
    let home = Home::new();
    home.write("Squares.ttf", SQUARES);
    home
}

#[test]
fn game_symbols_need_no_system_font() {
    let symbols = sample()[7..15].concat() + "⏩⏪⏭⏮⏯⏹⏺⭐";
    assert_each_is_drawn(&Home::new(), Some("."), &symbols);
}

#[test]
fn a_sign_that_asks_for_colour_is_the_plain_one_where_no_font_has_it_in_colour() {
    let drawn = lettering(&with_squares(), Some("."), &["❤\u{fe0f}♥\u{fe0f}", "❤♥"]);
    assert!(drawn.pictures[0] == drawn.pictures[1] && drawn.err.is_empty());
}

#[test]
fn a_character_that_no_font_has_is_a_box_and_a_hint_names_its_package() {
    let drawn = lettering(&Home::new(), Some("."), &[MISSING, "王", "😀", "प्रि", "김"]);
    assert!(drawn.pictures.iter().all(|picture| *picture == drawn.pictures[0]));
    assert!(drawn.pictures[0].iter().any(|part| *part < 128));
    let hints: Vec<&str> = drawn.err.lines().collect();
    assert!(hints.len() == 4 && hints[1].contains("'王' (U+738B)"), "{hints:?}");
    let advice = ["load_font", "fonts-noto-cjk", "fonts-noto-color-emoji", "fonts-noto-core"];
    let names_packages = hints.iter().zip(advice).all(|(hint, words)| hint.contains(words));
    assert_eq!(names_packages, cfg!(target_os = "linux"), "{hints:?}");
}

#[test]
fn a_system_font_is_opened_only_for_a_missing_character() {
    let home = with_squares();
    // U+FE0F asks for a colour font, which only the system has.
    let built_in: Vec<_> = sample()[4..17].iter().map(|it| it.replace('\u{fe0f}', "")).collect();
    assert_eq!(lettering(&home, Some("."), &built_in).fonts_mapped, 0);
    let drawn = lettering(&home, Some("."), &["王"]);
    assert_eq!(drawn.fonts_mapped, u32::from(cfg!(target_os = "linux")));
    let black = drawn.pictures[0].pixels().filter(|pixel| pixel.0 == [0; 3]).count();
    assert_eq!((drawn.pictures[0].width(), black), (20 + 32, 32 * 32));
}

#[test]
fn emoji_of_layers_and_gradients_have_their_own_colours() {
    let pictures = lettering(&with_squares(), Some("."), &["😀", "🎉"]).pictures;
    let across = |number: usize| [8, 11, 26, 40].map(|x| pictures[number].get_pixel(x, 25).0);
    assert_eq!(across(0), [[255; 3], [255, 0, 0], [0, 0, 255], [255, 0, 0]]);
    let [_, left, middle, right] = across(1);
    assert!(left[0] > 235 && middle[0].abs_diff(middle[2]) < 20 && right[2] > 235);
}

#[test]
fn a_damaged_font_is_passed_over() {
    let (home, lines) = (with_squares(), ["王", "😀", "王\u{301}🎉\u{200d}😀"]);
    let whole = lettering(&home, Some("."), &lines).pictures;
    std::fs::create_dir(home.path("first")).unwrap();
    for length in (0..SQUARES.len() - 4).step_by(40) {
        home.write(&format!("first/{length}.ttf"), &SQUARES[..length]);
    }
    let folders = std::env::join_paths(["first", "."]).unwrap();
    let drawn = lettering(&home, folders.to_str(), &lines);
    assert!(drawn.pictures == whole && !drawn.err.contains("panic"), "{}", drawn.err);
}

#[test]
fn a_font_with_wrong_bytes_causes_no_panic() {
    let (home, mut dice) = (Home::new(), Xoshiro256PlusPlus::seed_from_u64(15));
    for _ in 0..20 {
        let mut bytes = SQUARES.to_vec();
        for _ in 0..12 {
            bytes[dice.random_range(0..SQUARES.len())] = dice.random();
        }
        home.write("Squares.ttf", bytes);
        let drawn = lettering(&home, Some("."), &["王😀🎉\u{200d}😀"]);
        assert!(!drawn.err.contains("panic"), "{}", drawn.err);
    }
}

#[test]
fn any_name_is_typed_by_a_script_saved_and_found_in_the_top_scores() {
    let twenty = "प्रि".repeat(20);
    for (typed, name) in
        [("王小明", "王小明"), ("محمد 🇪🇬", "محمد 🇪🇬"), (&"प्रि".repeat(22), &twenty)]
    {
        let home = Home::new();
        run(&mut home.scripted(PETE, &[], &whole_game(typed))).assert(0, &[]);
        assert!(home.read("data/graphwin/top_scores.txt").starts_with(&format!("{name},")));
        let start: String = name.chars().take(8).collect();
        run(&mut home.scripted(PETE, &[], &format!("expect \"{start}\""))).assert(0, &[]);
    }
}
