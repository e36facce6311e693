//! Editing in an Entry.

use graphwin::testing::{App, play};
use graphwin::*;

use crate::p;

/// Two Entries, 96 pixels wide with their text from x = 55, and a line of what reached the window.
fn form() {
    let win = GraphWin::default();
    let heard = Text::new(p(100, 180), "heard:").draw(&win);
    let other = Entry::new(p(100, 100), 10).draw(&win);
    other.set_max_length(4);
    let first = Entry::new(p(100, 50), 10).draw(&win);
    first.set_fill("white");
    while win.is_open() {
        wait_for_input();
        if let Some(key) = win.check_key() {
            heard.set_text(format!("{} {key}", heard.get_text()));
            if key == Key::Escape {
                first.undraw();
            }
        }
        if win.check_mouse().is_some() {
            heard.set_text(format!("{} click", heard.get_text()));
        }
    }
}

/// Lines are separated by `;` here.
#[track_caller]
fn leaves(moves: &str, first: &str, other: &str, heard: &str) {
    let checks = format!(
        "expect Entry at 100 50 text \"{first}\"\nexpect Entry at 100 100 text \"{other}\"\nexpect exactly \"heard:{heard}\""
    );
    let report = play(&format!("{}\n{checks}", moves.replace(';', "\n")), form).unwrap();
    assert!(report.passed(), "{report}");
}

#[test]
fn the_caret_moves_and_erases() {
    leaves(
        r#"type "añb"; key Left; key BackSpace; type "é"; key Home; key Delete; key End; type "!""#,
        "éb!",
        "",
        "",
    );
    leaves(
        r#"key BackSpace; key Delete; key Left; key Right; key Control-c; key Control-v"#,
        "",
        "",
        "",
    );
    leaves(r#"type "one two three"; key Control-Left; key Control-BackSpace"#, "one three", "", "");
}

#[test]
fn typing_replaces_a_selection() {
    leaves(r#"type "abcd"; key Shift-Left; key Shift-Left; type "X""#, "abX", "", "");
    leaves(r#"type "abcd"; key Left; key Shift-Home; key Right; type "X""#, "abcXd", "", "");
    leaves(r#"type "abcd"; key Control-a; key Delete"#, "", "", "");
    leaves(r#"type "abcd"; select 3 1; type "X""#, "aXd", "", "");
}

#[test]
fn copy_cut_and_paste_work_between_entries_within_the_limit() {
    leaves(r#"type "abc"; key Control-a; key Control-c; key End; key Control-v"#, "abcabc", "", "");
    leaves(
        r#"type "abcdef"; key Control-a; key Control-x; key Tab; key Control-v; type "g""#,
        "",
        "abcd",
        "",
    );
}

#[test]
fn a_click_places_the_caret_and_moves_the_focus() {
    leaves(r#"type "0123"; click 74 50; type "X""#, "01X23", "", "");
    leaves(
        r#"click 100 100; type "a"; click 5 5; type "b"; key Shift-Tab; type "c""#,
        "c",
        "ab",
        " click",
    );
}

#[test]
fn long_text_scrolls_to_keep_the_caret_in_view() {
    // The last ten digits fill the box, so its left edge lies before the second 0.
    leaves(
        r#"type "01234567890123456789"; click 55 50; type "X""#,
        "0123456789X0123456789",
        "",
        "",
    );
    leaves(
        r#"type "01234567890123456789"; key Home; click 64 50; type "X""#,
        "0X1234567890123456789",
        "",
        "",
    );
}

#[test]
fn other_keys_reach_the_window_and_all_do_once_the_entry_is_undrawn() {
    leaves(r#"type "a"; key Return; key Up"#, "a", "", " Return Up");
    let app = App::start(form);
    let win = app.window("Graphics Window");
    win.type_text(&"W".repeat(40));
    assert!((40..60).all(|y| win.pixel(50, y) == "#d9d9d9" && win.pixel(150, y) == "#d9d9d9"));
    win.key(Key::Escape);
    win.key('a');
    assert!(win.shows("heard: Escape a"));
}

#[test]
fn a_character_of_several_parts_is_passed_and_erased_whole() {
    for whole in
        ["e\u{301}", "प्रि", "👨\u{200d}👩\u{200d}👧", "🇰🇷", "♥\u{fe0f}", "\u{1100}\u{1175}\u{11b7}"]
    {
        leaves(&format!(r#"type "a{whole}"; key BackSpace"#), "a", "", "");
        leaves(&format!(r#"type "{whole}b"; key Home; key Delete"#), "b", "", "");
        let moves =
            format!(r#"type "{whole}{whole}"; key Left; type "x"; key Home; key Right; type "y""#);
        leaves(&moves, &format!("{whole}yx{whole}"), "", "");
        leaves(&format!(r#"key Tab; type "{}""#, whole.repeat(6)), "", &whole.repeat(4), "");
    }
}

#[test]
fn the_accent_of_a_refused_letter_is_refused_too() {
    leaves("key Tab; type \"abcde\u{301}\"", "", "abcd", "");
    leaves("key Tab; type \"abcde\"; key BackSpace; type \"e\u{301}\"", "", "abce\u{301}", "");
}

#[test]
fn arrows_and_clicks_go_by_the_screen_in_text_that_runs_from_the_right() {
    leaves(r#"type "אבג"; key Right; type "ד""#, "אבדג", "", "");
    leaves(r#"type "אבג"; click 140 50; type "ד"; click 55 50; type "ה""#, "דאבגה", "", "");
}
