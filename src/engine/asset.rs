//! Opening the pictures, fonts and sounds that a program names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::values::nearest;

/// The search for a missing file goes this deep, and looks at this many files in each place.
const SEARCH_DEPTH: usize = 4;
const MOST_FILES: usize = 10_000;

/// A path as it was written on Windows, `img\x.png`, means the same on every system.
pub(crate) fn on_this_system(path: &Path) -> PathBuf {
    match path.to_str() {
        Some(text) if !cfg!(windows) && !path.exists() => text.replace('\\', "/").into(),
        _ => path.into(),
    }
}

/// A program that is started by a double click, or from elsewhere, has its files beside it.
fn beside_program(path: &Path) -> Option<PathBuf> {
    Some(program_folder()?.join(path)).filter(|it| it.exists())
}

pub(crate) fn program_folder() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.parent()?.into())
}

/// The error is the cause alone, for the caller to put after the file's name.
pub(crate) fn open(path: &Path) -> Result<File, String> {
    let path = on_this_system(path);
    let path = &if path.exists() { path } else { beside_program(&path).unwrap_or(path) };
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(not_found(path)),
        // Opening a pipe could block for ever.
        Ok(found) if !found.is_file() => Err("it is not a file".to_string()),
        _ => File::open(path).map_err(|error| error.to_string()),
    }
}

pub(crate) fn read(path: &Path, most_megabytes: u64) -> Result<Vec<u8>, String> {
    let mut file = open(path)?;
    if file.metadata().is_ok_and(|found| found.len() > most_megabytes << 20) {
        return Err(format!("it is larger than {most_megabytes} MB"));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// Says where the file was looked for, and names a likely one there or in the Cargo project.
fn not_found(path: &Path) -> String {
    let full_path = std::path::absolute(path).unwrap_or_else(|_| path.to_path_buf());
    let (Some(folder), Some(name)) = (full_path.parent(), path.file_name()) else {
        return "there is no such file".to_string();
    };
    let mut message = match folder.is_dir() {
        true => format!("there is no such file in the folder {}", folder.display()),
        false => format!("there is no folder {}", folder.display()),
    };
    let near = nearby_files(path.parent().unwrap_or(Path::new("")))
        .filter(|file| is_near(&name.to_string_lossy(), &file.file_name().to_string_lossy()));
    // The very name in another folder is likelier than a near one in this.
    let rank = |it: &PathBuf| (!it.ends_with(name), it.components().count(), it.clone());
    if let Some(likely) = near.map(DirEntry::into_path).min_by_key(rank) {
        // Rust would read a backslash in the student's string as an escape.
        let likely = likely.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        message += &format!("; did you mean \"{}\"?", likely.trim_start_matches("./"));
    }
    message
}

/// Those in the `written` folder, below the working folder and in the project. Hidden folders and
/// Cargo's `target` are left out.
fn nearby_files(written: &Path) -> impl Iterator<Item = DirEntry> {
    let here = std::env::current_dir().ok();
    // On macOS, a look into the folders of the home folder would bring up a request for access.
    let depth =
        if cfg!(target_os = "macos") && here == std::env::home_dir() { 1 } else { SEARCH_DEPTH };
    let mut places = vec![(Path::new(".").join(written), 1), (".".into(), depth)];
    if let Some(project) = project_folder().filter(|it| Some(it) != here.as_ref()) {
        places.extend([(project.join(written), 1), (project, SEARCH_DEPTH)]);
    }
    places.into_iter().flat_map(|(top, depth)| {
        let is_left_out = |name: &str| name.starts_with('.') || name == "target";
        let walk = WalkDir::new(top).min_depth(1).max_depth(depth).into_iter();
        let walk = walk.filter_entry(move |it| !is_left_out(&it.file_name().to_string_lossy()));
        walk.flatten().take(MOST_FILES).filter(|it| !it.file_type().is_dir())
    })
}

/// The folder of Cargo.toml. Without `cargo run`, it lies above the program or the working folder.
fn project_folder() -> Option<PathBuf> {
    let starts = [
        std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
        std::env::current_exe().ok(),
        std::env::current_dir().ok(),
    ];
    let mut folders = starts.iter().flatten().flat_map(|start| start.ancestors());
    folders.find(|folder| folder.join("Cargo.toml").is_file()).map(Path::to_path_buf)
}

/// Whether `other` is a mistake or two from `name`, or differs only in what follows a dot.
fn is_near(name: &str, other: &str) -> bool {
    let stem = |name: &str| name.split('.').next().map(str::to_lowercase);
    nearest(name, [other]).1 <= 1 + usize::from(name.len() > 7)
        || stem(other) == stem(name) && !other.ends_with(".rs")
}
