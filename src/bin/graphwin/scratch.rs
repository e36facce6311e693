//! Folders that are removed when they are dropped, whatever a program has done in them.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use crate::problem::cannot;

pub struct Scratch(PathBuf);

impl Scratch {
    /// The one that holds all the others of a run.
    pub fn for_run() -> Result<Scratch, String> {
        let temp = std::env::temp_dir();
        // Seatbelt goes by true paths, and Windows' tools dislike their form of those.
        let temp = if cfg!(unix) { temp.canonicalize() } else { std::path::absolute(&temp) }
            .map_err(cannot("make a scratch folder in", &temp))?;
        let scratch = Scratch::inside(&temp).map_err(cannot("make a scratch folder in", &temp))?;
        // A program that runs as another user must pass through it to its own folder.
        set_mode(scratch.path(), 0o711).map_err(cannot("make a scratch folder in", &temp))?;
        Ok(scratch)
    }

    pub fn inner(&self) -> io::Result<Scratch> {
        Scratch::inside(&self.0)
    }

    /// Its name cannot be guessed.
    fn inside(parent: &Path) -> io::Result<Scratch> {
        Ok(Scratch(tempfile::Builder::new().prefix("graphwin-").tempdir_in(parent)?.keep()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Fails if the disk is nearly full. Then a failure may not be the student's.
    pub fn check_room(&self, bytes: usize) -> io::Result<()> {
        io::Write::write_all(&mut tempfile::tempfile_in(&self.0)?, &vec![1; bytes])
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove(&self.0);
    }
}

pub fn remove(folder: &Path) -> io::Result<()> {
    let attempt = || match fs::remove_dir_all(folder) {
        Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    };
    // On Windows a virus scanner may hold a new file for a moment.
    for _ in 0..20 {
        if attempt().is_ok() {
            return Ok(());
        }
        open_up(folder);
        std::thread::sleep(Duration::from_millis(100));
    }
    attempt()
}

/// A program can make a folder that its owner may not list.
fn open_up(folder: &Path) {
    let _ = set_mode(folder, 0o700);
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir())) {
        open_up(&entry.path());
    }
}

#[cfg(unix)]
pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(windows)]
pub fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}

/// Gives a file a second name, if that is possible.
///
/// macOS now and then kills a program that is started by a new name, and its copies take no room.
pub fn link(from: &Path, to: &Path) -> bool {
    !cfg!(target_os = "macos") && fs::hard_link(from, to).is_ok()
}

pub fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    let from = from.canonicalize()?;
    if link(&from, to) { Ok(()) } else { fs::copy(from, to).map(drop) }
}

/// On Windows, the rights that a program's sandbox is given would hold for its other name too.
pub fn place_program(from: &Path, to: &Path) -> io::Result<()> {
    if cfg!(windows) { fs::copy(from, to).map(drop) } else { link_or_copy(from, to) }
}
