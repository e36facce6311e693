//! The files by which Cargo finds the library, and builds it once for every project.
//!
//! Cargo names what it builds by a package's path from the root of its workspace, so two projects
//! of one name would get each other's program from the shared folder. A package outside that root
//! is named by its full path. That is why the root is a folder inside the project.

use std::ffi::OsString;
use std::path::Path;

use toml::{Table, Value};

use crate::library::{self, FAST_PROFILE, LOCAL_FOLDER, Library};
use crate::own_file;

const CARGO_CONFIG: &str = include_str!("../../../../data/project/config.toml");

pub fn set_up(project: &Path, library: &Library) -> Result<(), String> {
    let local = project.join(LOCAL_FOLDER);
    own_file::write_if_different(&local.join(".gitignore"), b"*\n")?;
    let workspace = format!(
        "# Written by `graphwin run` for this machine. Your changes would not be kept.\n\
         [workspace]\nmembers = [\"..\"]\nresolver = \"3\"\n\n\
         [workspace.dependencies]\ngraphwin = {}\n\n{FAST_PROFILE}",
        Value::Table(library.dependency())
    );
    let is_new = own_file::write_if_different(&local.join("Cargo.toml"), workspace.as_bytes())?;
    // With the library's own versions of other crates, one build of them serves every project.
    let lock_path = local.join("Cargo.lock");
    if let Some(lock_file) = library.lock_file().filter(|_| is_new || !lock_path.exists()) {
        own_file::write(&lock_path, lock_file)?;
    }
    let config_path = project.join(".cargo/config.toml");
    if config_path.symlink_metadata().is_err() {
        own_file::write(&config_path, CARGO_CONFIG)?;
    }
    Ok(())
}

/// What `--library` last named on this machine, if that is still there.
pub fn chosen_library(project: &Path) -> Option<OsString> {
    let text = std::fs::read_to_string(project.join(LOCAL_FOLDER).join("Cargo.toml")).ok()?;
    let manifest: Table = text.parse().ok()?;
    let dependency = manifest.get("workspace")?.get("dependencies")?.get("graphwin")?;
    let text = |key| dependency.get(key)?.as_str();
    let is_chosen = |path: &&str| {
        let is_own_copy =
            library::folder_of_copies().is_ok_and(|it| Path::new(path).starts_with(it));
        !is_own_copy && library::version_in(path.as_ref()).is_some()
    };
    text("path").filter(is_chosen).or(text("git")).map(OsString::from)
}
