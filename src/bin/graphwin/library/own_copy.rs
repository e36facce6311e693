//! The library's source and manual, which the command carries so that nothing needs the folder
//! that it was installed from.

use std::path::{Path, PathBuf};

use graphwin::testing::grading::hash_of;
use include_dir::{Dir, DirEntry, include_dir};
use toml::Table;

use crate::own_file;
use crate::problem::cannot;
use crate::shared::files::data_folder;

static FOLDERS: [(&str, Dir); 5] = [
    ("src", include_dir!("$CARGO_MANIFEST_DIR/src")),
    ("data", include_dir!("$CARGO_MANIFEST_DIR/data")),
    ("fonts", include_dir!("$CARGO_MANIFEST_DIR/fonts")),
    ("docs", include_dir!("$CARGO_MANIFEST_DIR/docs")),
    ("examples", include_dir!("$CARGO_MANIFEST_DIR/examples")),
];
const FILES: [(&str, &[u8]); 5] = [
    ("build.rs", include_bytes!("../../../../build.rs")),
    ("Cargo.lock", include_bytes!("../../../../Cargo.lock")),
    ("CHANGELOG.md", include_bytes!("../../../../CHANGELOG.md")),
    ("LICENSE", include_bytes!("../../../../LICENSE")),
    ("README.md", include_bytes!("../../../../README.md")),
];

/// Holds a copy for each version of the command that has been run, since projects may still use it.
pub fn folder_of_copies() -> Result<PathBuf, String> {
    let folder = data_folder().join("library");
    std::path::absolute(&folder).map_err(cannot("find", &folder))
}

/// One of the files, by its path from the top with `/` between the parts.
pub fn carried(path: &str) -> Option<&'static [u8]> {
    match path.split_once('/') {
        Some((top, rest)) => {
            Some(FOLDERS.iter().find(|it| it.0 == top)?.1.get_file(rest)?.contents())
        }
        None => Some(FILES.iter().find(|it| it.0 == path)?.1),
    }
}

/// Gives the folder. Files that are right are left alone, or Cargo would build the library again.
pub fn unpack() -> Result<PathBuf, String> {
    let manifest = manifest()?;
    let mut files: Vec<(PathBuf, &[u8])> = FILES.map(|(name, bytes)| (name.into(), bytes)).into();
    for (name, folder) in &FOLDERS {
        add_files(name.as_ref(), folder, &mut files);
    }
    files.push(("Cargo.toml".into(), manifest.as_bytes()));

    let name = format!("{}-{:08x}", env!("CARGO_PKG_VERSION"), hash_of(&files) as u32);
    let folder = folder_of_copies()?.join(name);
    for (name, bytes) in files {
        own_file::write(&folder.join(name), bytes)?;
    }
    Ok(folder)
}

fn add_files<'a>(top: &Path, folder: &'a Dir, files: &mut Vec<(PathBuf, &'a [u8])>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => add_files(top, inner, files),
            DirEntry::File(file) => files.push((top.join(file.path()), file.contents())),
        }
    }
}

/// Ours, without the programs that are not carried.
fn manifest() -> Result<String, String> {
    let manifest = include_str!("../../../../Cargo.toml").parse::<Table>();
    let mut manifest = manifest.map_err(|why| why.to_string())?;
    manifest.retain(|key, _| !matches!(key, "example" | "test" | "bench"));
    // Or it would join the workspace of a project that is in the home folder.
    manifest.insert("workspace".into(), Table::new().into());
    Ok(manifest.to_string())
}
