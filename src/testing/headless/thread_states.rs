//! What the system says of this process's threads. Only Linux says anything.
//!
//! The library is not told when a program starts a thread, or waits for one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

const THREADS: &str = "/proc/self/task";

/// What the threads are doing, taken together. The last that applies to any of them counts.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Doing {
    /// Waiting for the library or for another thread, so nothing happens until one is woken.
    Nothing,
    /// Waiting for a file, a pipe or another process.
    InputOutput,
    /// In `std::thread::sleep`.
    RealSleep,
    Work,
}

pub(super) struct ThreadStates {
    folder: File,
    /// The threads that play the script.
    helpers: Vec<PathBuf>,
}

fn threads() -> Vec<PathBuf> {
    fs::read_dir(THREADS).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn field(status: &str, name: &str) -> Option<String> {
    Some(status.lines().find_map(|line| line.strip_prefix(name))?.trim().to_string())
}

/// What a thread is doing, and how often it has gone to sleep.
fn look_at(thread: &Path) -> (Doing, Option<String>) {
    let read = |name| fs::read_to_string(thread.join(name)).unwrap_or_default();
    let (waits_in, status) = (read("wchan"), read("status"));
    let doing = match field(&status, "State:") {
        Some(state) if !state.starts_with('S') => Doing::Work,
        None => Doing::Work,
        _ if waits_in.contains("nanosleep") => Doing::RealSleep,
        // "0" is from a system that keeps this to itself.
        _ if waits_in.contains("futex") || waits_in.len() <= 1 => Doing::Nothing,
        _ => Doing::InputOutput,
    };
    (doing, field(&status, "voluntary_ctxt_switches:"))
}

impl ThreadStates {
    /// Every thread that there is now, except the caller, is left out.
    pub fn begin() -> Option<ThreadStates> {
        let own = fs::read_link("/proc/thread-self").ok()?;
        let mut helpers = threads();
        helpers.retain(|thread| thread.file_name() != own.file_name());
        Some(ThreadStates { folder: File::open(THREADS).ok()?, helpers })
    }

    /// Whether the program has just one thread. This is asked in every frame, so it reads nothing.
    pub fn is_alone(&self) -> bool {
        #[cfg(unix)]
        let links = self.folder.metadata().map(|it| std::os::unix::fs::MetadataExt::nlink(&it));
        #[cfg(not(unix))]
        let links = self.folder.metadata().map(|_| 0);
        // A folder has two links, and one more for each folder in it.
        links.is_ok_and(|links| links <= self.helpers.len() as u64 + 3)
    }

    pub fn take(&self) -> Doing {
        let look = || -> Vec<_> {
            threads().iter().filter(|it| !self.helpers.contains(it)).map(|it| look_at(it)).collect()
        };
        let first = look();
        // One thread may wake another while they are being looked at, so look twice.
        match first.iter().map(|(doing, _)| *doing).max() {
            Some(doing) if doing != Doing::Work && look() == first => doing,
            _ => Doing::Work,
        }
    }
}
