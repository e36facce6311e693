//! `graphwin grade`: grades a class, and brings its marks up to date.

mod attention;
mod copying;
mod enrolment;
mod intake;
mod last_run;
mod output;
mod roster;
mod store;
mod testing;

use std::process::ExitCode;

use graphwin::testing::grading::Rubric;
use output::{ALIKE, GRADEBOOK, INDEX, Output, TABLE};
use roster::Roster;
use store::{HISTORY, LAST_RUN, STUDENTS};
use testing::Tester;

use crate::arguments::Arguments;
use crate::assignment;
use crate::build::Project;
use crate::gradebook::Gradebook;
use crate::library::Library;
use crate::marking::{Marker, Sheet};
use crate::own_file;
use crate::problem::{cannot, in_file};
use crate::remark::Urgency::{Listed, NeedsAction, Told};
use crate::remark::{self, Remark};
use crate::results::{class_page, report_page, teacher_page};
use crate::shared::console;
use crate::shared::quoting::quoted;
use crate::submissions::files::is_same_file;
use crate::submissions::{self, Submission};
use crate::table::{self, Graded, History, Merged, Standing, Table};

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let assignment = assignment::for_grading(&arguments.paths[0])?;
    let (rubric, out) = (&assignment.rubric, Output(&arguments.out));
    // Whatever is wrong with the teacher's files is found before the long wait.
    let class = read_class(arguments, &out)?;
    let gradebook = read_gradebook(arguments, rubric)?;
    let library = Library::find(arguments.library.as_deref())?;
    Table::read(&out.file(TABLE), rubric, &History::default())?;
    let marker = Marker::new(rubric, arguments)?;
    let _lock = out.lock()?;
    let mut history: History = store::read(&out.stored(HISTORY))?.unwrap_or_default();
    let table = read_table(&marker, &mut history, &out)?;
    let (roster, mut last_run, mut remarks) = intake::take_in(&class, &table, &history, &out)?;

    let projects = roster.members.iter().map(|it| Project::find(&roster.work_of(it)?)).collect();
    let tester = Tester { marker: &marker, roster: &roster, out: &out, library, projects };
    let (sheets, tested) = tester.test_all(&assignment)?;
    let merged = update_table(&tester, &sheets, &mut history, &mut remarks)?;
    let standings = &merged.standings;
    remarks.extend(attention::remarks(&marker, &sheets, &merged));
    remarks.extend(last_run.update(standings, &roster, marker.fingerprint()));
    let mut lines = summary(&sheets, tested, standings, &out);
    match gradebook.map(|it| (it.factor(marker.all_points(), arguments), it)) {
        Some((Ok(factor), gradebook)) => {
            let (bytes, count) = gradebook.fill(standings, factor, &mut remarks);
            let (column, path) = (quoted(gradebook.heading()), out.file(GRADEBOOK));
            out.replace_table(&path, &bytes)?;
            lines.push(format!("Filled in {count} under {column} in {}.", path.display()));
        }
        unfilled => {
            remarks.extend(unfilled.and_then(|it| it.0.err()).map(|why| NeedsAction.saying(why)));
            remarks.extend(out.stale_gradebook().map(|it| Told.saying(it)));
        }
    }
    let pairs = copying::pairs(&tester, &assignment);
    let bytes = copying::to_csv(&pairs, &sheets).map_err(cannot("write", &out.file(ALIKE)))?;
    out.replace_table(&out.file(ALIKE), &bytes)?;
    remarks.extend(copying::remark(&pairs));
    let remarks = remark::gathered(remarks);
    let index = class_page::render(&marker, &sheets, standings, &remarks, &pairs);
    write_pages(&tester, sheets, standings)?;
    own_file::write(&out.file(INDEX), index)?;
    store::write(&out.stored(LAST_RUN), &last_run)?;
    Ok(tell(lines, &remarks))
}

fn tell(mut lines: Vec<String>, remarks: &[Remark]) -> ExitCode {
    let told = remarks.iter().filter(|it| it.urgency != Listed);
    told.flat_map(attention::for_terminal).for_each(console::warn);
    let count: usize = remarks.iter().map(|it| it.names.len().max(1)).sum();
    lines.extend((count > 0).then(|| format!("For you to look at, in index.html: {count}.")));
    console::print_lines(lines);
    let needs_action = remarks.iter().any(|it| it.urgency == NeedsAction);
    if needs_action { ExitCode::from(2) } else { ExitCode::SUCCESS }
}

fn read_class(arguments: &Arguments, out: &Output) -> Result<Vec<Submission>, String> {
    match arguments.paths.get(1) {
        Some(download) => {
            let class = submissions::list(download, out.0, &Roster::read(out)?.known())?;
            out.check_is_apart(download, &class).map(|()| class)
        }
        None if out.stored(STUDENTS).is_dir() => Ok(Vec::new()),
        None => Err(format!(
            "nobody has been graded into {} yet, so name the SUBMISSIONS",
            out.0.display()
        )),
    }
}

fn read_gradebook(arguments: &Arguments, rubric: &Rubric) -> Result<Option<Gradebook>, String> {
    let Some(path) = &arguments.gradebook else { return Ok(None) };
    if [GRADEBOOK, TABLE].iter().any(|own| is_same_file(&arguments.out.join(own), path)) {
        let path = path.display();
        return Err(format!(
            "graphwin writes {path} itself; keep the site's export under another name"
        ));
    }
    Gradebook::read(path, arguments.column.as_deref(), &rubric.title).map(Some)
}

/// Refuses one that is another assignment's, or has lost the teacher's marks.
fn read_table(marker: &Marker, history: &mut History, out: &Output) -> Result<Table, String> {
    let Marker { rubric, arguments, .. } = marker;
    let table = Table::read(&out.file(TABLE), rubric, history)?;
    if history.is_mostly_new(rubric, &table) && !arguments.is_same_assignment {
        return Err(format!(
            "most of this rubric's tests are new to {}, so its marks may be for another assignment; \
             choose another --out, or add --same-assignment to keep them with this rubric",
            out.0.display()
        ));
    }
    history.add_rubric(rubric);
    table.check_columns(rubric, history).map_err(in_file(&out.file(TABLE)))?;
    Ok(table)
}

/// It is read again, since the teacher may have saved it during the tests.
fn update_table(
    Tester { marker, roster, out, .. }: &Tester,
    sheets: &[Sheet],
    history: &mut History,
    remarks: &mut Vec<Remark>,
) -> Result<Merged, String> {
    let (path, saved) = (out.file(TABLE), std::fs::read(out.file(TABLE)).ok());
    let old = Table::read(&path, marker.rubric, history)?;
    remarks.extend(out.unsaved_marks().map(|it| Told.saying(it)));
    let graded = roster.members.iter().zip(sheets);
    let graded = graded.map(|(it, sheet)| Graded {
        sheet,
        student: &it.student,
        entry_names: &it.entry_names,
    });
    let merged =
        table::merge(old, &Vec::from_iter(graded), marker, history).map_err(in_file(&path))?;
    store::write(&out.stored(HISTORY), history)?;
    let bytes = merged.table.to_bytes().map_err(cannot("write", &path))?;
    let replaced = match std::fs::read(&path).ok() == saved {
        true => out.replace_table(&path, &bytes),
        false => Err("marks.csv was saved just now".to_string()),
    };
    match replaced {
        Ok(()) => history.add_table(&merged.table, marker.rubric),
        Err(why) => remarks.push(NeedsAction.saying(format!(
            "{why}. It is as you left it; if it is open, close it and grade again, which takes seconds"
        ))),
    }
    store::write(&out.stored(HISTORY), history).map(|()| merged)
}

/// Each student's report, and the teacher's page for them.
fn write_pages(tester: &Tester, sheets: Vec<Sheet>, standings: &[Standing]) -> Result<(), String> {
    let (Tester { marker, roster, out, .. }, mut feedback) = (tester, Vec::new());
    for (at, mut sheet) in sheets.into_iter().enumerate() {
        let (member, standing, memo) = (&roster.members[at], &standings[at], tester.memo(at));
        if let Some(pictured) = marker.recall(&memo).filter(|_| sheet.marks.is_ok()) {
            sheet.marks = pictured;
        }
        let report = report_page::render(marker, &sheet, Some(standing));
        own_file::write(&out.report(&member.name), &report)?;
        feedback.push((member.feedback_path(), report.into_bytes()));
        let name_at = |at: usize| roster.members.get(at).map(|it| &*it.name);
        let neighbours = [at.wrapping_sub(1), at + 1].map(name_at);
        let (work, windows) = (roster.work_of(member).ok(), &memo.windows);
        let page = teacher_page::render(marker, &sheet, standing, work, windows, neighbours);
        own_file::write(&out.teachers_page(&member.name), page)?;
    }
    out.write_feedback(feedback)
}

fn summary(sheets: &[Sheet], tested: usize, standings: &[Standing], out: &Output) -> Vec<String> {
    let graded = sheets.iter().filter(|sheet| sheet.points().is_some()).count();
    let (index, table) = (out.file(INDEX), out.file(TABLE));
    let mut lines = vec![format!(
        "Graded {graded} of {}; {tested} needed testing. Open {}, or {}.",
        sheets.len(),
        index.display(),
        table.display()
    )];
    let unmarked = standings.iter().filter(|it| it.rows_to_mark > 0).count();
    lines.extend((unmarked > 0).then(|| {
        format!("Manual rows are left to mark for {unmarked}. Write your marks in marks.csv, and grade again for the totals.")
    }));
    lines
}
