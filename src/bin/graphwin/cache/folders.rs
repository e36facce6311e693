//! Where the shared builds are kept, and for how long.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::cargo::PAUSE;
use crate::problem::cannot;
use crate::submissions::files::date_of;
use crate::{interruption, own_file, scratch};

/// In a build's folder: a line for each command that uses it.
const USERS: &str = "used-by.txt";

/// With `GRAPHWIN_DATA_DIR`, all that the command keeps is in that folder.
pub fn top() -> PathBuf {
    let named = std::env::var_os("GRAPHWIN_DATA_DIR").filter(|it| !it.is_empty());
    let in_users_cache = || dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("graphwin");
    let top = named.map_or_else(in_users_cache, PathBuf::from).join("builds");
    std::path::absolute(&top).unwrap_or(top)
}

/// The version of the Rust that builds here, whatever a project has chosen for itself.
pub fn rust_version() -> String {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output =
        fs::create_dir_all(top()).and_then(|()| rustc.arg("-V").current_dir(top()).output());
    output.map(|it| String::from_utf8_lossy(&it.stdout).trim().into()).unwrap_or_default()
}

/// A command that has been installed again, or has another Rust, is another user.
fn user_line(command: &Path, rust: &str) -> String {
    let date = date_of(command).duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    format!("{}\t{}\t{rust}", command.display(), date.as_secs())
}

/// Gives the folder for a build of this name, and clears away those that no installed command uses.
pub fn claim(name: &str) -> Result<PathBuf, String> {
    let (builds, rust) = (top(), rust_version());
    let release = rust.split(' ').nth(1).unwrap_or_default();
    let folder = builds.join(format!("{name}-{release}"));
    let users_of = |folder: &Path| fs::read_to_string(folder.join(USERS)).unwrap_or_default();
    let (user, users) =
        (user_line(&std::env::current_exe().unwrap_or_default(), &rust), users_of(&folder));
    if users.lines().any(|it| it == user) {
        return Ok(folder);
    }
    own_file::write(&folder.join(USERS), format!("{users}{user}\n"))?;

    let is_installed = |line: &str| {
        line.split('\t').next().is_some_and(|it| user_line(it.as_ref(), &rust) == line)
    };
    let others =
        fs::read_dir(&builds).map_err(cannot("read", &builds))?.flatten().map(|it| it.path());
    let unused =
        others.filter(|it| it.join(USERS).exists() && !users_of(it).lines().any(is_installed));
    for folder in unused {
        // One that cannot be removed now only takes room.
        let _ = scratch::remove(&folder);
    }
    Ok(folder)
}

/// Keeps others who lock the file of this name out of a folder.
pub fn await_lock(folder: &Path, name: &str) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().write(true).create(true).truncate(false).open(folder.join(name))?;
    // Some network drives have no locks, and are used without.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        interruption::check()?;
        std::thread::sleep(PAUSE);
    }
    Ok(file)
}
