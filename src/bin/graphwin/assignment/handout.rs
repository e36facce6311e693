//! `graphwin handout`: makes the students' copy of an assignment.

use std::collections::BTreeMap;
use std::process::ExitCode;

use super::students_copy::{Copy, Reason};
use super::{Assignment, FOR_STUDENTS, answer};
use crate::arguments::Arguments;
use crate::library::Library;
use crate::marking::Marker;
use crate::own_file;
use crate::shared::console;
use crate::submissions::files::name_of;

pub(super) const STAMP: &str = "An assignment, written by graphwin.";
/// A folder with more files than this is listed in one line, if none of them is sent.
const MOST_OF_FOLDER: usize = 3;
/// Of the lines for files that nothing names. All the others are always listed.
const MOST_LISTED: usize = 20;

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let (assignment, out) = (Assignment::find(&arguments.paths[0])?, &arguments.out);
    own_file::check_is_our_zip(out, STAMP)?;
    if let Some(files) = answer::to_check(&assignment, arguments)? {
        let marker = Marker::new(&assignment.rubric, arguments)?;
        let builder = marker.builder(&Library::find(arguments.library.as_deref())?);
        builder.and_then(|it| answer::check(&files, &marker, &it)).map_err(answer::with_way_on)?;
    }
    let copy = assignment.for_students()?;
    let mut lines = vec![format!("Made {}, which holds:", out.display())];
    lines.extend(copy.files.keys().map(|name| format!("  {name}")));

    let hidden = assignment.rubric.rows.iter().filter(|row| row.is_hidden).count();
    let mut left_out = Vec::from_iter((hidden > 0).then(|| format!("hidden tests: {hidden}")));
    left_out.extend(lines_for_left_out(&copy));
    if !left_out.is_empty() {
        lines.push("Left out:".to_string());
        lines.extend(left_out.iter().map(|line| format!("  {line}")));
        lines.push(format!("To send another file, put a copy in the folder \"{FOR_STUDENTS}\"."));
    }
    let name = name_of(out);
    lines.push(format!("Students begin with: graphwin new FOLDER --assignment \"{name}\""));
    own_file::write_zip(out, STAMP, copy.files, &[])?;
    Ok(console::print_lines(lines))
}

fn lines_for_left_out(copy: &Copy) -> Vec<String> {
    let (mut lines, mut by_top) = (Vec::new(), BTreeMap::<&str, Vec<String>>::new());
    for (name, reason) in &copy.left_out {
        let why = match reason {
            Reason::Answer => "your answer",
            Reason::SharedModule => "the starter needs one, but your answer uses this one",
            Reason::GivenToHiddenTest => "only hidden tests are given it",
            Reason::NamedOnlyByAnswer => "only your answer names it",
            Reason::NotNamed => {
                let top = name.split_inclusive('/').next().unwrap_or(name);
                by_top.entry(top).or_default().push(name.clone());
                continue;
            }
        };
        lines.push(format!("{name}: {why}"));
    }
    let mut others = Vec::new();
    for (top, names) in by_top {
        match names.len() > MOST_OF_FOLDER && !copy.files.keys().any(|it| it.starts_with(top)) {
            true => others.push(format!("{top} ({} files)", names.len())),
            false => others.extend(names),
        }
    }
    let more = others.len().saturating_sub(MOST_LISTED);
    lines.extend(others.into_iter().take(MOST_LISTED));
    lines.extend((more > 0).then(|| format!("and {more} more")));
    lines
}
