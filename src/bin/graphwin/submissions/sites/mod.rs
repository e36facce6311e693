//! The names that course sites give to the files of a download.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;

use super::download::{Download, Entry};
use super::student::{Known, Site, Student};

/// What is known of one file or folder, from its name in the download.
#[derive(Clone)]
pub struct Label {
    pub entry: Entry,
    pub student: Student,
    /// What the student called the file. It is empty for a folder, and `None` for a receipt.
    pub own_name: Option<String>,
    /// Its date in the site's words, where the site hands over more than one attempt.
    pub attempt: String,
    /// Greater for later work, or 0 if the site does not say.
    pub serial: u64,
}

impl Label {
    pub fn new(entry: &Entry, student: Student, own_name: Option<&str>) -> Label {
        let own_name = own_name.map(String::from);
        Label { entry: entry.clone(), student, own_name, attempt: String::new(), serial: 0 }
    }
}

/// Pages and lists that a site adds, and that are nobody's work.
pub fn is_sites_own(entry: &Entry) -> bool {
    let name = entry.name().to_lowercase();
    ["index.html", "index.htm"].contains(&&*name) || name.starts_with("submission_metadata.")
}

/// By the site whose names most of the entries have. It is empty if there is no such site.
pub fn labels(download: &Download, entries: &[Entry], known: &Known) -> Result<Vec<Label>, String> {
    if let Some(labels) = gradescope::labels(download, entries)? {
        return Ok(labels);
    }
    let by_site = [
        canvas::labels(entries, known),
        entries.iter().filter_map(brightspace::label).collect(),
        moodle::labels(entries),
        blackboard::labels(download, entries),
    ];
    // A site's part of a name comes before the student's, so the right site leaves the most over.
    let best = by_site.into_iter().max_by_key(|labels| {
        let own_names = || labels.iter().filter_map(|it| it.own_name.as_ref());
        let receipts = labels.len() - own_names().count();
        (labels.len(), receipts, own_names().map(String::len).sum::<usize>())
    });
    let count = entries.iter().filter(|entry| !is_sites_own(entry)).count();
    Ok(best.filter(|labels| 2 * labels.len() >= count.max(1)).unwrap_or_default())
}

/// The path in a zip by which the student's site takes back a report, if it takes any.
/// `entry_name` and `serial` are those of their newest work.
pub fn feedback_path(student: &Student, entry_name: &str, serial: u64) -> Option<String> {
    let file = "report.html";
    match student.site? {
        Site::Canvas => Some(format!("{}_{file}", canvas::feedback_start(student, serial)?)),
        Site::Moodle => Some(format!("{}/{file}", moodle::feedback_folder(entry_name))),
        Site::Brightspace => Some(match brightspace::without_own_name(entry_name)? {
            folder if folder == entry_name => format!("{folder}/{file}"),
            start => format!("{start} - {file}"),
        }),
        Site::Blackboard | Site::Gradescope => None,
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit())
}
