//! The shipped grading scripts pass right programs and catch wrong ones.

use std::ffi::OsStr;
use std::fs;

use crate::support::{GUESS_MASTER, Home, Outcome, PETE, example, in_project, run};

fn grade(
    script: &str,
    program: impl AsRef<OsStr>,
    arguments: &[&str],
    setting: (&str, &str),
) -> Outcome {
    let home = Home::new();
    home.write("top_scores.txt", "");
    fs::copy(in_project("grading/words.txt"), home.path("words.txt")).unwrap();
    let script = fs::read_to_string(in_project("grading").join(script)).unwrap();
    run(home.scripted(program, arguments, &script).env(setting.0, setting.1))
}

fn grade_student(fault: &str) -> Outcome {
    let timeout = if fault == "endless-loop" { "4" } else { "10" };
    grade(
        "pete-a-maze.txt",
        example("test-programs"),
        &["maze", fault],
        ("GRAPHWIN_TIMEOUT", timeout),
    )
}

/// The first failure in the report, with its explanation.
fn first_failure(fault: &str) -> String {
    let outcome = grade_student(fault);
    outcome.assert(1, &["TAP version 13"]);
    let mut lines = outcome.err.lines().skip_while(|line| !line.starts_with("not ok"));
    let verdict = lines.next().unwrap();
    lines
        .take_while(|line| line.starts_with('#'))
        .fold(verdict.to_string(), |all, line| all + "\n" + line)
}

#[test]
fn our_games_pass_with_any_seed() {
    for seed in ["0", "1", "177"] {
        grade("pete-a-maze.txt", PETE, &[], ("GRAPHWIN_SEED", seed)).assert(0, &["1..40\n"]);
    }
    grade("guess-master.txt", GUESS_MASTER, &[], ("GRAPHWIN_SEED", "5")).assert(0, &["1..37\n"]);
}

#[test]
fn a_different_right_program_passes_too() {
    grade_student("none").assert(0, &["1..40\n"]);
}

#[test]
fn each_fault_fails_the_right_check_and_says_why() {
    let faults: [(&str, &[&str]); 6] = [
        ("dead-exit", &["expect exit", "still running", "EXIT must work while the Field is open"]),
        ("diagonal", &["\"gold\" at 20 20", "at 60 60", "a diagonal click does nothing"]),
        ("free-sensors", &["exactly \"Score: 3\"", "\"Score: 1\"", "crossed a sensor"]),
        ("text-sort", &["expect order", "TOP SCORES\\nSlow 1", "sort as numbers"]),
        ("few-scores", &["crashed before the first line", "out of range", "student_maze.rs:"]),
        ("endless-loop", &["hung at line", "click 380 380", "endless loop"]),
    ];
    for (fault, expected) in faults {
        let failure = first_failure(fault);
        assert!(expected.iter().all(|words| failure.contains(words)), "{fault}: {failure}");
    }
}
