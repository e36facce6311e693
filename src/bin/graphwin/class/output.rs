//! The folder of results, which the teacher works in too.

use std::path::{Path, PathBuf};

use crate::own_file;
use crate::problem::cannot;
use crate::results::{self, ANSWER, TEACHERS_FOLDER};
use crate::submissions::Submission;
use crate::submissions::files::{date_of, is_same_file};

pub const TABLE: &str = "marks.csv";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const ALIKE: &str = "alike.csv";
pub const INDEX: &str = "index.html";
const FEEDBACK: &str = "feedback.zip";
/// The results use these names, so no student's row may.
pub const RESERVED: [&str; 7] = [TABLE, GRADEBOOK, ALIKE, FEEDBACK, INDEX, TEACHERS_FOLDER, ANSWER];

const FEEDBACK_STAMP: &str = "Reports, written by graphwin.";

pub struct Output<'a>(pub &'a Path);

impl Output<'_> {
    pub fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn report(&self, student: &str) -> PathBuf {
        self.0.join(student).join("report.html")
    }

    pub fn teachers_page(&self, student: &str) -> PathBuf {
        self.0.join(TEACHERS_FOLDER).join(format!("{student}.html"))
    }

    pub fn check_is_apart(&self, download: &Path, class: &[Submission]) -> Result<(), String> {
        let out = std::path::absolute(self.0).map_err(cannot("find", self.0))?;
        let is_hit = |it: &Submission| {
            let mut places = it.places().flat_map(std::path::absolute);
            places.any(|place| out.starts_with(&place) || out.join(&it.student.name) == place)
        };
        if is_same_file(self.0, download) || class.iter().any(is_hit) {
            return Err(format!(
                "results in {} would land among the students' own files; choose another --out",
                self.0.display()
            ));
        }
        Ok(())
    }

    pub fn check_pages_are_ours(&self, students: &[&str]) -> Result<(), String> {
        own_file::check_is_our_zip(&self.file(FEEDBACK), FEEDBACK_STAMP)?;
        let pages = students.iter().flat_map(|it| [self.report(it), self.teachers_page(it)]);
        pages.chain([self.file(INDEX)]).try_for_each(|page| results::check_is_our_page(&page))
    }

    pub fn write_feedback(&self, reports: Vec<(String, Vec<u8>)>) -> Result<(), String> {
        own_file::write_zip(&self.file(FEEDBACK), FEEDBACK_STAMP, reports, &[])
    }

    /// Where marks may be that `marks.csv` does not have yet.
    pub fn unsaved_marks(&self) -> Option<String> {
        let is_newer = |name: &&str| date_of(&self.file(name)) > date_of(&self.file(TABLE));
        let other =
            ["marks.xlsx", "marks.xls", "marks.ods", "marks.numbers"].into_iter().find(is_newer);
        let is_open =
            ["~$marks.csv", ".~lock.marks.csv#"].iter().any(|lock| self.file(lock).exists());
        match other {
            Some(name) => Some(format!(
                "{name} is newer than marks.csv, and is not read; save it as marks.csv"
            )),
            None => is_open.then(|| {
                "marks.csv is open in a spreadsheet; save and close it, and grade again".into()
            }),
        }
    }

    pub fn stale_gradebook(&self) -> Option<&'static str> {
        let is_stale = self.file(GRADEBOOK).exists()
            && date_of(&self.file(GRADEBOOK)) < date_of(&self.file(TABLE));
        is_stale.then_some(
            "gradebook.csv is older than these marks; fill it in again before you import it",
        )
    }
}
