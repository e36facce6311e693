//! The two rubrics, on right programs of many styles and on planted faults.

use crate::support::{GUESS_MASTER, Home, Outcome, PETE, run};
use crate::{check_student, graphwin};

pub fn points_in(outcome: &Outcome) -> (f64, f64) {
    let total =
        outcome.out.lines().find_map(|line| line.split_once(" points. ")?.0.split_once(" of "));
    let (points, out_of) = total.unwrap_or_else(|| panic!("{outcome:?}"));
    (points.parse().unwrap(), out_of.parse().unwrap())
}

#[test]
fn the_full_games_get_every_automatic_point() {
    for (name, program, out_of, manual) in
        [("pete-a-maze", PETE, 80.0, 10), ("guess-master", GUESS_MASTER, 180.0, 70)]
    {
        let outcome = run(&mut graphwin(&Home::new(), &["check", name, "--program", program]));
        assert_eq!(points_in(&outcome), (out_of, out_of), "{}", outcome.out);
        assert!(outcome.out.contains(&format!("Your teacher marks {manual} more")));
    }
}

#[test]
#[ignore = "grades the whole class, which takes minutes"]
fn a_still_picture_gets_under_35_percent() {
    for rubric in ["pete-a-maze", "guess-master"] {
        let (points, out_of) =
            points_in(&run(&mut check_student(&Home::new(), rubric, "still", "")));
        println!("{rubric}: {points} of {out_of}");
        assert!(points > 0.0 && points < 0.35 * out_of, "{rubric}: {points}");
    }
}

fn grade(student: &str, fault: &str) -> (Outcome, f64) {
    let rubric = if student.starts_with("pete") { "pete-a-maze" } else { "guess-master" };
    let outcome = run(&mut check_student(&Home::new(), rubric, student, fault));
    let (points, out_of) = points_in(&outcome);
    (outcome, 1.0 - points / out_of)
}

#[test]
#[ignore = "grades the whole class, which takes minutes"]
fn every_right_program_gets_every_automatic_point() {
    for style in ["polling", "blocking", "one_main", "odd"] {
        for assignment in ["pete", "guess"] {
            let (outcome, lost) = grade(&format!("{assignment}_{style}"), "");
            assert!(lost == 0.0, "{assignment}_{style}:\n{}", outcome.out);
        }
    }
}

/// The words after `name` in the rubrics, but for those that a student would know.
const INNER_NAMES: [&str; 9] = [
    "UprightSensor",
    "FlatSensor",
    "GridLine",
    "NewPlayer",
    "GuessedKey",
    "NewButton",
    "QuitButton",
    "GoOn",
    "Slot",
];

/// Of the programs whose names begin so. It prints what each fault costs.
fn assert_one_mistake_costs_once(prefix: &str) {
    let mut wrong = Vec::new();
    for row in include_str!("../students/faults.tsv").lines().filter(|row| row.starts_with(prefix))
    {
        let [student, fault, kind, _, words] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (outcome, lost) = grade(student, fault);
        let failed: Vec<&str> = outcome
            .out
            .lines()
            .filter(|it| it.starts_with("FAILED") || it.starts_with("not run"))
            .collect();
        println!("{student} {fault} ({kind}): {:.1}%\n    {}", 100.0 * lost, failed.join("\n    "));
        let is_named = lost > 0.0 && failed.iter().any(|line| line.contains(words));
        let is_fair = match kind {
            "none" => lost == 0.0,
            "shade" => is_named && lost <= 0.02,
            "looks" => is_named && lost <= 0.04,
            _ => is_named && lost <= 0.2,
        };
        let mut said = outcome.out.split(|it: char| !it.is_alphabetic());
        if !is_fair || said.any(|word| INNER_NAMES.contains(&word.trim_end_matches('s'))) {
            wrong.push(format!("{row}:\n{}", outcome.out));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "grades the whole class, which takes minutes"]
fn one_mistake_costs_once_in_pete_a_maze() {
    assert_one_mistake_costs_once("pete_");
}

#[test]
#[ignore = "grades the whole class, which takes minutes"]
fn one_mistake_costs_once_in_guess_master() {
    assert_one_mistake_costs_once("guess_");
}
