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

#[test]
#[ignore = "grades the whole class, which takes minutes"]
fn every_fault_costs_points_in_a_test_that_names_it_and_none_costs_over_40_percent() {
    let mut losses = Vec::new();
    for row in include_str!("../students/faults.tsv").lines().skip(1) {
        let [student, fault, _, words] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (outcome, lost) = grade(student, fault);
        let is_named =
            outcome.out.lines().any(|line| line.starts_with("FAILED") && line.contains(words));
        assert!(is_named && lost > 0.0 && lost <= 0.4, "{row}:\n{}", outcome.out);
        losses.push(100.0 * lost);
    }
    losses.sort_by(f64::total_cmp);
    println!(
        "{} faults cost from {:.1}% to {:.1}%",
        losses.len(),
        losses[0],
        losses[losses.len() - 1]
    );
}
