//! `GRAPHWIN_SCRIPT`: statuses, reports and files.

use std::fs;
use std::process::Command;

use crate::support::{GUESS_MASTER, Home, PETE, example, run, whole_game};

fn test_program(home: &Home, arguments: &[&str], script: &str) -> Command {
    home.scripted(example("test-programs"), arguments, script)
}

#[test]
fn the_report_is_tap_and_goes_on_after_a_failure() {
    let home = Home::new();
    let script = "# A comment\nexpect size 200 100  # make it wide\nkey a\nexpect pixel 1 1 #d9d9d9\nclick \"Go\"\n";
    let outcome =
        run(test_program(&home, &["get-mouse"], script).env("GRAPHWIN_REPORT", "out.tap"));
    assert_eq!((outcome.status, &*outcome.err), (Some(1), ""));
    let expected = r#"TAP version 13
1..3
not ok 1 - line 2: expect size 200 100
#   the window is 200 by 200
#   make it wide
# line 3: key a: the program left this input unread: it is not checking the window "Graphics Window" for it
ok 2 - line 4: expect pixel 1 1 \#d9d9d9
not ok 3 - line 5: click "Go"
#   no visible text reads exactly so; the window shows no text
"#;
    assert_eq!(home.read("out.tap"), expected);
}

#[test]
fn a_malformed_script_has_status_2_and_nothing_runs() {
    let home = Home::new();
    let outcome = run(&mut home.scripted(PETE, &["--version"], "screenshot a.png\n\nclik 1 2"));
    outcome.assert(2, &["script.txt, line 3", "did you mean \"click\"?"]);
    assert!(outcome.out.is_empty() && !home.path("a.png").exists());
    for (name, value) in [
        ("GRAPHWIN_SCRIPT", "gone.txt"),
        ("GRAPHWIN_TIMEOUT", "soon"),
        ("GRAPHWIN_REPORT", "no/where"),
    ] {
        let value = value.replace('/', std::path::MAIN_SEPARATOR_STR);
        run(home.scripted(PETE, &[], "wait 0").env(name, &value)).assert(2, &[&value]);
    }
}

#[test]
fn a_script_with_no_lines_does_not_pass() {
    for script in ["", "\u{feff}\r\n", "# to do", "to begin\nclick 1 1\nend"] {
        run(&mut Home::new().scripted(PETE, &[], script)).assert(2, &["no move, check or test"]);
    }
}

#[test]
fn a_script_from_notepad_is_read() {
    let home = Home::new();
    let script = "click “NEW PLAYER”\r\ntype \"Zoë\"\r\nExpect exactly \"Zoë\"";
    let utf_16 = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1252 = encoding_rs::WINDOWS_1252.encode(script).0.into_owned();
    for bytes in
        [utf_16, windows_1252, format!("\u{feff}{}", script.replace('\n', "")).into_bytes()]
    {
        let mut command = home.scripted(PETE, &[], "");
        home.write("script.txt", bytes);
        run(&mut command).assert(0, &["ok 1 - line 3: Expect exactly \"Zoë\""]);
    }
}

#[test]
fn every_way_of_ending_gets_a_report() {
    let home = Home::new();
    let play = |arguments: &[&str], rest: &str| {
        run(test_program(&home, arguments, &format!("click 1 1\n{rest}"))
            .env("GRAPHWIN_TIMEOUT", if arguments == ["scribble"] { "2" } else { "10" }))
    };
    play(&["exit", "0"], "expect closed\nexpect exit").assert(0, &["ok 2"]);
    play(&["exit", "0"], "").assert(0, &["1..0"]);
    play(&["exit", "0"], "click 1 1").assert(1, &["ended early, at line 1", "get_mouse"]);
    play(&["exit", "3"], "expect exit").assert(1, &["status 3", "not ok 2"]);
    play(&["overflow"], "expect exit").assert(1, &["endless recursion", "not ok 2"]);
    for (program, cause) in [("greedy", "ran out of memory"), ("abort", "the program ")] {
        let outcome = play(&[program], "expect exit");
        outcome.assert(1, &[cause, "not ok 2"]);
        assert!(!outcome.err.contains("recursion"), "{outcome:?}");
    }
    play(&["scribble"], "expect exit")
        .assert(1, &["hung at line 1", "without sleeping or asking for input", "endless loop"]);
    play(&["no-such-program"], "").assert(1, &["crashed before the first line", "programs.rs:"]);
}

#[test]
#[cfg(windows)]
fn a_crash_on_windows_is_named() {
    let home = Home::new();
    let play = |arguments: &[&str]| run(&mut test_program(&home, arguments, "click 1 1"));
    play(&["big-array"]).assert(1, &["overflowed its stack", "1 MB on Windows"]);
    play(&["abort"]).assert(1, &["crashed: it aborted"]);
    play(&["exit", "-1073741819"]).assert(1, &["memory that is not its own", "0xC0000005"]);
    play(&["exit", "-1"]).assert(1, &["status -1, not 0"]);
}

#[test]
fn a_close_ends_a_waiting_program_with_one_line_and_an_unwind() {
    let home = Home::new();
    let cases = [
        ("get-mouse", "\"Graphics Window\" was closed"),
        ("get-key", "\"Graphics Window\" was closed"),
        ("wait-for-input", "no window open"),
        ("check-mouse", "still checking for input"),
    ];
    for (program, words) in cases {
        let outcome =
            run(test_program(&home, &[program], "close\nexpect exit")
                .env("GRAPHWIN_REPORT", "out.tap"));
        outcome.assert(0, &[words]);
        assert_eq!((outcome.err.lines().count(), &*outcome.out), (1, "dropped\n"), "{outcome:?}");
    }
}

#[test]
fn the_games_take_their_seed_from_the_environment_or_the_script() {
    let home = Home::new();
    let script = |maze| format!("key Return\ntype \"Ada\\n\"\nexpect \"Maze {maze} \"");
    run(home.scripted(PETE, &[], &script(42)).env("GRAPHWIN_SEED", "42")).assert(0, &[]);
    run(&mut home.scripted(PETE, &[], &format!("seed 7\n{}", script(7)))).assert(0, &[]);
    run(home.scripted(PETE, &["--seed", "9"], &script(9)).env("GRAPHWIN_SEED", "42"))
        .assert(0, &[]);

    let lose = "key Return\nwindow \"Save the Block P\"\ntype \"qzxjkvbwfgypmhdcuonl\"\nwait 500\ndump out.json";
    let dump = |arguments: &[&str], seed| {
        run(home.scripted(GUESS_MASTER, arguments, lose).env("GRAPHWIN_SEED", seed)).assert(0, &[]);
        home.read("out.json")
    };
    assert!(dump(&[], "3") == dump(&["--seed", "3"], "4") && dump(&[], "3") != dump(&[], "4"));
}

#[test]
fn a_dump_lists_every_window_and_shape() {
    let home = Home::new();
    run(&mut home.scripted(PETE, &[], "key Return\ntype \"A\\\"da\\n\"\ndump out.json"))
        .assert(0, &[]);
    let dump: serde_json::Value = serde_json::from_str(&home.read("out.json")).unwrap();
    let [panel, field] = &dump["windows"].as_array().unwrap()[..] else { panic!("{dump}") };
    assert!(panel["shapes"].as_array().unwrap().iter().any(|shape| shape["text"] == "A\"da"));
    let pete = serde_json::json!({
        "kind": "Rectangle", "center": [20.0, 20.0], "points": [[2.0, 2.0], [38.0, 38.0]],
        "fill": "#ffd700", "outline": "#000000", "width": 1,
    });
    assert!(field["title"] == "The Field" && field["background"] == "#ffffff");
    assert_eq!(field["shapes"].as_array().unwrap().last(), Some(&pete));
}

#[test]
fn a_hundred_runs_give_identical_reports_and_pictures() {
    let play = || {
        let home = Home::new();
        let outcome =
            run(&mut home.scripted(PETE, &["--scores", "scores.txt"], &whole_game("Ada")));
        (outcome, ["field.png", "panel.png"].map(|name| fs::read(home.path(name)).unwrap()))
    };
    let first = play();
    first.0.assert(0, &["ok 2"]);
    assert!((1..100).all(|_| play() == first));
}

#[test]
fn once_the_program_has_ended_an_if_finds_nothing_on_show() {
    let script = "repeat 3\nif \"EXIT\"\nclick \"EXIT\"\nend\nend\n\
                  if not \"EXIT\"\nexpect exit\nelse\nclick 1 1\nend";
    run(&mut Home::new().scripted(PETE, &[], script)).assert(0, &["1..1\nok 1 - line 7"]);
}

#[test]
fn what_the_program_writes_on_standard_error_passes_through_whole() {
    let home = Home::new();
    let mut command = test_program(&home, &["noisy"], "click 1 1\nexpect windows 1");
    let outcome = run(command.env("GRAPHWIN_REPORT", "out.tap"));
    assert_eq!((outcome.status, &*outcome.err), (Some(0), "a\u{1e}b\n\u{1e}c"));
}

#[test]
fn a_program_that_the_played_one_starts_does_not_play_the_script() {
    let home = Home::new();
    let script = "expect windows 1\nclick 5 5\nexpect windows 1";
    let outcome = run(&mut test_program(&home, &["launcher"], script));
    let report =
        "TAP version 13\n1..2\nok 1 - line 1: expect windows 1\nok 2 - line 3: expect windows 1\n";
    assert_eq!((outcome.status, &*outcome.out, &*outcome.err), (Some(0), "true\n", report));
}

#[test]
fn nothing_is_written_over_the_script() {
    let home = Home::new();
    for report in ["script.txt", "./script.txt", "linked.txt"] {
        let mut command = home.scripted(PETE, &[], "expect \"EXIT\"");
        let _ = fs::hard_link(home.path("script.txt"), home.path("linked.txt"));
        run(command.env("GRAPHWIN_REPORT", report)).assert(2, &["names the script"]);
        assert_eq!(home.read("script.txt"), "expect \"EXIT\"");
    }
    for script in ["dump script.txt", "screenshot linked.txt"] {
        run(&mut home.scripted(PETE, &[], script)).assert(2, &["it is the script"]);
        assert_eq!(home.read("script.txt"), script);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_never_the_programs_failure() {
    let home = Home::new();
    let right = "expect \"EXIT\"";
    run(home.scripted(PETE, &[], right).env("TMPDIR", "/dev/full")).assert(0, &["ok 1"]);
    run(home.scripted(PETE, &[], right).env("GRAPHWIN_REPORT", "/dev/full"))
        .assert(2, &["No space"]);
    for script in ["screenshot /dev/full", "dump /dev/full"] {
        run(&mut home.scripted(PETE, &[], script)).assert(2, &["Bail out!", "No space"]);
    }
}

#[test]
fn a_malformed_timeout_is_an_error_in_the_test_api_too() {
    let home = Home::new();
    let mut command = home.command(example("test-programs"), &["in-a-test"]);
    assert!(
        run(command.env("GRAPHWIN_TIMEOUT", "soon")).out.contains("GRAPHWIN_TIMEOUT is \"soon\"")
    );
}

#[test]
fn input_reads_standard_input_unless_the_script_answers() {
    let home = Home::new();
    home.write("typed.txt", "\u{feff}blue\r\ngreen");
    let typed = || std::fs::File::open(home.path("typed.txt")).unwrap();
    let play =
        |script| run(home.scripted(example("test-programs"), &["console"], script).stdin(typed()));
    let outcome = play("expect exit");
    outcome.assert(1, &["got no answer, because the input has ended"]);
    assert_eq!(outcome.out, "Color?\n".repeat(3));
    play("expect pixel 9 9 red\nanswer \"gold\"\nexpect pixel 9 9 gold").assert(0, &["ok 2"]);
}

#[test]
fn a_remembered_number_outlives_the_program() {
    let home = Home::new();
    home.write("saved.txt", "Wave 3");
    for (change, status) in [(2, 0), (4, 1)] {
        let script = format!(
            "expect \"Wave 1\"\nremember number \"Wave\"\nclose\nexpect exit\n\
             expect file \"saved.txt\" number \"Wave\" changed by {change}"
        );
        run(&mut home.scripted(example("asteroids"), &[], &script)).assert(status, &[]);
    }
}
