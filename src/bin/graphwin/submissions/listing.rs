//! From a download to one submission for each student.

use std::path::Path;

use super::archive::is_archive;
use super::download::{Download, Entry};
use super::files::{has_extension, is_same_file};
use super::sites::{self, Label};
use super::{Known, Site, Student, Submission, copies};
use crate::names;

/// A class may lie in so many folders and zips, one inside the other.
const DEEPEST_WRAPPING: usize = 4;

/// The folder `results` is nobody's.
pub fn list(place: &Path, results: &Path, known: &Known) -> Result<Vec<Submission>, String> {
    let whole = Submission::whole(place);
    let (download, top) = match place.is_file() {
        true if has_extension(place, "zip") => (Download::of_zip(place)?, Path::new("")),
        true => return Ok(vec![whole]),
        false => (Download::Folder, place),
    };
    let mut entries = download.entries(top)?;
    entries.retain(|entry| place.is_file() || !is_same_file(&entry.path, results));
    let class = match class_in(&download, &entries, known, 0)? {
        Some(class) => class,
        None if is_project(&download, &entries) => return Ok(vec![whole]),
        None if matches!((&download, &entries[..]), (Download::Zip(_), [only]) if only.is_folder) =>
        {
            return Ok(vec![Submission { inside: lone_folders(&download, entries)?, ..whole }]);
        }
        None => one_for_each(&download, &entries),
    };
    if class.is_empty() {
        Err(format!("there are no submissions in {}", place.display()))
    } else if is_one_students(&whole.student.name, &download, &class, known) {
        let inside = class.into_iter().map(|it| it.student).collect();
        Ok(vec![Submission { inside, may_be_class: true, ..whole }])
    } else {
        Ok(class)
    }
}

/// Whether a folder or zip of this name is a student's, though it could be read as this class.
fn is_one_students(name: &str, download: &Download, class: &[Submission], known: &Known) -> bool {
    let is_inside = || class.iter().any(|it| names::is_same(&it.student.name, name));
    known.has_name(name) || matches!(download, Download::Zip(_)) && is_inside()
}

/// `None` unless these are, or wrap, the work of a site's students or of several others.
fn class_in(
    download: &Download,
    entries: &[Entry],
    known: &Known,
    depth: usize,
) -> Result<Option<Vec<Submission>>, String> {
    let labels = sites::labels(download, entries, known)?;
    if !labels.is_empty() {
        let mut others = entries.to_vec();
        others.retain(|entry| labels.iter().all(|it| it.entry.path != entry.path));
        let mut class = one_for_each(download, &others);
        class.extend(by_student(download, labels));
        return Ok(Some(class));
    }
    let is_in_zip = matches!(download, Download::Zip(_));
    let wrapped_class = |wrapper: &Entry, download: &Download, folder: &Path| {
        let class = class_in(download, &download.entries(folder)?, known, depth + 1)?;
        // One student's own files may have names like a site's.
        let is_class = |class: &Vec<Submission>| {
            let has_site = |site: Site| class.iter().any(|it| it.student.site == Some(site));
            let is_expected =
                |it: &&Submission| it.student.site.is_some() || known.has_name(&it.student.name);
            let is_sure = match wrapper.is_folder {
                true => class.len() > 1 || has_site(Site::Gradescope),
                // Once there is a class, a zip that was put in a folder is most often mail.
                false => {
                    known.names.is_empty()
                        || 2 * class.iter().filter(is_expected).count() > class.len()
                }
            };
            is_sure && !is_one_students(&wrapper.stem(), download, class, known)
        };
        Ok(class.filter(is_class))
    };
    // The site's gradebook may have been saved beside its zip.
    let is_table =
        |entry: &&Entry| ["csv", "xls", "xlsx"].iter().any(|it| has_extension(&entry.path, it));
    match Vec::from_iter(entries.iter().filter(|it| !is_table(it)))[..] {
        _ if depth > DEEPEST_WRAPPING || is_project(download, entries) => Ok(None),
        [only] if only.is_folder => wrapped_class(only, download, &only.path),
        [only] if has_extension(&only.path, "zip") && !is_in_zip && depth == 0 => {
            let Ok(zip) = Download::of_zip(&only.path) else { return Ok(None) };
            wrapped_class(only, &zip, "".as_ref())
        }
        // Zipping a folder puts that folder around all that was in it.
        _ if is_in_zip && entries.iter().filter(|it| may_be_work(it)).count() > 1 => {
            Ok(Some(one_for_each(download, entries)))
        }
        _ => Ok(None),
    }
}

/// Each of a class has a program, and a project's modules and data have none.
fn is_project(download: &Download, entries: &[Entry]) -> bool {
    let is_called = |entry: &Entry, name: &str| entry.name().eq_ignore_ascii_case(name);
    let has = |name: &str| entries.iter().any(|entry| is_called(entry, name));
    let is_all = |name: &str| {
        has(name) && entries.iter().all(|it| is_called(it, name) || !has_program(download, it, 0))
    };
    has("Cargo.toml") && has("src") || is_all("main.rs") || is_all("src")
}

fn has_program(download: &Download, entry: &Entry, depth: usize) -> bool {
    if entry.is_folder {
        let mut inside = download.entries(&entry.path).into_iter().flatten();
        depth > DEEPEST_WRAPPING || inside.any(|it| has_program(download, &it, depth + 1))
    } else if has_extension(&entry.path, "rs") {
        download.text_of(entry, 1 << 20).is_some_and(|it| it.contains("fn main"))
    } else {
        may_be_work(entry)
    }
}

/// Whose work the folders could be that are each all that the last one holds.
fn lone_folders(download: &Download, mut entries: Vec<Entry>) -> Result<Vec<Student>, String> {
    let mut students = Vec::new();
    while let [only] = &entries[..]
        && only.is_folder
        && students.len() < DEEPEST_WRAPPING
    {
        students.push(Student { name: only.name(), ..Student::default() });
        entries = download.entries(&only.path)?;
        students.extend(
            sites::labels(download, &entries, &Known::default())?.pop().map(|it| it.student),
        );
    }
    Ok(students)
}

/// Unlike a report or a receipt.
fn may_be_work(entry: &Entry) -> bool {
    let name = entry.name().to_lowercase();
    entry.is_folder
        || is_archive(&entry.path)
        || [".rs", ".rs.txt", ".rar", ".7z"].iter().any(|it| name.ends_with(it))
}

fn one_for_each(download: &Download, entries: &[Entry]) -> Vec<Submission> {
    let entries = entries.iter().filter(|entry| !sites::is_sites_own(entry));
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
    groups.into_iter().map(|labels| submission_of(download, labels)).collect()
}

/// The labels are of one student's files.
fn submission_of(download: &Download, mut labels: Vec<Label>) -> Submission {
    labels.sort_by_key(|label| std::cmp::Reverse(label.serial));
    let is_late = labels.iter().any(|it| it.student.is_late);
    let student = Student { is_late, ..labels[0].student.clone() };
    let entry_names = labels.iter().map(|label| label.entry.stem()).collect();
    if student.site == Some(Site::Canvas) {
        add_plain_names(&mut labels);
    }
    Submission { student, entry_names, labels, download: download.clone(), ..Submission::default() }
}

/// Canvas numbers a name that the student has used before. `level-1.txt` may be a data file's true
/// name, so such a file is there under both.
fn add_plain_names(labels: &mut Vec<Label>) {
    let plain_names: Vec<Option<String>> =
        labels.iter().map(|it| it.own_name.as_deref().map(copies::plain_name)).collect();
    for (at, own_name) in plain_names.iter().cloned().enumerate() {
        let is_only_one = plain_names.iter().filter(|it| **it == own_name).count() == 1;
        if !is_only_one || own_name == labels[at].own_name {
            continue;
        } else if may_be_work(&labels[at].entry) {
            labels[at].own_name = own_name;
        } else {
            labels.push(Label { own_name, ..labels[at].clone() });
        }
    }
}
