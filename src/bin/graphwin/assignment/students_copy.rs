//! Which of an assignment's files the students get: only those that the teacher put there for them.

use graphwin::testing::grading::Rubric;

use super::mentions::{links_to, names_in_full, quotes, sources_of};
use super::{Assignment, FOR_STUDENTS, Files, Origin, RUBRIC, STARTER};
use crate::own_file;
use crate::problem::cannot;
use crate::submissions::files::{Budget, all_in, shown, text_of};

const HANDOUTS: [&str; 5] =
    ["handout.md", "handout.html", "handout.txt", "handout.pdf", "handout.docx"];

#[derive(Default)]
pub struct Copy {
    /// As they lie in the assignment, so that the copy of a copy is the same.
    pub files: Files,
    pub left_out: Vec<(String, Reason)>,
}

/// Why a file is left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Answer,
    SharedModule,
    GivenToHiddenTest,
    NamedOnlyByAnswer,
    NotNamed,
}

impl Copy {
    /// As they lie in a project, where those in `for students` take the place of their namesakes.
    pub fn project_files(&self) -> Files {
        let mut files = self.files.clone();
        files.retain(|name, _| in_students_folder(name).is_none());
        for (name, bytes) in &self.files {
            let Some(rest) = in_students_folder(name) else { continue };
            // A project's modules are put in `src` anyway.
            let rest = if rest.ends_with(".rs") { rest.trim_start_matches("src/") } else { rest };
            files.insert(rest.into(), bytes.clone());
        }
        files
    }
}

fn in_students_folder(name: &str) -> Option<&str> {
    let (top, rest) = name.split_once('/')?;
    top.eq_ignore_ascii_case(FOR_STUDENTS).then_some(rest)
}

/// All of one that has been handed out goes, since it is a students' copy already.
pub fn of(assignment: &Assignment) -> Result<Copy, String> {
    let Assignment { folder, rubric, origin, .. } = assignment;
    let public = Rubric::of_text(&rubric.without_hidden_tests(), &folder.join(RUBRIC))?;
    let is_given = |rubric: &Rubric, name: &str| {
        rubric.files_beside.keys().any(|it| it.replace('\\', "/").trim_start_matches("./") == name)
    };
    let (starter, answer) = (sources_of(STARTER, folder), assignment.sources_of_answer());
    let as_code = |text: &String| text.replace(r"\\", "/") + "\n";
    // What a module of the answer names is no more the students' than that module is.
    let only_starters = starter.iter().filter(|(name, _)| !answer.contains_key(*name));
    let starter_code: String = only_starters.map(|(_, text)| as_code(text)).collect();
    let answer_code: String = answer.values().map(as_code).collect();
    let handout = HANDOUTS.map(|name| text_of(&folder.join(name)) + "\n").concat();

    // As `include!` and `#[path]` do.
    let answer_takes_in = |name: &str| name.ends_with(".rs") && quotes(&answer_code, name);

    let reason_to_leave_out = |name: &str| {
        let is_for_students =
            [RUBRIC, STARTER].contains(&name) || in_students_folder(name).is_some();
        if is_for_students || *origin == Origin::HandedOut {
            None
        } else if answer.contains_key(name) || answer_takes_in(name) {
            Some(if starter.contains_key(name) { Reason::SharedModule } else { Reason::Answer })
        } else if is_given(rubric, name) {
            // A hidden case has the name that the program opens, so that name does not send it.
            (!is_given(&public, name)).then_some(Reason::GivenToHiddenTest)
        } else if starter.contains_key(name)
            || HANDOUTS.contains(&name)
            || links_to(&handout, name)
            || names_in_full(&starter_code, name)
            || quotes(&public.text, name)
        {
            None
        } else if names_in_full(&answer_code, name) {
            Some(Reason::NamedOnlyByAnswer)
        } else {
            Some(Reason::NotNamed)
        }
    };

    let (mut copy, mut budget) = (Copy::default(), Budget::default());
    for path in &all_in(folder) {
        let name = shown(path, folder);
        if let Some(reason) = reason_to_leave_out(&name) {
            copy.left_out.push((name, reason));
        } else if name == RUBRIC {
            copy.files.insert(name, public.text.clone().into_bytes());
        } else {
            let size = path.metadata().map_or(0, |it| it.len());
            budget.spend(size).map_err(cannot("read", folder))?;
            copy.files.insert(name, own_file::read(path)?);
        }
    }
    Ok(copy)
}
