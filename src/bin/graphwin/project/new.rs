//! `graphwin new`: makes a project.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use crate::arguments::Arguments;
use crate::kits;
use crate::library::{FAST_PROFILE, Library};
use crate::problem::cannot;
use crate::shared::console;

/// Cargo keeps these for its own folders, and the last is taken.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "graphwin"];

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let folder = &arguments.paths[0];
    let kit = arguments.assignment.as_deref().map(kits::named).transpose()?;
    let library = Library::find(arguments.library.as_deref())?;
    let manifest = format!(
        "[package]\nname = \"{}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n\
         [dependencies]\ngraphwin = {}\n\n{FAST_PROFILE}\n\
         # This project stands alone, even inside another's folder.\n[workspace]\n",
        package_name(folder),
        toml::Value::Table(library.dependency()),
    );
    let program = kit.map_or(kits::FIRST_PROGRAM, |kit| {
        if arguments.is_solution { kit.solution } else { kit.starter }
    });
    let lock_file = library.lock_file();
    let mut files = vec![
        ("Cargo.toml", manifest.as_bytes()),
        ("src/main.rs", program.as_bytes()),
        (".gitignore", b"/target\n/report.html\n"),
    ];
    files.extend(lock_file.as_deref().map(|bytes| ("Cargo.lock", bytes)));
    files.extend(kit.map_or(&[][..], |kit| kit.files));

    if let Some((name, _)) =
        files.iter().find(|(name, _)| folder.join(name).symlink_metadata().is_ok())
    {
        return Err(format!(
            "{} is there already; choose a new folder",
            folder.join(name).display()
        ));
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&path, bytes))
        };
        write().map_err(cannot("write", &path))?;
    }
    let more =
        kit.map_or("", |_| "\n\nhandout.md says what to do, and `graphwin check` marks your work.");
    let name = folder.display();
    Ok(console::print_lines([format!(
        "Made {name}. Your program is src/main.rs. To run it:\n\n  cd \"{name}\"\n  cargo run{more}"
    )]))
}

/// The folder's name, as far as Cargo allows.
fn package_name(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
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
