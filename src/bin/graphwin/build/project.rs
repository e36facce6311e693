//! Finds the program among a submission's files.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::manifest::Manifest;
use crate::problem::Problem;
use crate::shared::text_file;
use crate::submissions::files::{all_in, has_extension, lies_inside};

pub struct Project {
    pub folder: PathBuf,
    /// The file with `main`, from `folder`.
    pub program: PathBuf,
    pub manifest: Manifest,
}

fn text_of(path: &Path) -> String {
    text_file::read(path).unwrap_or_default()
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
                Ok(manifest) => projects
                    .extend(Project::of_manifest(path.parent().unwrap_or(top), Manifest(manifest))),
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
        Ok(Project { folder: folder.into(), program, manifest: Manifest::default() })
    }

    fn of_manifest(folder: &Path, manifest: Manifest) -> Option<Project> {
        manifest.0.get("package")?;
        let listed = manifest.0.get("bin").and_then(Value::as_array).into_iter().flatten();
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
            manifest.text("package", "name").unwrap_or_default().to_string(),
            folder.join("src/main.rs"),
        );
        let programs = [main]
            .into_iter()
            .chain(listed)
            .chain(spare)
            .filter(|(_, path)| path.is_file() && lies_inside(path, folder));
        // `cargo new` leaves a main.rs that says hello, which is not the work.
        let rank = |(name, path): &(String, PathBuf)| {
            let text = text_of(path);
            let is_hello = text.contains("Hello, world!") && !text.contains("graphwin");
            let is_main = path.ends_with("src/main.rs");
            (
                manifest.text("package", "default-run") != Some(name),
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
        self.manifest.text("package", "name") == Some("graphwin")
            && self.folder.join("src/lib.rs").is_file()
    }

    /// The name and the file of its own library, if it has one.
    pub fn own_library(&self) -> Option<(String, PathBuf)> {
        let file = self.folder.join(self.manifest.text("lib", "path").unwrap_or("src/lib.rs"));
        let name = self.manifest.text("lib", "name").or(self.manifest.text("package", "name"))?;
        let is_there = file.is_file() && lies_inside(&file, &self.folder) && !self.is_library();
        let file = file.strip_prefix(&self.folder).ok().filter(|_| is_there)?;
        Some((name.replace('-', "_"), file.into()))
    }

    pub fn has_build_script(&self) -> bool {
        let file = self.manifest.text("package", "build").unwrap_or("build.rs");
        !self.manifest.is_empty() && self.folder.join(file).is_file()
    }

    /// From `folder`, with the program first.
    pub fn sources(&self) -> Vec<PathBuf> {
        let all = all_in(&self.folder).into_iter().filter(|path| has_extension(path, "rs"));
        let others = all.filter_map(|path| Some(path.strip_prefix(&self.folder).ok()?.to_owned()));
        [self.program.clone()].into_iter().chain(others.filter(|it| *it != self.program)).collect()
    }

    pub fn mentions(&self, words: &str) -> bool {
        self.sources().iter().any(|file| text_of(&self.folder.join(file)).contains(words))
    }
}
