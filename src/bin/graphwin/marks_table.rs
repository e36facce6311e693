//! `graphwin marks`, which is what `grading/marks.sh` runs: counts the checks of a plain script,
//! and leaves a report and two logs in each submission's folder.

use std::fs;
use std::process::ExitCode;

use graphwin::testing::grading::Rubric;
use graphwin_common::console;

use crate::arguments::Arguments;
use crate::build::Builder;
use crate::library::Library;
use crate::marking::{self, Mark, Marker};
use crate::problem::{Problem, cannot};
use crate::results::table::as_text;
use crate::submissions::{self, files::has_extension};

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let [script, place, extra_files @ ..] = &arguments.paths[..] else {
        unreachable!("the count was checked")
    };
    let rubric = Rubric::read(script)?;
    if rubric.has_tests() {
        return Err(format!("{} has named tests; use `graphwin grade`", script.display()));
    }
    extra_files
        .iter()
        .try_for_each(|file| file.metadata().map(drop).map_err(cannot("read", file)))?;
    let marker = Marker { rubric: &rubric, with_hidden: false, extra_files };
    let mut class = submissions::list(place, "".as_ref())?;
    class.retain(|it| {
        it.path.is_dir() || has_extension(&it.path, "zip") || has_extension(&it.path, "rs")
    });
    let builder = Builder::new(Library::find(arguments.library.as_deref())?, None)?;
    marking::rehearse(&builder)?;

    console::print_lines(["submission,passed,failed,result"]);
    for submission in class {
        let sheet = marker.mark(&submission, &builder);
        let (report, output, log, result) = match sheet.marks.as_deref() {
            Ok([mark @ Mark::Tried(verdict)]) => (
                &*verdict.tap,
                &*verdict.output,
                sheet.warnings.clone(),
                if mark.has_failed() { "see report.tap" } else { "all held" },
            ),
            Err(Problem::Trouble(why)) => return Err(why.clone()),
            marks => (
                "",
                "",
                marks
                    .err()
                    .map_or(String::new(), |it| format!("{}\n{}", it.summary(), it.details())),
                "does not build",
            ),
        };
        for (name, text) in [("report.tap", report), ("build.log", &log), ("run.log", output)] {
            let path = submission.path.join(name);
            if submission.path.is_dir() {
                fs::write(&path, text).map_err(cannot("write", &path))?;
            }
        }
        let count = |start: &str| report.lines().filter(|line| line.starts_with(start)).count();
        let name = as_text(&sheet.name).replace('"', "\"\"");
        console::print_lines([format!("\"{name}\",{},{},{result}", count("ok"), count("not ok"))]);
    }
    Ok(ExitCode::SUCCESS)
}
