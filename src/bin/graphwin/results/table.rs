//! `marks.csv`.

use crate::marking::{Marker, Sheet};

/// Keeps a spreadsheet from taking a name for a formula.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, cell.replace(char::is_control, " "))
}

pub fn render(marker: &Marker, sheets: &[Sheet]) -> csv::Result<Vec<u8>> {
    let (rows, mut table) = (&marker.rubric.rows, csv::Writer::from_writer(Vec::new()));
    let header = ["submission", "points", "out_of", "manual", "result"].into_iter();
    table.write_record(header.chain(rows.iter().map(|row| &*row.name)).map(as_text))?;
    for sheet in sheets {
        let cell = |points: Option<f64>| points.map_or(String::new(), |points| points.to_string());
        let totals =
            [sheet.points(), Some(marker.out_of()), Some(marker.manual_points())].map(cell);
        let of_row = |place: usize| match &sheet.marks {
            _ if rows[place].is_manual => None,
            Ok(marks) => Some(marks[place].points()),
            Err(_) => sheet.points(),
        };
        let start =
            [as_text(&sheet.name)].into_iter().chain(totals).chain([as_text(&sheet.summary())]);
        table.write_record(start.chain((0..rows.len()).map(of_row).map(cell)))?;
    }
    table.into_inner().map_err(|it| it.into_error().into())
}
