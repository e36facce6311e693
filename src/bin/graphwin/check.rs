//! `graphwin check`: grades the project in the current folder.

use std::process::ExitCode;

use crate::arguments::Arguments;
use crate::assignment::{self, RUBRIC};
use crate::library::Library;
use crate::marking::{Mark, Marker, Sheet};
use crate::own_file;
use crate::problem::{Problem, cannot};
use crate::results::{self, gradescope, report_page, sentence};
use crate::shared::console;

const REPORT: &str = "report.html";

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let rubric = assignment::for_grading(arguments.paths.first().unwrap_or(&RUBRIC.into()))?.rubric;
    match &arguments.gradescope {
        Some(path) => own_file::check_is_ours(path, |it| {
            String::from_utf8_lossy(it).contains(gradescope::STAMP)
        })?,
        None => results::check_is_our_page(REPORT.as_ref())?,
    }
    let marker = Marker::new(&rubric, arguments)?;
    let sheet = match &arguments.program {
        Some(program) => marker.mark_program(program)?,
        None => {
            let here = std::env::current_dir().map_err(cannot("find", ".".as_ref()))?;
            let library = Library::find(arguments.library.as_deref())?;
            let builder = marker.builder(&library)?;
            console::warn("testing your program");
            marker.mark_folder(&here, &builder)?
        }
    };
    // A student can hand in again, once told why nothing could be opened.
    if let Err(problem @ (Problem::NotSupported(_) | Problem::Trouble(_))) = &sheet.marks {
        return Err(problem.to_string());
    }
    if let Some(path) = &arguments.gradescope {
        return own_file::write(path, gradescope::render(&marker, &sheet))
            .map(|()| ExitCode::SUCCESS);
    }
    own_file::write(REPORT.as_ref(), report_page::render(&marker, &sheet, None))?;
    let is_control = |it: char| it.is_control() && it != '\n';
    console::print_lines([for_terminal(&marker, &sheet).join("\n").replace(is_control, " ")]);
    let has_passed =
        sheet.marks.is_ok_and(|marks| marker.tests(&marks).all(|it| it.2.has_passed()));
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn for_terminal(marker: &Marker, sheet: &Sheet) -> Vec<String> {
    let (marks, mut lines) = (sheet.marks.as_deref().unwrap_or_default(), Vec::new());
    for (place, row, mark) in marker.tests(marks) {
        let result = match mark {
            Mark::Blocked(_) | Mark::OutOfTime => "not run",
            _ if mark.has_failed() => "FAILED",
            _ => "passed",
        };
        let points = format!("{}/{}", mark.points(), row.points);
        lines.push(format!("{result:7} {points:>9}  {}", row.name));
        if results::same_cause(marks, place, |_| true).is_none() {
            lines.extend(results::in_words(mark).lines().map(|line| format!("{:19}{line}", "")));
        }
    }
    lines.extend(sheet.marks.as_ref().err().map(|problem| problem.details().to_string()));
    lines.extend(sheet.notes.iter().cloned());
    let points = sheet.points().unwrap_or_default();
    lines.push(format!("\n{points} of {} points. {}", marker.out_of(), sentence(&sheet.summary())));
    let manual = marker.manual_points();
    if manual > 0.0 {
        lines.push(format!("Your teacher marks {manual} more by reading your work."));
    }
    if marker.rubric.rows.iter().any(|row| row.is_hidden) {
        lines.push("Some tests are hidden, and only your teacher runs them.".to_string());
    }
    lines.push(format!("Open {REPORT} for the details, with pictures."));
    lines
}
