//! Holds an assignment's own answer to its rubric.

use super::students_copy::Reason;
use super::{Assignment, Files, Origin, STARTER, answer_in};
use crate::arguments::Arguments;
use crate::build::Builder;
use crate::marking::{Mark, Marker, total};
use crate::own_file;
use crate::results::{ANSWER, in_words};

/// The files of the answer that `grade` and `handout` must check. A built-in one is known to be right.
pub fn to_check(assignment: &Assignment, arguments: &Arguments) -> Result<Option<Files>, String> {
    let is_trusted = assignment.origin == Origin::BuiltIn || arguments.ignores_answer;
    if is_trusted { Ok(None) } else { files(assignment) }
}

pub fn with_way_on(why: String) -> String {
    format!("{why}\n\nFix the rubric or the answer, or add --ignore-answer to go on as they are.")
}

/// What it would hand in. `None` if there is no answer.
pub fn files(assignment: &Assignment) -> Result<Option<Files>, String> {
    if answer_in(&assignment.folder).is_none() {
        return Ok(None);
    }
    let copy = assignment.for_students()?;
    let mut files = copy.project_files();
    files.remove(STARTER);
    for (name, reason) in copy.left_out {
        if matches!(reason, Reason::Answer | Reason::SharedModule | Reason::NamedOnlyByAnswer) {
            files.insert(name.clone(), own_file::read(&assignment.folder.join(name))?);
        }
    }
    Ok(Some(files))
}

/// `Err` says where it loses points.
pub fn check(files: &Files, marker: &Marker, builder: &Builder) -> Result<(), String> {
    let marks = marker.mark_files(files, builder, None);
    let marks = marks.map_err(|problem| format!("{ANSWER} cannot be tested:\n{problem}"))?;
    let (points, out_of) = (total(marks.iter().map(Mark::points)), marker.out_of());
    let failed = marker.tests(&marks).filter(|it| it.2.has_failed());
    let failed = failed.map(|(_, row, mark)| format!("\n\n{}\n{}", row.name, in_words(mark)));
    if points < out_of {
        let failed = String::from_iter(failed);
        return Err(format!("{ANSWER} gets only {points} of {out_of} points.{failed}"));
    }
    Ok(())
}
