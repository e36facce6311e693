//! Where the games keep their files, and how they take turns with them.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::text_file;

/// A game would rather report a failure than stand frozen for longer than this.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

/// What a drive with no locks answers, beyond what Rust already calls `Unsupported`.
#[cfg(unix)]
const NO_LOCKS: &[i32] = &[libc::ENOLCK, libc::ENOTSUP, libc::EOPNOTSUPP];
/// ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
#[cfg(not(unix))]
const NO_LOCKS: &[i32] = &[1, 50];

/// `GRAPHWIN_DATA_DIR`; else the games' own folder in the user's data folder; for a user who has
/// none, the current folder.
pub fn data_folder() -> PathBuf {
    let named = std::env::var_os("GRAPHWIN_DATA_DIR").filter(|folder| !folder.is_empty());
    let usual = || dirs::data_dir().map(|folder| folder.join("graphwin"));
    named.map(PathBuf::from).or_else(usual).unwrap_or(PathBuf::from("."))
}

/// Waits until no other game holds the file. It is ours until it is closed.
pub fn lock(file: &File) -> io::Result<()> {
    wait_for_lock(|| file.try_lock())
}

/// Reads a text file that another game may be adding to.
pub fn read_in_turn(path: &Path) -> io::Result<String> {
    text_file::check_kind(path)?;
    let file = File::open(path)?;
    // Only on Windows does another's lock make a read fail.
    if cfg!(windows) {
        wait_for_lock(|| file.try_lock_shared())?;
    }
    Ok(text_file::read_open(&file)?.0)
}

/// Opens or makes a file for reading and for `add_whole`, and locks it.
pub fn open_to_add(path: &Path) -> io::Result<File> {
    // Windows refuses to shorten a file through a handle that appends.
    let mut options = File::options();
    let file = options.read(true).write(true).append(!cfg!(windows)).create(true).open(path)?;
    lock(&file)?;
    Ok(file)
}

/// Adds all of `bytes` at the end, or none: "Ada,3" for "Ada,31" would pass for a score.
pub fn add_whole(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    let old_length = file.seek(SeekFrom::End(0))?;
    file.write_all(bytes).inspect_err(|_| drop(file.set_len(old_length)))?;
    file.sync_all()
}

fn wait_for_lock(try_lock: impl Fn() -> Result<(), TryLockError>) -> io::Result<()> {
    let began = Instant::now();
    loop {
        match try_lock() {
            Ok(()) => return Ok(()),
            // Some network drives have no locks, and saving without one beats not saving.
            Err(TryLockError::Error(cause)) if means_no_locks(&cause) => return Ok(()),
            Err(TryLockError::Error(cause)) => return Err(cause),
            Err(TryLockError::WouldBlock) if began.elapsed() > LOCK_PATIENCE => {
                return Err(io::Error::other("another program has it locked"));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}

fn means_no_locks(cause: &io::Error) -> bool {
    cause.kind() == io::ErrorKind::Unsupported
        || cause.raw_os_error().is_some_and(|code| NO_LOCKS.contains(&code))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_with_no_locks_is_used_without_one() {
        let answering =
            |code| wait_for_lock(|| Err(TryLockError::Error(io::Error::from_raw_os_error(code))));
        #[cfg(unix)]
        let (no_locks, fault) = ([libc::ENOLCK, libc::ENOTSUP], libc::EIO);
        #[cfg(windows)]
        let (no_locks, fault) = ([1, 50], 5);
        assert!(no_locks.into_iter().all(|code| answering(code).is_ok()));
        assert!(answering(fault).is_err());
    }

    #[test]
    fn what_is_added_goes_at_the_end_and_can_be_taken_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.txt");
        fs::write(&path, "Ada,31\n").unwrap();
        let file = open_to_add(&path).unwrap();
        add_whole(&file, b"Bo,28\nCy,3").unwrap();
        file.set_len(13).unwrap();
        drop(file);
        assert_eq!(read_in_turn(&path).unwrap(), "Ada,31\nBo,28\n");
    }
}
