//! What earlier runs worked out. Whatever else is in the table, the teacher wrote.

use std::collections::{BTreeMap, BTreeSet};

use graphwin::testing::grading::Rubric;
use serde::{Deserialize, Serialize};

use super::Table;
use super::column::{Cells, Column, is_saved_form};
use crate::spreadsheet::number_in;

/// A spreadsheet that stays open while the class is graded again saves an older one.
const MOST_VERSIONS: usize = 12;

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    /// The names of the rows of every rubric so far.
    pub rows: BTreeSet<String>,
    /// The lines of every plain script so far, since their rows all have one name.
    #[serde(default)]
    checks: BTreeSet<String>,
    /// Those of the latest table, and whether each had anything in it. Version 1 has none.
    teachers_columns: Option<Vec<(Column, bool)>>,
    /// For each student, oldest first.
    versions: BTreeMap<String, Vec<Vec<(Column, String)>>>,
}

fn checks_of(rubric: &Rubric) -> impl Iterator<Item = String> {
    let lines = rubric.text.lines().map(str::trim).filter(|_| !rubric.has_tests);
    lines.filter(|line| line.starts_with("expect")).map(String::from)
}

impl History {
    /// Whether most of its tests are new to this folder. `table` may be from before any history.
    pub fn is_mostly_new(&self, rubric: &Rubric, table: &Table) -> bool {
        let tests = rubric.rows.iter().filter(|row| !row.is_manual).map(|row| row.name.clone());
        let are_old: Vec<bool> = if !rubric.has_tests && !self.checks.is_empty() {
            checks_of(rubric).map(|it| self.checks.contains(&it)).collect()
        } else if !self.rows.is_empty() {
            tests.map(|it| self.rows.contains(&it)).collect()
        } else if table.is_used(&Column::Result) {
            tests.map(|it| table.columns.contains(&Column::Row(it))).collect()
        } else {
            Vec::new()
        };
        2 * are_old.iter().filter(|it| **it).count() < are_old.len()
    }

    pub fn add_rubric(&mut self, rubric: &Rubric) {
        if self.teachers_columns.is_none() {
            let is_known =
                |it: &Column| !matches!(it, Column::Row(name) if !self.rows.contains(name));
            let columns =
                Column::teachers(rubric).filter(|it| is_known(it) && !self.versions.is_empty());
            self.teachers_columns = Some(columns.map(|it| (it, true)).collect());
        }
        self.rows.extend(rubric.rows.iter().map(|row| row.name.clone()));
        self.checks.extend(checks_of(rubric));
    }

    /// Once it is in place.
    pub fn add_table(&mut self, table: &Table, rubric: &Rubric) {
        let columns = Column::teachers(rubric).map(|it| (it.clone(), table.is_used(&it)));
        let has_own_points = |row: &Cells| {
            let is_test = |it: &Column| matches!(it, Column::Row(_)) && it.is_computed(rubric);
            row.contains_key(&Column::Points) && !row.keys().any(is_test)
        };
        let points = (Column::Points, table.rows.iter().any(has_own_points));
        self.teachers_columns = Some(columns.chain([points]).collect());
    }

    /// `None` if the latest table had no such column.
    pub fn had_marks(&self, column: &Column) -> Option<bool> {
        self.teachers_columns.iter().flatten().find(|it| it.0 == *column).map(|it| it.1)
    }

    /// Unlike a student who has only a row that the teacher added.
    pub fn has_had_work(&self, student: &str) -> bool {
        let mut cells = self.versions.get(student).into_iter().flatten().flatten();
        cells.any(|(column, _)| *column == Column::Result)
    }

    /// Whether the teacher has written nothing in it.
    pub fn is_untouched(&self, student: &str, row: &Cells) -> bool {
        let row = Vec::from_iter(row.clone());
        self.versions.get(student).is_some_and(|versions| versions.contains(&row))
    }

    /// The points and the total that were last worked out.
    pub fn latest_marks(&self, student: &str) -> Option<[Option<f64>; 2]> {
        let cells = self.versions.get(student)?.last()?;
        let number = |column| number_in(&cells.iter().find(|it| it.0 == column)?.1);
        Some([Column::Points, Column::Total].map(number))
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
                row.get(column).is_some_and(|it| is_saved_form(it, cell))
            };
            let kept = version.iter().filter(is_kept).count();
            version.len() + row.len() - 2 * kept
        };
        let nearest = self.versions.get(student)?.iter().rev().min_by_key(differences)?;
        Some(nearest.iter().cloned().collect())
    }
}
