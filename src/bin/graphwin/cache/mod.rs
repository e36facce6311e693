//! The builds that projects and the grader share: the library's, and those of other crates.
//!
//! Each is Cargo's build of an empty package that is laid out as a project is, so a project's own
//! `target` can begin as a copy of it.

mod cargo;
mod folders;
pub mod seed;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use cargo::{cargo, no_cargo};
use graphwin::testing::grading::hash_of;
use serde_json::Value;
use toml::Table;

use crate::library::{FAST_PROFILE, LOCAL_FOLDER, Library, pointer};
use crate::own_file;
use crate::problem::cannot;
use crate::submissions::files::text_of;

/// What is to be built, and how.
#[derive(Clone, Default)]
pub struct Order<'a> {
    pub library: Option<&'a Library>,
    /// The library's.
    pub features: Vec<String>,
    /// Other crates, as in a manifest.
    pub crates: Table,
    /// For `cargo build`, as is `variable`.
    pub options: Vec<String>,
    pub variable: Option<(&'a str, &'a str)>,
}

/// It is finished, and no other run of the command can change it while this is kept.
pub struct Build {
    pub target_folder: PathBuf,
    /// What Cargo said of each crate.
    pub messages: Vec<Value>,
    package: PathBuf,
    _turn: File,
}

/// The user has told Cargo where to build everything, so that folder is used, and nothing is copied.
fn chosen_folder() -> Option<PathBuf> {
    std::path::absolute(std::env::var_os("CARGO_TARGET_DIR")?).ok()
}

/// Where Cargo is run, and so where it and rustup look for their settings.
pub fn working_folder() -> Result<PathBuf, String> {
    let folder = chosen_folder().unwrap_or_else(folders::top);
    std::fs::create_dir_all(&folder).map_err(cannot("make", &folder)).map(|()| folder)
}

impl Order<'_> {
    /// The same for two orders only if they come to the same build, with one version of Rust.
    fn name(&self) -> String {
        let library = self.library.map(|it| it.dependency().to_string());
        let crates = self.crates.to_string();
        format!("{:016x}", hash_of((library, &self.features, crates, &self.options, FAST_PROFILE)))
    }

    /// `Err` is the reason, and then what Cargo said.
    pub fn build(&self) -> Result<Build, String> {
        let folder = chosen_folder().map_or_else(|| folders::claim(&self.name()), Ok)?;
        let turn = folders::await_lock(&folder, "graphwin-turn").map_err(cannot("use", &folder))?;
        // In a project's copy, Cargo would look in `target` for any source that was there.
        let packages = folder.join("graphwin-libraries");
        let target_folder = chosen_folder().unwrap_or(folder.join("target"));
        // Most of what a feature needs is in the plain build.
        if !self.features.is_empty() && !packages.exists() && chosen_folder().is_none() {
            let plain = Order { features: Vec::new(), ..self.clone() }.build()?;
            seed::copy(&plain.target_folder, &target_folder, self.profile())
                .map_err(cannot("use", &target_folder))?;
        }
        let package = packages.join(self.name());
        self.lay_out(&package)?;
        let names = Vec::from_iter(self.crates.keys().cloned()).join(" and ");
        let what = if names.is_empty() { "the library" } else { &names };
        let messages = cargo::json_from(self.command(&package), &target_folder, what)
            .map_err(|why| format!("cannot build {what}: {why}"))?;
        Ok(Build { target_folder, messages, package, _turn: turn })
    }

    pub fn command(&self, package: &Path) -> Command {
        let mut cargo = cargo("build", package);
        cargo.arg("--message-format=json-render-diagnostics");
        cargo.args(&self.options).envs(self.variable);
        cargo
    }

    fn profile(&self) -> &'static str {
        if self.options.iter().any(|it| it == "--release") { "release" } else { "debug" }
    }

    fn lay_out(&self, package: &Path) -> Result<(), String> {
        let mut dependencies = self.crates.clone();
        if let Some(library) = self.library {
            pointer::write(package, library)?;
            let (path, features) = (pointer::FOLDER, self.features.clone());
            dependencies
                .insert("graphwin".into(), toml::toml! { path = path features = features }.into());
            let lock_path = package.join("Cargo.lock");
            if let Some(lock_file) = library.lock_file().filter(|_| !lock_path.exists()) {
                own_file::write(&lock_path, lock_file)?;
            }
        }
        let dependencies = Table::from_iter([("dependencies".to_string(), dependencies.into())]);
        let manifest = format!(
            "[package]\nname = \"graphwin-libraries\"\nedition = \"2024\"\n\n[lib]\npath = \"lib.rs\"\n\n\
             [workspace]\nexclude = [\"{LOCAL_FOLDER}\"]\n\n{dependencies}\n{FAST_PROFILE}"
        );
        own_file::write(&package.join("lib.rs"), b"")?;
        own_file::write(&package.join("Cargo.toml"), manifest)
    }
}

impl Build {
    /// Those that were asked for, from its lock file: `rand`, or `rand 0.8.5` if it has two versions.
    pub fn dependencies(&self) -> Option<Vec<String>> {
        let lock_file: Table = text_of(&self.package.join("Cargo.lock")).parse().ok()?;
        let mut packages = lock_file.get("package")?.as_array()?.iter();
        let own = packages.find(|it| it.get("name") == Some(&"graphwin-libraries".into()))?;
        own.get("dependencies")?.clone().try_into().ok()
    }
}
