//! A student's own project.

mod lock_file;
pub mod new;
pub mod run;
pub mod share;
mod shared_files;
mod upgrade;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item};

use crate::cache::{Order, cargo, seed};
use crate::library::{LOCAL_FOLDER, Library, pointer};
use crate::problem::cannot;
use crate::shared::{console, text_file};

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
        let is_project = |it: &&Path| {
            it.join("Cargo.toml").is_file()
                && !it.ends_with(LOCAL_FOLDER)
                && !it.ends_with(pointer::FOLDER)
        };
        let folder = here.ancestors().find(is_project).ok_or(format!(
            "there is no project in {}; cd into one, or make one with `graphwin new FOLDER`",
            here.display()
        ))?;
        Project::read(folder)
    }

    fn read(folder: &Path) -> Result<Project, String> {
        let path = folder.join("Cargo.toml");
        let text = text_file::read(&path).map_err(cannot("read", &path))?;
        let manifest = text.parse().map_err(cannot("read", &path))?;
        Ok(Project { folder: folder.into(), manifest })
    }

    fn package(&self, key: &str) -> Option<&str> {
        self.manifest.get("package")?.get(key)?.as_str()
    }

    /// Of its dependency on graphwin.
    fn library(&self, key: &str) -> Option<&Item> {
        self.manifest.get("dependencies")?.get("graphwin")?.get(key)
    }

    /// Makes Cargo work in it on this machine. `choice` is the value of `--library`. `build` has the
    /// options of the build that is to follow.
    fn set_up(&mut self, choice: Option<&OsStr>, needs: Needs, build: Order) -> Result<(), String> {
        let is_laid_out = self.library("path").and_then(Item::as_str) == Some(pointer::FOLDER);
        let reason = upgrade::reason(self, choice.is_some(), needs).filter(|_| !is_laid_out);
        if !is_laid_out && reason.is_none() {
            return Ok(());
        }
        let earlier_choice =
            pointer::choice(&self.folder).or_else(|| upgrade::earlier_choice(&self.folder));
        let library = Library::find(choice.or(earlier_choice.as_deref()))?;
        pointer::write(&self.folder, &library)?;
        reason.map_or(Ok(()), |reason| upgrade::run(self, &reason))?;
        self.build_on(&library, build)
    }

    /// Gives it the library's lock file, and a copy of the shared build.
    fn build_on(&self, library: &Library, build: Order) -> Result<(), String> {
        let has_new_lock_file = lock_file::update(&self.folder, library)?;
        let features = self.library("features").and_then(Item::as_array).into_iter().flatten();
        let features = features.filter_map(|it| it.as_str().map(String::from)).collect();
        let order = Order { library: Some(library), features, ..build };
        if let Err(why) = seed::project(&self.folder, &order) {
            console::warn(format!("{why}\nThis project will build the library for itself."));
        } else if has_new_lock_file {
            // Cargo leaves out what only the command needs, and would otherwise do so after a commit.
            let _ = cargo("update", &self.folder).args(["--workspace", "--offline"]).output();
        }
        Ok(())
    }
}
