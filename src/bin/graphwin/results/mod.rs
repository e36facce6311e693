//! The files that marks are written in. Names and program output stay text in all of them.

pub mod class_page;
pub mod gradescope;
mod html;
pub mod report_page;
pub mod teacher_page;

use std::path::Path;

use graphwin::testing::grading::Failure;

use crate::alike::Pair;
use crate::marking::{Mark, Sheet};
use crate::own_file::check_is_ours;

/// In the results: the pages that are not for students.
pub const TEACHERS_FOLDER: &str = "for the teacher";

/// Stands for the teacher's own program, which is compared after the class's.
pub const ANSWER: &str = "the assignment's answer";

const OUT_OF_TIME: &str = "The time for the whole run was used up.";

pub fn names_of<'a>(pair: &Pair, sheets: &'a [Sheet]) -> [&'a str; 2] {
    pair.places.map(|at| sheets.get(at).map_or(ANSWER, |it| &it.name))
}

/// Refuses a page that is there already, unless this command wrote it.
pub fn check_is_our_page(path: &Path) -> Result<(), String> {
    check_is_ours(path, |bytes| bytes.starts_with(html::START.as_bytes()))
}

/// An earlier row, among those that the reader can see, that failed for this one's only cause.
pub fn same_cause(marks: &[Mark], row: usize, is_shown: impl Fn(usize) -> bool) -> Option<usize> {
    let [only] = marks[row].failures() else { return None };
    (0..row).find(|&earlier| {
        is_shown(earlier) && marks[earlier].failures().iter().any(|it| it.cause == only.cause)
    })
}

/// How many other tests, among those that the reader can see, failed or were not run for this one's cause.
pub fn stopped_with(marks: &[Mark], row: usize, is_shown: impl Fn(usize) -> bool + Copy) -> usize {
    let is_with_it = |other: &usize| match marks[*other] {
        Mark::Blocked(cause) => cause == row || same_cause(marks, cause, is_shown) == Some(row),
        _ => same_cause(marks, *other, is_shown) == Some(row),
    };
    (0..marks.len()).filter(|it| is_shown(*it)).filter(is_with_it).count()
}

/// With a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.trim().chars();
    let Some(first) = letters.next() else { return String::new() };
    // A file's name keeps its case.
    let is_name = text.split(' ').next().is_some_and(|word| word.contains(['.', '_']));
    let first = if is_name { first.to_string() } else { first.to_uppercase().to_string() };
    let stop = if text.trim().ends_with(['.', '?', '!']) { "" } else { "." };
    format!("{first}{}{stop}", letters.as_str())
}

/// For where there can be no picture.
pub fn in_words(mark: &Mark) -> String {
    let mut lines = Vec::new();
    for Failure { done, expected, advice, found, .. } in mark.failures() {
        lines.extend((!advice.is_empty()).then(|| advice.clone()));
        lines.push(format!("Done: {}", done.join("; ")));
        lines.extend([format!("Expected: {expected}"), format!("Found: {found}")]);
    }
    Vec::from_iter(lines.iter().map(|it| sentence(it))).join("\n")
}
