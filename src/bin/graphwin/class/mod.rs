//! `graphwin grade`: grades a class.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::Arguments;
use crate::library::Library;
use crate::marking::{Mark, Marker, Sheet};
use crate::parallel::{cores, in_parallel};
use crate::problem::cannot;
use crate::results::{self, class_page, report_page, table};
use crate::shared::console;
use crate::shared::quoting::quoted;
use crate::submissions::{self, Submission};
use crate::{interruption, kits, own_file};

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let (rubric, out) = (kits::rubric(&arguments.paths[0])?, &arguments.out);
    let class = submissions::list(&arguments.paths[1], out)?;
    let library = Library::find(arguments.library.as_deref())?;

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
    let old_index = fs::read_to_string(&index_path).unwrap_or_default();
    let check_table = || {
        own_file::check_is_ours(&table_path, |table| {
            old_index.contains(&class_page::stamp_of(table))
        })
    };
    check_table()?;
    class
        .iter()
        .map(report_path)
        .chain([index_path.clone()])
        .try_for_each(|page| results::check_is_our_page(&page))?;
    let marker = Marker::new(&rubric, arguments)?;
    fs::create_dir_all(out).map_err(cannot("make", out))?;

    console::warn("building the library, which takes a minute or two the first time");
    let builder = marker.builder(&library, None)?;
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} graded, {eta} to go");
    let progress =
        ProgressBar::new(class.len() as u64).with_style(style.map_err(|it| it.to_string())?);
    progress.tick();
    // A core would stand idle while a program is in `std::thread::sleep`.
    let jobs = arguments.jobs.map_or(2 * cores(), usize::from);
    let sheets = in_parallel(class.len(), jobs, |place| {
        let check_interruption = || interruption::check().map_err(|why| why.to_string());
        check_interruption()?;
        let mut sheet = marker.mark(&class[place], &builder);
        check_interruption()?;
        own_file::write(&report_path(&class[place]), report_page::render(&marker, &sheet))?;
        forget_pictures(&mut sheet);
        progress.inc(1);
        Ok::<_, String>(sheet)
    });
    progress.finish_and_clear();
    let sheets = sheets.into_iter().collect::<Result<Vec<_>, _>>()?;

    let table = table::render(&marker, &sheets).map_err(cannot("write", &table_path))?;
    // The teacher may have saved marks there during the run, or have it open in a spreadsheet.
    let refusal = check_table().and_then(|()| own_file::write(&table_path, &table)).err();
    let table_path =
        if refusal.is_some() { write_beside(&table_path, &table)? } else { table_path };
    own_file::write(&index_path, class_page::render(&marker, &sheets, &table, &table_path))?;
    let ungraded: Vec<&Sheet> = sheets.iter().filter(|sheet| sheet.points().is_none()).collect();
    let graded = sheets.len() - ungraded.len();
    console::print_lines([format!(
        "Graded {graded} of {}. Open {}, or {}.",
        sheets.len(),
        index_path.display(),
        table_path.display()
    )]);
    for sheet in &ungraded {
        console::warn(format!(
            "{} was {}",
            quoted(&sheet.name),
            sheet.summary().replace(char::is_control, " ")
        ));
    }
    if refusal.is_some() {
        let name = table_path.display();
        console::warn(format!(
            "marks.csv was saved or is open elsewhere, so it is kept; the new marks are in {name}"
        ));
    }
    Ok(if ungraded.is_empty() && refusal.is_none() { ExitCode::SUCCESS } else { ExitCode::from(2) })
}

/// Writes the table under a name that is free.
fn write_beside(usual: &Path, table: &[u8]) -> Result<PathBuf, String> {
    let mut paths = (2..).map(|number| usual.with_file_name(format!("marks-{number}.csv")));
    let path = paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    own_file::write(&path, table).map(|()| path)
}

/// A large class's pictures would fill the memory.
fn forget_pictures(sheet: &mut Sheet) {
    for mark in sheet.marks.iter_mut().flatten() {
        if let Mark::Tried(verdict) = mark {
            verdict.failure.iter_mut().for_each(|failure| failure.pictures = Vec::new());
        }
    }
}
