//! Finds the program among a submission's files.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use toml::{Table, Value};

use super::manifest::{Dependency, Manifest};
use crate::problem::Problem;
use crate::shared::text_file;
use crate::submissions::copies::{keep_least, keep_newest};
use crate::submissions::files::{all_in, date_of, has_extension, lies_inside, name_of, shown};

/// A submission's own crates, beside its program.
const MOST_CRATES: usize = 8;

pub struct Project {
    pub folder: PathBuf,
    /// The file with `main`, from `folder`.
    pub program: PathBuf,
    pub manifest: Manifest,
    /// The folder of the workspace that it is in, from which it may be run.
    pub workspace: Option<PathBuf>,
    /// The other programs that were handed in and differ from it, by their paths from the top.
    pub passed_over: Vec<String>,
    top: PathBuf,
}

/// A library that the student wrote, in a folder of its own.
pub struct OwnCrate {
    pub name: String,
    pub folder: PathBuf,
    pub manifest: Manifest,
}

fn text_of(path: &Path) -> String {
    text_file::read(path).unwrap_or_default()
}

fn manifest_file(folder: &Path) -> Option<PathBuf> {
    ["Cargo.toml", "cargo.toml"].iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

/// With what it inherits, and the folder of its workspace if that is another.
fn read_manifest(folder: &Path, top: &Path) -> Result<(Manifest, Option<PathBuf>), Problem> {
    let read = |folder: &Path| {
        manifest_file(folder).map(|it| text_of(&it)).unwrap_or_default().parse::<Table>()
    };
    let mut own = read(folder)
        .map_err(|why| Problem::DoesNotBuild(format!("Cargo.toml is malformed: {why}")))?;
    let mut above = folder.ancestors().skip(1).take_while(|it| it.starts_with(top));
    let shared = above.find_map(|root| Some((root, read(root).ok()?.remove("workspace")?)));
    let Some((root, shared)) =
        shared.filter(|_| own.contains_key("package") && !own.contains_key("workspace"))
    else {
        return Ok((Manifest(own), None));
    };
    own.insert("workspace".into(), shared);
    Ok((Manifest(own), Some(root.into())))
}

impl Project {
    pub fn find(top: &Path) -> Result<Project, Problem> {
        let files = all_in(top);
        let (mut projects, mut mistake) = (Vec::new(), None);
        for folder in files
            .iter()
            .filter(|it| name_of(it).eq_ignore_ascii_case("Cargo.toml"))
            .filter_map(|it| it.parent())
        {
            match read_manifest(folder, top) {
                Ok((manifest, workspace)) => projects.extend(
                    Project::of_manifest(folder, manifest, top)
                        .map(|it| Project { workspace, ..it }),
                ),
                Err(problem) => mistake = mistake.or(Some(problem)),
            }
        }
        if let Some(mistake) = mistake.filter(|_| projects.is_empty()) {
            return Err(mistake);
        }
        let is_loose = |path: &&PathBuf| {
            let is_part_of = |it: &Project| {
                path.starts_with(&it.folder) && path.parent() != Some(&it.folder)
                    || **path == it.file()
            };
            has_extension(path, "rs") && !projects.iter().any(is_part_of)
        };
        let loose: Vec<Project> =
            files.iter().filter(is_loose).map(|path| Project::of_file(path, top)).collect();
        // A student may hand in a copy of the library, or another project, beside the work.
        let mut all: Vec<(Project, bool)> = projects
            .into_iter()
            .map(|it| (it, true))
            .chain(loose.into_iter().map(|it| (it, false)))
            .collect();
        keep_least(&mut all, |(it, has_manifest)| {
            let text = text_of(&it.file());
            let is_hello = text.contains("Hello, world!") && !text.contains("graphwin");
            let uses_library = match has_manifest {
                true => it.manifest.0.to_string().contains("graphwin") || it.mentions("graphwin"),
                false => text.contains("graphwin") || text.contains("mod "),
            };
            (it.is_library(), !has_manifest && !text.contains("fn main"), is_hello, !uses_library)
        });
        let code_of = |(it, has_manifest): &(Project, bool)| {
            let files = it.sources().into_iter().take(if *has_manifest { usize::MAX } else { 1 });
            Vec::from_iter(files.map(|file| text_of(&it.folder.join(file))))
        };
        let mut copies: Vec<_> = all.iter().map(|it| (it.0.source(), code_of(it))).collect();
        let folders: Vec<PathBuf> =
            all.iter().filter(|it| it.1).map(|(it, _)| it.folder.clone()).collect();
        keep_least(&mut all, |(it, _)| {
            folders.iter().any(|outer| it.folder != *outer && it.folder.starts_with(outer))
        });
        keep_least(&mut all, |(it, has_manifest)| {
            (!has_manifest, !has_manifest && !name_of(&it.program).starts_with("main"))
        });
        let path_of = |(it, _): &(Project, bool)| {
            it.file().strip_prefix(top).unwrap_or(top).to_string_lossy().into_owned()
        };
        keep_newest(
            &mut all,
            path_of,
            |(it, has_manifest)| if *has_manifest { it.date() } else { date_of(&it.file()) },
            top,
        );
        let chosen = all.pop().ok_or_else(|| no_program(&files))?;
        let code = code_of(&chosen);
        copies.retain(|(_, other)| *other != code);
        Ok(Project { passed_over: copies.into_iter().map(|it| it.0).collect(), ..chosen.0 })
    }

    /// A site may have put its Cargo.toml beside it.
    fn of_file(path: &Path, top: &Path) -> Project {
        let folder =
            path.ancestors().skip(1).find(|it| !it.ends_with("src") || *it == top).unwrap_or(top);
        let manifest = read_manifest(folder, top)
            .map(|it| it.0)
            .ok()
            .filter(|it| it.0.contains_key("package"));
        Project::new(folder, path, manifest.unwrap_or_default(), top)
    }

    fn new(folder: &Path, file: &Path, manifest: Manifest, top: &Path) -> Project {
        let program = file.strip_prefix(folder).unwrap_or(file).into();
        Project {
            folder: folder.into(),
            program,
            manifest,
            workspace: None,
            passed_over: Vec::new(),
            top: top.into(),
        }
    }

    fn of_manifest(folder: &Path, manifest: Manifest, top: &Path) -> Option<Project> {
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
        let (_, file) = programs.min_by_key(rank)?;
        Some(Project::new(folder, &file, manifest, top))
    }

    fn file(&self) -> PathBuf {
        self.folder.join(&self.program)
    }

    /// The file with `main`, among those that were handed in.
    pub fn source(&self) -> String {
        shown(&self.file(), &self.top)
    }

    fn date(&self) -> SystemTime {
        let dates = self.sources().into_iter().map(|file| date_of(&self.folder.join(file)));
        dates.max().unwrap_or(SystemTime::UNIX_EPOCH)
    }

    /// Those that it depends on by their paths, each after those that it needs.
    pub fn own_crates(&self) -> Vec<OwnCrate> {
        let mut crates = Vec::new();
        self.add_crates(&self.folder, &self.manifest, MOST_CRATES, &mut crates);
        crates
    }

    fn add_crates(
        &self,
        user: &Path,
        manifest: &Manifest,
        depth: usize,
        crates: &mut Vec<OwnCrate>,
    ) {
        for Dependency { name, package, path, .. } in manifest.dependencies() {
            let Some(path) = path.filter(|_| package != "graphwin" && depth > 0) else { continue };
            // A path in the workspace's own list starts from there.
            let mut places = [Some(user), self.workspace.as_deref()]
                .into_iter()
                .flatten()
                .map(|it| it.join(&path));
            let Some(folder) =
                places.find(|it| it.join("src/lib.rs").is_file() && lies_inside(it, &self.top))
            else {
                continue;
            };
            if let Ok((manifest, _)) = read_manifest(&folder, &self.top)
                && crates.len() < MOST_CRATES
                && crates.iter().all(|it| it.name != name)
            {
                self.add_crates(&folder, &manifest, depth - 1, crates);
                crates.push(OwnCrate { name, folder, manifest });
            }
        }
    }

    fn is_library(&self) -> bool {
        self.manifest.text("package", "name") == Some("graphwin")
            && self.folder.join("src/lib.rs").is_file()
    }

    /// The name and the file of its own library, if it has one.
    pub fn own_library(&self) -> Option<(String, PathBuf)> {
        let usual = if self.folder.join("src").is_dir() { "src/lib.rs" } else { "lib.rs" };
        let file = self.folder.join(self.manifest.text("lib", "path").unwrap_or(usual));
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

    /// The text of its sources and its own crates', but for any copy of the library.
    pub fn own_code(&self) -> Vec<String> {
        let is_librarys = |file: &Path| {
            let folders = file.ancestors().skip(1).take_while(|it| it.starts_with(&self.folder));
            let mut manifests = folders.filter_map(|it| read_manifest(it, &self.top).ok());
            manifests.any(|(it, _)| {
                it.text("package", "name") == Some("graphwin") && it.0 != self.manifest.0
            })
        };
        let folders =
            self.own_crates().into_iter().map(|it| it.folder).chain([self.folder.clone()]);
        let files = folders.flat_map(|it| all_in(&it)).filter(|it| has_extension(it, "rs"));
        files.filter(|it| !is_librarys(it)).map(|it| text_of(&it)).collect()
    }

    pub fn mentions(&self, words: &str) -> bool {
        self.sources().iter().any(|file| text_of(&self.folder.join(file)).contains(words))
    }
}

fn no_program(files: &[PathBuf]) -> Problem {
    let names: Vec<String> = files.iter().take(3).map(|it| name_of(it)).collect();
    Problem::Unusable(match &names[..] {
        [] => "it has no files".to_string(),
        names => format!(
            "it has no Rust program, but {}; hand in a project, a zip or a .rs file",
            names.join(", ")
        ),
    })
}
