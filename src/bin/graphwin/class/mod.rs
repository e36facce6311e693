//! `graphwin grade`: grades a class, and brings its marks up to date.

mod enrolment;
mod output;
mod roster;
mod store;
mod testing;

use std::process::ExitCode;

use enrolment::Owner;
use graphwin::testing::grading::Rubric;
use output::Output;
use roster::{Member, Roster};
use store::Store;
use testing::Tester;

use crate::arguments::Arguments;
use crate::assignment::Assignment;
use crate::gradebook::Gradebook;
use crate::interruption;
use crate::library::Library;
use crate::marking::{Marker, Sheet};
use crate::problem::cannot;
use crate::shared::console;
use crate::shared::quoting::quoted;
use crate::submissions::{self, Submission};
use crate::table::{self, Graded, History, Merged, Standing, Table};

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let (rubric, out) = (Assignment::rubric_named(&arguments.paths[0])?, Output(&arguments.out));
    // Whatever is wrong with the teacher's files is found before the long wait.
    let class = read_class(arguments, &out)?;
    let gradebook = read_gradebook(arguments, &rubric, &out)?;
    let library = Library::find(arguments.library.as_deref())?;
    Table::read(&out.table(), &rubric, &History::default())?;
    let marker = Marker::new(&rubric, arguments)?;
    let store = Store::open(out.0)?;
    let mut history: History = store::read(&store.history_path())?.unwrap_or_default();
    if let Some(title) = history.other_assignment(&rubric) {
        return Err(format!(
            "{} holds the marks for {}; choose another --out",
            out.0.display(),
            quoted(title)
        ));
    }
    let (roster, held) = take_in(&class, &Table::read(&out.table(), &rubric, &history)?, &out)?;
    let tester = Tester { marker: &marker, roster: &roster, store: &store, library };
    let (sheets, tested) = tester.test_all(arguments)?;

    // The teacher may have saved the table meanwhile.
    let saved = std::fs::read(out.table()).ok();
    let (old, unsaved) = (Table::read(&out.table(), &rubric, &history)?, out.unsaved_marks());
    let graded: Vec<Graded> = roster
        .members
        .iter()
        .zip(&sheets)
        .map(|(Member { student, entry_names, .. }, sheet)| Graded { sheet, student, entry_names })
        .collect();
    let Merged { table, standings, mut warnings } =
        table::merge(old, &graded, &marker, &mut history)
            .map_err(|why| format!("{}: {why}", out.table().display()))?;
    store::write(&store.history_path(), &history)?;
    let bytes = table.to_bytes().map_err(cannot("write", &out.table()))?;
    let replaced = match std::fs::read(out.table()).ok() == saved {
        true => store.replace_table(&out.table(), &bytes),
        false => Err("marks.csv was saved just now".to_string()),
    };
    out.write_pages(&tester, &sheets, &standings)?;

    console::print_lines(summary(&sheets, tested, &standings, &out));
    let mut troubles = [held, troubles_in(&sheets, &standings)].concat();
    troubles.extend(replaced.as_ref().err().map(|why| {
        format!("{why}. It is as you left it; if it is open, close it and grade again, which takes seconds")
    }));
    warnings.extend(unsaved);
    warnings
        .iter()
        .chain(&troubles)
        .for_each(|line| console::warn(line.replace(char::is_control, " ")));
    let mut has_doubts = false;
    if let Some(gradebook) = gradebook {
        let filled = gradebook.fill(&standings, marker.all_points());
        store.replace_table(&out.gradebook(), &filled.bytes)?;
        let (count, column, path) = (filled.count, quoted(gradebook.heading()), out.gradebook());
        console::print_lines([format!("Filled in {count} under {column} in {}.", path.display())]);
        filled.remarks.iter().for_each(console::warn);
        has_doubts = filled.has_doubts;
    } else if replaced != Ok(false) && out.gradebook().exists() {
        console::warn(
            "gradebook.csv is older than these marks; give --gradebook again before you import it",
        );
    }
    Ok(if troubles.is_empty() && !has_doubts { ExitCode::SUCCESS } else { ExitCode::from(2) })
}

fn read_class(arguments: &Arguments, out: &Output) -> Result<Vec<Submission>, String> {
    match arguments.paths.get(1) {
        Some(download) => {
            let class = submissions::list(download, out.0, &Roster::read(out.0)?.known())?;
            out.check_is_apart(download, &class).map(|()| class)
        }
        None if Store::folder_in(out.0).is_dir() => Ok(Vec::new()),
        None => Err(format!(
            "nobody has been graded into {} yet, so name the SUBMISSIONS",
            out.0.display()
        )),
    }
}

fn read_gradebook(
    arguments: &Arguments,
    rubric: &Rubric,
    out: &Output,
) -> Result<Option<Gradebook>, String> {
    let Some(path) = &arguments.gradebook else { return Ok(None) };
    if [out.gradebook(), out.table()].iter().any(|own| {
        own.is_file() && path.is_file() && same_file::is_same_file(own, path).unwrap_or(false)
    }) {
        return Err(format!(
            "graphwin writes {} itself; keep the site's export under another name",
            path.display()
        ));
    }
    Gradebook::read(path, arguments.column.as_deref(), rubric.title.as_deref().unwrap_or_default())
        .map(Some)
}

/// Gives everyone in this download and in earlier ones, in order of name.
fn take_in(
    class: &[Submission],
    table: &Table,
    out: &Output,
) -> Result<(Roster, Vec<String>), String> {
    let (mut roster, mut held, mut work) = (Roster::read(out.0)?, Vec::new(), Vec::new());
    for (owner, submission) in enrolment::owners(class, &roster.members).into_iter().zip(class) {
        match owner {
            Owner::Member(place) => work.push((place, submission)),
            Owner::Newcomer => work.push((roster.add(&submission.student), submission)),
            Owner::InDoubt(owners) => held.push(format!(
                "{} is held, since it could be the work of {}",
                quoted(&submission.student.name),
                owners.join(" or ")
            )),
        }
    }
    out.check_pages_are_ours(roster.members.iter().map(|member| &*member.name))?;
    for (place, submission) in &work {
        interruption::check().map_err(|why| why.to_string())?;
        if let Some(news) = roster.take_in(*place, submission)? {
            console::warn(format!("{} {news}", quoted(&roster.members[*place].name)));
        }
    }
    let places: Vec<usize> = work.iter().map(|it| it.0).collect();
    // The teacher takes a student out by deleting both their row and their report.
    let has_left =
        |name: &str| out.index().exists() && !table.has_row(name) && !out.report(name).exists();
    let members = std::mem::take(&mut roster.members).into_iter().enumerate();
    roster.members = members
        .filter(|(at, it)| places.contains(at) || !has_left(&it.name))
        .map(|(_, it)| it)
        .collect();
    roster.sort();
    Ok((roster, held))
}

fn summary(sheets: &[Sheet], tested: usize, standings: &[Standing], out: &Output) -> Vec<String> {
    let graded = sheets.iter().filter(|sheet| sheet.points().is_some()).count();
    let (index, table) = (out.index(), out.table());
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

fn troubles_in(sheets: &[Sheet], standings: &[Standing]) -> Vec<String> {
    let untested = sheets.iter().zip(standings).filter(|(_, standing)| standing.points.is_none());
    let untested =
        untested.map(|(sheet, _)| format!("{} was {}", quoted(&sheet.name), sheet.summary()));
    let faults = standings.iter().flat_map(|Standing { submission, faults, .. }| {
        faults.iter().map(move |fault| format!("marks.csv, {}: {fault}", quoted(submission)))
    });
    untested.chain(faults).collect()
}
