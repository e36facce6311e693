//! Puts right, in the grader's copy, what a student's own system or a course site let pass.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::archive::{self, is_archive};
use super::copies::{self, DATE_FILE};
use super::files::{
    self, Budget, UNPACKED, all_in, date_of, has_extension, is_source, name_of, shown, sources_in,
    stem_of,
};
use crate::problem::Problem;
use crate::shared::text_file;

/// Archives inside archives are opened this deep.
const DEEPEST_ARCHIVE: usize = 4;

pub fn tidy(folder: &Path, notes: &mut Vec<String>) -> Result<(), Problem> {
    let unopened = open_archives(folder)?;
    remove_txt_endings(folder)?;
    let mut modules = BTreeSet::from(["src", "main", "lib", "mod"].map(String::from));
    let is_code =
        |path: &&PathBuf| is_source(path) || name_of(path).eq_ignore_ascii_case("Cargo.toml");
    for path in all_in(folder).iter().filter(is_code) {
        // rustc reads only UTF-8.
        let Ok((text, encoding)) = text_file::read_open(&File::open(path)?) else { continue };
        modules.extend(modules_declared_in(&text));
        if encoding != encoding_rs::UTF_8 {
            files::write(path, text.as_bytes(), date_of(path), Problem::from)?;
        }
    }
    notes.extend(keep_newest_copies(folder, &modules)?);
    notes.extend(match_case_of_modules(folder, &modules)?);
    let has_source = !sources_in(folder).is_empty();
    for (name, problem) in unopened {
        if !has_source {
            return Err(problem);
        }
        notes.push(format!("{name} was left out: {problem}."));
    }
    Ok(())
}

/// Gives those that could not be opened. One inside a project is its data, or a backup.
fn open_archives(folder: &Path) -> Result<Vec<(String, Problem)>, Problem> {
    let (mut budget, mut unopened) = (Budget::default(), Vec::new());
    for _ in 0..DEEPEST_ARCHIVE {
        let is_project = |it: &Path| it.join("Cargo.toml").is_file() && it.join("src").is_dir();
        let is_in_project =
            |path: &Path| path.ancestors().take_while(|it| it.starts_with(folder)).any(is_project);
        for path in all_in(folder).iter().filter(|it| is_archive(it) && !is_in_project(it)) {
            let to = path.with_file_name(name_of(path) + UNPACKED);
            match archive::unpack(path, &to, &mut budget) {
                Ok(()) => files::write(&to.join(DATE_FILE), &[][..], date_of(path), Problem::from)?,
                Err(problem @ Problem::Trouble(_)) => return Err(problem),
                Err(problem) => {
                    let _ = fs::remove_dir_all(&to);
                    unopened.push((shown(path, folder), problem));
                }
            }
            fs::remove_file(path)?;
        }
    }
    Ok(unopened)
}

/// Notepad adds one, and some sites take no other kind of file.
fn remove_txt_endings(folder: &Path) -> Result<(), Problem> {
    let has_source = !sources_in(folder).is_empty();
    for path in all_in(folder).iter().filter(|path| has_extension(path, "txt")) {
        let stem = path.with_file_name(copies::plain_name(&name_of(path)));
        let stem = stem.with_extension("");
        let is_program =
            || ["fn main(", "graphwin"].iter().all(|it| files::text_of(path).contains(it));
        let to = match is_source(&stem) || has_extension(&stem, "toml") {
            true => stem,
            false if !has_source && is_program() => path.with_extension("rs"),
            false => continue,
        };
        if !to.exists() {
            fs::rename(path, to)?;
        } else if is_program() {
            // It may be the newer of two copies.
            fs::rename(path, path.with_file_name(name_of(path) + ".rs"))?;
        }
    }
    Ok(())
}

pub fn modules_declared_in(text: &str) -> Vec<String> {
    let name = |statement: &str| {
        let mut words = statement.split_whitespace().rev();
        let name = words.next()?.trim_start_matches("r#");
        (words.next()? == "mod").then(|| name.to_string())
    };
    text.split(';').filter_map(name).collect()
}

/// Of `main.rs` and `main-1.rs`, side by side, the newer becomes `main.rs`. In `src` Cargo decides.
/// Gives a note for each choice.
fn keep_newest_copies(folder: &Path, modules: &BTreeSet<String>) -> io::Result<Vec<String>> {
    let (mut families, mut notes) = (BTreeMap::<PathBuf, Vec<PathBuf>>::new(), Vec::new());
    for path in all_in(folder).into_iter().filter(|it| is_source(it) || has_extension(it, "toml")) {
        if !shown(&path, folder).split('/').any(|name| name == "src") {
            let plain = path.with_file_name(copies::plain_name(&name_of(&path)));
            families.entry(plain).or_default().push(path);
        }
    }
    for (plain, all) in families {
        let stem = stem_of(&plain).to_lowercase();
        if !modules.contains(&stem) && stem != "cargo" {
            continue;
        }
        let mut newest = all.clone();
        copies::keep_newest(&mut newest, |it| name_of(it), |it| date_of(it), folder);
        let others: Vec<&PathBuf> = all.iter().filter(|it| **it != newest[0]).collect();
        let differing = others.iter().filter(|it| fs::read(it).ok() != fs::read(&newest[0]).ok());
        let differing: Vec<String> = differing.map(|it| shown(it, folder)).collect();
        others.iter().try_for_each(fs::remove_file)?;
        if newest[0] == plain || !plain.exists() {
            fs::rename(&newest[0], plain)?;
        }
        notes.extend(copies::choice_in_words(&shown(&newest[0], folder), &differing));
    }
    Ok(notes)
}

/// Windows and macOS find `Colors.rs` for `mod colors`. Gives a note for each new name.
fn match_case_of_modules(folder: &Path, modules: &BTreeSet<String>) -> io::Result<Vec<String>> {
    let (sources, mut notes) = (sources_in(folder), Vec::new());
    let places = sources.iter().flat_map(|it| it.ancestors().take_while(|place| *place != folder));
    // A folder comes after all that is in it.
    for path in places.collect::<BTreeSet<&Path>>().into_iter().rev() {
        let (name, ending) = (name_of(path), if path.is_file() { ".rs" } else { "" });
        let right_names = || modules.iter().map(|module| format!("{module}{ending}"));
        let Some(right_name) = right_names().find(|it| it.eq_ignore_ascii_case(&name)) else {
            continue;
        };
        let to = path.with_file_name(&right_name);
        let is_taken = to.exists() && !files::is_same_file(path, &to);
        if !is_taken && right_names().all(|it| it != name) {
            fs::rename(path, to)?;
            notes.push(format!(
                "{name} was taken for {right_name}. On Linux the letter case must match."
            ));
        }
    }
    Ok(notes)
}
