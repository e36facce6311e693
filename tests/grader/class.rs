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
