//! Finds the program among a submission's files.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use toml::{Table, Value};

use super::manifest::{Dependency, Manifest};
use crate::problem::Problem;
use crate::submissions::copies::{keep_least, keep_newest};
use crate::submissions::files::{
    all_in, date_of, is_source, lies_inside, name_of, shown, sources_in, stem_of, text_of,
};

/// A submission's own crates, beside its program.
const MOST_CRATES: usize = 8;

#[derive(Default)]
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
    /// It is a file that no manifest names as a program.
    is_loose: bool,
}

/// A library that the student wrote, in a folder of its own.
pub struct OwnCrate {
    pub name: String,
    pub folder: PathBuf,
    pub manifest: Manifest,
}

/// `cargo new` leaves a main.rs that says hello, which is not the work.
fn is_hello(text: &str) -> bool {
    text.contains("Hello, world!") && !text.contains("graphwin")
}

/// With what it inherits, and the folder of its workspace if that is another.
fn read_manifest(folder: &Path, top: &Path) -> Result<(Manifest, Option<PathBuf>), Problem> {
    let read = |folder: &Path| {
        let file = ["Cargo.toml", "cargo.toml"]
            .map(|it| folder.join(it))
            .into_iter()
            .find(|it| it.is_file());
        file.map(|it| text_of(&it)).unwrap_or_default().parse::<Table>()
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
        let manifests = files.iter().filter(|it| name_of(it).eq_ignore_ascii_case("Cargo.toml"));
        for folder in manifests.filter_map(|it| it.parent()) {
            match Project::of_manifest(folder, top) {
                Ok(project) => projects.extend(project),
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
            is_source(path) && !projects.iter().any(is_part_of)
        };
        let loose: Vec<Project> =
            files.iter().filter(is_loose).map(|path| Project::of_file(path, top)).collect();
        projects.extend(loose);
        Project::choose_from(projects, top).ok_or_else(|| no_program(&files))
    }

    /// Those from which it may be run.
    pub fn data_folders(&self) -> Vec<&Path> {
        self.workspace.iter().chain([&self.folder]).map(|it| &**it).collect()
    }

    /// A student may hand in a copy of the library, or another project, beside the work.
    fn choose_from(mut all: Vec<Project>, top: &Path) -> Option<Project> {
        keep_least(&mut all, |it| {
            let text = text_of(&it.file());
            let uses_library = match it.is_loose {
                false => it.manifest.0.to_string().contains("graphwin") || it.mentions("graphwin"),
                true => text.contains("graphwin") || text.contains("mod "),
            };
            let is_module = it.is_loose && !text.contains("fn main");
            (it.is_library(), is_module, is_hello(&text), !uses_library)
        });
        let code_of =
            |it: &Project| Vec::from_iter(it.own_files().iter().map(|file| text_of(file)));
        let mut copies: Vec<_> = all.iter().map(|it| (it.source(), code_of(it))).collect();
        let folders =
            Vec::from_iter(all.iter().filter(|it| !it.is_loose).map(|it| it.folder.clone()));
        keep_least(&mut all, |it| {
            let is_nested =
                folders.iter().any(|top| it.folder != *top && it.folder.starts_with(top));
            (is_nested, it.is_loose, it.is_loose && !name_of(&it.program).starts_with("main"))
        });
        let path_of =
            |it: &Project| it.file().strip_prefix(top).unwrap_or(top).display().to_string();
        let date =
            |it: &Project| it.own_files().iter().map(|it| date_of(it)).fold(UNIX_EPOCH, Ord::max);
        keep_newest(&mut all, path_of, date, top);
        let chosen = all.pop()?;
        let code = code_of(&chosen);
        copies.retain(|(_, other)| *other != code);
        Some(Project { passed_over: copies.into_iter().map(|it| it.0).collect(), ..chosen })
    }

    /// A site may have put its Cargo.toml beside it.
    fn of_file(path: &Path, top: &Path) -> Project {
        let folder =
            path.ancestors().skip(1).find(|it| !it.ends_with("src") || *it == top).unwrap_or(top);
        let (manifest, _) = read_manifest(folder, top).unwrap_or_default();
        let manifest =
            if manifest.0.contains_key("package") { manifest } else { Manifest::default() };
        Project { is_loose: true, ..Project::new(folder, path, manifest, top) }
    }

    fn new(folder: &Path, file: &Path, manifest: Manifest, top: &Path) -> Project {
        let program = file.strip_prefix(folder).unwrap_or(file).into();
        Project { folder: folder.into(), program, manifest, top: top.into(), ..Project::default() }
    }

    fn of_manifest(folder: &Path, top: &Path) -> Result<Option<Project>, Problem> {
        let (manifest, workspace) = read_manifest(folder, top)?;
        let file = manifest.0.get("package").and_then(|_| Project::program_in(folder, &manifest));
        Ok(file.map(|file| Project { workspace, ..Project::new(folder, &file, manifest, top) }))
    }

    fn program_in(folder: &Path, manifest: &Manifest) -> Option<PathBuf> {
        let listed = manifest.0.get("bin").and_then(Value::as_array).into_iter().flatten();
        let listed = listed.filter_map(|bin| {
            Some((bin.get("name")?.as_str()?.to_string(), folder.join(bin.get("path")?.as_str()?)))
        });
        let spare = sources_in(&folder.join("src/bin")).into_iter().filter_map(|path| {
            let own = if path.ends_with("main.rs") { path.parent()? } else { &path };
            own.parent()?.ends_with("src/bin").then(|| (stem_of(own), path.clone()))
        });
        let name = manifest.text("package", "name").unwrap_or_default().to_string();
        let programs = [(name, folder.join("src/main.rs"))].into_iter().chain(listed).chain(spare);
        let rank = |(name, path): &(String, PathBuf)| {
            let is_default = manifest.text("package", "default-run") == Some(name);
            let (text, is_main) = (text_of(path), path.ends_with("src/main.rs"));
            (
                !is_default,
                is_hello(&text),
                !is_main,
                !text.contains("graphwin"),
                Reverse(text.len()),
            )
        };
        let programs = programs.filter(|(_, path)| path.is_file() && lies_inside(path, folder));
        programs.min_by_key(rank).map(|(_, file)| file)
    }

    fn file(&self) -> PathBuf {
        self.folder.join(&self.program)
    }

    /// The file with `main`, among those that were handed in.
    pub fn source(&self) -> String {
        shown(&self.file(), &self.top)
    }

    /// By which copies are compared. The files beside a loose one may be other copies.
    fn own_files(&self) -> Vec<PathBuf> {
        let sources = self.sources().into_iter().take(if self.is_loose { 1 } else { usize::MAX });
        sources.map(|file| self.folder.join(file)).collect()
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
            let mut places =
                [user].into_iter().chain(self.workspace.as_deref()).map(|it| it.join(&path));
            let is_crate =
                |it: &PathBuf| it.join("src/lib.rs").is_file() && lies_inside(it, &self.top);
            if let Some(folder) = places.find(is_crate)
                && let Ok((manifest, _)) = read_manifest(&folder, &self.top)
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
        !self.manifest.0.is_empty() && self.folder.join(file).is_file()
    }

    /// From `folder`, with the program first.
    pub fn sources(&self) -> Vec<PathBuf> {
        let all = sources_in(&self.folder).into_iter();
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
        let files = folders.flat_map(|it| sources_in(&it));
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
