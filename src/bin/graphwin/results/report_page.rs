//! `report.html`: one student's marks, and why any were lost.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use graphwin::testing::grading::{Failure, Picture, Verdict};

use super::html::{aside, between, escaped, out_of, page, points_row, quiet};
use super::{OUT_OF_TIME, same_cause, sentence, stopped_with};
use crate::marking::{Mark, Marker, Sheet};
use crate::table::Standing;

const NO_TEST: &str = "<p>No test could be run. Begin with the first error:</p>\n<pre>";
const UNMARKED: &str = "<details><summary>What your teacher marks</summary><table>\n";

/// `standing` has the teacher's marks, so far as they are written.
pub fn render(marker: &Marker, sheet: &Sheet, standing: Option<&Standing>) -> String {
    let name = standing.map_or(&sheet.name, |it| &it.student.name);
    let title = format!("{}: {name}", marker.rubric.title);
    let (points, total) = standing.map_or((sheet.points(), None), |it| (it.points, it.total));
    let heading = match (total, points) {
        (Some(total), _) => format!("{total} of {} points", marker.all_points()),
        (None, Some(points)) => format!("{points} of {} points", marker.out_of()),
        (None, None) => "Not graded".to_string(),
    };
    let (summary, manual) = (escaped(&sentence(&sheet.summary())), marker.manual_points());
    let mut body =
        format!("<h1>{}</h1>\n<p class=\"total\">{heading}</p>\n<p>{summary}", escaped(&title));
    if manual > 0.0 && total.is_none() {
        body += &format!(" Your teacher marks {manual} more points by reading your work.");
    }
    body += &between(" <span class=\"quiet\">The program is ", &escaped(&sheet.source), ".</span>");
    body += &between(" ", &escaped(&sheet.notes.join(" ")), "");
    body += "</p>\n";
    body += &teachers_marks(marker, standing);
    body += &match &sheet.marks {
        Ok(marks) => failures(marker, marks) + &all_rows(marker, marks) + &caveats(marks),
        Err(problem) => between(NO_TEST, &escaped(problem.details()), "</pre>\n"),
    };
    page(&title, &body)
}

pub fn comment(standing: &Standing) -> String {
    between("<p class=\"comment\">", &escaped(&standing.comment), "</p>\n")
}

pub fn row_of_marks(name: &str, advice: &str, points: &str) -> String {
    points_row(&format!("{} {}", escaped(name), quiet(&sentence(advice))), points)
}

/// The manual rows, and then any adjustment under that name.
pub fn teachers_rows(marker: &Marker, standing: Option<&Standing>, adjustment: &str) -> String {
    let mut rows = String::new();
    for (place, row) in marker.rubric.rows.iter().enumerate().filter(|(_, it)| it.is_manual) {
        let mark = standing.and_then(|it| it.manual[place]);
        rows += &row_of_marks(&row.name, &row.advice, &out_of(mark, row.points));
    }
    let adjust = standing.and_then(|it| it.adjust);
    rows.extend(adjust.map(|points| row_of_marks(adjustment, "", &format!("{points:+}"))));
    rows
}

fn teachers_marks(marker: &Marker, standing: Option<&Standing>) -> String {
    let rows = teachers_rows(marker, standing, "Your teacher's adjustment");
    let table = match standing.filter(|it| it.total.is_some()) {
        Some(Standing { points, .. }) => {
            let tests = row_of_marks("The tests", "", &out_of(*points, marker.out_of()));
            between(&format!("<table>\n{tests}"), &rows, "</table>\n")
        }
        None => between(UNMARKED, &rows, "</table></details>\n"),
    };
    standing.map(comment).unwrap_or_default() + &table
}

fn failures(marker: &Marker, marks: &[Mark]) -> String {
    let (is_shown, mut html) = (|row: usize| !marker.rubric.rows[row].is_hidden, String::new());
    for (place, row, mark) in marker.tests(marks) {
        if row.is_hidden || !mark.has_failed() || same_cause(marks, place, is_shown).is_some() {
            continue;
        }
        let (result, name) = (result_of(mark), escaped(&row.name));
        let points = quiet(&format!("({} of {})", mark.points(), row.points));
        html += &format!(
            "<section class=\"failure\" id=\"test-{place}\">\n<h3>{result}: {name} {points}</h3>\n"
        );
        html += &between("<p>", &escaped(&sentence(&row.advice)), "</p>\n");
        html.extend(mark.verdict().map(explanations));
        if let count @ 1.. = stopped_with(marks, place, is_shown) {
            let tests = if count == 1 { "test" } else { "tests" };
            html += &aside(&format!("This also stopped {count} other {tests}, so fix it first."));
        }
        html += "</section>\n";
    }
    between("<h2>What went wrong</h2>\n", &html, "")
}

fn result_of(mark: &Mark) -> &'static str {
    match mark {
        Mark::Tried(_) if mark.has_passed() => "Passed",
        Mark::Tried(verdict) if verdict.points > 0.0 => "Partly right",
        Mark::Tried(_) => "Failed",
        _ => "Not run",
    }
}

/// Of each failure in one test.
pub fn explanations(verdict: &Verdict) -> String {
    let folded = |title: &str, text: &str, is_open: bool| {
        let open = if is_open { " open" } else { "" };
        let start = format!("<details{open}><summary>{title}</summary><pre>");
        between(&start, &escaped(text.trim()), "</pre></details>\n")
    };
    let has_crashed = verdict.failures.iter().any(|failure| failure.is_crash);
    String::from_iter(verdict.failures.iter().map(explanation))
        + &folded("The end of what the program printed", &verdict.output, has_crashed)
        + &folded("Every check", &verdict.tap, false)
}

fn explanation(failure: &Failure) -> String {
    let advice = between("Remember: ", &failure.advice, "");
    let cost =
        failure.cost.map_or(String::new(), |cost| format!(" {}", quiet(&format!("(−{cost})"))));
    let done: String =
        failure.done.iter().map(|it| format!("<li>{}</li>", escaped(&sentence(it)))).collect();
    let pictures: String = failure.pictures.iter().map(figure).collect();
    format!(
        "<p class=\"advice\">{}{cost}</p>\n<div class=\"sides\"><dl>\n<dt>What was done</dt><dd><ol>{done}</ol></dd>\n\
         <dt>What was expected</dt><dd>{}</dd>\n<dt>What was there</dt><dd>{}</dd>\n</dl>\n{pictures}</div>\n",
        escaped(&sentence(&advice)),
        escaped(&sentence(&failure.expected)),
        escaped(&sentence(&failure.found)),
    )
}

pub fn figure(Picture { title, png, size, click }: &Picture) -> String {
    let share = |at: f64, side: i32| 100.0 * (at + 0.5) / f64::from(side);
    let ring = click.map(|[x, y]| {
        let (left, top) = (share(x, size.0), share(y, size.1));
        format!("<span class=\"click\" style=\"left:{left:.1}%;top:{top:.1}%\"></span>")
    });
    let (title, note) =
        (escaped(title), if click.is_some() { " The ring marks the last click." } else { "" });
    format!(
        "<figure><div class=\"window\"><img alt=\"The window {title}\" src=\"data:image/png;base64,{}\">{}</div>\
         <figcaption>The window “{title}”.{note}</figcaption></figure>\n",
        BASE64_STANDARD.encode(png),
        ring.unwrap_or_default(),
    )
}

fn all_rows(marker: &Marker, marks: &[Mark]) -> String {
    let rows = &marker.rubric.rows;
    let is_shown = |row: usize| !rows[row].is_hidden;
    let link = |row: usize, words: &str| {
        format!("<a href=\"#test-{}\">{words}</a>", same_cause(marks, row, is_shown).unwrap_or(row))
    };
    let mut html = String::new();
    for (place, row, mark) in marker.tests(marks) {
        let name = if row.is_hidden { "A hidden test".to_string() } else { escaped(&row.name) };
        let note = match mark {
            Mark::Blocked(cause) if is_shown(*cause) => {
                format!("It needs “{}”.", link(*cause, &escaped(&rows[*cause].name)))
            }
            Mark::Blocked(_) => "It needs a hidden test.".to_string(),
            Mark::OutOfTime => OUT_OF_TIME.to_string(),
            _ if !mark.has_failed() || row.is_hidden => String::new(),
            _ if same_cause(marks, place, is_shown).is_some() => link(place, "Same cause as above"),
            _ => link(place, "See why"),
        };
        let class = if mark.has_passed() { "passed" } else { "failed" };
        let (result, points) = (result_of(mark), out_of(Some(mark.points()), row.points));
        html += &format!(
            "<tr><td class=\"{class}\" style=\"white-space:nowrap\">{result}<td>{name} <span class=\"quiet\">{note}</span><td class=\"number\">{points}\n"
        );
    }
    format!(
        "<h2>Every test</h2>\n<table>\n<tr><th>Result<th>Test<th class=\"number\">Points\n{html}</table>\n"
    )
}

fn caveats(marks: &[Mark]) -> String {
    let failed = marks.iter().filter(|mark| mark.has_failed()).filter_map(Mark::verdict);
    let causes = BTreeSet::from_iter(failed.flat_map(|verdict| &verdict.caveats));
    let note = |cause| aside(&format!("Another run of the program may go differently: {cause}."));
    causes.into_iter().map(note).collect()
}
