//! Reading and writing `marks.csv`.

use std::path::Path;

use graphwin::testing::grading::Rubric;

use super::History;
use super::column::{Cells, Column, as_text, is_saved_form, to_file, without_guard};
use crate::names::{folded, is_same};
use crate::shared::quoting::quoted;
use crate::spreadsheet::{self, Record, Spreadsheet};

#[derive(Default)]
pub struct Table {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Cells>,
    /// A spreadsheet that saves with these opens nothing else rightly. It has decimal commas too.
    pub(super) has_semicolons: bool,
}

impl Table {
    /// It is empty if there is no file.
    pub fn read(path: &Path, rubric: &Rubric, history: &History) -> Result<Table, String> {
        if path.symlink_metadata().is_err() {
            return Ok(Table::default());
        }
        let are_headings = |row: &[String]| {
            row.len() > 1 && row.iter().any(|it| it.eq_ignore_ascii_case("submission"))
        };
        let sheet = Spreadsheet::read(path, are_headings)?.ok_or(format!(
            "{} is there already, and has no column \"submission\"; move it, or choose another place",
            path.display()
        ))?;
        let mut free = Column::all_of(rubric);
        let earlier: Vec<Column> =
            history.rows.iter().cloned().map(Column::Row).filter(|it| !free.contains(it)).collect();
        free.extend(earlier);
        let claim = |(place, heading): (usize, &String)| {
            let heading = without_guard(heading);
            let exact = free.iter().position(|it| it.heading() == heading);
            let alike = || {
                free.iter().position(|it| is_saved_form(&folded(heading), &folded(it.heading())))
            };
            exact.or_else(alike).map_or(Column::Added(place, heading.into()), |at| free.remove(at))
        };
        let columns: Vec<Column> = sheet.headings.iter().enumerate().map(claim).collect();
        let cells_of = |record: &Record| -> Cells {
            let cells =
                columns.iter().zip(&record.cells).filter(|(_, cell)| !cell.trim().is_empty());
            cells
                .map(|(column, cell)| {
                    (column.clone(), without_guard(cell.trim()).replace("\r\n", "\n"))
                })
                .collect()
        };
        let above = sheet.above.iter().filter(|it| !it.cell(0).starts_with("sep="));
        let rows =
            sheet.rows.iter().chain(above).map(cells_of).filter(|it| !it.is_empty()).collect();
        Ok(Table { columns, rows, has_semicolons: sheet.separator == b';' })
    }

    pub fn has_row(&self, student: &str) -> bool {
        let mut names = self.rows.iter().filter_map(|row| row.get(&Column::Submission));
        names.any(|it| is_same(it, student) || is_saved_form(it, student))
    }

    /// The name and the id in a student's row, which the teacher may have corrected.
    pub fn names_of(&self, student: &str) -> impl Iterator<Item = &String> {
        let is_theirs =
            move |row: &&Cells| row.get(&Column::Submission).is_some_and(|it| it == student);
        let rows = self.rows.iter().filter(is_theirs).filter(|it| it.contains_key(&Column::Result));
        rows.flat_map(|row| [Column::Name, Column::Id].map(|it| row.get(&it))).flatten()
    }

    pub(super) fn is_used(&self, column: &Column) -> bool {
        self.rows.iter().any(|row| row.contains_key(column))
    }

    /// Refuses a table that lacks a column of the teacher's marks.
    pub fn check_columns(&self, rubric: &Rubric, history: &History) -> Result<(), String> {
        let mut added = self.columns.iter().filter(|it| matches!(it, Column::Added(..)));
        // Marks may have been written under a new heading since the last run.
        let may_be_renamed = added.any(|it| self.is_used(it));
        let columns = Column::teachers(rubric).chain([Column::Points]);
        let gone = columns.filter(|column| {
            let had_marks = history.had_marks(column);
            !self.columns.contains(column) && had_marks.is_some_and(|it| it || may_be_renamed)
        });
        match Vec::from_iter(gone.map(|it| quoted(it.heading()))) {
            gone if gone.is_empty() => Ok(()),
            gone => Err(format!(
                "the column {} for your marks is gone or renamed, so nothing was changed. Put its \
                 heading back, even over an empty column. Earlier tables are in .graphwin/earlier",
                gone.join(" and the column ")
            )),
        }
    }

    pub fn to_bytes(&self) -> csv::Result<Vec<u8>> {
        let headings = self.columns.iter().map(|column| as_text(column.heading())).collect();
        let cells_of = |row: &Cells| {
            let cell = |column| {
                row.get(column).map_or(String::new(), |it| to_file(column, it, self.has_semicolons))
            };
            self.columns.iter().map(cell).collect()
        };
        let rows = [headings].into_iter().chain(self.rows.iter().map(cells_of));
        spreadsheet::to_bytes(rows, if self.has_semicolons { b';' } else { b',' })
    }
}
