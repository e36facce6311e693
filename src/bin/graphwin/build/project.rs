//! Finds the program among a submission's files, and writes the manifest that it is built with.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::library::{FAST_PROFILE, Library};
use crate::problem::Problem;
use crate::shared::text_file;
use crate::submissions::files::{all_in, has_extension};

/// Every submission is built under this name, so that each replaces the last on the disk.
pub const PACKAGE: &str = "submission";

pub struct Project {
    pub folder: PathBuf,
    /// The file with `main`, from `folder`.
    pub program: PathBuf,
    /// Empty if it has none.
    manifest: Table,
}

fn text_of(path: &Path) -> String {
    text_file::read(path).unwrap_or_default()
}

fn setting<'a>(manifest: &'a Table, table: &str, key: &str) -> Option<&'a str> {
    manifest.get(table)?.get(key)?.as_str()
}

impl Project {
    pub fn find(top: &Path) -> Result<Project, Problem> {
        let files = all_in(top);
        let (mut projects, mut mistake) = (Vec::new(), None);
        for path in files
            .iter()
            .filter(|path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case("Cargo.toml")))
        {
            match text_of(path).parse::<Table>() {
                Ok(manifest) => {
                    projects.extend(Project::of_manifest(path.parent().unwrap_or(top), manifest))
                }
                Err(why) => {
                    mistake = mistake
                        .or(Some(Problem::DoesNotBuild(format!("Cargo.toml is malformed: {why}"))))
                }
            }
        }
        // A student may hand in a copy of the library, or another project, beside the work.
        let rank = |it: &Project| {
            (it.is_library(), !text_of(&it.folder.join("Cargo.toml")).contains("graphwin"))
        };
        match (projects.into_iter().min_by_key(rank), mistake) {
            (Some(project), _) => return Ok(project),
            (None, Some(mistake)) => return Err(mistake),
            (None, None) => {}
        }
        let sources = files.iter().filter(|path| has_extension(path, "rs"));
        let rank = |path: &&PathBuf| {
            let text = text_of(path);
            (
                !text.contains("fn main"),
                !text.contains("graphwin") && !text.contains("mod "),
                !path.ends_with("main.rs"),
            )
        };
        let Some(program) = sources.min_by_key(rank) else {
            let names: Vec<_> = files
                .iter()
                .take(3)
                .filter_map(|it| it.file_name())
                .map(|it| it.to_string_lossy())
                .collect();
            return Err(Problem::Unusable(match &names[..] {
                [] => "it is empty".to_string(),
                names => format!(
                    "it has no Rust program, but {}; hand in a project, a zip or a .rs file",
                    names.join(", ")
                ),
            }));
        };
        let folder = program
            .ancestors()
            .skip(1)
            .find(|it| !it.ends_with("src") || *it == top)
            .unwrap_or(top);
        let program = program.strip_prefix(folder).unwrap_or(program).into();
        Ok(Project { folder: folder.into(), program, manifest: Table::new() })
    }

    fn of_manifest(folder: &Path, manifest: Table) -> Option<Project> {
        manifest.get("package")?;
        let listed = manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
        let listed = listed.filter_map(|bin| {
            Some((bin.get("name")?.as_str()?.to_string(), folder.join(bin.get("path")?.as_str()?)))
        });
        let spare = all_in(&folder.join("src/bin")).into_iter().filter_map(|path| {
            let own = if path.ends_with("main.rs") { path.parent()? } else { &path };
            let name = own.file_stem()?.to_string_lossy().into_owned();
            (own.parent()?.ends_with("src/bin") && has_extension(&path, "rs"))
                .then_some((name, path))
        });
        let main = (
            setting(&manifest, "package", "name").unwrap_or_default().to_string(),
            folder.join("src/main.rs"),
        );
        let programs =
            [main].into_iter().chain(listed).chain(spare).filter(|(_, path)| path.is_file());
        // `cargo new` leaves a main.rs that says hello, which is not the work.
        let rank = |(name, path): &(String, PathBuf)| {
            let text = text_of(path);
            let is_hello = text.contains("Hello, world!") && !text.contains("graphwin");
            let is_main = path.ends_with("src/main.rs");
            (
                setting(&manifest, "package", "default-run") != Some(name),
                is_hello,
                !is_main,
                !text.contains("graphwin"),
                std::cmp::Reverse(text.len()),
            )
        };
        let program = programs.min_by_key(rank)?.1.strip_prefix(folder).ok()?.into();
        Some(Project { folder: folder.into(), program, manifest })
    }

    fn is_library(&self) -> bool {
        setting(&self.manifest, "package", "name") == Some("graphwin")
            && self.folder.join("src/lib.rs").is_file()
    }

    /// The student's edition and other crates, with our copy of graphwin, and only the one program.
    pub fn manifest_for(&self, library: &Library) -> String {
        let part = |table: Option<&Value>, keys: &[&str]| -> Table {
            keys.iter()
                .filter_map(|key| Some((key.to_string(), table?.get(key)?.clone())))
                .collect()
        };
        let theirs = Value::Table(self.manifest.clone());
        let mut manifest = part(Some(&theirs), &["build-dependencies", "target", "features"]);
        let mut package = part(theirs.get("package"), &["edition", "version", "build"]);
        package
            .entry("edition")
            .or_insert(if self.manifest.is_empty() { "2024" } else { "2015" }.into());
        package.insert("name".into(), PACKAGE.into());
        for kind in ["autobins", "autoexamples", "autotests", "autobenches"] {
            package.insert(kind.into(), false.into());
        }
        let mut lib = part(theirs.get("lib"), &["name", "path"]);
        if lib.contains_key("path") || self.folder.join("src/lib.rs").is_file() {
            let name =
                setting(&self.manifest, "package", "name").unwrap_or(PACKAGE).replace('-', "_");
            lib.entry("name").or_insert(name.into());
            manifest.insert("lib".into(), lib.into());
        }
        let program =
            [("name", PACKAGE.to_string()), ("path", self.program.to_string_lossy().into())];
        let program: Table =
            program.into_iter().map(|(key, value)| (key.to_string(), value.into())).collect();
        let mut workspace = part(theirs.get("workspace"), &["package", "dependencies"]);
        workspace.insert("resolver".into(), "3".into());
        manifest.extend([
            ("package".to_string(), package.into()),
            ("bin".to_string(), vec![program].into()),
            ("dependencies".to_string(), self.dependencies(library).into()),
            ("workspace".to_string(), workspace.into()),
        ]);
        let own_profile = "{ debug = false, incremental = false, strip = \"debuginfo\" }";
        format!("{manifest}\n{FAST_PROFILE}{PACKAGE} = {own_profile}\n")
    }

    fn dependencies(&self, library: &Library) -> Table {
        let mut all = self
            .manifest
            .get("dependencies")
            .and_then(Value::as_table)
            .cloned()
            .unwrap_or_default();
        if self.is_library() {
            return all;
        }
        let crate_of = |name: &str, it: &Value| {
            it.get("package").and_then(Value::as_str).unwrap_or(name).to_string()
        };
        if !all.iter().any(|(name, it)| crate_of(name, it) == "graphwin") {
            all.insert("graphwin".into(), Table::new().into());
        }
        for (name, dependency) in &mut all {
            if crate_of(name, dependency) != "graphwin" {
                continue;
            }
            let mut ours = library.dependency();
            let kept = ["package", "features"]
                .map(|key| Some((key.to_string(), dependency.get(key)?.clone())));
            ours.extend(kept.into_iter().flatten());
            *dependency = ours.into();
        }
        all
    }
}
