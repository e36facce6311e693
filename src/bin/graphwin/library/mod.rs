//! The copy of graphwin that projects are built on.

mod own_copy;
pub mod pointer;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub use own_copy::carried;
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
        let (url, folder) = (choice.to_str().unwrap_or_default(), Path::new(choice));
        if url.contains("://") {
            Ok(Library::Git(url.into()))
        } else if url.starts_with("git@") {
            // Cargo does not read git's short form for ssh.
            Ok(Library::Git(format!("ssh://{}", url.replacen(':', "/", 1))))
        } else if version_in(folder).is_some() {
            std::path::absolute(folder).map(Library::Folder).map_err(|why| why.to_string())
        } else {
            Err(format!("{} is not graphwin's folder, or a git URL", folder.display()))
        }
    }

    /// What follows `graphwin =` in a project's Cargo.toml.
    pub fn dependency(&self) -> Table {
        let (key, place) = match self {
            Library::Folder(path) => ("path", path.display().to_string()),
            Library::Git(url) => ("git", url.clone()),
        };
        Table::from_iter([("default-features".into(), false.into()), (key.into(), place.into())])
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
