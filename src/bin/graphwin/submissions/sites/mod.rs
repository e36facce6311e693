//! The names that course sites give to the files of a download.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;

use super::download::{Download, Entry};
use super::student::Student;

/// What a site says of one file or folder.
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
    fn new(entry: &Entry, student: Student, own_name: Option<&str>) -> Label {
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
pub fn labels(download: &Download, entries: &[Entry]) -> Result<Vec<Label>, String> {
    if let Some(labels) = gradescope::labels(download, entries)? {
        return Ok(labels);
    }
    let by_site = [
        blackboard::labels(download, entries),
        moodle::labels(entries),
        entries.iter().filter_map(brightspace::label).collect(),
        entries.iter().filter_map(canvas::label).collect(),
    ];
    let count = entries.iter().filter(|entry| !is_sites_own(entry)).count();
    Ok(by_site.into_iter().find(|labels| 2 * labels.len() >= count.max(1)).unwrap_or_default())
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit())
}
