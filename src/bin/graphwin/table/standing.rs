//! One student's marks, with all that the teacher has written.

use graphwin::testing::grading::{Row, Rubric};

use super::column::{Cells, Column, is_saved_form};
use crate::marking::total;
use crate::shared::quoting::quoted;
use crate::spreadsheet::number_in;
use crate::submissions::Student;

pub struct Standing {
    pub submission: String,
    /// With any name or id that the teacher put in its place.
    pub student: Student,
    /// The tests' points, or the teacher's for work that could not be tested.
    pub points: Option<f64>,
    pub was_tested: bool,
    /// In the table as it was read.
    pub had_row: bool,
    /// One for each row of the rubric. Only manual ones have marks here.
    pub manual: Vec<Option<f64>>,
    pub adjust: Option<f64>,
    pub comment: String,
    /// `None` until the marks are finished.
    pub total: Option<f64>,
    pub rows_to_mark: usize,
    /// What the teacher must put right, in words.
    pub faults: Vec<String>,
}

impl Standing {
    /// `ours` are the cells that the grader fills, and `written` the teacher's.
    pub(super) fn of(
        rubric: &Rubric,
        mut student: Student,
        ours: &Cells,
        written: &Cells,
    ) -> Standing {
        let mut faults = Vec::new();
        let mut number = |column: Column, most: Option<f64>| {
            let (cell, heading) = (written.get(&column)?, quoted(column.heading()));
            match (number_in(cell), most) {
                (None, _) => {
                    faults.push(format!("{heading} is {}, which is not a number", quoted(cell)))
                }
                (Some(mark), Some(most)) if !(0.0..=most).contains(&mark) => faults.push(format!(
                    "{heading} is {mark}, but must be from 0 to {most}; use \"adjust\" for the rest"
                )),
                (mark, _) => return mark,
            }
            None
        };
        let ours_in = |column: Column| number_in(ours.get(&column)?);
        let column_of = |row: &Row| Column::Row(row.name.clone());
        let points =
            ours_in(Column::Points).or_else(|| number(Column::Points, ours_in(Column::OutOf)));
        let mark = |row: &Row| row.is_manual.then(|| number(column_of(row), Some(row.points)))?;
        let manual: Vec<Option<f64>> = rubric.rows.iter().map(mark).collect();
        let adjust = number(Column::Adjust, None);

        for (column, cell) in
            written.iter().filter(|(column, _)| column.holds_points() && **column != Column::Total)
        {
            faults.extend(ours.get(column).map(|own| overwritten(column, cell, own)));
        }
        let is_to_mark = |row: &&Row| row.is_manual && !written.contains_key(&column_of(row));
        let rows_to_mark = rubric.rows.iter().filter(is_to_mark).count();
        let sum = |points| total(manual.iter().copied().chain([Some(points), adjust]).flatten());
        let total = points.filter(|_| faults.is_empty() && rows_to_mark == 0).map(sum);
        let own_total = total.map_or("blank".to_string(), |it| it.to_string());
        let typed_total = written.get(&Column::Total).filter(|it| !is_saved_form(it, &own_total));
        faults.extend(typed_total.map(|cell| overwritten(&Column::Total, cell, &own_total)));

        if let Some(name) = written.get(&Column::Name) {
            student.name = name.clone();
        }
        if let Some(id) = written.get(&Column::Id) {
            (student.id, student.site) = (id.clone(), None);
        }
        Standing {
            submission: ours[&Column::Submission].clone(),
            student,
            points,
            was_tested: ours.contains_key(&Column::Points),
            had_row: true,
            manual,
            adjust,
            comment: written.get(&Column::Comment).cloned().unwrap_or_default(),
            total: total.filter(|_| faults.is_empty()),
            rows_to_mark,
            faults,
        }
    }

    /// Why there is no total.
    pub fn what_is_missing(&self) -> Vec<String> {
        let mut missing = self.faults.clone();
        if self.points.is_none() {
            missing.push("it was not tested, so write its \"points\" yourself".into());
        }
        missing.extend(match self.rows_to_mark {
            0 => None,
            1 => Some("1 manual row is not marked".to_string()),
            count => Some(format!("{count} manual rows are not marked")),
        });
        missing
    }
}

fn overwritten(column: &Column, cell: &str, own: &str) -> String {
    let (heading, cell) = (quoted(column.heading()), quoted(cell));
    format!("{heading} is {cell}, where graphwin has {own}; clear that cell, and use \"adjust\"")
}
