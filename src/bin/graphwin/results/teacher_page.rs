//! The teacher's page for one student: the source, beside the rows to mark.

use std::path::{Path, PathBuf};

use graphwin::testing::grading::Picture;

use super::html::{escaped, linked, page, points_or_dots};
use super::report_page::{self, row_of_marks};
use super::sentence;
use crate::marking::{Mark, Marker, Sheet};
use crate::shared::text_file;
use crate::submissions::files::{all_in, has_extension, shown};
use crate::table::Standing;

/// Of all the source on one page, in bytes.
const MOST_SOURCE: usize = 1 << 20;
const MOST_OTHER_FILES: usize = 50;

pub struct Page<'a> {
    pub marker: &'a Marker<'a>,
    pub sheet: &'a Sheet,
    pub standing: &'a Standing,
    /// The folder with the copy of the work.
    pub work: Option<PathBuf>,
    pub windows: Vec<Picture>,
    /// The students before and after.
    pub neighbours: [Option<&'a str>; 2],
}

impl Page<'_> {
    pub fn render(&self) -> String {
        let Page { sheet, standing: Standing { student, .. }, .. } = self;
        let link = |(name, words): (&Option<&str>, &str)| {
            Some(format!(" · <a href=\"{}.html\">{words}</a>", linked((*name)?)))
        };
        let neighbours: String =
            self.neighbours.iter().zip(["Previous", "Next"]).filter_map(link).collect();
        let source =
            self.work.as_ref().map(|folder| source_in(folder, &sheet.source)).unwrap_or_default();
        let windows: String = self.windows.iter().map(report_page::figure).collect();
        let body = format!(
            "<div class=\"marking\"><aside>\n<p><a href=\"../index.html\">The class</a>{neighbours} · \
             <a href=\"../{}/report.html\">Their report</a></p>\n<h1>{}</h1>\n<p><span class=\"quiet\">{}</span>{}</p>\n{}{}</aside>\n\
             <main><div class=\"sides\">{windows}</div>\n{source}{}</main></div>\n",
            linked(&sheet.name),
            escaped(&student.name),
            escaped(&student.id),
            if student.is_late { " <span class=\"failed\">late</span>" } else { "" },
            self.rows_to_mark(),
            self.remarks(),
            self.hidden_failures(),
        );
        page(&sheet.name, &body)
    }

    fn rows_to_mark(&self) -> String {
        let Page { marker, standing, .. } = self;
        let of = |points: Option<f64>, most: f64| format!("{} of {most}", points_or_dots(points));
        let mut html =
            row_of_marks("Tests", &self.sheet.summary(), of(standing.points, marker.out_of()));
        for (manual, mark) in
            marker.rubric.rows.iter().zip(&standing.manual).filter(|(it, _)| it.is_manual)
        {
            html += &row_of_marks(&manual.name, &manual.advice, of(*mark, manual.points));
        }
        html.extend(
            standing.adjust.map(|points| row_of_marks("Adjustment", "", format!("{points:+}"))),
        );
        let total = of(standing.total, marker.all_points());
        format!("<table>\n{html}<tr><th>Total<th class=\"number\">{total}\n</table>\n")
    }

    fn remarks(&self) -> String {
        let Page { marker, sheet, standing, .. } = self;
        let mut html: String = standing
            .faults
            .iter()
            .map(|it| format!("<p class=\"fault\">{}</p>\n", escaped(&sentence(it))))
            .collect();
        html += &report_page::comment(standing);
        html.extend(
            sheet.notes.iter().map(|it| format!("<p class=\"quiet\">{}</p>\n", escaped(it))),
        );
        let tests = marker.rubric.rows.iter().zip(sheet.marks.iter().flatten());
        let lost = tests.filter(|(row, mark)| {
            !row.is_manual && (mark.has_failed() || mark.points() < row.points)
        });
        let lost: String = lost
            .map(|(row, mark)| {
                format!(
                    "<tr><td>{}<td class=\"number\">{} of {}\n",
                    escaped(&row.name),
                    mark.points(),
                    row.points
                )
            })
            .collect();
        if lost.is_empty() {
            html
        } else {
            format!("{html}<h2>Points lost in tests</h2>\n<table>\n{lost}</table>\n")
        }
    }

    /// A student's own report says nothing of these.
    fn hidden_failures(&self) -> String {
        let tests = self.marker.rubric.rows.iter().zip(self.sheet.marks.iter().flatten());
        let sections = tests.filter_map(|(row, mark)| match mark {
            Mark::Tried(verdict) if row.is_hidden && mark.has_failed() => Some(format!(
                "<section class=\"failure\"><h3>Hidden: {}</h3>\n{}</section>\n",
                escaped(&row.name),
                report_page::explanations(verdict)
            )),
            _ => None,
        });
        sections.collect()
    }
}

/// The file that was built comes first.
fn source_in(folder: &Path, program: &str) -> String {
    let (mut sources, others): (Vec<PathBuf>, Vec<PathBuf>) =
        all_in(folder).into_iter().partition(|it| has_extension(it, "rs"));
    sources.sort_by_key(|path| shown(path, folder) != program);
    let (mut html, mut room) = (String::new(), MOST_SOURCE);
    for path in &sources {
        html += &format!("<h3>{}</h3>\n", escaped(&shown(path, folder)));
        match text_file::read(path) {
            Ok(text) if text.len() <= room => {
                room -= text.len();
                let lines: String = text_file::numbered_lines(&text)
                    .map(|(_, line)| format!("<span>{}</span>\n", escaped(line)))
                    .collect();
                html += &format!("<pre class=\"source\">{lines}</pre>\n");
            }
            Ok(_) => html += "<p class=\"quiet\">It is too long to show.</p>\n",
            Err(why) => {
                html +=
                    &format!("<p class=\"quiet\">{}</p>\n", escaped(&sentence(&why.to_string())))
            }
        }
    }
    let others: Vec<String> =
        others.iter().take(MOST_OTHER_FILES).map(|it| shown(it, folder)).collect();
    html.extend((!others.is_empty()).then(|| {
        format!("<p class=\"quiet\">Also handed in: {}.</p>\n", escaped(&others.join(", ")))
    }));
    html
}
