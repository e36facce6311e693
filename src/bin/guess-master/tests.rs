use std::collections::HashSet;
use std::fs;

use graphwin::Key;
use graphwin::testing::{App, Window, headless};
use tempfile::TempDir;

use crate::extras::deck::Deck;
use crate::extras::word_file;

const GAME_PANEL: &str = "Save the Block P";
/// None of these is in a test's word.
const WRONG: &str = "BFJKMPQVXZ";
const FALL_MS: i32 = 440;

fn strings(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| word.to_string()).collect()
}

/// The game under test, in round 1.
struct Table {
    app: App,
    control: Window,
    folder: TempDir,
}

impl Table {
    /// Finds a seed with which the words are dealt in the order given.
    fn new(words: &[&str]) -> Table {
        let words = strings(words);
        let deals_in_order = |seed: &u64| {
            graphwin::seed(seed);
            let mut deck = Deck::new(words.clone());
            words.iter().all(|word| deck.deal() == *word)
        };
        let seed = headless(|| (0..).find(deals_in_order).unwrap());
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("best.txt");
        let app = App::start_seeded(seed, move || crate::extras::game::play(words, file));
        let control = app.window("Welcome to:");
        control.click(70, 80);
        Table { app, control, folder }
    }

    fn panel(&self) -> Window {
        self.app.window(GAME_PANEL)
    }

    /// Clicks where the spec puts each letter's circle, and does not wait for a fall.
    fn click(&self, letters: &str) {
        for place in letters.bytes().map(|letter| i32::from(letter - b'A')) {
            self.panel().click(20 + 30 * (place % 13), if place < 13 { 440 } else { 472 });
        }
    }

    fn guess(&self, letters: &str) {
        self.click(letters);
        self.app.wait(FALL_MS);
    }

    fn score(&self) -> u64 {
        self.panel()
            .texts()
            .iter()
            .find_map(|text| text.strip_prefix("SCORE: ")?.parse().ok())
            .unwrap()
    }

    fn pieces(&self, fill: &str) -> usize {
        self.panel()
            .shapes()
            .iter()
            .filter(|shape| shape.kind == "Polygon" && shape.fill == fill)
            .count()
    }

    /// The letters in the word's boxes, from left to right.
    fn revealed(&self) -> String {
        let mut shapes = self.panel().shapes();
        shapes.retain(|shape| (44.0..90.0).contains(&shape.center.y));
        shapes.sort_by(|a, b| a.center.x.total_cmp(&b.center.x));
        shapes.into_iter().filter_map(|shape| shape.text).collect()
    }
}

#[test]
fn the_handouts_example_gives_4_9_11_11() {
    let table = Table::new(&["RAIN", "WAGON", "SETTLE", "DUTCH"]);
    let mut totals = Vec::new();
    for (right, wrong) in [("RAIN", 6), ("WAGON", 5), ("SETL", 8), ("", 10)] {
        table.guess(&WRONG[..wrong]);
        table.guess(right);
        assert_eq!((table.pieces("black"), table.pieces("white")), (10 - wrong, 10));
        assert!(table.panel().shows(if wrong < 10 {
            "You win"
        } else {
            "GAME OVER: it was DUTCH"
        }));
        totals.push(table.score());
        table.panel().click(200, 200);
    }
    assert_eq!(totals, [4, 9, 11, 11]);
    assert_eq!(table.app.titles(), ["Welcome to:"]);
    assert!(table.control.shows("Best: 11"));
    assert_eq!(fs::read_to_string(table.folder.path().join("best.txt")).unwrap(), "11\n");
}

#[test]
fn new_quit_and_the_close_box_work_at_every_moment() {
    let moments: [fn(&Table); 4] = [
        |table| table.guess("RB"),
        |table| {
            table.click("B");
            table.app.wait(100);
            assert_eq!(table.pieces("red"), 1);
        },
        |table| table.guess("BRAIN"),
        |table| table.guess(WRONG),
    ];
    for reach in moments {
        let table = Table::new(&["RAIN"]);
        reach(&table);
        let old_panel = table.panel();
        table.control.click_text("NEW");
        assert!(!old_panel.is_open() && table.control.shows("Round 1"));
        assert_eq!(
            (table.score(), table.pieces("black"), table.revealed()),
            (10, 10, String::new())
        );
        reach(&table);
        table.control.click(230, 80);
        assert!(table.app.has_exited() && table.app.titles().is_empty());

        let table = Table::new(&["RAIN"]);
        reach(&table);
        table.control.close();
        table.app.wait(FALL_MS);
        assert!(table.app.has_exited());

        let table = Table::new(&["RAIN"]);
        reach(&table);
        table.panel().close();
        table.app.wait(FALL_MS);
        assert_eq!(table.app.titles(), ["Welcome to:"]);
    }
}

#[test]
fn a_piece_falls_a_little_at_a_time_for_0_4_seconds() {
    let table = Table::new(&["RAIN"]);
    let height = |time: i32| {
        table.app.wait(time);
        table.panel().shapes().into_iter().find(|shape| shape.fill == "red").unwrap().center.y
    };
    table.click("B");
    let heights: Vec<f64> = (0..45).map(|_| height(10)).collect();
    assert!(heights.windows(2).all(|pair| (0.0..18.0).contains(&(pair[1] - pair[0]))));
    assert!(heights[30] < 500.0 && heights[44] > 524.0 && height(500) == heights[44]);
}

#[test]
fn pieces_fall_together_while_play_goes_on() {
    let table = Table::new(&["RAIN"]);
    table.panel().type_text(&format!("{}rai", &WRONG[..9]));
    let shapes = table.panel().shapes();
    let in_sight = shapes.iter().filter(|shape| shape.fill == "red" && shape.center.y < 500.0);
    assert_eq!((in_sight.count(), table.score(), table.revealed()), (9, 1, "RAI".into()));
}

#[test]
fn the_help_button_opens_the_help_and_escape_closes_it() {
    let table = Table::new(&["RAIN"]);
    table.control.double_click(150, 80);
    assert!(table.app.window("Help").shows("How to play"));
    table.control.key(Key::Escape);
    assert_eq!(table.app.titles(), ["Welcome to:", GAME_PANEL]);
}

#[test]
fn a_repeat_or_a_near_miss_changes_nothing_and_a_double_letter_shows_twice() {
    let table = Table::new(&["SETTLE"]);
    table.guess("TB");
    assert_eq!((table.revealed(), table.score()), ("TT".to_string(), 9));
    let before = table.panel().shapes();
    table.guess("TB");
    // Inside the box around A's circle, and 15.6 pixels from its centre.
    table.panel().click(31, 429);
    assert_eq!(table.panel().shapes(), before);
    table.panel().click(29, 431);
    assert_eq!(table.score(), 8);
    assert!(table.panel().pixel(10, 440) == "gold" && table.panel().pixel(70, 440) == "black");
}

#[test]
fn a_right_letter_is_ringed_and_nothing_covers_a_wrong_one() {
    let table = Table::new(&["RAIN"]);
    table.guess("AB");
    let marks_at = |x: f64| {
        let shapes = table.panel().shapes().into_iter();
        let there = shapes.filter(|shape| (shape.center.x, shape.center.y) == (x, 440.0));
        there
            .filter(|shape| shape.kind != "Text")
            .map(|shape| format!("{} {}", shape.kind, shape.width))
            .collect::<Vec<_>>()
    };
    assert_eq!(marks_at(20.0), ["Circle 4"]);
    assert_eq!(marks_at(50.0), ["Circle 1"]);
}

#[test]
fn a_win_is_celebrated_and_then_comes_to_rest() {
    let table = Table::new(&["RAIN"]);
    table.guess("B");
    table.click("RAIN");
    let shapes_after = |time: i32| {
        table.app.wait(time);
        table.panel().shapes()
    };
    let [early, later, last, much_later] = [100, 200, 2000, 5000].map(shapes_after);
    assert!(early != later && early.len() > last.len() + 50 && last == much_later);
    assert!(table.panel().shows("+9") && table.revealed() == "RAIN");
}

#[test]
fn any_click_or_enter_at_once_goes_on_only_after_a_second() {
    let cases = [
        (GAME_PANEL, "click 200 200", "Round 2"),
        (GAME_PANEL, "key Return", "Round 2"),
        ("Welcome to:", r#"click "NEW""#, "Round 1"),
    ];
    for (window, dismissal, round) in cases {
        let script = format!(
            r#"
            type "\ngo"
            window "{window}"
            {dismissal}
            window "Welcome to:"
            expect "{round}"
            click "QUIT"
            expect exit
            "#
        );
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("best.txt");
        let report = graphwin::testing::play(&script, || {
            crate::extras::game::play(strings(&["GO"]), file);
            assert!((1.0..1.2).contains(&graphwin::clock()), "{}", graphwin::clock());
        });
        assert!(report.as_ref().unwrap().passed(), "{}", report.unwrap());
    }
}

#[test]
fn a_loss_fills_the_boxes_and_gives_the_final_score_in_red() {
    let table = Table::new(&["RAIN", "WAGON"]);
    table.guess("BRAIN");
    assert!(table.panel().shows("New best!"));
    table.panel().click(200, 200);
    table.guess(&format!("AO{WRONG}"));
    assert_eq!(table.revealed(), "WAGON");
    let red = table.panel().shapes().into_iter().filter(|shape| shape.fill == "red");
    let red: Vec<String> = red.filter_map(|shape| shape.text).collect();
    assert_eq!(red[..4], ["W", "G", "N", "GAME OVER: it was WAGON"]);
    assert!(red[4].starts_with("Final score: 9.") && table.panel().shows("New best!"));
    table.panel().click(200, 200);
    assert!(table.control.shows("Last game: 9"));

    // Equalling the best does not beat it.
    table.control.click_text("NEW");
    table.guess("BRAIN");
    assert!(table.panel().shows("You win") && !table.panel().shows("New best!"));
}

#[test]
fn the_prompt_to_click_new_shows_only_while_no_game_is_on() {
    let table = Table::new(&["RAIN"]);
    assert!(!table.control.shows("Click NEW") && table.control.shows("type it"));
    table.guess(WRONG);
    assert!(!table.control.shows("Click NEW"));
    table.panel().click(200, 200);
    assert!(table.control.shows("Click NEW") && !table.control.shows("type it"));
}

#[test]
fn a_double_click_erases_no_message_and_starts_one_game() {
    let table = Table::new(&["RAIN", "WAGON"]);
    table.guess("RAI");
    table.panel().double_click(20, 472);
    assert!(table.panel().shows("You win"));
    table.control.double_click(70, 80);
    table.guess(&WRONG[..9]);
    table.panel().double_click(380, 472);
    table.app.wait(FALL_MS);
    assert!(table.panel().shows("it was WAGON"));
    table.panel().click(380, 472);
    assert_eq!(table.app.titles(), ["Welcome to:"]);
}

#[test]
fn the_black_pieces_are_ten_separate_patches() {
    let picture = Table::new(&["RAIN"]).panel().screenshot();
    let area = (0..400).flat_map(|x| (100..355).map(move |y| (x, y)));
    let mut black: HashSet<(i32, i32)> =
        area.filter(|(x, y)| picture.get_pixel(x, y) == (0, 0, 0)).collect();
    let mut patches = 0;
    while let Some(&first) = black.iter().next() {
        let (mut to_visit, before) = (vec![first], black.len());
        while let Some((x, y)) = to_visit.pop() {
            if black.remove(&(x, y)) {
                to_visit.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
        patches += usize::from(before - black.len() > 100);
    }
    assert_eq!(patches, 10);
}

#[test]
fn the_pointer_lights_a_control_or_a_letter_that_can_be_guessed() {
    let table = Table::new(&["RAIN"]);
    let lit_at = |win: &Window, x: i32, y: i32| {
        win.move_pointer(x, y);
        let lit = win
            .shapes()
            .into_iter()
            .filter(|shape| shape.outline == "dodger blue" && shape.kind != "Line");
        lit.map(|shape| (shape.center.x as i32, shape.center.y as i32)).collect::<Vec<_>>()
    };
    assert_eq!(lit_at(&table.control, 190, 70), [(230, 80)]);
    assert_eq!(lit_at(&table.control, 150, 70), []);
    assert_eq!(lit_at(&table.panel(), 25, 445), [(20, 440)]);
    table.guess("A");
    assert_eq!(lit_at(&table.panel(), 25, 445), []);
    table.guess("RIN");
    assert_eq!(lit_at(&table.panel(), 50, 440), []);
}

#[test]
fn the_keyboard_plays_from_either_window() {
    let table = Table::new(&["RAIN", "WAGON"]);
    table.panel().type_text("r1é\n");
    table.control.type_text("Ain");
    assert!(table.panel().shows("You win"));
    table.panel().key(Key::Enter);
    assert!(table.control.shows("Round 2") && table.score() == 20);
    table.panel().type_text(&format!("{WRONG}\n"));
    table.app.wait(FALL_MS);
    assert!(table.panel().shows("GAME OVER"), "that Enter came before the message");
    table.panel().key(Key::Enter);
    assert_eq!(table.app.titles(), ["Welcome to:"]);
    table.control.key(Key::Enter);
    assert_eq!(table.score(), 10);
}

#[test]
fn the_widest_twelve_letter_word_fits() {
    let table = Table::new(&["WWWWWWWWWWWW"]);
    table.guess("W");
    table.app.wait(2000);
    let panel = table.panel();
    let mut boxes = panel.shapes();
    boxes.retain(|shape| shape.kind == "Rectangle" && shape.fill == "gold");
    assert_eq!((boxes.len(), table.revealed().len()), (12, 12));
    for x in boxes.iter().flat_map(|shape| [shape.points[0].x + 1.0, shape.points[1].x - 1.0]) {
        assert!(
            (45..90).all(|y| panel.pixel(x, y) == "dark green"),
            "a letter touches its box at x = {x}"
        );
    }
    table.control.click_text("NEW");
    table.guess(WRONG);
    assert!((359..414).all(|y| [22, 378].iter().all(|x| table.panel().pixel(x, y) == "white")));
}

#[test]
fn two_hundred_rounds_leave_two_windows() {
    let table = Table::new(&["GO"]);
    for _ in 0..200 {
        table.panel().type_text("go\n");
        assert_eq!(table.app.titles(), ["Welcome to:", GAME_PANEL]);
    }
    assert_eq!(table.score(), 2010);
}

#[test]
fn no_word_repeats_until_all_are_used() {
    headless(|| {
        let mut deck = Deck::new(strings(&["AA", "BB", "CC", "DD", "EE"]));
        let dealt: Vec<String> = (0..500).map(|_| deck.deal()).collect();
        assert!(dealt.chunks(5).all(|round| round.iter().collect::<HashSet<_>>().len() == 5));
        assert!(dealt.windows(2).all(|pair| pair[0] != pair[1]));
    });
}

#[test]
fn the_built_in_list_is_large_and_plain() {
    let words = word_file::read(None).unwrap();
    assert_eq!(words.len(), include_str!("../../../data/words.txt").lines().count());
    assert!(words.len() >= 1200 && words.iter().all(|word| (4..=6).contains(&word.len())));
}

#[test]
fn accents_fold_and_odd_words_are_skipped() {
    let text = "\"Straße\";cafe\u{301}\tŒuvre ŁÓDŹ,,señor\rCAFÉ thirteenchars слово ox";
    let (words, complaints) = word_file::parse(text);
    assert_eq!(words, ["STRASSE", "CAFE", "OEUVRE", "LODZ", "SENOR", "OX"]);
    assert_eq!(complaints.count, 2);
}
