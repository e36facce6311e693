//! Which of a class's programs are much alike.

use super::testing::Tester;
use crate::alike::{self, Pair, fingerprints_of, runs_in};
use crate::assignment::Assignment;
use crate::library::FIRST_PROGRAM;
use crate::marking::Sheet;
use crate::parallel::{in_parallel, usual_jobs};
use crate::remark::{Remark, Urgency};
use crate::results::names_of;
use crate::spreadsheet;
use crate::submissions::Site;
use crate::table::as_text;

pub fn pairs(tester: &Tester, assignment: &Assignment) -> Vec<Pair> {
    let members = &tester.roster.members;
    let given = assignment.given_code().into_iter().chain([FIRST_PROGRAM.into()]);
    let starter = given.flat_map(|it| runs_in(&it)).collect();
    let mut programs = in_parallel(&tester.projects, usual_jobs(), |project| {
        fingerprints_of(project.as_ref().map(|it| it.own_code()).unwrap_or_default(), &starter)
    });
    programs.push(fingerprints_of(assignment.sources_of_answer().into_values(), &starter));
    // Gradescope gives each of a group a row.
    let is_group = |pair: &Pair| {
        let [Some(one), Some(other)] = pair.places.map(|at| members.get(at)) else { return false };
        one.student.site == Some(Site::Gradescope) && one.entry_names == other.entry_names
    };
    alike::pairs(&programs).into_iter().filter(|it| !is_group(it)).collect()
}

pub fn remark(pairs: &[Pair]) -> Option<Remark> {
    match pairs.len() {
        0 => None,
        1 => Some(Urgency::Told.saying("1 pair of programs is much alike")),
        count => Some(Urgency::Told.saying(format!("{count} pairs of programs are much alike"))),
    }
}

pub fn to_csv(pairs: &[Pair], sheets: &[Sheet]) -> csv::Result<Vec<u8>> {
    let headings = ["submission", "other", "percent_in_common"].map(String::from).to_vec();
    let row = |pair: &Pair| {
        let [one, other] = names_of(pair, sheets).map(as_text);
        vec![one, other, pair.percent.to_string()]
    };
    spreadsheet::to_bytes([headings].into_iter().chain(pairs.iter().map(row)), b',')
}
