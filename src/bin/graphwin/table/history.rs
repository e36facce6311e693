//! What earlier runs worked out. Whatever else is in the table, the teacher wrote.

use std::collections::{BTreeMap, BTreeSet};

use graphwin::testing::grading::Rubric;
use serde::{Deserialize, Serialize};

use super::column::{Cells, Column, is_alike};

/// A spreadsheet that stays open while the class is graded again saves an older one.
const MOST_VERSIONS: usize = 12;

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    title: Option<String>,
    /// The names of the rows of every rubric so far.
    pub rows: BTreeSet<String>,
    /// For each student, oldest first.
    versions: BTreeMap<String, Vec<Vec<(Column, String)>>>,
}

impl History {
    /// The title of the earlier rubric, if this one is surely for other work.
    pub fn other_assignment(&self, rubric: &Rubric) -> Option<&str> {
        let tests = || rubric.rows.iter().filter(|row| !row.is_manual);
        let is_mostly_new =
            2 * tests().filter(|row| self.rows.contains(&row.name)).count() < tests().count();
        self.title.as_deref().filter(|_| self.title != rubric.title && is_mostly_new)
    }

    pub fn add_rubric(&mut self, rubric: &Rubric) {
        self.title = rubric.title.clone();
        self.rows.extend(rubric.rows.iter().map(|row| row.name.clone()));
    }

    pub fn add(&mut self, student: &str, cells: &Cells) {
        let (versions, new) =
            (self.versions.entry(student.into()).or_default(), Vec::from_iter(cells.clone()));
        versions.retain(|old| *old != new);
        versions.push(new);
        versions.drain(..versions.len().saturating_sub(MOST_VERSIONS));
    }

    /// The version that this row was most likely made from.
    pub fn origin_of(&self, student: &str, row: &Cells) -> Option<Cells> {
        let differences = |version: &&Vec<(Column, String)>| {
            let is_kept = |(column, cell): &&(Column, String)| {
                row.get(column).is_some_and(|it| is_alike(it, cell))
            };
            let kept = version.iter().filter(is_kept).count();
            version.len() + row.len() - 2 * kept
        };
        Some(
            self.versions
                .get(student)?
                .iter()
                .rev()
                .min_by_key(differences)?
                .iter()
                .cloned()
                .collect(),
        )
    }
}
