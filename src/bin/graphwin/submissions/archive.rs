//! Reads zips, and never writes outside the folder that it is given.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use super::files::{self, Budget, is_clutter};
use crate::problem::{Problem, cannot};

struct Member {
    index: usize,
    path: PathBuf,
    is_folder: bool,
    size: u64,
}

fn damaged(cause: impl Display) -> Problem {
    Problem::Unusable(format!("its zip cannot be opened: {cause}"))
}

/// All that lies under `part`, but links and clutter.
fn open(zip: &Path, part: &Path) -> Result<(ZipArchive<BufReader<File>>, Vec<Member>), Problem> {
    let archive = ZipArchive::new(BufReader::new(File::open(zip)?)).map_err(damaged)?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_data(index).map_err(damaged)?;
        // macOS writes UTF-8 without saying so, and PowerShell has written backslashes.
        let name = match std::str::from_utf8(file.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => file.name().map_err(damaged)?.replace('\\', "/"),
        };
        let path: PathBuf =
            Path::new(&name).components().filter(|it| *it != Component::CurDir).collect();
        if path.starts_with(part) && !path.ancestors().any(is_clutter) && !file.is_symlink() {
            members.push(Member { index, path, is_folder: name.ends_with('/'), size: file.size() });
        }
    }
    Ok((archive, members))
}

/// What lies directly in one of a zip's folders, and whether each is a folder.
pub fn entries(zip: &Path, folder: &Path) -> Result<Vec<(PathBuf, bool)>, String> {
    let (_, members) = open(zip, folder).map_err(|it| cannot("read", zip)(it.summary()))?;
    let mut entries = BTreeMap::new();
    for member in members {
        let mut rest = member.path.components().skip(folder.components().count());
        if let Some(name) = rest.next() {
            *entries.entry(folder.join(name)).or_default() |=
                member.is_folder || rest.next().is_some();
        }
    }
    Ok(entries.into_iter().collect())
}

/// Unpacks one file or folder of a zip; all of it, if `part` is empty.
pub fn unpack(zip: &Path, part: &Path, to: &Path, budget: &mut Budget) -> Result<(), Problem> {
    let (mut archive, mut members) = open(zip, part)?;
    members.retain(|member| !member.is_folder);
    for Member { path, size, .. } in &members {
        budget.spend(*size)?;
        if !path.components().all(|it| matches!(it, Component::Normal(_))) {
            return Err(Problem::Unusable(format!(
                "its zip has a file that would land outside its folder: {}",
                path.display()
            )));
        }
    }
    for Member { index, path, size, .. } in members {
        let inner = path.strip_prefix(part.parent().unwrap_or(part)).unwrap_or(&path);
        // A zip can lie about a file's size.
        let mut file = archive.by_index(index).map_err(damaged)?.take(size + 1);
        files::write(&to.join(inner), &mut file, damaged)?;
        if file.limit() == 0 {
            return Err(damaged("a file in it is larger than it says"));
        }
    }
    Ok(())
}
