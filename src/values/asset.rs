//! Opening the pictures, fonts and sounds that a program names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::nearest;

/// The error is the cause alone, for the caller to put after the file's name.
pub(crate) fn open(path: &Path) -> Result<File, String> {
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
    let written_folder = path.parent().unwrap_or(Path::new(""));
    let in_project = project_folder().into_iter().flat_map(|project| {
        [project.join(written_folder), project.join("src").join(written_folder), project]
    });
    let nearby = near_name(folder, &name).map(|near| written_folder.join(near));
    let likely = nearby.into_iter().chain(
        in_project.filter_map(|folder| near_name(&folder, &name).map(|near| folder.join(near))),
    );
    // The very name in another folder is likelier than a near one in this.
    if let Some(likely) = likely.min_by_key(|likely| likely.file_name() != path.file_name()) {
        message += &format!("; did you mean \"{}\"?", likely.display());
    }
    message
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

/// A file whose name is a slip or two from `name`, or differs only in what follows a dot.
fn near_name(folder: &Path, name: &str) -> Option<String> {
    const MOST_FILES: usize = 10_000;
    let files = fs::read_dir(folder).ok()?.take(MOST_FILES).flatten();
    let mut names: Vec<String> = files
        .filter(|file| file.path().is_file())
        .filter_map(|file| file.file_name().into_string().ok())
        .collect();
    names.sort();
    let (near, slips) = nearest(name, names.iter().map(String::as_str));
    if slips <= 1 + usize::from(name.len() > 7) {
        return Some(near.to_string());
    }
    let stem = |name: &str| name.split('.').next().map(str::to_lowercase);
    names.into_iter().find(|other| stem(other) == stem(name) && !other.ends_with(".rs"))
}
