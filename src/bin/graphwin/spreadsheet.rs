//! A table as a spreadsheet or a course site saved it.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use encoding_rs::Encoding;

use crate::own_file;
use crate::problem::cannot;
use crate::shared::text_file;

/// A title may stand above the headings.
const MOST_ROWS_ABOVE: usize = 20;

pub struct Spreadsheet {
    pub separator: u8,
    pub above: Vec<Record>,
    /// Without any space around them.
    pub headings: Vec<String>,
    pub rows: Vec<Record>,
    text: String,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
}

pub struct Record {
    pub cells: Vec<String>,
    start: usize,
}

impl Record {
    /// Without any space around it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

/// With a decimal point or comma.
pub fn number_in(cell: &str) -> Option<f64> {
    let number: f64 = cell.trim().replace(',', ".").replace('−', "-").parse().ok()?;
    number.is_finite().then_some(number)
}

/// A new file of these rows.
pub fn to_bytes(rows: impl Iterator<Item = Vec<String>>, separator: u8) -> csv::Result<Vec<u8>> {
    // Without this mark, Excel does not take it for UTF-8.
    let start = "\u{feff}".as_bytes().to_vec();
    let mut file = csv::WriterBuilder::new().delimiter(separator).from_writer(start);
    for row in rows {
        file.write_record(row)?;
    }
    file.into_inner().map_err(|it| it.into_error().into())
}

fn records_of(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().map(|record| Record {
        cells: record.iter().map(String::from).collect(),
        start: record.position().map_or(0, |it| it.byte() as usize),
    })
}

impl Spreadsheet {
    /// `None` if it has no such row of headings.
    pub fn read(
        path: &Path,
        are_headings: impl Fn(&[String]) -> bool,
    ) -> Result<Option<Spreadsheet>, String> {
        let read =
            text_file::check_kind(path).and_then(|()| text_file::read_open(&File::open(path)?));
        let (text, encoding) = read.map_err(cannot("read", path))?;
        let has_byte_order_mark = Encoding::for_bom(&own_file::read(path)?).is_some();
        let trimmed =
            |record: &Record| Vec::from_iter(record.cells.iter().map(|it| it.trim().to_string()));
        let headings_with = |separator| {
            let mut first_few = records_of(&text, separator).take(MOST_ROWS_ABOVE + 1);
            Some((separator, first_few.position(|it| are_headings(&trimmed(&it)))?))
        };
        let Some((separator, at)) = b",;\t".iter().copied().find_map(headings_with) else {
            return Ok(None);
        };
        let mut above: Vec<Record> = records_of(&text, separator).collect();
        let rows = above.split_off(at + 1);
        let headings = above.pop().map(|it| trimmed(&it)).unwrap_or_default();
        let sheet =
            Spreadsheet { separator, above, headings, rows, text, encoding, has_byte_order_mark };
        sheet.check_shape().map_err(|why| format!("{}, {why}", path.display()))?;
        Ok(Some(sheet))
    }

    /// A stray separator or quote would put marks in the wrong columns.
    fn check_shape(&self) -> Result<(), String> {
        let (width, separator) = (self.headings.len(), char::from(self.separator));
        let are_alike = self.rows.len() > 1
            && self.rows.iter().all(|it| it.cells.len() == self.rows[0].cells.len());
        for (number, Record { cells, .. }) in (self.above.len() + 2..).zip(&self.rows) {
            let holds_a_row = |cell: &String| {
                cell.lines().skip(1).any(|it| it.matches(separator).count() >= width.max(4) - 1)
            };
            // A site quotes rightly, and its students may paste in anything.
            let may_be_typed =
                cells.len() != width || self.headings.iter().any(|it| it == "submission");
            if may_be_typed && cells.iter().any(holds_a_row) {
                return Err(format!("row {number}: a quote is never closed"));
            } else if cells.len() > width
                && !(are_alike && cells[width..].concat().trim().is_empty())
            {
                return Err(format!(
                    "row {number}: it has more cells than there are headings; give each column a \
                     heading, and put quotes around a cell that has {separator:?} in it"
                ));
            }
        }
        Ok(())
    }

    /// The file's own bytes, but for these rows' cells in one column, and any columns not kept.
    pub fn rewritten(
        &self,
        column: usize,
        values: &HashMap<usize, String>,
        is_kept: impl Fn(usize) -> bool,
    ) -> Vec<u8> {
        let (mut text, separator) = (self.text.clone(), char::from(self.separator).to_string());
        let records = Vec::from_iter(records_of(&self.text, self.separator));
        let first_row = self.above.len() + 1;
        for (at, &Record { start, .. }) in records.iter().enumerate().skip(first_row - 1).rev() {
            let rest = self.text[start..].trim_start_matches(['\r', '\n']);
            let mut cells = cells_as_written(rest, char::from(self.separator));
            let start = self.text.len() - rest.len();
            let line = start..start + cells.join(&separator).len();
            if let Some(value) = at.checked_sub(first_row).and_then(|it| values.get(&it)) {
                cells.resize(cells.len().max(column + 1), String::new());
                let is_quoted = value.contains(&separator) || cells[column].starts_with('"');
                cells[column] = if is_quoted { format!("\"{value}\"") } else { value.clone() };
            }
            let kept = cells.into_iter().enumerate().filter(|it| is_kept(it.0)).map(|it| it.1);
            text.replace_range(line, &Vec::from_iter(kept).join(&separator));
        }
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        text_file::encode(&format!("{mark}{text}"), self.encoding)
    }
}

/// Those of the first row of `text`, with their quotes.
fn cells_as_written(text: &str, separator: char) -> Vec<String> {
    let (mut cells, mut cell, mut is_quoted) = (Vec::new(), String::new(), false);
    for letter in text.chars() {
        match letter {
            '\r' | '\n' if !is_quoted => break,
            _ if letter == separator && !is_quoted => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(letter),
        }
        is_quoted ^= letter == '"' && cell.starts_with('"');
    }
    cells.push(cell);
    cells
}
