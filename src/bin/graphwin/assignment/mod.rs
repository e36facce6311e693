//! An assignment: a rubric, a starter, a handout, its data, and perhaps the answer.

mod built_in;
pub mod handout;
mod mentions;
mod students_copy;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use graphwin::testing::grading::Rubric;
use students_copy::Reason;

use crate::own_file;
use crate::problem::{Problem, cannot};
use crate::scratch::Scratch;
use crate::shared::{console, text_file};
use crate::submissions::archive;
use crate::submissions::files::{self, Budget, all_in, has_extension, name_of};

pub const RUBRIC: &str = "rubric.txt";
pub const STARTER: &str = "starter.rs";
pub const SOLUTION: &str = "solution.rs";
/// A folder, all of which goes to the top of a student's project.
pub const FOR_STUDENTS: &str = "for students";

/// By their paths from the assignment's folder.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The text of an assignment's Rust files. Either may be missing.
pub struct Code {
    pub starter: Vec<String>,
    pub answer: Vec<String>,
}

pub struct Assignment {
    pub name: String,
    pub rubric: Rubric,
    folder: PathBuf,
    /// It came in a zip that `handout` made.
    is_handed_out: bool,
    /// Holds the folder of one that is built in, or came in a zip.
    _scratch: Option<Scratch>,
}

impl Assignment {
    /// `choice` is a folder, a zip of one, or a built-in name.
    pub fn find(choice: &Path) -> Result<Assignment, String> {
        let name = name_of(&std::path::absolute(choice).unwrap_or_default());
        if choice.join(RUBRIC).is_file() && choice.join(STARTER).is_file() {
            return Assignment::read(name, choice.into(), None);
        }
        // A project of the same name may lie here too.
        if let Some(files) = built_in::files_of(&choice.to_string_lossy()) {
            let scratch = Scratch::for_run()?;
            let write = |(name, bytes): (&String, &Vec<u8>)| {
                files::write(&scratch.path().join(name), &bytes[..], Problem::from).map(drop)
            };
            files.iter().try_for_each(write).map_err(Problem::into_message)?;
            return Assignment::read(name, scratch.path().into(), Some(scratch));
        } else if choice.join(RUBRIC).is_file() {
            return Assignment::read(name, choice.into(), None);
        } else if choice.is_dir() {
            return Err(format!(
                "{} is not an assignment, since it has no {RUBRIC}",
                choice.display()
            ));
        } else if !choice.is_file() || !has_extension(choice, "zip") {
            return Err(format!(
                "there is no assignment {:?}; give its folder or its zip, pete-a-maze or guess-master",
                choice.display()
            ));
        }
        let scratch = Scratch::for_run()?;
        let unpacked = archive::unpack(choice, scratch.path(), &mut Budget::default());
        unpacked.map_err(Problem::into_message).map_err(cannot("read", choice))?;
        let is_part = |path: &PathBuf| [RUBRIC, STARTER].contains(&&*name_of(path));
        let part = all_in(scratch.path()).into_iter().find(is_part);
        let folder = part.as_deref().and_then(Path::parent).ok_or(format!(
            "{} is not an assignment, since it has no {RUBRIC}",
            choice.display()
        ))?;
        let name = choice.file_stem().unwrap_or_default().to_string_lossy().into();
        let mut assignment = Assignment::read(name, folder.into(), Some(scratch))?;
        // A zip keeps its stamp when a teacher adds to it.
        assignment.is_handed_out = own_file::check_is_our_zip(choice, handout::STAMP).is_ok()
            && !folder.join(SOLUTION).exists()
            && !assignment.rubric.rows.iter().any(|row| row.is_hidden);
        Ok(assignment)
    }

    fn read(name: String, folder: PathBuf, scratch: Option<Scratch>) -> Result<Assignment, String> {
        let mut rubric = Rubric::read(&folder.join(RUBRIC))?;
        rubric.title.get_or_insert(name.clone());
        Ok(Assignment { name, rubric, folder, is_handed_out: false, _scratch: scratch })
    }

    /// `choice` is an assignment, or a script's path.
    pub fn rubric_named(choice: &Path) -> Result<Rubric, String> {
        if choice.is_file() && !has_extension(choice, "zip") {
            let mut rubric = Rubric::read(choice)?;
            rubric
                .title
                .get_or_insert(choice.file_stem().unwrap_or_default().to_string_lossy().into());
            let folder =
                choice.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
            let is_in_assignment =
                folder.join(STARTER).is_file() || folder.join(FOR_STUDENTS).is_dir();
            return if is_in_assignment { with_data(rubric, folder, false) } else { Ok(rubric) };
        }
        if !choice.exists() && built_in::files_of(&choice.to_string_lossy()).is_none() {
            return Err(format!(
                "there is no rubric {}; give a script's path, an assignment's folder, pete-a-maze or guess-master",
                choice.display()
            ));
        }
        let assignment = Assignment::find(choice)?;
        with_data(assignment.rubric, &assignment.folder, assignment.is_handed_out)
    }

    /// `choice` is as for `rubric_named`.
    pub fn code_named(choice: &Path) -> Result<Code, String> {
        let is_script = choice.is_file() && !has_extension(choice, "zip");
        let assignment = (!is_script).then(|| Assignment::find(choice)).transpose()?;
        let folder = assignment.as_ref().map_or(choice.with_file_name("."), |it| it.folder.clone());
        let read = |path: PathBuf| text_file::read(&path).unwrap_or_default();
        let sources = |program: &str| {
            mentions::sources_of(program, &folder).into_iter().map(|it| read(folder.join(it)))
        };
        let given =
            all_in(&folder.join(FOR_STUDENTS)).into_iter().filter(|it| has_extension(it, "rs"));
        let answer: Vec<String> = answer_in(&folder).into_iter().flat_map(sources).collect();
        // Students do not get a module that the answer uses.
        let starter =
            sources(STARTER).filter(|it| !answer.contains(it)).chain(given.map(read)).collect();
        Ok(Code { starter, answer })
    }

    /// Without the hidden tests or the answer.
    pub fn for_students(&self) -> Result<students_copy::Copy, String> {
        students_copy::of(&self.folder, &self.rubric, self.is_handed_out)
    }

    /// What students get, with the whole rubric, and the answer in the starter's place.
    pub fn with_solution(&self) -> Result<Files, String> {
        let mut files = self.for_students()?.into_project_files();
        let answer = answer_in(&self.folder).ok_or(format!("{} has no {SOLUTION}", self.name))?;
        let read = |name: &str| {
            let path = self.folder.join(name);
            fs::read(&path).map_err(cannot("read", &path))
        };
        for name in mentions::sources_of(answer, &self.folder).iter().filter(|it| *it != answer) {
            files.insert(name.clone(), read(name)?);
        }
        files.insert(STARTER.into(), read(answer)?);
        files.insert(RUBRIC.into(), self.rubric.text.clone().into_bytes());
        files.extend(self.rubric.files_beside.clone());
        Ok(files)
    }
}

fn answer_in(folder: &Path) -> Option<&'static str> {
    [SOLUTION, "answer.rs", "assignment.rs"].into_iter().find(|name| folder.join(name).is_file())
}

/// Lends submissions the files that students get, but for the rubric, the code and the handout.
/// It lends no others, since a program can print what it reads into its own report.
fn with_data(mut rubric: Rubric, folder: &Path, is_handed_out: bool) -> Result<Rubric, String> {
    let mut copy = students_copy::of(folder, &rubric, is_handed_out)?;
    let left_out = std::mem::take(&mut copy.left_out);
    rubric.spare_files = copy.into_project_files();
    for (name, reason) in left_out {
        if reason == Reason::NamedOnlyByAnswer && !rubric.spare_files.contains_key(&name) {
            console::warn(format!(
                "only your answer names {name}, so a submission that lacks it is not lent it; \
                 if it should be, put a copy in the folder \"{FOR_STUDENTS}\""
            ));
        }
    }
    rubric.spare_files.retain(|name, _| {
        name != RUBRIC && !name.ends_with(".rs") && !name.starts_with("handout.")
    });
    Ok(rubric)
}
