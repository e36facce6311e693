//! `index.html`: the class, and which tests most students failed.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::html::{escaped, page};
use super::{failure_of, in_words};
use crate::marking::{Mark, Marker, Sheet};

/// The page holds this, so that a later run can tell whether the teacher has written in the table.
pub fn stamp_of(table: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(table);
    format!("<!-- marks.csv: {:016x} -->", hasher.finish())
}

pub fn render(marker: &Marker, sheets: &[Sheet], table: &[u8], table_path: &Path) -> String {
    let file = table_path.file_name().unwrap_or_default().display();
    let (title, out_of) = (marker.rubric.title.as_deref().unwrap_or_default(), marker.out_of());
    let mut points: Vec<f64> = sheets.iter().filter_map(Sheet::points).collect();
    points.sort_by(f64::total_cmp);
    let median =
        points.get(points.len() / 2).map(|upper| (upper + points[(points.len() - 1) / 2]) / 2.0);
    let median =
        median.map_or(String::new(), |median| format!(" The median is {median} of {out_of}."));
    let manual = match marker.manual_points() {
        0.0 => String::new(),
        points => format!(" {points} more points are for you to mark."),
    };
    let mut body = format!(
        "{}\n<h1>{}</h1>\n<p>{} submissions.{median}{manual} The table is in <a href=\"{file}\">{file}</a>.</p>\n",
        stamp_of(table),
        escaped(title),
        sheets.len(),
    );
    body += &commonest_failures(marker, sheets);
    body += "<h2>Submissions</h2>\n<table>\n<tr><th>Submission<th class=\"number\">Points<th><th>Result\n";
    for sheet in sheets {
        let (link, name) =
            (utf8_percent_encode(&sheet.name, NON_ALPHANUMERIC), escaped(&sheet.name));
        let points = sheet.points().map_or("<td><td>".to_string(), |points| {
            format!("<td class=\"number\">{points} of {out_of}<td><meter value=\"{points}\" max=\"{out_of}\"></meter>")
        });
        let (summary, hidden) = (escaped(&sheet.summary()), hidden_failures(marker, sheet));
        body += &format!(
            "<tr><td><a href=\"{link}/report.html\">{name}</a>{points}<td>{summary}{hidden}\n"
        );
    }
    page(title, &(body + "</table>\n"))
}

fn commonest_failures(marker: &Marker, sheets: &[Sheet]) -> String {
    let tested: Vec<&Vec<Mark>> =
        sheets.iter().filter_map(|sheet| sheet.marks.as_ref().ok()).collect();
    let count = |row: usize, is_it: fn(&Mark) -> bool| {
        tested.iter().filter(|marks| is_it(&marks[row])).count()
    };
    let counts =
        |row| (count(row, Mark::has_failed), count(row, |mark| matches!(mark, Mark::Blocked(_))));
    let mut rows: Vec<_> = (0..marker.rubric.rows.len())
        .map(|row| (counts(row), row))
        .filter(|it| it.0.0 > 0)
        .collect();
    rows.sort_by_key(|((failed, _), _)| std::cmp::Reverse(*failed));
    let row = |&((failed, blocked), row): &((usize, usize), usize)| {
        let (name, all) = (escaped(&marker.rubric.rows[row].name), tested.len());
        format!(
            "<tr><td>{name}<td class=\"number\">{failed} of {all}<td><meter value=\"{failed}\" max=\"{all}\" low=\"0.1\" high=\"0.2\" optimum=\"0\"></meter><td class=\"number\">{blocked}\n"
        )
    };
    let table = |rows: &[_]| {
        let rows: String = rows.iter().map(row).collect();
        format!(
            "<table>\n<tr><th>Test<th class=\"number\">Failed<th><th class=\"number\">Not run\n{rows}</table>\n"
        )
    };
    match rows.split_at(rows.len().min(10)) {
        ([], _) => String::new(),
        (most, []) => format!("<h2>Tests that most students failed</h2>\n{}", table(most)),
        (most, rest) => format!(
            "<h2>Tests that most students failed</h2>\n{}<details><summary>The rest</summary>{}</details>\n",
            table(most),
            table(rest)
        ),
    }
}

/// A student's own report says nothing of these.
fn hidden_failures(marker: &Marker, sheet: &Sheet) -> String {
    let rows = marker
        .rubric
        .rows
        .iter()
        .zip(sheet.marks.iter().flatten())
        .filter(|(row, _)| row.is_hidden);
    rows.filter_map(|(row, mark)| {
        let (name, words) = (escaped(&row.name), escaped(&in_words(failure_of(mark)?)));
        Some(format!("<details><summary>Hidden: {name}</summary><pre>{words}</pre></details>"))
    })
    .collect()
}
