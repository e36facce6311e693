//! Which of an assignment's files the students get: only those that the teacher put there for them.

use std::collections::BTreeSet;
use std::path::Path;

use graphwin::testing::grading::Rubric;

use super::mentions::{links_to, names_in_full, quotes, sources_of};
use super::{FOR_STUDENTS, Files, RUBRIC, STARTER, answer_in};
use crate::own_file;
use crate::problem::cannot;
use crate::shared::text_file;
use crate::submissions::files::{Budget, all_in, shown};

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
    pub fn into_project_files(self) -> Files {
        let (mut files, mut chosen) = (Files::new(), Files::new());
        for (name, bytes) in self.files {
            match in_students_folder(&name) {
                // A project's modules are put in `src` anyway.
                Some(rest) if rest.ends_with(".rs") => {
                    chosen.insert(rest.trim_start_matches("src/").into(), bytes)
                }
                Some(rest) => chosen.insert(rest.into(), bytes),
                None => files.insert(name, bytes),
            };
        }
        files.extend(chosen);
        files
    }
}

fn in_students_folder(name: &str) -> Option<&str> {
    let (top, rest) = name.split_once('/')?;
    top.eq_ignore_ascii_case(FOR_STUDENTS).then_some(rest)
}

/// With `is_handed_out`, the folder is a students' copy already, and all of it goes.
pub fn of(folder: &Path, rubric: &Rubric, is_handed_out: bool) -> Result<Copy, String> {
    let public = Rubric::of_text(&rubric.without_hidden_tests(), &folder.join(RUBRIC))?;
    let is_given = |rubric: &Rubric, name: &str| {
        rubric.files_beside.keys().any(|it| it.replace('\\', "/").trim_start_matches("./") == name)
    };
    let read = |name: &str| text_file::read(&folder.join(name)).unwrap_or_default() + "\n";
    let code_of = |sources: &BTreeSet<String>| {
        String::from_iter(sources.iter().map(|it| read(it))).replace(r"\\", "/")
    };
    let starter = sources_of(STARTER, folder);
    let answer = answer_in(folder).map(|it| sources_of(it, folder)).unwrap_or_default();
    // What a module of the answer names is no more the students' than that module is.
    let (starter_code, answer_code) = (code_of(&(&starter - &answer)), code_of(&answer));
    let handout = HANDOUTS.map(read).concat();

    // As `include!` and `#[path]` do.
    let answer_takes_in = |name: &str| name.ends_with(".rs") && quotes(&answer_code, name);

    let reason_to_leave_out = |name: &str| {
        if is_handed_out || [RUBRIC, STARTER].contains(&name) || in_students_folder(name).is_some()
        {
            None
        } else if answer.contains(name) || answer_takes_in(name) {
            Some(if starter.contains(name) { Reason::SharedModule } else { Reason::Answer })
        } else if is_given(rubric, name) {
            // A hidden case has the name that the program opens, so that name does not send it.
            (!is_given(&public, name)).then_some(Reason::GivenToHiddenTest)
        } else if starter.contains(name)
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
