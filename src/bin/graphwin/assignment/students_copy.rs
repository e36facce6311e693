//! Which of an assignment's files the students get.

use std::fs;
use std::path::{Path, PathBuf};

use graphwin::testing::grading::Rubric;

use super::{Files, RUBRIC, STARTER};
use crate::gradebook;
use crate::problem::{Problem, cannot};
use crate::shared::text_file;
use crate::submissions::archive::is_archive;
use crate::submissions::files::{Budget, all_in, has_extension, shown};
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
    let all = all_in(folder);
    let is_work = |path: &&PathBuf| {
        has_extension(path, "rs") || is_archive(path) || path.ends_with("marks.csv")
    };
    let top_folder_of = |path: &Path| Some(shown(path, folder).split_once('/')?.0.to_string());
    let folders_of_work: Vec<String> =
        all.iter().filter(is_work).filter_map(|it| top_folder_of(it)).collect();

    // A copy of such a file gives as much away.
    let is_for_hidden_test = |name: &str, path: &Path| {
        let mut given =
            rubric.files_beside.iter().filter(|(it, _)| !public.files_beside.contains_key(*it));
        let is_copy =
            |bytes: &Vec<u8>| !bytes.is_empty() && fs::read(path).is_ok_and(|it| it == *bytes);
        given.any(|(it, bytes)| name.starts_with(&it.replace('\\', "/")) || is_copy(bytes))
    };

    let reason_to_keep_back = |path: &Path, name: &str| {
        let is_named = words_for_students.contains(name);
        let text = text_file::read(path).unwrap_or_default();
        let is_handout = name
            .strip_prefix("handout.")
            .is_some_and(|it| ["md", "txt", "pdf", "html", "docx"].contains(&it));
        if name == STARTER
            || is_handout
            || modules.iter().any(|it| it == path)
            || is_given(&public, name)
        {
            None
        } else if has_extension(path, "rs")
            || has_extension(path, "py")
            || text.contains("fn main(")
        {
            Some("it may be the answer")
        } else if is_for_hidden_test(name, path) && !is_named {
            Some("only a hidden test uses it")
        } else if rubric
            .rows
            .iter()
            .any(|row| row.is_hidden && text.contains(&format!("\"{}\"", row.name)))
        {
            Some("it names a hidden test")
        } else if is_named && name != "report.html" && !name.starts_with("Cargo.") {
            None
        } else if gradebook::is_one(path) || ["report.html", "marks.csv"].contains(&name) {
            Some("it holds marks")
        } else if top_folder_of(path).is_some_and(|it| folders_of_work.contains(&it))
            || name.starts_with("Cargo.")
        {
            Some("it lies with a project, or with a class's work")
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
    for path in &all {
        let name = shown(path, folder);
        if name == RUBRIC {
            copy.files.insert(name, public_text.clone().into_bytes());
        } else if let Some(reason) = reason_to_keep_back(path, &name) {
            copy.left_out.push((name, reason));
        } else {
            let size = path.metadata().map_or(0, |it| it.len());
            budget.spend(size).map_err(Problem::into_message).map_err(cannot("read", folder))?;
            copy.files.insert(name, fs::read(path).map_err(cannot("read", path))?);
        }
    }
    Ok(copy)
}
