//! The copy of graphwin that projects are built on.

mod own_copy;
pub mod pointer;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use own_copy::folder_of_copies;
use toml::{Table, Value};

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
        let url = choice.to_str().filter(|it| it.contains("://") || it.starts_with("git@"));
        if let Some(url) = url {
            // Cargo does not read git's short form for ssh.
            let is_short = !url.contains("://");
            return Ok(Library::Git(if is_short {
                format!("ssh://{}", url.replacen(':', "/", 1))
            } else {
                url.into()
            }));
        }
        let folder = Path::new(choice);
        if version_in(folder).is_none() {
            return Err(format!("{} is not graphwin's folder, or a git URL", folder.display()));
        }
        std::path::absolute(folder).map(Library::Folder).map_err(|why| why.to_string())
    }

    /// What follows `graphwin =` in a project's Cargo.toml.
    pub fn dependency(&self) -> Table {
        let (key, place) = match self {
            Library::Folder(folder) => ("path", folder.to_string_lossy().into_owned()),
            Library::Git(url) => ("git", url.clone()),
        };
        Table::from_iter([
            (key.to_string(), Value::String(place)),
            ("default-features".to_string(), false.into()),
        ])
    }

    /// The versions of other crates that this copy was tested with.
    pub fn lock_file(&self) -> Option<Vec<u8>> {
        let Library::Folder(folder) = self else { return None };
        std::fs::read(folder.join("Cargo.lock")).ok()
    }
}

/// `None` if the folder holds no graphwin.
pub fn version_in(folder: &Path) -> Option<String> {
    let manifest: Table = std::fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()?;
    let text = |key| manifest.get("package")?.get(key)?.as_str();
    text("version").filter(|_| text("name") == Some("graphwin")).map(String::from)
}
