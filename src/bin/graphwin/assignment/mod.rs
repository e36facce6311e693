//! An assignment: a rubric, a starter, a handout, its data, and perhaps the answer.

pub mod answer;
mod built_in;
pub mod handout;
mod mentions;
mod students_copy;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use graphwin::testing::grading::Rubric;
use students_copy::Reason;

use crate::own_file;
use crate::problem::cannot;
use crate::scratch::Scratch;
use crate::shared::{console, text_file};
use crate::submissions::archive;
use crate::submissions::files::{Budget, all_in, folder_of, has_extension, name_of, stem_of};

pub const RUBRIC: &str = "rubric.txt";
pub const STARTER: &str = "starter.rs";
pub const SOLUTION: &str = "solution.rs";
/// A folder, all of which goes to the top of a student's project.
pub const FOR_STUDENTS: &str = "for students";
const BUILT_IN: &str = "bean-bag, pete-a-maze or guess-master";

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
    is_built_in: bool,
    /// Holds the folder of one that is built in, or came in a zip.
    _scratch: Option<Scratch>,
}

impl Assignment {
    /// `choice` is a folder, a zip of one, or a built-in name.
    pub fn find(choice: &Path) -> Result<Assignment, String> {
        let name = name_of(&std::path::absolute(choice).unwrap_or_default());
        let no_rubric =
            format!("{} is not an assignment, since it has no {RUBRIC}", choice.display());
        // A student's project may have a built-in name, and a rubric too, but has no starter.
        let is_own = choice.join(RUBRIC).is_file() && choice.join(STARTER).is_file();
        if let Some(files) = built_in::files_of(choice).filter(|_| !is_own) {
            let scratch = Scratch::for_run()?;
            for (name, bytes) in files {
                own_file::write(&scratch.path().join(name), bytes)?;
            }
            let found = Assignment::read(name, &scratch.path().join(RUBRIC), Some(scratch))?;
            return Ok(Assignment { is_built_in: true, ..found });
        } else if choice.join(RUBRIC).is_file() {
            return Assignment::read(name, &choice.join(RUBRIC), None);
        } else if choice.is_dir() {
            return Err(no_rubric);
        } else if !choice.is_file() || !has_extension(choice, "zip") {
            return Err(format!(
                "there is no assignment {:?}; give its folder or its zip, {BUILT_IN}",
                choice.display()
            ));
        }
        let scratch = Scratch::for_run()?;
        let unpacked = archive::unpack(choice, scratch.path(), &mut Budget::default());
        unpacked.map_err(cannot("read", choice))?;
        let is_part = |path: &PathBuf| [RUBRIC, STARTER].contains(&&*name_of(path));
        let part = all_in(scratch.path()).into_iter().find(is_part).ok_or(no_rubric)?;
        let mut found =
            Assignment::read(stem_of(choice), &part.with_file_name(RUBRIC), Some(scratch))?;
        // A zip keeps its stamp when a teacher adds to it.
        found.is_handed_out = own_file::check_is_our_zip(choice, handout::STAMP).is_ok()
            && !found.folder.join(SOLUTION).exists()
            && !found.rubric.rows.iter().any(|row| row.is_hidden);
        Ok(found)
    }

    fn read(name: String, path: &Path, scratch: Option<Scratch>) -> Result<Assignment, String> {
        let (mut rubric, folder) = (Rubric::read(path)?, folder_of(path).into());
        if rubric.title.is_empty() {
            rubric.title = name.clone();
        }
        Ok(Assignment {
            name,
            rubric,
            folder,
            is_handed_out: false,
            is_built_in: false,
            _scratch: scratch,
        })
    }

    /// The text of a program and of its modules, by their names.
    fn sources(&self, program: &str) -> BTreeMap<String, String> {
        let read = |name: &str| text_file::read(&self.folder.join(name)).unwrap_or_default();
        mentions::sources_of(program, &self.folder)
            .iter()
            .map(|it| (it.clone(), read(it)))
            .collect()
    }

    pub fn sources_of_answer(&self) -> BTreeMap<String, String> {
        answer_in(&self.folder).map(|it| self.sources(it)).unwrap_or_default()
    }

    pub fn code(&self) -> Code {
        let read = |path: PathBuf| text_file::read(&path).unwrap_or_default();
        let given = all_in(&self.folder.join(FOR_STUDENTS));
        let given = given.into_iter().filter(|it| has_extension(it, "rs")).map(read);
        let answer = Vec::from_iter(self.sources_of_answer().into_values());
        // Students do not get a module that the answer uses.
        let starter = self.sources(STARTER).into_values().filter(|it| !answer.contains(it));
        Code { starter: starter.chain(given).collect(), answer }
    }

    /// The files that students get, but for the rubric, the code and the handout. No others are
    /// lent, since a program can print what it reads into its own report.
    fn files_to_lend(&self) -> Result<Files, String> {
        let mut copy = self.for_students()?;
        let left_out = std::mem::take(&mut copy.left_out);
        let mut files = copy.into_project_files();
        for (name, reason) in left_out {
            if reason == Reason::NamedOnlyByAnswer && !files.contains_key(&name) {
                console::warn(format!(
                    "only your answer names {name}, so a submission that lacks it is not lent it; \
                     if it should be, put a copy in the folder \"{FOR_STUDENTS}\""
                ));
            }
        }
        files.retain(|it, _| it != RUBRIC && !it.ends_with(".rs") && !it.starts_with("handout."));
        Ok(files)
    }

    /// Without the hidden tests or the answer.
    pub fn for_students(&self) -> Result<students_copy::Copy, String> {
        students_copy::of(&self.folder, &self.rubric, self.is_handed_out)
    }

    /// What students get, with the whole rubric, and the answer in the starter's place.
    pub fn with_solution(&self) -> Result<Files, String> {
        let mut files = self.for_students()?.into_project_files();
        let answer = answer_in(&self.folder).ok_or(format!("{} has no {SOLUTION}", self.name))?;
        let read = |name: &str| own_file::read(&self.folder.join(name));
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

/// `choice` is an assignment, or a script's path.
pub fn for_grading(choice: &Path) -> Result<Assignment, String> {
    let is_script = choice.is_file() && !has_extension(choice, "zip");
    let mut found = if is_script {
        Assignment::read(stem_of(choice), choice, None)?
    } else if choice.exists() || built_in::files_of(choice).is_some() {
        Assignment::find(choice)?
    } else {
        return Err(format!(
            "there is no rubric {}; give a script's path, an assignment's folder, {BUILT_IN}",
            choice.display()
        ));
    };
    let folder = &found.folder;
    if !is_script || folder.join(STARTER).is_file() || folder.join(FOR_STUDENTS).is_dir() {
        found.rubric.spare_files = found.files_to_lend()?;
    }
    Ok(found)
}
