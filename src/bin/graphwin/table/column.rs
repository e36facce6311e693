//! The columns of `marks.csv`, and how a cell survives a spreadsheet.

use std::collections::BTreeMap;

use graphwin::testing::grading::Rubric;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::spreadsheet::number_in;

/// One student's. An empty cell is left out.
pub type Cells = BTreeMap<Column, String>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Column {
    Submission,
    Points,
    OutOf,
    Manual,
    Result,
    /// A test or a manual row, of this rubric or an earlier one.
    Row(String),
    Name,
    Id,
    Late,
    Notes,
    Adjust,
    Comment,
    Total,
    /// One that the teacher added, with its place and its heading.
    Added(usize, String),
}

impl Column {
    pub const LAST: [Column; 7] = {
        use Column::*;
        [Name, Id, Late, Notes, Adjust, Comment, Total]
    };

    pub fn all_of(rubric: &Rubric) -> Vec<Column> {
        use Column::*;
        let mut columns = vec![Submission, Points, OutOf, Manual, Result];
        columns.extend(rubric.rows.iter().map(|row| Row(row.name.clone())).chain(Column::LAST));
        columns
    }

    pub fn heading(&self) -> &str {
        match self {
            Column::Submission => "submission",
            Column::Points => "points",
            Column::OutOf => "out_of",
            Column::Manual => "manual",
            Column::Result => "result",
            Column::Name => "name",
            Column::Id => "id",
            Column::Late => "late",
            Column::Notes => "notes",
            Column::Adjust => "adjust",
            Column::Comment => "comment",
            Column::Total => "total",
            Column::Row(heading) | Column::Added(_, heading) => heading,
        }
    }

    /// Whether graphwin works it out.
    pub fn is_computed(&self, rubric: &Rubric) -> bool {
        match self {
            Column::Row(name) => rubric.rows.iter().any(|row| row.name == *name && !row.is_manual),
            _ => *self <= Column::Result,
        }
    }

    /// Those that are there for the teacher's marks.
    pub fn teachers(rubric: &Rubric) -> impl Iterator<Item = Column> {
        let manual = rubric.rows.iter().filter(|row| row.is_manual);
        manual.map(|row| Column::Row(row.name.clone())).chain([Column::Adjust, Column::Comment])
    }

    pub fn holds_points(&self) -> bool {
        use Column::*;
        matches!(self, Points | OutOf | Manual | Row(_) | Adjust | Total)
    }
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// As `007` would lose its zeros, and `3-1` become a date.
fn would_be_altered(text: &str) -> bool {
    let is_plain_number =
        text.len() < 12 && text.parse::<u64>().is_ok_and(|it| it.to_string() == text);
    text.starts_with(|it: char| it.is_ascii_digit())
        && text.chars().all(|it| it.is_ascii_digit() || "-/.,: eE".contains(it))
        && !is_plain_number
}

/// Keeps a spreadsheet from taking words for anything else.
pub fn as_text(text: &str) -> String {
    let needs_guard = is_formula(text) || would_be_altered(text);
    format!("{}{text}", if needs_guard { "'" } else { "" })
}

/// Undoes `as_text`.
pub fn without_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|it| is_formula(it) || would_be_altered(it)).unwrap_or(cell)
}

pub fn to_file(column: &Column, cell: &str, has_decimal_comma: bool) -> String {
    match (column, number_in(cell)) {
        (Column::Added(..), number) if number.is_some() || !is_formula(cell) => cell.to_string(),
        (_, Some(number)) if column.holds_points() => {
            number.to_string().replace('.', if has_decimal_comma { "," } else { "." })
        }
        _ => as_text(cell),
    }
}

/// Whether `cell` is what a spreadsheet may have saved of `own`: the same text or number, but that
/// an old encoding has `?` for each letter that it lacks.
pub fn is_saved_form(cell: &str, own: &str) -> bool {
    let [letters, own_letters] = [cell, own].map(|it| it.trim().nfc());
    let is_kept = |(letter, own): (char, char)| letter == own || letter == '?' && !own.is_ascii();
    cell == own
        || number_in(cell).is_some_and(|it| Some(it) == number_in(own))
        || letters.clone().count() == own_letters.clone().count()
            && letters.zip(own_letters).all(is_kept)
}
