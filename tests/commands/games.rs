//! The games' flags and files.

use std::fs;
use std::process::Stdio;

use crate::support::{CHOMPER, GUESS_MASTER, Home, Outcome, PETE, in_project, run, whole_game};

/// Runs a game on each sample in a folder; only the one named may warn.
fn check_samples(folder: &str, game: &str, flags: [&str; 2], (noisy, warnings): (&str, &[&str])) {
    let folder = in_project("tests/data").join(folder);
    let expected = fs::read_to_string(folder.join("expected.out")).unwrap();
    let samples = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    for sample in samples.filter(|path| path.extension().unwrap() == "txt") {
        let outcome = run(Home::new().command(game, &flags).arg(&sample));
        let warnings = if sample.ends_with(noisy) { warnings } else { &[] };
        outcome.assert(0, warnings);
        assert_eq!(
            (&outcome.out, outcome.err.lines().count()),
            (&expected, warnings.len()),
            "{sample:?}"
        );
    }
}

#[test]
fn every_score_sample_gives_the_expected_output() {
    let warnings =
        ["damaged-line.txt, line 3", "line 4: skipped \"Bob,-1\": the score is negative"];
    check_samples("scores", PETE, ["--top-scores", "--scores"], ("damaged-line.txt", &warnings));
}

#[test]
fn every_word_sample_gives_the_expected_output() {
    let warnings = ["unusable-words.txt, line 2", "line 4: skipped \"R2D2\"", "line 6"];
    check_samples(
        "words",
        GUESS_MASTER,
        ["--list-words", "--words"],
        ("unusable-words.txt", &warnings),
    );
}

#[test]
fn many_bad_lines_are_counted_and_not_all_listed() {
    let home = Home::new();
    home.write("top_scores.txt", format!("Bob,-1\nAda,31\n{}", "oops\n".repeat(999)));
    let outcome = run(&mut home.command(PETE, &["--top-scores"]));
    outcome.assert(0, &["line 1", "1000 in all"]);
    assert_eq!((&*outcome.out, outcome.err.lines().count()), ("31\tAda\n", 6));
}

#[test]
fn rows_in_an_unknown_form_do_not_pass_for_a_title() {
    let home = Home::new();
    for (text, first_warning) in
        [("Scores\n31,Ada\n", "line 2"), ("a\nb\nc\nd\ne\nf\nAda,31\n", "line 6")]
    {
        home.write("top_scores.txt", text);
        run(&mut home.command(PETE, &["--top-scores"])).assert(0, &[first_warning]);
    }
}

#[test]
fn a_row_with_no_score_is_reported_wherever_it_stands_and_a_heading_never() {
    let home = Home::new();
    let cases: [(&str, &[u32]); 18] = [
        ("Ada,\nBob,n/a\nCy,30\nDee,\n", &[1, 2, 4]),
        ("Ada;;\nCy;30;\n", &[1]),
        ("Ada\t\nCy\t30\n", &[1]),
        ("\"Ada\",\"\"\n\"Cy\",\"30\"\n", &[1]),
        ("Bob,absent\nCy,30\n", &[1]),
        ("Player,n/a\nCy,30\n", &[1]),
        ("Top Scores\nBob n/a\nCy 30\n", &[2]),
        ("Top Scores\nAda,\nCy,30\n", &[2]),
        ("Name,Score\nAda\nBob,\nCy,30\n", &[2, 3]),
        ("Name,Score\n----,-----\nCy,30\n", &[]),
        ("Big Wrench,\n\nCy,30\n\nDee,\n", &[1, 5]),
        ("Lab report,\n,\nCy,30\nDee,\n", &[4]),
        ("sep=;\nCy;30\n", &[]),
        ("Top Scores,\nCy,30\n", &[]),
        ("Lab B, Tuesdays,\nWho,Best score\nCy,30\n", &[]),
        ("Spieler;Ergebnis\nCy;30\n", &[]),
        ("Hall of Fame\nName Score\nCy 30\n", &[]),
        ("Hall of Fame\n====\nCy,30\n", &[]),
    ];
    for (text, bad_lines) in cases {
        home.write("top_scores.txt", text);
        let outcome = run(&mut home.command(PETE, &["--top-scores"]));
        let line_number = |warning: &str| {
            warning.split_once(", line ").unwrap().1.split(':').next().unwrap().parse().unwrap()
        };
        let reported: Vec<u32> = outcome.err.lines().map(line_number).collect();
        assert_eq!((&*outcome.out, &*reported), ("30\tCy\n", bad_lines), "{text:?}");
    }
    home.write("top_scores.txt", "Ada,\n");
    run(&mut home.command(PETE, &["--top-scores"])).assert(0, &["line 1", "it has no score"]);
}

#[test]
fn what_is_no_text_file_is_refused_by_name() {
    let home = Home::new();
    // NTFS really allocates it.
    let size = if cfg!(windows) { 17 << 20 } else { 1 << 36 };
    fs::File::create(home.path("huge")).unwrap().set_len(size).unwrap();
    fs::create_dir(home.path("box")).unwrap();
    home.write("picture", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    let mut cases = vec![("huge", "16 MiB"), ("box", "folder"), ("picture", "binary")];
    cases.extend(cfg!(unix).then_some(("/dev/zero", "device")));
    for (name, cause) in cases {
        run(&mut home.command(PETE, &["--top-scores", "--scores", name]))
            .assert_one_plain_line(&[name, cause]);
        run(&mut home.command(GUESS_MASTER, &["--words", name]))
            .assert_one_plain_line(&[name, cause]);
    }
}

#[test]
fn a_missing_or_useless_word_list_is_an_error_before_any_window() {
    let home = Home::new();
    run(&mut home.command(GUESS_MASTER, &["--words", "gone.txt"]))
        .assert_one_plain_line(&["gone.txt"]);
    home.write("words.txt", "\n\n");
    run(&mut home.command(GUESS_MASTER, &[]))
        .assert_one_plain_line(&["words.txt has no usable word"]);
}

#[test]
fn a_score_goes_to_the_data_folder_and_is_there_next_time() {
    let home = Home::new();
    let top_scores = || run(&mut home.command(PETE, &["--top-scores"]));
    assert_eq!(top_scores(), Outcome { status: Some(0), out: String::new(), err: String::new() });
    // On that route maze 177 has sensors on a6, a9, J2, J5 and J7.
    run(&mut home.scripted(PETE, &["--seed", "177"], &whole_game("Ada"))).assert(0, &[]);
    assert_eq!(home.read("data/graphwin/top_scores.txt"), "Ada,28\n");
    assert_eq!(top_scores().out, "28\tAda\n");
    let record = home.read("data/graphwin/pete-a-maze-record.txt");
    assert_eq!(record, "name,maze,par,try,score\nAda,177,18,1,28\n");
    home.write("top_scores.txt", "Lin,22\n");
    assert_eq!(top_scores().out, "22\tLin\n", "a file in the current folder comes first");
}

#[test]
fn the_data_folder_can_be_named() {
    let home = Home::new();
    let mut game = home.scripted(PETE, &["--seed", "177"], &whole_game("Ada"));
    run(game.env("GRAPHWIN_DATA_DIR", "my/own")).assert(0, &[]);
    assert_eq!(home.read("my/own/top_scores.txt"), "Ada,28\n");
    home.write("my/own/chomper-best.txt", "41\n");
    let mut game = home.scripted(CHOMPER, &[], "expect \"HI: 41\"");
    run(game.env("GRAPHWIN_DATA_DIR", "my/own")).assert(0, &["ok 1"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_data_folder_named_the_systems_own_is_used() {
    let home = Home::new();
    let mut game = home.scripted(PETE, &["--seed", "177"], &whole_game("Ada"));
    run(game.env("GRAPHWIN_DATA_DIR", "")).assert(0, &[]);
    assert_eq!(home.read("data/graphwin/top_scores.txt"), "Ada,28\n");
}

#[test]
fn scores_are_read_while_another_game_is_saving() {
    let home = Home::new();
    home.write("top_scores.txt", "Ada,31\n");
    let held = fs::File::open(home.path("top_scores.txt")).unwrap();
    held.lock().unwrap();
    let reader = home.command(PETE, &["--top-scores"]).stdout(Stdio::piped()).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    drop(held);
    assert_eq!(Outcome::from(reader.wait_with_output().unwrap()).out, "31\tAda\n");
}

#[test]
#[cfg(target_os = "linux")]
fn half_a_line_is_taken_back_when_the_disk_fills() {
    let (home, before) = (Home::new(), "Bo,30\n".repeat(170));
    home.write("top_scores.txt", &before);
    // The limit is 1,024 bytes, which leaves room for four.
    let limited = ["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" --seed 177", PETE];
    let script = whole_game("Ada").replace("screenshot", "#");
    run(&mut home.scripted("bash", &limited, &script)).assert(0, &["Not saved: Ada,28"]);
    assert_eq!(home.read("top_scores.txt"), before);
}

#[test]
fn twenty_processes_adding_at_once_lose_nothing() {
    let home = Home::new();
    // With no last newline, two games that did not take turns would both supply one.
    home.write("top_scores.txt", "Ada;31");
    let start = |player| {
        let script = format!("{player}.txt");
        // A script goes on after 2 s, and so may look while the game is still waiting for the lock.
        let moves = whole_game(&format!("P{player}")).replace("expect \"Finished", "# ");
        home.write(&script, moves.replace("screenshot", "#"));
        let mut command = home.command(PETE, &["--seed", "177"]);
        command.env("GRAPHWIN_SCRIPT", script).stderr(Stdio::piped()).spawn().unwrap()
    };
    // Holding the lock while they start makes them arrive together.
    let held = fs::File::open(home.path("top_scores.txt")).unwrap();
    held.lock_shared().unwrap();
    // Timed from now: starting them all can outlast a game's patience with a lock.
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_secs(2));
        drop(held);
    });
    let games: Vec<_> = (10..30).map(start).collect();
    for game in games {
        Outcome::from(game.wait_with_output().unwrap()).assert(0, &[]);
    }
    let mut lines: Vec<String> = home.read("top_scores.txt").lines().map(String::from).collect();
    lines.sort();
    assert_eq!(lines[0], "Ada;31");
    assert_eq!(lines[1..], (10..30).map(|player| format!("P{player};28")).collect::<Vec<_>>());
    let record = home.read("data/graphwin/pete-a-maze-record.txt");
    assert_eq!((record.matches(",177,18,1,28\n").count(), record.lines().count()), (20, 21));
}

#[test]
fn a_score_that_cannot_be_saved_is_explained_on_standard_error() {
    let script = whole_game("Ada").replace("screenshot panel.png", "expect \"Score not saved\"");
    let arguments = ["--seed", "177", "--scores", "nowhere/scores.txt"];
    run(&mut Home::new().scripted(PETE, &arguments, &script))
        .assert(0, &["nowhere/scores.txt", "Not saved: Ada,28"]);
}

#[test]
fn every_game_has_help_a_version_and_usage_for_a_bad_flag() {
    let home = Home::new();
    for (game, name) in
        [(PETE, "pete-a-maze"), (GUESS_MASTER, "guess-master"), (CHOMPER, "chomper")]
    {
        let usage = format!("Usage: {name}");
        let help = run(&mut home.command(game, &["--help"]));
        assert!(help.status == Some(0) && help.out.contains(&usage));
        assert!(["\nKeys:\n", "Enter", "F1 or ?", "+Q "].iter().all(|it| help.out.contains(it)));
        let version = run(&mut home.command(game, &["--version"]));
        assert_eq!(version.out, format!("{name} {}\n", env!("CARGO_PKG_VERSION")));
        for mistake in [&["--sed"][..], &["--seed"], &["--seed", "-3"], &["stray"]] {
            run(&mut home.command(game, mistake)).assert(2, &[mistake[0], &usage]);
        }
    }
}

#[test]
fn a_level_or_the_daily_maze_can_be_asked_for() {
    let home = Home::new();
    for (flags, kind) in
        [(&["--level", "Hard"][..], "Hard"), (&["--level=easy"], "Easy"), (&["--daily"], "Daily")]
    {
        let script = format!("type \"\\nAda\\n\"\nexpect \"   {kind}\"");
        run(&mut home.scripted(PETE, flags, &script)).assert(0, &["ok 1"]);
    }
    run(&mut home.command(PETE, &["--level", "hadr"]))
        .assert(2, &["easy, medium, hard", "\"hadr\""]);
    for flags in [["--daily", "--seed=1"], ["--daily", "--level=easy"], ["--daily", "--handout"]] {
        run(&mut home.command(PETE, &flags)).assert(2, &["cannot be used with"]);
    }
}

/// Each game, and the moves that bring it to each of its states.
const STATES: [(&str, &[&str]); 3] = [
    (
        PETE,
        &[
            "",
            "key l",
            "key Return",
            "type \"\\nAda\\n\"\nwindow \"The Field\"",
            "type \"\\nAda\\ndddddddddsssssssss\"",
        ],
    ),
    (GUESS_MASTER, &["", "key Return\nwindow \"Save the Block P\"", "type \"\\ngo\""]),
    (
        CHOMPER,
        &[
            "",
            "key space",
            "key space\nwait 1000",
            "type \" p\"",
            "key space\nrepeat 999 until \"Game Over\"\nwait 100\nend\nwait 500",
        ],
    ),
];

#[test]
fn in_every_state_f1_shows_help_and_ctrl_q_quits() {
    let home = Home::new();
    home.write("words.txt", "GO");
    for (game, states) in STATES {
        for moves in states {
            let help = "key F1\nwindow \"Help\"\nexpect \"How to play\"\n";
            for (first, checks) in [("", "1..1"), (help, "1..2")] {
                let script = format!("{moves}\n{first}key Control-q\nexpect exit");
                run(&mut home.scripted(game, &[], &script)).assert(0, &[checks]);
            }
        }
        let script = "key question\nwindow \"Help\"\nkey question\nexpect windows 1";
        run(&mut home.scripted(game, &[], script)).assert(0, &["ok 1"]);
    }
}

#[test]
fn a_key_with_ctrl_or_alt_is_not_play() {
    let games = [
        (PETE, "type \"\\nAda\\n\"", ["Right", "s"], "Score: 0"),
        (GUESS_MASTER, "key Return\nwindow \"Save the Block P\"", ["z", "x"], "SCORE: 10"),
        (CHOMPER, "", ["space", "Escape"], "Press Space to start"),
    ];
    let home = Home::new();
    home.write("words.txt", "GO");
    for (game, start, [first, second], unchanged) in games {
        let script = format!(
            "{start}\nkey Control-{first}\nkey Alt-{second}\nkey Alt-q\nwait 500\nexpect \"{unchanged}\"\n\
             key {first}\nwait 500\nexpect not \"{unchanged}\""
        );
        run(&mut home.scripted(game, &[], &script)).assert(0, &["1..2"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_one_line_says_what_to_do() {
    let home = Home::new();
    for game in [PETE, GUESS_MASTER, CHOMPER] {
        run(&mut home.command(game, &[])).assert_one_plain_line(&[
            "no display",
            "DISPLAY",
            "desktop",
        ]);
    }
    let settings = [
        ("DISPLAY", "nonsense", "DISPLAY=nonsense"),
        ("WAYLAND_DISPLAY", "gone", "WAYLAND_DISPLAY=gone"),
        ("GRAPHWIN_BACKEND", "waylnd", "did you mean \"wayland\""),
        ("GRAPHWIN_DRIVER", "pomp", "did you mean \"pump\""),
        ("GRAPHWIN_SEED", "x", "GRAPHWIN_SEED"),
    ];
    for (name, value, words) in settings {
        run(home.command(PETE, &[]).env(name, value)).assert_one_plain_line(&[words]);
    }
    let tried = run(&mut home.command(crate::support::example("test-programs"), &["try-new"]));
    assert_eq!(tried, Outcome { status: Some(0), out: "Display\n".into(), err: String::new() });
}
