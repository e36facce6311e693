//! Each `assignment.rs`, built alone as a student would build it, and played.
//! The grader's tests hold each to its rubric.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;

use crate::rustc;
use crate::support::{GUESS_MASTER, Home, Outcome, PETE, in_project, run, whole_game};

fn build_alone(game: &str, folder: &Home) -> PathBuf {
    let assignment = in_project(&format!("src/bin/{game}/assignment.rs"));
    rustc::build(&fs::read_to_string(assignment).unwrap(), folder)
}

/// The assignment built alone, or the full game with `--handout`.
struct Program<'a>(&'a OsStr, &'a [&'a str]);

impl Program<'_> {
    fn play(&self, home: &Home, script: &str) -> Outcome {
        run(&mut home.scripted(self.0, self.1, script))
    }
}

fn check_pete(program: &Program) {
    let home = Home::new();
    for name in ["Ada", "Bo"] {
        program.play(&home, &whole_game(name)).assert(0, &[]);
    }
    let saved = home.read("top_scores.txt");
    let names: Vec<_> = saved.lines().map(|line| line.split_once(',').unwrap().0).collect();
    assert_eq!(names, ["Ada", "Bo"]);

    // Bad lines are named and kept, and the new score gets a line of its own.
    let old = b"Lin,9\r\nBob,\r\n\xff\r\nCy,100\rDi,-1\r\n\r\nSmith, Jo, 10";
    home.write("top_scores.txt", old);
    let script = whole_game("Ada").replace("screenshot panel.png", TABLE);
    program.play(&home, &script).assert(0, &[": Bob,\n", ": Di,-1\n"]);
    let saved = fs::read(home.path("top_scores.txt")).unwrap();
    let added = std::str::from_utf8(saved.strip_prefix(old).unwrap()).unwrap();
    let score: u32 = added.strip_prefix("\nAda,").unwrap().trim_end().parse().unwrap();
    assert!((18..=54).contains(&score));

    let home = Home::new();
    fs::create_dir(home.path("top_scores.txt")).unwrap();
    program.play(&home, &whole_game("Ada")).assert(0, &["Cannot add Ada,"]);
    let home = Home::new();
    program.play(&home, PETE_MISTAKES).assert(0, &[]);
    assert!(home.read("before.json").contains("#ffa500"));
    assert_eq!(home.read("before.json"), home.read("after.json"), "RESET keeps the maze");
    assert!(!home.path("data").exists(), "the handout knows of no data folder");
}

const TABLE: &str = r#"expect order "Lin" "Smith, Jo" "Ada" "Cy""#;

/// A blank name, a hidden RESET, starting again, giving up, and closing the panel.
const PETE_MISTAKES: &str = r#"
    click 40 180
    click "NEW PLAYER"
    click "START!"
    type "Ada"
    click 40 180
    expect windows 1
    click "START!"
    window "The Field"
    click 380 20
    dump before.json
    window "Game Panel"
    click "RESET"
    expect "Score: 0"
    window "The Field"
    expect Rectangle fill "gold" at 20 20
    click 380 20
    dump after.json
    close
    window "Game Panel"
    expect exactly "TOP SCORES"
    click "RESET"
    expect windows 2
    window "Game Panel"
    close
    expect exit
"#;

fn check_guess_master(program: &Program) {
    let home = Home::new();
    program.play(&home, "expect windows 1").assert(1, &["words.txt is not in this folder"]);
    home.write("words.txt", "R2D2\n\n");
    program.play(&home, "expect windows 1").assert(1, &["no usable word"]);

    home.write("words.txt", b" settle \rcaf\xe9\r\n\r\nthirteenchars");
    program.play(&home, GUESS_MASTER_MISTAKES).assert(0, &["Skipped \"CAF", "THIRTEENCHARS"]);
}

/// A letter guessed twice, closing the game panel, and closing the control panel.
const GUESS_MASTER_MISTAKES: &str = r#"
    click "NEW"
    window "Save the Block P"
    click "Q"
    wait 400
    click "Q"
    expect exactly "SCORE: 9"
    click "S"
    click "E"
    click "T"
    click "L"
    expect "You win"
    close
    window "Welcome to:"
    expect windows 1
    click "NEW"
    close
    expect exit
"#;

#[test]
fn pete_a_maze_builds_alone_and_plays() {
    let folder = Home::new();
    check_pete(&Program(build_alone("pete-a-maze", &folder).as_os_str(), &[]));
}

#[test]
fn guess_master_builds_alone_and_plays() {
    let folder = Home::new();
    check_guess_master(&Program(build_alone("guess-master", &folder).as_os_str(), &[]));
}

#[test]
fn the_handout_flag_plays_the_assignment() {
    check_pete(&Program(PETE.as_ref(), &["--handout"]));
    check_guess_master(&Program(GUESS_MASTER.as_ref(), &["--handout"]));
}

#[test]
fn the_assignments_first_maze_is_the_full_games_of_that_number() {
    let home = Home::new();
    run(&mut home.scripted(PETE, &["--handout", "--seed", "177"], &whole_game("Ada")))
        .assert(0, &[]);
    assert_eq!(home.read("top_scores.txt"), "Ada,28\n");
}

#[test]
fn the_handout_flag_refuses_flags_that_it_would_ignore() {
    let mixtures: [(&str, &[&str]); 5] = [
        (PETE, &["--handout", "--level", "easy"]),
        (PETE, &["--scores", "a.txt", "--handout"]),
        (PETE, &["--top-scores", "--handout"]),
        (GUESS_MASTER, &["--words", "a.txt", "--handout"]),
        (GUESS_MASTER, &["--list-words", "--handout"]),
    ];
    for (game, flags) in mixtures {
        run(&mut Home::new().command(game, flags)).assert(2, &["--handout cannot be used with"]);
    }
}
