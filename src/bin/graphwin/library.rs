//! The copy of graphwin that projects are built on.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

/// Makes `cargo run` quick in a student's project, without making the build slow.
pub const FAST_PROFILE: &str = include_str!("../../../data/project/profile.toml");

pub enum Library {
    Folder(PathBuf),
    Git(String),
}

impl Library {
    /// By default, the copy that this command was built from.
    pub fn find(choice: Option<&OsStr>) -> Result<Library, String> {
        let url = choice
            .and_then(OsStr::to_str)
            .filter(|it| it.contains("://") || it.starts_with("git@"));
        if let Some(url) = url {
            // Cargo does not read git's short form for ssh.
            let is_short = !url.contains("://");
            return Ok(Library::Git(if is_short {
                format!("ssh://{}", url.replacen(':', "/", 1))
            } else {
                url.into()
            }));
        }
        let folder = Path::new(choice.unwrap_or(env!("CARGO_MANIFEST_DIR").as_ref()));
        let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        let name = manifest
            .parse::<Table>()
            .ok()
            .and_then(|it| Some(it.get("package")?.get("name")?.clone()));
        match (name == Some("graphwin".into()), choice) {
            (true, _) => {
                std::path::absolute(folder).map(Library::Folder).map_err(|why| why.to_string())
            }
            (false, Some(_)) => {
                Err(format!("{} is not graphwin's folder, or a git URL", folder.display()))
            }
            (false, None) => Err(format!(
                "the copy of graphwin that this command was built from is gone from {}; \
                 name another with --library PATH_OR_GIT_URL",
                folder.display()
            )),
        }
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
