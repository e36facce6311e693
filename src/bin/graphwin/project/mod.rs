//! A student's own project.

mod layout;
pub mod new;
pub mod run;
pub mod share;
mod shared_files;
mod upgrade;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use toml_edit::DocumentMut;

use crate::library::{LOCAL_FOLDER, Library};
use crate::problem::cannot;
use crate::shared::text_file;

/// What a command needs of the library that a project is built on.
#[derive(Clone, Copy, PartialEq)]
enum Needs {
    AnyVersion,
    ThisVersion,
}

struct Project {
    folder: PathBuf,
    manifest: DocumentMut,
}

impl Project {
    /// The one that the working folder is in.
    fn find() -> Result<Project, String> {
        let here = std::env::current_dir().map_err(cannot("find", ".".as_ref()))?;
        let is_project =
            |it: &&Path| it.join("Cargo.toml").is_file() && !it.ends_with(LOCAL_FOLDER);
        let folder = here.ancestors().find(is_project).ok_or(format!(
            "there is no project in {}; cd into one, or make one with `graphwin new FOLDER`",
            here.display()
        ))?;
        let path = folder.join("Cargo.toml");
        let text = text_file::read(&path).map_err(cannot("read", &path))?;
        Ok(Project {
            folder: folder.into(),
            manifest: text.parse().map_err(cannot("read", &path))?,
        })
    }

    fn package(&self, key: &str) -> Option<&str> {
        self.manifest.get("package")?.get(key)?.as_str()
    }

    /// Makes Cargo work in it on this machine. `choice` is the value of `--library`.
    fn set_up(&mut self, choice: Option<&OsStr>, needs: Needs) -> Result<(), String> {
        let is_laid_out = self.package("workspace") == Some(LOCAL_FOLDER);
        let reason =
            if is_laid_out { None } else { upgrade::reason(self, choice.is_some(), needs) };
        if !is_laid_out && reason.is_none() {
            return Ok(());
        }
        let earlier_choice = layout::chosen_library(&self.folder);
        let library = Library::find(choice.or(earlier_choice.as_deref()))?;
        layout::set_up(&self.folder, &library)?;
        reason.map_or(Ok(()), |reason| upgrade::rewrite_manifest(self, &reason))
    }

    fn cargo(&self, action: &str) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.arg(action).current_dir(&self.folder);
        cargo
    }
}

fn no_cargo(cause: std::io::Error) -> String {
    format!("cannot run cargo, which comes with Rust: {cause}")
}
