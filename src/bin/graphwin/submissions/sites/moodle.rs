//! `NAME_ID_assignsubmission_KIND`, as a folder, or followed by `_ORIGINAL`.

use super::{Label, is_number};
use crate::submissions::download::Entry;
use crate::submissions::student::{Site, Student};

pub fn labels(entries: &[Entry]) -> Vec<Label> {
    let bare: Option<Vec<Label>> = entries.iter().map(bare_label).collect();
    let has_full_names = |all: &Vec<Label>| {
        2 * all.iter().filter(|it| it.student.name.contains(' ')).count() > all.len()
    };
    bare.filter(has_full_names).unwrap_or_else(|| entries.iter().filter_map(label).collect())
}

fn student(words: &str) -> Student {
    // The default group has no number.
    let (name, id) = words.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((words, ""));
    Student::of(Site::Moodle, name, id)
}

fn label(entry: &Entry) -> Option<Label> {
    let name = entry.name();
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let (kind, own_name) = rest.split_once('_').unwrap_or((rest, ""));
    let is_work = kind == "file" && entry.is_folder == own_name.is_empty();
    Some(Label::new(entry, student(who), is_work.then_some(own_name)))
}

/// Some releases give a folder only the full name and the id.
fn bare_label(entry: &Entry) -> Option<Label> {
    let student = student(&entry.name());
    let is_name = !student.name.contains(|it: char| it == '_' || it.is_ascii_digit());
    (entry.is_folder && is_name && student.id.len() > 2)
        .then(|| Label::new(entry, student, Some("")))
}

/// The student's folder, as the download has it or would have had it.
pub fn feedback_folder(entry_name: &str) -> String {
    match entry_name.split_once("_assignsubmission_") {
        Some((who, rest)) if rest.contains('_') => format!("{who}_assignsubmission_file_"),
        Some((who, _)) => format!("{who}_assignsubmission_file"),
        None => entry_name.into(),
    }
}
