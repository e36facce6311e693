//! Has Cargo build graphwin and the other crates that submissions may use. No student's code, and
//! no student's manifest, has any part in that.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use siphasher::sip::SipHasher13;
use tempfile::NamedTempFile;
use toml::Table;

use crate::library::FAST_PROFILE;
use crate::problem::cannot;
use crate::shared::console;
use crate::{interruption, scratch};

const PAUSE: Duration = Duration::from_millis(10);
/// How Cargo begins the lines that it prints for each crate.
const COMPILING: &str = "   Compiling ";
const DOWNLOADED: &str = "  Downloaded ";

/// What one run of Cargo has built.
#[derive(Clone, Default)]
pub struct Libraries {
    /// Those that were asked for, by their packages' names.
    pub crates: BTreeMap<String, BuiltCrate>,
    /// Folders in which build scripts say that the linker must look, in rustc's form for `-L`.
    pub linked_paths: Vec<String>,
    /// The system that they are for, if Cargo was told one.
    pub target: Option<String>,
}

#[derive(Clone)]
pub struct BuiltCrate {
    /// What a program calls it.
    pub name: String,
    /// Its code, and any file that holds its metadata apart from that.
    pub files: Vec<PathBuf>,
}

pub struct Cargo {
    pub target_folder: PathBuf,
    /// What is built is put here too. Submissions are compiled against that, so they can read
    /// nothing else of the target folder, and another build in it cannot change their marks.
    pub store: PathBuf,
}

impl Cargo {
    /// Where Cargo is run, and so where it and rustup look for their settings.
    pub fn folder(&self) -> PathBuf {
        self.target_folder.join("graphwin-libraries")
    }

    /// `Err` is the reason, and then what Cargo said.
    pub fn build(
        &self,
        dependencies: Table,
        lock_file: Option<&[u8]>,
        target: Option<&str>,
    ) -> Result<Libraries, String> {
        let names = dependencies.keys().cloned().collect::<Vec<_>>().join(" and ");
        let _turn = self.await_turn().map_err(cannot("use", &self.folder()))?;
        let folder =
            self.lay_out(dependencies, lock_file).map_err(cannot("use", &self.folder()))?;
        let run = |arguments: &[&str], target_option: &str| {
            let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
            cargo.args(arguments).arg("--color=never");
            cargo.args(target.map(|target| format!("{target_option}={target}")));
            cargo.env("CARGO_TARGET_DIR", &self.target_folder);
            let what = if names == "graphwin" { "the library" } else { &names };
            json_from(cargo, &folder, what).map_err(|why| format!("cannot build {names}: {why}"))
        };
        let messages = run(&["build", "--message-format=json-render-diagnostics"], "--target")?;
        let root = messages.iter().rfind(|it| it["target"]["name"] == "graphwin_libraries");
        let root = root.and_then(|it| it["filenames"][0].as_str()).map(Path::new);
        // It is in TARGET_FOLDER/debug, or in TARGET_FOLDER/TARGET/debug.
        let built_in = root.and_then(Path::parent).ok_or("Cargo did not say what it built")?;
        let is_for_host =
            |it: &&Path| same_file::is_same_file(it, &self.target_folder).unwrap_or(false);
        let target = built_in.parent().filter(|it| !is_for_host(it)).and_then(Path::file_name);
        let target = target.map(|name| name.to_string_lossy().into_owned());

        let paths = messages.iter().filter_map(|it| it["linked_paths"].as_array()).flatten();
        let linked_paths = paths.filter_map(Value::as_str).map(String::from).collect();
        let mut libraries = Libraries { crates: BTreeMap::new(), linked_paths, target };
        // Only Cargo's graph says which of two versions of a crate is the one that was asked for.
        let graph = match &*names {
            "graphwin" => Vec::new(),
            _ => run(&["metadata", "--format-version=1"], "--filter-platform")?,
        };
        for message in &messages {
            // The others are for build scripts and macros, which have been linked already.
            let is_needed = |file: &&Path| {
                let is_in = |target: &str| file.iter().any(|folder| folder == target);
                is_macro(message) || libraries.target.as_deref().is_none_or(is_in)
            };
            let keep = |file| self.keep(file).map_err(cannot("copy", file));
            let files = library_in(message).filter(is_needed).map(keep);
            let files = files.collect::<Result<Vec<_>, _>>()?;
            let name = message["target"]["name"].as_str().unwrap_or_default();
            let package = match graph.first() {
                Some(graph) => direct_dependency(graph, &message["package_id"]),
                None => Some(name).filter(|name| *name == "graphwin"),
            };
            if let Some(package) = package.filter(|_| !files.is_empty()) {
                libraries.crates.insert(package.into(), BuiltCrate { name: name.into(), files });
            }
        }
        Ok(libraries)
    }

    /// Keeps out other runs of the command.
    fn await_turn(&self) -> io::Result<File> {
        let turn = File::create(self.folder().join("turn"))?;
        while let Err(error) = turn.try_lock() {
            let TryLockError::WouldBlock = error else { return Err(error.into()) };
            interruption::check()?;
            std::thread::sleep(PAUSE);
        }
        Ok(turn)
    }

    /// Each set of crates has a package of its own, whose lock file spares the network next time.
    fn lay_out(&self, dependencies: Table, lock_file: Option<&[u8]>) -> io::Result<PathBuf> {
        let dependencies = Table::from_iter([("dependencies".to_string(), dependencies.into())]);
        let manifest = format!(
            "[package]\nname = \"graphwin-libraries\"\nedition = \"2024\"\n\n\
             [lib]\npath = \"lib.rs\"\n\n[workspace]\n\n{dependencies}\n{FAST_PROFILE}"
        );
        let mut hasher = SipHasher13::new();
        (&manifest, lock_file).hash(&mut hasher);
        let folder = self.folder().join(format!("{:016x}", hasher.finish()));
        if fs::read_to_string(folder.join("Cargo.toml")).ok().as_ref() != Some(&manifest) {
            fs::create_dir_all(&folder)?;
            fs::write(folder.join("lib.rs"), "")?;
            lock_file.map_or(Ok(()), |bytes| fs::write(folder.join("Cargo.lock"), bytes))?;
            fs::write(folder.join("Cargo.toml"), manifest)?;
        }
        Ok(folder)
    }

    fn keep(&self, file: &Path) -> io::Result<PathBuf> {
        let copy = self.store.join(file.file_name().unwrap_or_default());
        if !copy.exists() {
            scratch::link_or_copy(file, &copy)?;
        }
        Ok(copy)
    }
}

fn is_macro(message: &Value) -> bool {
    message["target"]["kind"][0] == "proc-macro"
}

/// The files that rustc needs, of those in one of Cargo's messages. Cargo may leave a crate's
/// metadata out of its `.rlib`.
fn library_in(message: &Value) -> impl Iterator<Item = &Path> {
    let endings: &[&str] =
        if is_macro(message) { &[std::env::consts::DLL_SUFFIX] } else { &[".rlib", ".rmeta"] };
    let files = message["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str);
    files.filter(|file| endings.iter().any(|it| file.ends_with(it))).map(Path::new)
}

/// The name of a package, if the root of the graph depends on it.
fn direct_dependency<'a>(graph: &'a Value, id: &Value) -> Option<&'a str> {
    let with_id = |list: &'a Value, id: &Value| list.as_array()?.iter().find(|it| it["id"] == *id);
    let root = with_id(&graph["resolve"]["nodes"], &graph["resolve"]["root"])?;
    root["dependencies"].as_array()?.iter().find(|it| *it == id)?;
    with_id(&graph["packages"], id)?["name"].as_str()
}

/// What Cargo prints, a value to a line. If it compiles anything, the user is told `what`.
fn json_from(mut cargo: Command, folder: &Path, what: &str) -> io::Result<Vec<Value>> {
    let (out, err) = (NamedTempFile::new_in(folder)?, NamedTempFile::new_in(folder)?);
    let text = |file| fs::read(file).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    cargo.current_dir(folder).stdin(Stdio::null()).stdout(out.reopen()?).stderr(err.reopen()?);
    let mut cargo = cargo.spawn().map_err(|why| {
        io::Error::other(format!("cannot run cargo, which comes with Rust: {why}"))
    })?;
    // Its JSON tells of a crate only once that is built. The package that lists them is empty.
    let is_compiling = |line: &str| {
        let package = line.strip_prefix(COMPILING).and_then(|it| it.split_once(' '));
        package.is_some_and(|(name, _)| name != "graphwin-libraries")
    };
    let mut has_told = false;
    while cargo.try_wait()?.is_none() {
        interruption::check().inspect_err(|_| _ = cargo.kill().and_then(|()| cargo.wait()))?;
        if !has_told && text(&err).is_ok_and(|log| log.lines().any(is_compiling)) {
            console::warn(format!("building {what}, which can take a minute or two"));
            has_told = true;
        }
        std::thread::sleep(PAUSE);
    }
    if !cargo.wait()?.success() {
        let is_progress = |line: &str| line.starts_with(COMPILING) || line.starts_with(DOWNLOADED);
        let log: String = text(&err)?.split_inclusive('\n').filter(|it| !is_progress(it)).collect();
        let first_error = log.lines().find(|line| line.starts_with("error")).unwrap_or_default();
        return Err(io::Error::other(format!("{first_error}\n{log}")));
    }
    Ok(text(&out)?.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
}
