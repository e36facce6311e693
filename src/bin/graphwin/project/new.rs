//! `graphwin new`: makes a project.

use std::path::Path;
use std::process::{Command, ExitCode};

use super::Project;
use crate::arguments::Arguments;
use crate::assignment::{Assignment, STARTER};
use crate::cache::Order;
use crate::library::{FAST_PROFILE, FIRST_PROGRAM, LOCAL_FOLDER, Library, pointer};
use crate::own_file::{self, Files};
use crate::shared::console;
use crate::submissions::files::name_of;

const README: &str = include_str!("../../../../data/project/README.md");
/// Cargo keeps these for its own folders, and the last is taken.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "graphwin"];

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let folder = &arguments.paths[0];
    let assignment = arguments.assignment.as_deref().map(Assignment::find).transpose()?;
    let given = match &assignment {
        Some(assignment) if arguments.is_solution => assignment.with_solution()?,
        Some(assignment) => assignment.for_students()?.project_files(),
        None => Files::new(),
    };
    let library = Library::find(arguments.library.as_deref())?;
    let name = package_name(folder);
    let (manifest, readme) = (manifest(&name, &library), README.replace("NAME", &name));
    let mut files = Files::from([
        ("Cargo.toml".into(), manifest.into_bytes()),
        ("src/main.rs".into(), FIRST_PROGRAM.into()),
        (".gitignore".into(), b"/target\n/report.html\n/*.zip\n".into()),
    ]);
    let more = match (given.contains_key("handout.md"), assignment.is_some()) {
        (true, _) => "\n\nhandout.md says what to do, and `graphwin check` marks your work.",
        (false, true) => "\n\n`graphwin check` marks your work.",
        (false, false) => "",
    };
    files.extend(given.into_iter().map(|(name, bytes)| match name {
        _ if name == STARTER => ("src/main.rs".into(), bytes),
        _ if name.ends_with(".rs") => (format!("src/{name}"), bytes),
        _ => (name, bytes),
    }));
    // A repository that a course hands out has one already.
    if !folder.join("README.md").exists() {
        files.entry("README.md".into()).or_insert(readme.into_bytes());
    }

    let mut paths = files.keys().map(|name| folder.join(name));
    if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
        return Err(format!("{} is there already; choose a new folder", path.display()));
    }
    own_file::write_all(folder, &files)?;
    start_repository(folder);
    if let Library::Folder(_) = library {
        pointer::write(folder, &library)?;
        Project::read(folder)?.build_on(&library, Order::default())?;
    }
    let name = folder.display();
    Ok(console::print_lines([format!(
        "Made {name}. Your program is src/main.rs. To run it:\n\n  cd \"{name}\"\n  cargo run{more}"
    )]))
}

/// As `cargo new` does: unless it is in one already. A student who has no git does without.
fn start_repository(folder: &Path) {
    let git = |action: &str| Command::new("git").arg(action).current_dir(folder).output();
    if git("rev-parse").is_ok_and(|it| !it.status.success()) {
        let _ = git("init");
    }
}

/// A project on a git URL needs nothing of this machine's, and so not even this command.
fn manifest(name: &str, library: &Library) -> String {
    let dependency = match library {
        Library::Folder(_) => format!("{{ path = \"{}\" }}", pointer::FOLDER),
        Library::Git(_) => toml::Value::Table(library.dependency()).to_string(),
    };
    format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n\
         [dependencies]\ngraphwin = {dependency}\n\n{FAST_PROFILE}\n\
         # This project stands alone, even inside another's folder.\n\
         [workspace]\nexclude = [\"{LOCAL_FOLDER}\"]\n"
    )
}

/// The folder's name, as far as Cargo allows.
fn package_name(folder: &Path) -> String {
    let name = name_of(&std::path::absolute(folder).unwrap_or_default()).to_lowercase();
    let words: Vec<&str> =
        name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    match words.join("-") {
        name if name.is_empty() => "project".to_string(),
        name if name.starts_with(char::is_numeric) || RESERVED.contains(&&*name) => {
            format!("my-{name}")
        }
        name => name,
    }
}
