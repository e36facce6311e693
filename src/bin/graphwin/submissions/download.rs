//! A folder or a zip that holds a class's work. It is only ever read.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::archive::Zip;
use super::files::{self, Budget, is_clutter};
use crate::problem::{Problem, cannot};

#[derive(Clone, Default)]
pub enum Download {
    /// Its entries have their paths on the disk.
    #[default]
    Folder,
    Zip(Rc<Zip>),
}

#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub is_folder: bool,
}

impl Entry {
    pub fn name(&self) -> String {
        files::name_of(&self.path)
    }

    pub fn stem(&self) -> String {
        if self.is_folder { self.name() } else { files::stem_of(&self.path) }
    }
}

impl Download {
    pub fn of_zip(path: &Path) -> Result<Download, String> {
        let zip = Zip::open(path).map_err(cannot("read", path))?;
        Ok(Download::Zip(Rc::new(zip)))
    }

    /// What lies directly in one of its folders, in order of name.
    pub fn entries(&self, folder: &Path) -> Result<Vec<Entry>, String> {
        let mut entries = BTreeMap::new();
        if let Download::Zip(zip) = self {
            for member in &zip.members {
                let Ok(mut rest) = member.path.strip_prefix(folder).map(Path::components) else {
                    continue;
                };
                if let Some(name) = rest.next() {
                    *entries.entry(folder.join(name)).or_default() |=
                        member.is_folder || rest.next().is_some();
                }
            }
        } else {
            let cannot_read = cannot("read the submissions in", folder);
            for entry in fs::read_dir(folder).map_err(&cannot_read)? {
                let path = entry.map_err(&cannot_read)?.path();
                entries.extend((!is_clutter(&path)).then(|| (path.clone(), path.is_dir())));
            }
        }
        Ok(entries.into_iter().map(|(path, is_folder)| Entry { path, is_folder }).collect())
    }

    /// The start of a file that the site wrote.
    pub fn text_of(&self, file: &Entry, most_bytes: u64) -> Option<String> {
        let bytes = match self {
            Download::Zip(zip) => zip.read(&file.path, most_bytes)?,
            Download::Folder if !file.path.is_file() => return None,
            Download::Folder => files::start_of(File::open(&file.path).ok()?, most_bytes)?,
        };
        Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    /// Makes `to` a copy of the file or folder.
    pub fn copy(&self, entry: &Entry, to: &Path, budget: &mut Budget) -> Result<(), Problem> {
        match self {
            Download::Zip(zip) => zip.unpack(&entry.path, to, budget),
            Download::Folder if !entry.is_folder && !entry.path.is_file() => {
                Err(Problem::Trouble(format!("there is no file {}", entry.path.display())))
            }
            Download::Folder => files::copy_some(&entry.path, to, budget, |_| true),
        }
    }
}
