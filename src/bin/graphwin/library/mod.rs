//! The copy of graphwin that projects are built on.

mod own_copy;
pub mod pointer;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use own_copy::folder_of_copies;
use toml::Table;

/// Makes `cargo run` quick in a student's project, without making the build slow.
pub const FAST_PROFILE: &str = include_str!("../../../../data/project/profile.toml");

pub const FIRST_PROGRAM: &str = include_str!("../../../../data/project/main.rs");

/// In a project: what is true only on this machine, such as where the library is.
pub const LOCAL_FOLDER: &str = ".graphwin";

#[derive(Clone)]
pub enum Library {
    Folder(PathBuf),
    Git(String),
}

impl Library {
    /// By default, the copy that this command carries.
    pub fn find(choice: Option<&OsStr>) -> Result<Library, String> {
        let Some(choice) = choice else { return own_copy::unpack().map(Library::Folder) };
        match choice.to_str() {
            Some(url) if url.contains("://") => return Ok(Library::Git(url.into())),
            // Cargo does not read git's short form for ssh.
            Some(url) if url.starts_with("git@") => {
                return Ok(Library::Git(format!("ssh://{}", url.replacen(':', "/", 1))));
            }
            _ => {}
        }
        let folder = Path::new(choice);
        if version_in(folder).is_none() {
            return Err(format!("{} is not graphwin's folder, or a git URL", folder.display()));
        }
        std::path::absolute(folder).map(Library::Folder).map_err(|why| why.to_string())
    }

    /// What follows `graphwin =` in a project's Cargo.toml.
    pub fn dependency(&self) -> Table {
        let mut dependency = toml::toml! { default-features = false };
        match self {
            Library::Folder(path) => {
                dependency.insert("path".into(), (*path.to_string_lossy()).into())
            }
            Library::Git(url) => dependency.insert("git".into(), url.clone().into()),
        };
        dependency
    }

    /// The versions of other crates that this copy was tested with.
    pub fn lock_file(&self) -> Option<Vec<u8>> {
        let Library::Folder(folder) = self else { return None };
        std::fs::read(folder.join("Cargo.lock")).ok()
    }
}

pub fn manifest_in(folder: &Path) -> Option<Table> {
    std::fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()
}

/// `None` if the folder holds no graphwin.
pub fn version_in(folder: &Path) -> Option<String> {
    let manifest = manifest_in(folder)?;
    let text = |key| manifest.get("package")?.get(key)?.as_str();
    text("version").filter(|_| text("name") == Some("graphwin")).map(String::from)
}
