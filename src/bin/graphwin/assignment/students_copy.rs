//! Which of an assignment's files the students get.

use std::fs;
use std::path::{Path, PathBuf};

use graphwin::testing::grading::Rubric;

use super::{Files, RUBRIC, STARTER};
use crate::gradebook;
use crate::problem::{Problem, cannot};
use crate::shared::text_file;
use crate::submissions::archive::is_archive;
use crate::submissions::files::{Budget, all_in, has_extension, name_of, shown};
use crate::submissions::modules_declared_in;

const TEACHERS_WORDS: [&str; 6] = ["solution", "answer", "rubric", "hidden", "teacher", "grading"];

pub struct Copy {
    pub files: Files,
    /// The names of those that are kept back, each with the reason.
    pub left_out: Vec<(String, &'static str)>,
}

/// The files beside a program that it names with `mod`.
pub fn modules_of(program: &Path) -> Vec<PathBuf> {
    let names = modules_declared_in(&text_file::read(program).unwrap_or_default());
    names
        .iter()
        .map(|name| program.with_file_name(format!("{name}.rs")))
        .filter(|it| it.is_file())
        .collect()
}

pub fn of(folder: &Path, rubric: &Rubric) -> Result<Copy, String> {
    let public_text = rubric.without_hidden_tests();
    let public = Rubric::of_text(&public_text, &folder.join(RUBRIC))?;
    let is_given = |rubric: &Rubric, name: &str| {
        rubric.files_beside.keys().any(|it| it.replace('\\', "/") == name)
    };
    let words_for_students = [STARTER, "handout.md"]
        .map(|it| text_file::read(&folder.join(it)).unwrap_or_default())
        .concat();
    let modules = modules_of(&folder.join(STARTER));
    let holds_other_work = |it: &Path| {
        ["marks.csv", "Cargo.toml", "main.rs"].iter().any(|name| it.join(name).exists())
    };

    let reason_to_keep_back = |path: &Path, name: &str| {
        let is_named = words_for_students.contains(name);
        let text = text_file::read(path).unwrap_or_default();
        if name == STARTER
            || name.starts_with("handout.") && !is_archive(path)
            || modules.iter().any(|it| it == path)
            || is_given(&public, name)
        {
            None
        } else if has_extension(path, "rs")
            || has_extension(path, "py")
            || text.contains("fn main(")
        {
            Some("it may be the answer")
        } else if is_given(rubric, name) && !is_named {
            Some("only a hidden test uses it")
        } else if rubric
            .rows
            .iter()
            .any(|row| row.is_hidden && text.contains(&format!("\"{}\"", row.name)))
        {
            Some("it names a hidden test")
        } else if gradebook::is_one(path) || name_of(path) == "report.html" {
            Some("it holds marks")
        } else if is_named {
            None
        } else if path.ancestors().skip(1).take_while(|it| *it != folder).any(holds_other_work)
            || name.starts_with("Cargo.")
        {
            Some("it belongs to a project, or to a class's results")
        } else if is_archive(path)
            || TEACHERS_WORDS.iter().any(|it| name.to_lowercase().contains(it))
        {
            Some("it may be only for you; name it in the handout to include it")
        } else {
            None
        }
    };

    let (mut copy, mut budget) =
        (Copy { files: Files::new(), left_out: Vec::new() }, Budget::default());
    for path in all_in(folder) {
        let name = shown(&path, folder);
        if name == RUBRIC {
            copy.files.insert(name, public_text.clone().into_bytes());
        } else if let Some(reason) = reason_to_keep_back(&path, &name) {
            copy.left_out.push((name, reason));
        } else {
            let size = path.metadata().map_or(0, |it| it.len());
            budget.spend(size).map_err(Problem::into_message).map_err(cannot("read", folder))?;
            copy.files.insert(name, fs::read(&path).map_err(cannot("read", &path))?);
        }
    }
    Ok(copy)
}
