//! An assignment: a rubric, a starter, a handout, its data, and perhaps the answer.

pub mod answer;
mod built_in;
pub mod handout;
mod mentions;
mod students_copy;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use graphwin::testing::grading::Rubric;
use mentions::sources_of;
use students_copy::Reason;

use crate::own_file::{self, Files};
use crate::problem::cannot;
use crate::scratch::Scratch;
use crate::shared::console;
use crate::submissions::archive;
use crate::submissions::files::{
    Budget, all_in, folder_of, has_extension, name_of, sources_in, stem_of, text_of,
};

pub const RUBRIC: &str = "rubric.txt";
pub const STARTER: &str = "starter.rs";
pub const SOLUTION: &str = "solution.rs";
/// A folder, all of which goes to the top of a student's project.
pub const FOR_STUDENTS: &str = "for students";
const BUILT_IN: &str = "bean-bag, pete-a-maze or guess-master";

#[derive(PartialEq)]
enum Origin {
    Teacher,
    BuiltIn,
    /// A zip that `handout` made.
    HandedOut,
}

pub struct Assignment {
    pub name: String,
    pub rubric: Rubric,
    folder: PathBuf,
    origin: Origin,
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
            own_file::write_all(scratch.path(), &files)?;
            let found = Assignment::read(name, &scratch.path().join(RUBRIC), Some(scratch))?;
            return Ok(Assignment { origin: Origin::BuiltIn, ..found });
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
        let found = Assignment::read(stem_of(choice), &part.with_file_name(RUBRIC), Some(scratch))?;
        // A zip keeps its stamp when a teacher adds to it.
        let is_handed_out = own_file::check_is_our_zip(choice, handout::STAMP).is_ok()
            && !found.folder.join(SOLUTION).exists()
            && !found.rubric.rows.iter().any(|row| row.is_hidden);
        Ok(if is_handed_out { Assignment { origin: Origin::HandedOut, ..found } } else { found })
    }

    fn read(name: String, path: &Path, scratch: Option<Scratch>) -> Result<Assignment, String> {
        let (mut rubric, folder) = (Rubric::read(path)?, folder_of(path).into());
        if rubric.title.is_empty() {
            rubric.title = name.clone();
        }
        Ok(Assignment { name, rubric, folder, origin: Origin::Teacher, _scratch: scratch })
    }

    /// The text of the answer and of its modules, by their names. It is empty if there is none.
    pub fn sources_of_answer(&self) -> BTreeMap<String, String> {
        answer_in(&self.folder).map(|it| sources_of(it, &self.folder)).unwrap_or_default()
    }

    /// The text of each Rust file that students get.
    pub fn given_code(&self) -> Vec<String> {
        let mut code = Vec::from_iter(sources_of(STARTER, &self.folder).into_values());
        // Students do not get a module that the answer uses.
        let answer = self.sources_of_answer();
        code.retain(|text| answer.values().all(|it| it != text));
        code.extend(sources_in(&self.folder.join(FOR_STUDENTS)).iter().map(|it| text_of(it)));
        code
    }

    /// The files that students get, but for the rubric, the code and the handout. No others are
    /// lent, since a program can print what it reads into its own report.
    fn files_to_lend(&self) -> Result<Files, String> {
        let copy = self.for_students()?;
        let mut files = copy.project_files();
        for (name, reason) in copy.left_out {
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
        students_copy::of(self)
    }

    /// What students get, with the whole rubric, and the answer in the starter's place.
    pub fn with_solution(&self) -> Result<Files, String> {
        let mut files = self.for_students()?.project_files();
        let answer = answer_in(&self.folder).ok_or(format!("{} has no {SOLUTION}", self.name))?;
        let read = |name: &str| own_file::read(&self.folder.join(name));
        for name in self.sources_of_answer().keys().filter(|it| *it != answer) {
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
