//! `report.html`: one student's marks, and why any were lost.

use base64::prelude::{BASE64_STANDARD, Engine};
use graphwin::testing::grading::{Failure, Picture, Verdict};

use super::html::{escaped, page};
use super::{OUT_OF_TIME, same_cause, sentence};
use crate::marking::{Mark, Marker, Sheet};

pub fn render(marker: &Marker, sheet: &Sheet) -> String {
    let title = format!("{}: {}", marker.rubric.title.as_deref().unwrap_or_default(), sheet.name);
    let total = sheet.points().map_or("Not graded".to_string(), |points| {
        format!("{points} of {} points", marker.out_of())
    });
    let mut body = format!(
        "<h1>{}</h1>\n<p class=\"total\">{total}</p>\n<p>{}",
        escaped(&title),
        escaped(&sentence(&sheet.summary()))
    );
    if marker.manual_points() > 0.0 {
        body += &format!(
            " Your teacher marks {} more points by reading your work.",
            marker.manual_points()
        );
    }
    if !sheet.source.is_empty() {
        body +=
            &format!(" <span class=\"quiet\">The program is {}.</span>", escaped(&sheet.source));
    }
    for note in &sheet.notes {
        body += &format!(" {}", escaped(note));
    }
    body += "</p>\n";
    match &sheet.marks {
        Ok(marks) => {
            body += &(failures(marker, marks) + &all_rows(marker, marks) + &caveats(marks))
        }
        Err(problem) if problem.details().is_empty() => {}
        Err(problem) => {
            body += &format!(
                "<p>No test could be run. Begin with the first error:</p>\n<pre>{}</pre>\n",
                escaped(problem.details())
            )
        }
    }
    page(&title, &body)
}

fn failures(marker: &Marker, marks: &[Mark]) -> String {
    let rows = &marker.rubric.rows;
    let is_shown = |row: usize| !rows[row].is_hidden;
    let mut html = String::new();
    for (place, mark) in marks.iter().enumerate().filter(|(place, _)| is_shown(*place)) {
        let Mark::Tried(verdict @ Verdict { failure: Some(failure), .. }) = mark else { continue };
        if same_cause(marks, place, is_shown).is_some() {
            continue;
        }
        let is_with_it = |other: &usize| match marks[*other] {
            Mark::Blocked(cause) => {
                cause == place || same_cause(marks, cause, is_shown) == Some(place)
            }
            _ => same_cause(marks, *other, is_shown) == Some(place),
        };
        let others: Vec<usize> =
            (0..marks.len()).filter(|it| is_shown(*it)).filter(is_with_it).collect();
        let (name, row) = (escaped(&rows[place].name), &rows[place]);
        html += &format!(
            "<section class=\"failure\" id=\"test-{place}\">\n<h3>Failed: {name} <span class=\"quiet\">({} of {})</span></h3>\n",
            verdict.points, row.points
        );
        for advice in [&row.advice, &failure.advice].into_iter().filter(|it| !it.is_empty()) {
            html += &format!("<p>{}</p>\n", escaped(&sentence(advice)));
        }
        html += &explanation(failure, verdict, marker.rubric.has_tests());
        if !others.is_empty() {
            let count = if others.len() == 1 {
                "1 other test".to_string()
            } else {
                format!("{} other tests", others.len())
            };
            html +=
                &format!("<p class=\"quiet\">This also stopped {count}, so fix it first.</p>\n");
        }
        html += "</section>\n";
    }
    if html.is_empty() { html } else { format!("<h2>What went wrong</h2>\n{html}") }
}

fn explanation(failure: &Failure, verdict: &Verdict, has_tests: bool) -> String {
    let done: String =
        failure.done.iter().map(|it| format!("<li>{}</li>", escaped(&sentence(it)))).collect();
    let pictures: String = failure.pictures.iter().map(figure).collect();
    let mut html = format!(
        "<div class=\"sides\"><dl>\n<dt>What was done</dt><dd><ol>{done}</ol></dd>\n\
         <dt>What was expected</dt><dd>{}</dd>\n<dt>What was there</dt><dd>{}</dd>\n</dl>\n{pictures}</div>\n",
        escaped(&sentence(&failure.expected)),
        escaped(&sentence(&failure.found)),
    );
    let mut add_text = |title: &str, text: &str, is_open: bool| {
        if !text.trim().is_empty() {
            let open = if is_open { " open" } else { "" };
            html += &format!(
                "<details{open}><summary>{title}</summary><pre>{}</pre></details>\n",
                escaped(text.trim())
            );
        }
    };
    add_text("The end of what the program printed", &verdict.output, failure.is_crash);
    add_text("Every check", if has_tests { "" } else { &verdict.tap }, false);
    html
}

fn figure(Picture { title, png, size, click }: &Picture) -> String {
    let share = |at: f64, side: i32| 100.0 * (at + 0.5) / f64::from(side);
    let ring = click.map(|[x, y]| {
        format!(
            "<span class=\"click\" style=\"left:{:.1}%;top:{:.1}%\"></span>",
            share(x, size.0),
            share(y, size.1)
        )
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
    let mut html =
        "<h2>Every test</h2>\n<table>\n<tr><th>Result<th>Test<th class=\"number\">Points\n"
            .to_string();
    for (place, (row, mark)) in rows
        .iter()
        .zip(marks)
        .enumerate()
        .filter(|(_, (row, _))| row.is_manual || marker.is_run(row))
    {
        let name = if row.is_hidden { "A hidden test".to_string() } else { escaped(&row.name) };
        let (class, result, note) = match mark {
            Mark::Left => ("quiet", "Teacher", escaped(&sentence(&row.advice))),
            Mark::Blocked(cause) if is_shown(*cause) => (
                "failed",
                "Not run",
                format!("It needs “{}”.", link(*cause, &escaped(&rows[*cause].name))),
            ),
            Mark::Blocked(_) => ("failed", "Not run", "It needs a hidden test.".to_string()),
            Mark::OutOfTime => ("failed", "Not run", OUT_OF_TIME.to_string()),
            _ if !mark.has_failed() => ("passed", "Passed", String::new()),
            _ if row.is_hidden => ("failed", "Failed", String::new()),
            _ => (
                "failed",
                "Failed",
                link(
                    place,
                    if same_cause(marks, place, is_shown).is_some() {
                        "Same cause as above"
                    } else {
                        "See why"
                    },
                ),
            ),
        };
        let points = if row.is_manual { "…".to_string() } else { mark.points().to_string() };
        html += &format!(
            "<tr><td class=\"{class}\" style=\"white-space:nowrap\">{result}<td>{name} <span class=\"quiet\">{note}</span><td class=\"number\">{points} of {}\n",
            row.points
        );
    }
    html + "</table>\n"
}

fn caveats(marks: &[Mark]) -> String {
    let of_failures = marks.iter().filter_map(|mark| match mark {
        Mark::Tried(verdict) if mark.has_failed() => Some(&verdict.caveats),
        _ => None,
    });
    let causes: std::collections::BTreeSet<&String> = of_failures.flatten().collect();
    let note = |cause: &String| {
        format!(
            "<p class=\"quiet\">Another run of the program may go differently: {}.</p>\n",
            escaped(cause)
        )
    };
    causes.into_iter().map(note).collect()
}
