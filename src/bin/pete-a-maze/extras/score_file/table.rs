//! The text of a whole score file: which separator it uses, and which lines are scores.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::heading;
use super::row::{self, SEPARATORS};
use crate::shared::console::Complaints;
use crate::shared::text_file;

/// The lines that hold anything, and their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    // Spreadsheets write an empty row as bare separators, and old editors end a file with Ctrl+Z.
    let is_filler = |letter: char| letter.is_whitespace() || ",;\"\u{1a}".contains(letter);
    let filled =
        text_file::numbered_lines(text).filter(move |(_, line)| !line.chars().all(is_filler));
    // A spreadsheet that took each line for one cell puts the whole line in quotes.
    filled.map(|(number, line)| {
        (number, if line.starts_with('"') { row::unquoted(line) } else { line.into() })
    })
}

/// The separator that finds a number at the end of most lines.
fn separator(text: &str) -> char {
    let lines = Vec::from_iter(lines(text).map(|(_, line)| line));
    let rows_with = |separator: char| {
        let rows = lines.iter().filter_map(|line| row::split(line, separator));
        (rows.filter(|fields| fields.digits().is_some()).count(), separator)
    };
    let best = SEPARATORS.map(rows_with).into_iter().min_by_key(|(count, _)| Reverse(*count));
    if let Some((1.., separator)) = best {
        return separator;
    }
    // With no scores yet, a header may still show what the file's owner wants.
    let header = lines.last().map_or("", |line| line);
    ['\t', ';'].into_iter().find(|separator| header.contains(*separator)).unwrap_or(',')
}

fn is_row(line: &str, separator: char) -> bool {
    row::split(line, separator).is_some_and(|fields| fields.looks_like_a_row())
}

fn heading_length(text: &str, separator: char) -> usize {
    let has_rows = lines(text).any(|(_, line)| is_row(&line, separator));
    let could_be_heading = |line: &str| {
        // With no rows at all, a line with a digit is likelier a score in some unknown form.
        let has_digit = line.contains(|letter: char| letter.is_ascii_digit());
        if has_rows { !is_row(line, separator) } else { !has_digit }
    };
    let first: Vec<_> = lines(text).take(heading::MOST_LINES).collect();
    let is_first_apart =
        matches!(&first[..], [(a, _), (b, _), (c, _), ..] if b - a > 1 && c - b == 1);
    let first = first.iter().map(|(_, line)| &**line).take_while(|line| could_be_heading(line));
    heading::length(&first.collect::<Vec<_>>(), is_first_apart, separator)
}

/// `convert` makes a row of a name and its numbers, or says why they cannot be used.
pub fn read<Row, const N: usize>(
    text: &str,
    convert: impl Fn(String, [u64; N]) -> Result<Row, &'static str>,
) -> (Vec<Row>, Complaints) {
    let separator = separator(text);
    let unknown_form = format!("it is not a name, {separator:?} and a score");
    let (mut scores, mut complaints) = (Vec::new(), Complaints::default());
    for (number, line) in lines(text).skip(heading_length(text, separator)) {
        let cause = if line.contains(separator) { "it has no score" } else { &unknown_form };
        let fields = row::split(&line, separator).ok_or(cause).and_then(|fields| fields.read());
        match fields.and_then(|(name, numbers)| convert(name, numbers)) {
            Ok(score) => scores.push(score),
            Err(cause) => complaints.add(number, &line, cause),
        }
    }
    (scores, complaints)
}

/// What to add to a file that holds `text`, in that file's own style.
pub fn addition(text: &str, name: &str, numbers: &[u64]) -> String {
    let separator = separator(text);
    let last_row = lines(text).filter_map(|(_, line)| {
        let fields = row::split(&line, separator).filter(|fields| fields.digits().is_some())?;
        Some(fields.score.starts_with(' '))
    });
    let space = if last_row.last() == Some(true) { " " } else { "" };
    let line_end = match text.rfind(['\n', '\r']).map(|last| &text[..=last]) {
        Some(upto) if upto.ends_with("\r\n") => "\r\n",
        Some(upto) if upto.ends_with('\r') => "\r",
        _ => "\n",
    };
    let missing_end = if text.is_empty() || text.ends_with(['\n', '\r']) { "" } else { line_end };
    let numbers: String =
        numbers.iter().map(|number| format!("{separator}{space}{number}")).collect();
    format!("{missing_end}{}{numbers}{line_end}", row::name_field(name))
}
