//! The marks that the teacher was last shown, to tell them which have changed and why.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::roster::Roster;
use crate::remark::Remark;
use crate::remark::Urgency::{Listed, Told};
use crate::table::{History, Standing};

/// By the names of their rows. A student is here only once their report has been written.
#[derive(Serialize, Deserialize)]
pub struct LastRun(pub BTreeMap<String, Shown>);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shown {
    points: Option<f64>,
    total: Option<f64>,
    /// The fingerprint of their work, if they have any.
    work: Option<u64>,
    /// That of the rubric, if it is known. Its stored name changes with the way it is worked out.
    #[serde(rename = "rubric-2")]
    rubric: Option<u64>,
}

impl LastRun {
    /// For a folder that has no such record.
    pub fn from_history(history: &History, roster: &Roster) -> LastRun {
        let marks = roster.members.iter().filter_map(|member| {
            let [points, total] = history.latest_marks(&member.name)?;
            let shown = Shown { points, total, work: Some(member.fingerprint), rubric: None };
            Some((member.name.clone(), shown))
        });
        LastRun(marks.collect())
    }

    /// Takes in this run's marks, and tells of those that differ. `rubric` is its fingerprint.
    pub fn update(&mut self, standings: &[Standing], roster: &Roster, rubric: u64) -> Vec<Remark> {
        let remark = |(at, standing): (usize, &Standing)| {
            let work = roster.members.get(at).map(|it| it.fingerprint);
            let &Standing { points, total, had_row, .. } = standing;
            let new = Shown { points, total, work, rubric: Some(rubric) };
            let old = self.0.insert(standing.submission.clone(), new)?;
            let changes = [change("points", old.points, points), change("total", old.total, total)];
            let changes = changes.into_iter().flatten().reduce(|a, b| format!("{a}, and {b}"))?;
            let words =
                format!("has a changed mark, {changes}, because {}", reason(old, new, standing));
            Some(if had_row { Listed } else { Told }.about(&standing.submission, words))
        };
        standings.iter().enumerate().filter_map(remark).collect()
    }
}

fn change(what: &str, old: Option<f64>, new: Option<f64>) -> Option<String> {
    let old = old.filter(|it| Some(*it) != new)?;
    Some(format!("{what} from {old} to {}", new.map_or("none".into(), |it| it.to_string())))
}

fn reason(old: Shown, new: Shown, standing: &Standing) -> &'static str {
    match (old.work != new.work, old.rubric.is_some_and(|it| Some(it) != new.rubric)) {
        _ if !standing.had_row => {
            "their row was gone from marks.csv; earlier tables are in .graphwin/earlier"
        }
        (true, true) => "they have new work and the rubric changed",
        (true, false) => "they have new work",
        (false, true) => "the rubric changed",
        _ if old.points == new.points || !standing.was_tested => "your marks changed",
        _ if old.rubric.is_none() => "the rubric or the version of graphwin changed",
        _ => "the same work was tested again, and went differently",
    }
}
