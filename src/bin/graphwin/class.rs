//! `graphwin grade`: grades a class.

use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::Arguments;
use crate::build::Builder;
use crate::kits;
use crate::library::Library;
use crate::marking::{self, Mark, Marker, Sheet, in_parallel};
use crate::problem::cannot;
use crate::results::{self, class_page, report_page, table};
use crate::shared::console;
use crate::shared::quoting::quoted;
use crate::submissions::{self, Submission};

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let (rubric, out) = (kits::rubric(&arguments.paths[0])?, &arguments.out);
    let marker = Marker { rubric: &rubric, with_hidden: true };
    let class = submissions::list(&arguments.paths[1], out)?;
    let builder = Builder::new(Library::find(arguments.library.as_deref())?, None)?;

    let (table_path, index_path) = (out.join("marks.csv"), out.join("index.html"));
    let report_path = |submission: &Submission| out.join(&submission.name).join("report.html");
    let place = std::path::absolute(out).map_err(cannot("find", out))?;
    if same_file::is_same_file(out, &arguments.paths[1]).unwrap_or(false)
        || class.iter().any(|it| {
            std::path::absolute(&it.path)
                .is_ok_and(|path| place.starts_with(&path) || place.join(&it.name) == path)
        })
    {
        return Err(format!(
            "results in {} would land among the students' own files; choose another --out",
            out.display()
        ));
    }
    let old_index = std::fs::read_to_string(&index_path).unwrap_or_default();
    results::check_is_ours(&table_path, |table| old_index.contains(&class_page::stamp_of(table)))?;
    class
        .iter()
        .map(report_path)
        .chain([index_path.clone()])
        .try_for_each(|page| results::check_is_our_page(&page))?;
    std::fs::create_dir_all(out).map_err(cannot("make", out))?;

    console::warn("building the library, which takes a minute or two the first time");
    marking::rehearse(&builder)?;
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} graded, {eta} to go");
    let progress =
        ProgressBar::new(class.len() as u64).with_style(style.map_err(|it| it.to_string())?);
    progress.tick();
    // A core would stand idle while a program is in `std::thread::sleep`.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let jobs = arguments.jobs.map_or(2 * cores, usize::from);
    let sheets = in_parallel(class.len(), jobs, |place, _| {
        let mut sheet = marker.mark(&class[place], &builder);
        results::write(&report_path(&class[place]), report_page::render(&marker, &sheet))?;
        forget_pictures(&mut sheet);
        progress.inc(1);
        Ok::<_, String>(sheet)
    });
    progress.finish_and_clear();
    let sheets = sheets.into_iter().collect::<Result<Vec<_>, _>>()?;

    let table = table::render(&marker, &sheets).map_err(cannot("write", &table_path))?;
    results::write(&table_path, &table)?;
    results::write(&index_path, class_page::render(&marker, &sheets, &table))?;
    let ungraded: Vec<&Sheet> = sheets.iter().filter(|sheet| sheet.points().is_none()).collect();
    let graded = sheets.len() - ungraded.len();
    console::print_lines([format!(
        "Graded {graded} of {}. Open {}, or {}.",
        sheets.len(),
        index_path.display(),
        table_path.display()
    )]);
    match ungraded.first() {
        Some(Sheet { name, .. }) => Err(format!(
            "{} was {}; fix that, and grade again",
            quoted(name),
            ungraded[0].summary()
        )),
        None => Ok(ExitCode::SUCCESS),
    }
}

/// A large class's pictures would fill the memory.
fn forget_pictures(sheet: &mut Sheet) {
    for mark in sheet.marks.iter_mut().flatten() {
        if let Mark::Tried(verdict) = mark {
            verdict.failure.iter_mut().for_each(|failure| failure.pictures = Vec::new());
        }
    }
}
