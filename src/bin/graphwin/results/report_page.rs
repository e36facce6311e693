//! `report.html`: one student's marks, and why any were lost.

use base64::prelude::{BASE64_STANDARD, Engine};
use graphwin::testing::grading::{Failure, Picture, Verdict};

use super::html::{escaped, page, points_or_dots};
use super::{OUT_OF_TIME, same_cause, sentence, stopped_with};
use crate::marking::{Mark, Marker, Sheet};
use crate::table::Standing;

/// `standing` has the teacher's marks, so far as they are written.
pub fn render(marker: &Marker, sheet: &Sheet, standing: Option<&Standing>) -> String {
    let name = standing.map_or(&sheet.name, |it| &it.student.name);
    let title = format!("{}: {name}", marker.rubric.title.as_deref().unwrap_or_default());
    let (points, total) = standing.map_or((sheet.points(), None), |it| (it.points, it.total));
    let heading = match (total, points) {
        (Some(total), _) => format!("{total} of {} points", marker.all_points()),
        (None, Some(points)) => format!("{points} of {} points", marker.out_of()),
        (None, None) => "Not graded".to_string(),
    };
    let mut body = format!(
        "<h1>{}</h1>\n<p class=\"total\">{heading}</p>\n<p>{}",
        escaped(&title),
        escaped(&sentence(&sheet.summary()))
    );
    if marker.manual_points() > 0.0 && total.is_none() {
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
    body += &teachers_marks(marker, standing);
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

pub fn comment(Standing { comment, .. }: &Standing) -> String {
    if comment.is_empty() {
        String::new()
    } else {
        format!("<p class=\"comment\">{}</p>\n", escaped(comment))
    }
}

pub fn row_of_marks(name: &str, advice: &str, points: String) -> String {
    let (name, advice) = (escaped(name), escaped(&sentence(advice)));
    format!("<tr><td>{name} <span class=\"quiet\">{advice}</span><td class=\"number\">{points}\n")
}

fn teachers_marks(marker: &Marker, standing: Option<&Standing>) -> String {
    let mut rows = String::new();
    for (place, manual) in marker.rubric.rows.iter().enumerate().filter(|(_, it)| it.is_manual) {
        let mark = points_or_dots(standing.and_then(|it| it.manual[place]));
        rows += &row_of_marks(&manual.name, &manual.advice, format!("{mark} of {}", manual.points));
    }
    rows.extend(
        standing
            .and_then(|it| it.adjust)
            .map(|points| row_of_marks("Your teacher's adjustment", "", format!("{points:+}"))),
    );
    let comment = standing.map(comment).unwrap_or_default();
    match standing.filter(|it| it.total.is_some()).and_then(|it| it.points) {
        _ if rows.is_empty() => comment,
        Some(points) => format!(
            "{comment}<table>\n{}{rows}</table>\n",
            row_of_marks("The tests", "", format!("{points} of {}", marker.out_of()))
        ),
        None => format!(
            "{comment}<details><summary>What your teacher marks</summary><table>\n{rows}</table></details>\n"
        ),
    }
}

fn failures(marker: &Marker, marks: &[Mark]) -> String {
    let rows = &marker.rubric.rows;
    let is_shown = |row: usize| !rows[row].is_hidden;
    let mut html = String::new();
    for (place, mark) in marks.iter().enumerate().filter(|(place, _)| is_shown(*place)) {
        let Mark::Tried(verdict) = mark else { continue };
        if !mark.has_failed() || same_cause(marks, place, is_shown).is_some() {
            continue;
        }
        let (name, row) = (escaped(&rows[place].name), &rows[place]);
        html += &format!(
            "<section class=\"failure\" id=\"test-{place}\">\n<h3>{}: {name} <span class=\"quiet\">({} of {})</span></h3>\n",
            result_of(mark),
            verdict.points,
            row.points
        );
        if !row.advice.is_empty() {
            html += &format!("<p>{}</p>\n", escaped(&sentence(&row.advice)));
        }
        html += &explanations(verdict);
        if let count @ 1.. = stopped_with(marks, place, is_shown) {
            let tests = if count == 1 { "test" } else { "tests" };
            html += &format!(
                "<p class=\"quiet\">This also stopped {count} other {tests}, so fix it first.</p>\n"
            );
        }
        html += "</section>\n";
    }
    if html.is_empty() { html } else { format!("<h2>What went wrong</h2>\n{html}") }
}

fn result_of(mark: &Mark) -> &'static str {
    if mark.points() > 0.0 { "Partly right" } else { "Failed" }
}

/// Of each failure in one test.
pub fn explanations(verdict: &Verdict) -> String {
    let mut html: String = verdict.failures.iter().map(explanation).collect();
    let mut add_text = |title: &str, text: &str, is_open: bool| {
        if !text.trim().is_empty() {
            let open = if is_open { " open" } else { "" };
            html += &format!(
                "<details{open}><summary>{title}</summary><pre>{}</pre></details>\n",
                escaped(text.trim())
            );
        }
    };
    let has_crashed = verdict.failures.iter().any(|failure| failure.is_crash);
    add_text("The end of what the program printed", &verdict.output, has_crashed);
    add_text("Every check", &verdict.tap, false);
    html
}

fn explanation(failure: &Failure) -> String {
    let advice = if failure.advice.is_empty() {
        String::new()
    } else {
        format!("Remember: {}", failure.advice)
    };
    let cost = failure
        .cost
        .map_or(String::new(), |cost| format!(" <span class=\"quiet\">(−{cost})</span>"));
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
    for (place, (row, mark)) in
        rows.iter().zip(marks).enumerate().filter(|(_, (row, _))| marker.is_run(row))
    {
        let name = if row.is_hidden { "A hidden test".to_string() } else { escaped(&row.name) };
        let (class, result, note) = match mark {
            Mark::Blocked(cause) if is_shown(*cause) => (
                "failed",
                "Not run",
                format!("It needs “{}”.", link(*cause, &escaped(&rows[*cause].name))),
            ),
            Mark::Blocked(_) => ("failed", "Not run", "It needs a hidden test.".to_string()),
            Mark::OutOfTime => ("failed", "Not run", OUT_OF_TIME.to_string()),
            _ if !mark.has_failed() => ("passed", "Passed", String::new()),
            _ if row.is_hidden => ("failed", result_of(mark), String::new()),
            _ => (
                "failed",
                result_of(mark),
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
        let points = mark.points();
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
