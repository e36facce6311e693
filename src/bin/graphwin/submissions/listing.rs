//! From a download to one submission for each student.

use std::path::Path;

use super::archive::is_archive;
use super::download::{Download, Entry};
use super::files::has_extension;
use super::sites::{self, Label};
use super::{Attempt, Part, Site, Student, Submission, copies, stem_of};

/// A class may lie in so many folders and zips, one inside the other.
const DEEPEST_WRAPPING: usize = 4;

/// The folder `results` is nobody's.
pub fn list(place: &Path, results: &Path) -> Result<Vec<Submission>, String> {
    let (download, top) = match place.is_file() {
        true if has_extension(place, "zip") => (Download::of_zip(place)?, Path::new("")),
        true => return Ok(vec![Submission::whole(place)]),
        false => (Download::Folder, place),
    };
    let mut entries = download.entries(top)?;
    if let Download::Folder = download {
        entries.retain(|entry| {
            !entry.is_folder || !same_file::is_same_file(&entry.path, results).unwrap_or(false)
        });
    }
    let class = match class_in(&download, &entries, 0)? {
        Some(class) => class,
        None if is_project(&download, &entries) => vec![Submission::whole(place)],
        None if matches!((&download, &entries[..]), (Download::Zip(_), [only]) if only.is_folder) =>
        {
            vec![Submission {
                inner_names: inner_names(&download, entries)?,
                ..Submission::whole(place)
            }]
        }
        None => one_for_each(&download, entries.iter()),
    };
    if class.is_empty() {
        return Err(format!("there are no submissions in {}", place.display()));
    }
    Ok(class)
}

/// `None` unless these are, or wrap, the work of a site's students or of several others.
fn class_in(
    download: &Download,
    entries: &[Entry],
    depth: usize,
) -> Result<Option<Vec<Submission>>, String> {
    let labels = sites::labels(download, entries)?;
    if !labels.is_empty() {
        let others =
            entries.iter().filter(|entry| labels.iter().all(|it| it.entry.path != entry.path));
        let mut class = one_for_each(download, others);
        class.extend(by_student(download, labels));
        return Ok(Some(class));
    }
    let is_in_zip = matches!(download, Download::Zip(_));
    // The site's gradebook may have been saved beside its zip.
    let is_table =
        |entry: &&Entry| ["csv", "xls", "xlsx"].iter().any(|it| has_extension(&entry.path, it));
    match Vec::from_iter(entries.iter().filter(|it| !is_table(it)))[..] {
        _ if depth > DEEPEST_WRAPPING || is_project(download, entries) => Ok(None),
        [only] if only.is_folder => class_in(download, &download.entries(&only.path)?, depth + 1),
        [only] if has_extension(&only.path, "zip") && !is_in_zip && depth == 0 => {
            let Ok(zip) = Download::of_zip(&only.path) else { return Ok(None) };
            class_in(&zip, &zip.entries("".as_ref())?, depth + 1)
        }
        // Zipping a folder puts that folder around all that was in it.
        _ if is_in_zip && entries.iter().filter(|it| may_be_work(it)).count() > 1 => {
            Ok(Some(one_for_each(download, entries.iter())))
        }
        _ => Ok(None),
    }
}

/// A class of lone files has a `main` in each, and a project's modules have none.
fn is_project(download: &Download, entries: &[Entry]) -> bool {
    let has = |name: &str| entries.iter().any(|entry| entry.name().eq_ignore_ascii_case(name));
    let is_other_work = |entry: &Entry| match has_extension(&entry.path, "rs") {
        true => {
            entry.name() != "main.rs"
                && download.text_of(entry, 1 << 20).is_some_and(|it| it.contains("fn main"))
        }
        false => may_be_work(entry),
    };
    has("Cargo.toml") && has("src") || has("main.rs") && !entries.iter().any(is_other_work)
}

/// Of the folders that are each all that the last one holds.
fn inner_names(download: &Download, mut entries: Vec<Entry>) -> Result<Vec<String>, String> {
    let mut names = Vec::new();
    while let [only] = &entries[..]
        && only.is_folder
        && names.len() < DEEPEST_WRAPPING
    {
        names.push(only.name());
        entries = download.entries(&only.path)?;
    }
    Ok(names)
}

/// Unlike a report or a receipt.
fn may_be_work(entry: &Entry) -> bool {
    let name = entry.name().to_lowercase();
    entry.is_folder
        || is_archive(&entry.path)
        || [".rs", ".rs.txt", ".rar", ".7z"].iter().any(|it| name.ends_with(it))
}

fn one_for_each<'a>(
    download: &Download,
    entries: impl Iterator<Item = &'a Entry>,
) -> Vec<Submission> {
    let entries = entries.filter(|entry| !sites::is_sites_own(entry));
    entries.map(|entry| Submission::of_entry(download, entry.clone())).collect()
}

fn by_student(download: &Download, labels: Vec<Label>) -> Vec<Submission> {
    let mut groups: Vec<Vec<Label>> = Vec::new();
    for label in labels {
        match groups.iter_mut().find(|group| group[0].student.is_same_as(&label.student)) {
            Some(group) => group.push(label),
            None => groups.push(vec![label]),
        }
    }
    groups.iter_mut().map(|labels| submission_of(download, labels)).collect()
}

/// The labels are of one student's files.
fn submission_of(download: &Download, labels: &mut [Label]) -> Submission {
    labels.sort_by_key(|label| std::cmp::Reverse(label.serial));
    let attempt = |labels: &[Label]| {
        let part = |label: &Label| {
            Some(Part { entry: label.entry.clone(), own_name: label.own_name.clone()? })
        };
        let mut parts: Vec<Part> = labels.iter().filter_map(part).collect();
        if labels[0].student.site == Some(Site::Canvas) {
            add_plain_names(&mut parts);
        }
        Attempt { date: labels[0].attempt.clone(), parts }
    };
    Submission {
        student: Student {
            is_late: labels.iter().any(|it| it.student.is_late),
            ..labels[0].student.clone()
        },
        serial: labels[0].serial,
        entry_names: labels.iter().map(|label| stem_of(&label.entry)).collect(),
        inner_names: Vec::new(),
        download: download.clone(),
        attempts: labels.chunk_by(|a, b| a.attempt == b.attempt).map(attempt).collect(),
    }
}

/// Canvas numbers a name that the student has used before. `level-1.txt` may be a data file's true
/// name, so such a file is there under both.
fn add_plain_names(parts: &mut Vec<Part>) {
    let plain_names: Vec<String> =
        parts.iter().map(|it| copies::plain_name(&it.own_name)).collect();
    for (at, own_name) in plain_names.iter().cloned().enumerate() {
        let is_only_one = plain_names.iter().filter(|it| **it == own_name).count() == 1;
        if !is_only_one || own_name == parts[at].own_name {
            continue;
        } else if may_be_work(&parts[at].entry) {
            parts[at].own_name = own_name;
        } else {
            parts.push(Part { entry: parts[at].entry.clone(), own_name });
        }
    }
}
