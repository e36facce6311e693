//! The crate in a project that stands for the library, and says where that is on this machine.
//!
//! So a project's manifest has no path of one machine, and the library has the same path in every
//! project, which lets one build of it serve them all.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use toml::Value;

use super::{LOCAL_FOLDER, Library, folder_of_copies, manifest_in, version_in};
use crate::own_file;
use crate::problem::cannot;

/// In a fresh clone, Cargo says that this is missing, and so what to do.
pub const FOLDER: &str = ".graphwin/made by `graphwin run`";
/// Older than any build, so that Cargo takes the shared one.
const DATE: Duration = Duration::from_secs(1_600_000_000);

pub fn write(project: &Path, library: &Library) -> Result<(), String> {
    own_file::write(&project.join(LOCAL_FOLDER).join(".gitignore"), b"*\n")?;
    let mut dependency = library.dependency();
    dependency.insert("package".into(), "graphwin".into());
    let manifest = format!(
        "# This says where the library is on this machine. Your changes would not be kept.\n\
         [package]\nname = \"graphwin\"\nedition = \"2024\"\n\n[lib]\npath = \"lib.rs\"\ndoc = false\n\n\
         [features]\nsound = [\"library/sound\"]\nsilent-sound = [\"library/silent-sound\"]\n\n\
         [dependencies]\nlibrary = {}\n",
        Value::Table(dependency)
    );
    let (folder, date) = (project.join(FOLDER), UNIX_EPOCH + DATE);
    let source = folder.join("lib.rs");
    own_file::write(&source, "pub use library::*;\n")?;
    let dated = File::options().write(true).open(&source).and_then(|it| it.set_modified(date));
    dated.map_err(cannot("write", &source))?;
    own_file::write(&folder.join("Cargo.toml"), manifest)
}

/// What `--library` last named for this project, if that is still there.
pub fn choice(project: &Path) -> Option<OsString> {
    let manifest = manifest_in(&project.join(FOLDER))?;
    choice_in(manifest.get("dependencies")?.get("library")?)
}

/// `dependency` is as `Library::dependency` gave it.
pub fn choice_in(dependency: &Value) -> Option<OsString> {
    let text = |key| dependency.get(key)?.as_str();
    let is_chosen = |path: &&str| {
        let is_own_copy = folder_of_copies().is_ok_and(|it| Path::new(path).starts_with(it));
        !is_own_copy && version_in(path.as_ref()).is_some()
    };
    text("path").filter(is_chosen).or(text("git")).map(OsString::from)
}
