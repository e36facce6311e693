//! The files that marks are written in. Names and program output stay text in all of them.

pub mod class_page;
pub mod gradescope;
mod html;
pub mod report_page;
pub mod table;

use std::path::Path;

use graphwin::testing::grading::Failure;

use crate::marking::Mark;
use crate::own_file::check_is_ours;

const OUT_OF_TIME: &str = "The time for the whole run was used up.";

/// Refuses a page that is there already, unless this command wrote it.
pub fn check_is_our_page(path: &Path) -> Result<(), String> {
    check_is_ours(path, |bytes| bytes.starts_with(html::START.as_bytes()))
}

pub fn failure_of(mark: &Mark) -> Option<&Failure> {
    if let Mark::Tried(verdict) = mark { verdict.failure.as_deref() } else { None }
}

/// An earlier row, among those that the reader can see, that failed for the same cause.
pub fn same_cause(marks: &[Mark], row: usize, is_shown: impl Fn(usize) -> bool) -> Option<usize> {
    let cause = &failure_of(&marks[row])?.cause;
    (0..row).find(|&earlier| {
        is_shown(earlier) && failure_of(&marks[earlier]).is_some_and(|it| it.cause == *cause)
    })
}

/// With a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.trim().chars();
    // A file's name keeps its case.
    let is_name = text.split(' ').next().is_some_and(|word| word.contains(['.', '_']));
    let first = letters
        .next()
        .map(|it| if is_name { it.to_string() } else { it.to_uppercase().to_string() });
    let stop = if first.is_none() || text.trim().ends_with(['.', '?', '!']) { "" } else { "." };
    format!("{}{}{stop}", first.unwrap_or_default(), letters.as_str())
}

/// For where there can be no picture.
pub fn in_words(failure: &Failure) -> String {
    let Failure { done, expected, advice, found, .. } = failure;
    let lines = [
        advice.clone(),
        format!("Done: {}", done.join("; ")),
        format!("Expected: {expected}"),
        format!("Found: {found}"),
    ];
    lines.iter().filter(|it| !it.is_empty()).map(|it| sentence(it)).collect::<Vec<_>>().join("\n")
}
