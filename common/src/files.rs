//! Where the games keep their files, and how they take turns with them.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A game would rather report a failure than stand frozen for longer than this.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

/// The games' own folder in the user's data folder; for a user who has none, the current folder.
pub fn data_folder() -> PathBuf {
    dirs::data_dir().map_or(PathBuf::from("."), |folder| folder.join("graphwin"))
}

/// Waits until no other game holds the file. It is ours until it is closed.
pub fn lock(file: &File) -> io::Result<()> {
    let began = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(()),
            // Some network drives have no locks, and saving without one beats not saving.
            Err(TryLockError::Error(cause)) if cause.kind() == io::ErrorKind::Unsupported => {
                return Ok(());
            }
            Err(TryLockError::Error(cause)) => return Err(cause),
            Err(TryLockError::WouldBlock) if began.elapsed() > LOCK_PATIENCE => {
                return Err(io::Error::other("another program has it locked"));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}

/// The system lets an administrator write a read-only file, and lets anyone replace one.
pub fn refuse_read_only(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(facts) if facts.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        _ => Ok(()),
    }
}
