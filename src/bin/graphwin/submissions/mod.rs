//! What a course site hands over: finding the submissions in it, and making a copy of each.

mod archive;
pub mod files;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use files::{Budget, has_extension, is_clutter};
use unicode_normalization::UnicodeNormalization;

use crate::problem::{Problem, cannot};

/// Zips inside zips are opened this deep.
const DEEPEST_ZIP: usize = 3;

pub struct Submission {
    /// No other has it, in any letter case, and it can be a folder's name.
    pub name: String,
    /// A file or a folder.
    pub path: PathBuf,
    /// If `path` is the zip of a whole class, the file or folder in it.
    part: Option<PathBuf>,
}

/// In order of name. The folder `results` is none of them.
pub fn list(place: &Path, results: &Path) -> Result<Vec<Submission>, String> {
    let is_project = |entries: &[(PathBuf, bool)]| {
        ["Cargo.toml", "src"].iter().all(|name| entries.iter().any(|it| it.0.ends_with(name)))
    };
    let is_zip = place.is_file() && has_extension(place, "zip");
    let mut entries = if is_zip {
        let mut entries = archive::entries(place, "".as_ref())?;
        // Zipping a folder puts that folder around all that was in it.
        if let [(only, true)] = &entries[..] {
            let inner = archive::entries(place, only)?;
            if inner.len() > 1 || is_project(&inner) {
                entries = inner;
            }
        }
        entries
    } else if place.is_file() {
        return Ok(vec![Submission::whole(place)]);
    } else {
        let paths = fs::read_dir(place)
            .and_then(|all| all.map(|it| Ok(it?.path())).collect::<std::io::Result<Vec<_>>>());
        let paths = paths.map_err(cannot("read the submissions in", place))?.into_iter();
        let is_wanted = |path: &PathBuf| {
            !is_clutter(path) && !same_file::is_same_file(path, results).unwrap_or(false)
        };
        paths.filter(is_wanted).map(|path| (path.clone(), path.is_dir())).collect()
    };
    if is_project(&entries) {
        return Ok(vec![Submission::whole(place)]);
    } else if entries.is_empty() {
        return Err(format!("there are no submissions in {}", place.display()));
    }
    entries.sort_by_cached_key(|(path, is_folder)| {
        (name_of(path, *is_folder).to_lowercase(), path.clone())
    });
    let mut taken = HashSet::from(["marks.csv", "index.html"].map(String::from));
    let submission = |(path, is_folder): (PathBuf, bool)| {
        let plain = name_of(&path, is_folder);
        let mut names =
            std::iter::once(plain.clone()).chain((2..).map(|number| format!("{plain} ({number})")));
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        match is_zip {
            true => Submission { name, path: place.into(), part: Some(path) },
            false => Submission { name, path, part: None },
        }
    };
    Ok(entries.into_iter().map(submission).collect())
}

fn name_of(path: &Path, is_folder: bool) -> String {
    let name = if is_folder { path.file_name() } else { path.file_stem() }.unwrap_or_default();
    let is_barred = |letter: char| {
        letter.is_control()
            || letter == '/'
            || letter == '\\'
            || cfg!(windows) && "<>:\"|?*".contains(letter)
    };
    let mut name: String =
        name.to_string_lossy().nfc().map(|it| if is_barred(it) { '_' } else { it }).collect();
    // Most systems allow 255 bytes, and a number may be added.
    while name.len() > 240 {
        name.pop();
    }
    Some(name.trim_end_matches([' ', '.']))
        .filter(|name| !name.is_empty())
        .unwrap_or("unnamed")
        .to_string()
}

impl Submission {
    pub fn whole(path: &Path) -> Submission {
        let path = std::path::absolute(path).unwrap_or(path.into());
        Submission { name: name_of(&path, path.is_dir()), path, part: None }
    }

    /// Puts its files in `folder`, with any zips opened that stand in the way of a program.
    pub fn copy_to(&self, folder: &Path) -> Result<(), Problem> {
        let mut budget = Budget::default();
        fs::create_dir_all(folder)?;
        match &self.part {
            Some(part) => archive::unpack(&self.path, part, folder, &mut budget)?,
            None if self.path.is_file() && has_extension(&self.path, "zip") => {
                archive::unpack(&self.path, "".as_ref(), folder, &mut budget)?;
            }
            None => files::copy(&self.path, folder, &mut budget, |_| true)?,
        }
        for _ in 0..DEEPEST_ZIP {
            let all = files::all_in(folder);
            if all.iter().any(|path| has_extension(path, "rs")) {
                break;
            }
            for zip in all.iter().filter(|path| has_extension(path, "zip")) {
                budget.refund(zip.metadata()?.len());
                archive::unpack(zip, "".as_ref(), &zip.with_extension("unzipped"), &mut budget)?;
                fs::remove_file(zip)?;
            }
        }
        Ok(())
    }
}
