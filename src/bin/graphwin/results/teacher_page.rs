//! The teacher's page for one student: the source, beside the rows to mark.

use std::path::{Path, PathBuf};

use graphwin::testing::grading::Picture;

use super::html::{aside, between, escaped, linked, out_of, page, points_row};
use super::report_page::{self, row_of_marks, teachers_rows};
use super::sentence;
use crate::marking::{Marker, Sheet};
use crate::shared::text_file;
use crate::submissions::files::{all_in, is_source, shown};
use crate::table::Standing;

/// Of all the source on one page, in bytes.
const MOST_SOURCE: usize = 1 << 20;
const MOST_OTHER_FILES: usize = 50;

/// `work` is the folder with the copy of the work, and `neighbours` are the students before and after.
pub fn render(
    marker: &Marker,
    sheet: &Sheet,
    standing: &Standing,
    work: Option<PathBuf>,
    windows: &[Picture],
    neighbours: [Option<&str>; 2],
) -> String {
    let student = &standing.student;
    let link = |(name, words): (&Option<&str>, &str)| {
        Some(format!(" · <a href=\"{}.html\">{words}</a>", linked((*name)?)))
    };
    let neighbours: String = neighbours.iter().zip(["Previous", "Next"]).filter_map(link).collect();
    let source = work.map(|folder| source_in(&folder, &sheet.source)).unwrap_or_default();
    let windows: String = windows.iter().map(report_page::figure).collect();
    let body = format!(
        "<div class=\"marking\"><aside>\n<p><a href=\"../index.html\">The class</a>{neighbours} · \
         <a href=\"../{}/report.html\">Their report</a></p>\n<h1>{}</h1>\n<p><span class=\"quiet\">{}</span>{}</p>\n{}{}</aside>\n\
         <main><div class=\"sides\">{windows}</div>\n{source}{}</main></div>\n",
        linked(&sheet.name),
        escaped(&student.name),
        escaped(&student.id),
        if student.is_late { " <span class=\"failed\">late</span>" } else { "" },
        rows_to_mark(marker, sheet, standing),
        remarks(marker, sheet, standing),
        hidden_failures(marker, sheet),
    );
    page(&sheet.name, &body)
}

fn rows_to_mark(marker: &Marker, sheet: &Sheet, standing: &Standing) -> String {
    let points = out_of(standing.points, marker.out_of());
    let tests = row_of_marks("Tests", &sheet.summary(), &points);
    let rows = teachers_rows(marker, Some(standing), "Adjustment");
    let total = out_of(standing.total, marker.all_points());
    format!("<table>\n{tests}{rows}<tr><th>Total<th class=\"number\">{total}\n</table>\n")
}

fn remarks(marker: &Marker, sheet: &Sheet, standing: &Standing) -> String {
    let fault = |it: &String| format!("<p class=\"fault\">{}</p>\n", escaped(&sentence(it)));
    let mut html: String = standing.faults.iter().map(fault).collect();
    html += &report_page::comment(standing);
    html.extend(sheet.notes.iter().map(|it| aside(it)));
    let mut lost = String::new();
    for (_, row, mark) in marker.tests(sheet.marks.as_deref().unwrap_or_default()) {
        if mark.has_failed() || mark.points() < row.points {
            lost += &points_row(&escaped(&row.name), &out_of(Some(mark.points()), row.points));
        }
    }
    html + &between("<h2>Points lost in tests</h2>\n<table>\n", &lost, "</table>\n")
}

/// A student's own report says nothing of these.
fn hidden_failures(marker: &Marker, sheet: &Sheet) -> String {
    let tests = marker.tests(sheet.marks.as_deref().unwrap_or_default());
    let failed = tests.filter(|(_, row, mark)| row.is_hidden && mark.has_failed());
    let sections = failed.filter_map(|(_, row, mark)| {
        let (name, why) = (escaped(&row.name), report_page::explanations(mark.verdict()?));
        Some(format!("<section class=\"failure\"><h3>Hidden: {name}</h3>\n{why}</section>\n"))
    });
    sections.collect()
}

/// The file that was built comes first.
fn source_in(folder: &Path, program: &str) -> String {
    let (mut sources, others): (Vec<PathBuf>, Vec<PathBuf>) =
        all_in(folder).into_iter().partition(|it| is_source(it));
    sources.sort_by_key(|path| shown(path, folder) != program);
    let (mut html, mut room) = (String::new(), MOST_SOURCE);
    for path in &sources {
        html += &format!("<h3>{}</h3>\n", escaped(&shown(path, folder)));
        match text_file::read(path) {
            Ok(text) if text.len() <= room => {
                room -= text.len();
                let line = |(_, line)| format!("<span>{}</span>\n", escaped(line));
                let lines: String = text_file::numbered_lines(&text).map(line).collect();
                html += &format!("<pre class=\"source\">{lines}</pre>\n");
            }
            Ok(_) => html += &aside("It is too long to show."),
            Err(why) => html += &aside(&sentence(&why.to_string())),
        }
    }
    let others = Vec::from_iter(others.iter().take(MOST_OTHER_FILES).map(|it| shown(it, folder)));
    html + &between("<p class=\"quiet\">Also handed in: ", &escaped(&others.join(", ")), ".</p>\n")
}
