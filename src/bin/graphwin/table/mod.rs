//! `marks.csv`, which the grader and the teacher both write in.

mod column;
mod file;
mod history;
mod owners;
mod standing;

pub use column::as_text;
use column::{Cells, Column, is_saved_form};
pub use file::Table;
use graphwin::testing::grading::Rubric;
pub use history::History;
pub use standing::Standing;

use crate::marking::{Marker, Sheet, total};
use crate::spreadsheet::number_in;
use crate::submissions::Student;

const WITHOUT_WORK: &str = "Its work is not here, so its points are as they were.";

/// What the grader knows of one student.
pub struct Graded<'a> {
    pub sheet: &'a Sheet,
    pub student: &'a Student,
    /// A table of version 1 has a row for each file of a download, under these names.
    pub entry_names: &'a [String],
}

pub struct Merged {
    pub table: Table,
    /// Those of the class in its order, and then those of rows that came with no work.
    pub standings: Vec<Standing>,
    /// The names of the rows that could be one student's or another's. They are kept as they are.
    pub in_doubt: Vec<String>,
    /// Those that have marks, but are no longer in the rubric.
    pub uncounted_columns: Vec<String>,
}

/// Brings the table up to date, and keeps all that the teacher wrote in it.
pub fn merge(
    old: Table,
    class: &[Graded],
    marker: &Marker,
    history: &mut History,
) -> Result<Merged, String> {
    let rubric = marker.rubric;
    old.check_columns(rubric, history)?;
    let is_current = Column::LAST.iter().all(|it| old.columns.contains(it));
    let shared = owners::share_out(old.rows, class, rubric, history)?;
    let (mut rows, mut standings) = (Vec::new(), Vec::new());
    let mut add = |student: Student, mut ours: Cells, row: Cells, rows: &mut Vec<Cells>| {
        let name = ours[&Column::Submission].clone();
        let mut origin = history
            .origin_of(&name, &row)
            .unwrap_or_else(|| presumed_ours(&row, rubric, is_current));
        if !origin.contains_key(&Column::Result) && !row.contains_key(&Column::Result) {
            origin.remove(&Column::Points);
        }
        let had_row = !row.is_empty();
        // A name that the spreadsheet spoilt is spoilt alike in both its cells.
        let spoilt = row.get(&Column::Submission).filter(|it| **it != name).cloned();
        let is_in = |cells: &Cells, column: &Column, cell: &str| {
            cells.get(column).is_some_and(|own| match column {
                Column::Name if spoilt.as_deref() == Some(cell) => true,
                // A leading zero may be just what the teacher corrected.
                Column::Id if cell.starts_with('0') => own == cell,
                _ => is_saved_form(cell, own),
            })
        };
        let mut written = row;
        written.retain(|column, cell| {
            *column != Column::Submission
                && !is_in(&origin, column, cell)
                && !is_in(&ours, column, cell)
        });
        let standing = Standing { had_row, ..Standing::of(rubric, student, &ours, &written) };
        ours.extend(standing.total.map(|total| (Column::Total, total.to_string())));
        // Until the new table is in place, the old one must still be understood.
        history.add(&name, &origin);
        history.add(&name, &ours);
        ours.extend(written);
        rows.push(ours);
        standings.push(standing);
    };
    for (graded, row) in class.iter().zip(shared.own) {
        add(graded.student.clone(), cells_of(graded, marker), row, &mut rows);
    }
    for row in shared.others {
        let is_student = [Column::OutOf, Column::Id].iter().any(|it| row.contains_key(it));
        let Some(name) = row.get(&Column::Submission).filter(|_| is_student) else {
            rows.push(row);
            continue;
        };
        let is_ours = |column: &Column| {
            // In a row that the teacher added, the points are theirs.
            column.is_computed(rubric)
                && (*column != Column::Points || row.contains_key(&Column::Result))
        };
        let mut ours: Cells =
            row.clone().into_iter().filter(|(column, _)| is_ours(column)).collect();
        ours.insert(Column::Notes, WITHOUT_WORK.into());
        ours.entry(Column::OutOf).or_insert(marker.out_of().to_string());
        add(Student { name: name.clone(), ..Student::default() }, ours, row, &mut rows);
    }

    let name_of = |row: &Cells| row[&Column::Submission].clone();
    let in_doubt = shared.in_doubt.iter().map(name_of).collect();
    rows.extend(shared.in_doubt);

    let mut table = Table { columns: Column::all_of(rubric), rows, ..old };
    let mut uncounted_columns = Vec::new();
    for column in old.columns.into_iter().filter(|it| !Column::all_of(rubric).contains(it)) {
        let is_used = table.is_used(&column);
        if let (Column::Row(name), true) = (&column, is_used) {
            uncounted_columns.push(name.clone());
        }
        if is_used || matches!(&column, Column::Added(_, heading) if !heading.is_empty()) {
            table.columns.push(column);
        }
    }
    Ok(Merged { table, standings, in_doubt, uncounted_columns })
}

fn cells_of(Graded { sheet, student, .. }: &Graded, marker: &Marker) -> Cells {
    let number = |points: Option<f64>| points.map_or(String::new(), |points| points.to_string());
    let tests = marker.rubric.rows.iter().enumerate().filter(|(_, row)| !row.is_manual);
    let points =
        |at: usize| sheet.marks.as_ref().map_or(sheet.points(), |it| Some(it[at].points()));
    let tests = tests.map(|(at, row)| (Column::Row(row.name.clone()), number(points(at))));
    let others = [
        (Column::Submission, sheet.name.clone()),
        (Column::Points, number(sheet.points())),
        (Column::OutOf, marker.out_of().to_string()),
        (Column::Manual, marker.manual_points().to_string()),
        (Column::Result, sheet.summary()),
        (Column::Name, student.name.clone()),
        (Column::Id, student.id.clone()),
        (Column::Late, if student.is_late { "late" } else { "" }.to_string()),
        (Column::Notes, sheet.notes.join(" ")),
    ];
    let cells = tests.chain(others).filter(|(_, cell)| !cell.is_empty());
    cells.map(|(column, cell)| (column, cell.replace(char::is_control, " "))).collect()
}

/// Of a row with no history, as in a table of version 1.
fn presumed_ours(row: &Cells, rubric: &Rubric, is_current: bool) -> Cells {
    let is_ours = |column: &Column| {
        column.is_computed(rubric)
            || is_current && [Column::Late, Column::Notes, Column::Total].contains(column)
    };
    let mut ours: Cells = row.clone().into_iter().filter(|(column, _)| is_ours(column)).collect();
    let number = |column: Column| number_in(row.get(&column)?);
    let tests = || rubric.rows.iter().filter(|it| !it.is_manual);
    let marks: Option<Vec<f64>> = tests().map(|it| number(Column::Row(it.name.clone()))).collect();
    let is_same_scale = number(Column::OutOf) == Some(total(tests().map(|it| it.points)));
    let is_changed = marks.is_some_and(|it| Some(total(it.into_iter())) != number(Column::Points));
    let was_untested = row.get(&Column::Result).is_some_and(|it| it.starts_with("not graded"));
    if was_untested || is_same_scale && is_changed {
        ours.remove(&Column::Points);
    }
    ours
}
