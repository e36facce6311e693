//! What a course site hands over: finding each student's work in it, and making a copy of that.

pub mod archive;
pub mod copies;
mod download;
pub mod files;
mod habits;
mod listing;
mod overlay;
mod sites;
mod student;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use download::{Download, Entry};
use files::Budget;
pub use habits::modules_declared_in;
pub use listing::list;
use overlay::may_hold_program;
use sites::Label;
pub use sites::feedback_path;
pub use student::{Known, Site, Student};

use crate::problem::Problem;
use crate::scratch;

/// One student's work.
#[derive(Default)]
pub struct Submission {
    pub student: Student,
    /// All that the download has of this student's, without the files' endings.
    pub entry_names: Vec<String>,
    /// For a whole folder or zip that is taken for one student's: whose work it might hold instead.
    pub inside: Vec<Student>,
    /// But for its name, it would be read as a class.
    pub may_be_class: bool,
    download: Download,
    /// Newest first. There is at least one.
    labels: Vec<Label>,
}

/// What is stored of a student's already.
pub struct Earlier<'a> {
    pub work: &'a Path,
    /// Those of the uploads that it was made from.
    pub serials: &'a BTreeSet<u64>,
}

/// The files and folders of an attempt that are work, each with the student's name for it.
fn parts_of(attempt: &[Label]) -> impl Iterator<Item = (&Entry, &String)> {
    attempt.iter().filter_map(|it| Some((&it.entry, it.own_name.as_ref()?)))
}

impl Submission {
    pub fn whole(path: &Path) -> Submission {
        let path = std::path::absolute(path).unwrap_or(path.into());
        Submission::of_entry(&Download::Folder, Entry { is_folder: path.is_dir(), path })
    }

    fn of_entry(download: &Download, entry: Entry) -> Submission {
        let own_name = if entry.is_folder { String::new() } else { entry.name() };
        let name = if entry.is_folder { &entry.name() } else { copies::split_ending(&own_name).0 };
        let student = Student { name: name.to_string(), ..Student::default() };
        let (entry_names, download) = (vec![entry.stem()], download.clone());
        let labels = vec![Label::new(&entry, student.clone(), Some(&own_name))];
        Submission { student, entry_names, labels, download, ..Submission::default() }
    }

    /// Newest first. None is empty.
    fn attempts(&self) -> Vec<&[Label]> {
        self.labels.chunk_by(|one, other| one.attempt == other.attempt).collect()
    }

    /// Greater for later work, or 0 if the download does not say.
    pub fn serial(&self) -> u64 {
        self.labels[0].serial
    }

    pub fn serials(&self) -> impl Iterator<Item = u64> {
        self.attempts().into_iter().map(|it| it[0].serial).filter(|it| *it > 0)
    }

    /// Of its first file or folder.
    pub fn file_name(&self) -> String {
        parts_of(self.attempts()[0]).next().map_or(self.student.name.clone(), |it| it.0.name())
    }

    /// Where the work came from: a site, or a file or folder of some name.
    pub fn origin(&self) -> String {
        match self.student.site {
            None => {
                self.inside.iter().fold(self.file_name(), |path, it| format!("{path}/{}", it.name))
            }
            site => format!("/{site:?}"),
        }
    }

    /// Its files and folders, if they are not in a zip of the class.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        let parts = parts_of(&self.labels).filter(|_| matches!(self.download, Download::Folder));
        parts.map(|(entry, _)| &*entry.path)
    }

    /// Puts its files in `folder`, ready to build. `notes` gets what was chosen or left out.
    pub fn copy_to(
        &self,
        folder: &Path,
        earlier: Option<Earlier>,
        notes: &mut Vec<String>,
    ) -> Result<(), Problem> {
        let links = self.places().filter_map(files::link_to_outside);
        notes.extend(links.map(|it| {
            format!("{} links to outside the submission, and was left out.", it.display())
        }));
        if self.student.site == Some(Site::Brightspace) {
            return self.copy_uploads(folder, earlier, notes);
        }
        let attempts = self.attempts();
        // A report or a picture may be sent after the program, in an attempt of its own.
        let may_have_program = |attempt: &&[Label]| {
            attempts.len() == 1
                || self.copy_attempt(attempt, folder, &mut Vec::new()).is_err()
                || may_hold_program(folder)
        };
        let at = attempts.iter().position(may_have_program).unwrap_or(0);
        let mut others: Vec<&str> = attempts.iter().map(|it| &*it[0].attempt).collect();
        let date = others.remove(at);
        if !others.is_empty() {
            let which = if at == 0 { "the newest" } else { "the newest that has a program" };
            let others = others.join(" or ");
            notes.push(format!("The attempt of {date} was graded, as {which}, and not {others}."));
        }
        self.copy_attempt(attempts[at], folder, notes)
    }

    /// A student may send a project's files apart, or send again only the one that changed.
    fn copy_uploads(
        &self,
        folder: &Path,
        earlier: Option<Earlier>,
        notes: &mut Vec<String>,
    ) -> Result<(), Problem> {
        let (attempts, serials) = (self.attempts(), earlier.as_ref().map(|it| it.serials));
        let is_new = |it: &&[Label]| serials.is_none_or(|old| !old.contains(&it[0].serial));
        let oldest_new = attempts.iter().rposition(is_new).unwrap_or(0);
        earlier.map_or(Ok(()), |it| files::copy(it.work, folder))?;
        let scratch = tempfile::tempdir_in(folder.parent().unwrap_or(folder))?;
        let (upload, mut outcome) = (scratch.path().join("upload"), Ok(()));
        for attempt in attempts[..=oldest_new].iter().rev() {
            let copied = self.copy_attempt(attempt, &upload, notes);
            if copied.is_err() || overlay::stands_alone(&upload) {
                scratch::remove(folder)?;
                fs::rename(&upload, folder)?;
                outcome = copied;
            } else {
                overlay::lay_over(&upload, folder)?;
                outcome = outcome
                    .or_else(|why| if may_hold_program(&upload) { Ok(()) } else { Err(why) });
            }
        }
        if attempts.len() > 1 {
            let dates =
                Vec::from_iter(attempts.iter().rev().map(|it| &*it[0].attempt)).join(" and ");
            notes.push(format!(
                "It came in the uploads of {dates}. Later files replace earlier ones."
            ));
        }
        outcome.and_then(|()| habits::tidy(folder, notes))
    }

    fn copy_attempt(
        &self,
        attempt: &[Label],
        folder: &Path,
        notes: &mut Vec<String>,
    ) -> Result<(), Problem> {
        scratch::remove(folder)?;
        fs::create_dir_all(folder)?;
        let mut budget = Budget::default();
        for (entry, own_name) in parts_of(attempt) {
            if !entry.is_folder && files::is_clutter(own_name.as_ref()) {
                continue;
            }
            let to = folder.join(own_name);
            // One that holds a `target` folder may be over the limit until it is unpacked.
            let mut own_budget = Budget::for_archive();
            let is_archive = !entry.is_folder && archive::is_archive(&to);
            let budget = if is_archive { &mut own_budget } else { &mut budget };
            self.download.copy(entry, &to, budget)?;
        }
        habits::tidy(folder, notes)
    }
}
