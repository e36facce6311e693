//! Opening the pictures, fonts and sounds that a program names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::values::nearest;

/// How far the search for a missing file goes: this many folders down, and this many in all.
const SEARCH_DEPTH: usize = 3;
const MOST_FOLDERS: usize = 100;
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
    let name = name.to_string_lossy();
    let mut message = match folder.is_dir() {
        true => format!("there is no such file in the folder {}", folder.display()),
        false => format!("there is no folder {}", folder.display()),
    };
    let likely = likely_folders(path.parent().unwrap_or(Path::new("")))
        .into_iter()
        .filter_map(|folder| near_name(&folder, &name).map(|near| folder.join(near)));
    // The very name in another folder is likelier than a near one in this.
    if let Some(likely) = likely.min_by_key(|likely| likely.file_name() != path.file_name()) {
        // Rust would read a backslash in the student's string as an escape.
        let likely = likely.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        message += &format!("; did you mean \"{likely}\"?");
    }
    message
}

/// Where a file may be that is not in `written`, likeliest first.
fn likely_folders(written: &Path) -> Vec<PathBuf> {
    let (mut folders, here) = (vec![written.to_path_buf()], std::env::current_dir().ok());
    // On macOS, a look into the folders of the home folder would bring up a request for access.
    if !cfg!(target_os = "macos") || here != std::env::home_dir() {
        folders.extend(with_subfolders(PathBuf::new()));
    }
    if let Some(project) = project_folder().filter(|it| Some(it) != here.as_ref()) {
        folders.push(project.join(written));
        folders.extend(with_subfolders(project));
    }
    folders
}

/// The nearest come first. Hidden folders and Cargo's `target` are left out.
fn with_subfolders(top: PathBuf) -> Vec<PathBuf> {
    let (mut all, mut searched) = (vec![top], 0);
    for _ in 0..SEARCH_DEPTH {
        let inside = all[searched..].iter().flat_map(|folder| {
            let names = names_in(folder, Path::is_dir).into_iter();
            names.filter(|it| !it.starts_with('.') && it != "target").map(|it| folder.join(it))
        });
        let inside: Vec<PathBuf> = inside.take(MOST_FOLDERS - all.len()).collect();
        searched = all.len();
        all.extend(inside);
    }
    all
}

/// In order. An empty path is the working folder.
fn names_in(folder: &Path, is_wanted: fn(&Path) -> bool) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .take(MOST_FILES)
        .filter(|entry| is_wanted(&entry.path()))
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.sort();
    names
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

/// A file whose name is a mistake or two from `name`, or differs only in what follows a dot.
fn near_name(folder: &Path, name: &str) -> Option<String> {
    let names = names_in(folder, Path::is_file);
    let (near, mistakes) = nearest(name, names.iter().map(String::as_str));
    if mistakes <= 1 + usize::from(name.len() > 7) {
        return Some(near.to_string());
    }
    let stem = |name: &str| name.split('.').next().map(str::to_lowercase);
    names.into_iter().find(|other| stem(other) == stem(name) && !other.ends_with(".rs"))
}
