//! What `grade` keeps between runs, in a hidden folder beside its results.
//!
//! A file is replaced whole, and only after all that it names is in place, so a run may be killed
//! at any moment.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::output::Output;
use crate::own_file;
use crate::problem::cannot;

const FORMAT: u64 = 1;
pub const HISTORY: &str = "history.json";
pub const LAST_RUN: &str = "last-run.json";
pub const STUDENTS: &str = "students";

impl Output<'_> {
    pub fn stored(&self, name: &str) -> PathBuf {
        self.0.join(".graphwin").join(name)
    }

    /// Keeps other runs out, until the file is dropped.
    pub fn lock(&self) -> Result<File, String> {
        fs::create_dir_all(self.stored(STUDENTS)).map_err(cannot("make", self.0))?;
        let lock = File::create(self.stored("lock")).map_err(cannot("write in", self.0))?;
        // Some network drives have no locks, and are used without.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(format!("another run is grading into {}", self.0.display()));
        }
        Ok(lock)
    }

    /// Replaces a table that the teacher may have written in, and keeps the old one.
    pub fn replace_table(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        match fs::read(path) {
            Ok(old) => {
                let stem = path.file_stem().unwrap_or_default().display();
                let copy = |number: u32| self.stored(&format!("earlier/{stem}-{number}.csv"));
                let free = (1..).find(|it| !copy(*it).exists()).unwrap_or(1);
                if !fs::read(copy(free - 1)).is_ok_and(|latest| latest == old) {
                    own_file::write(&copy(free), old)?;
                }
            }
            Err(why) if why.kind() == ErrorKind::NotFound => {}
            Err(why) => return Err(cannot("read", path)(why)),
        }
        own_file::write(path, bytes)
    }
}

#[derive(Serialize, serde::Deserialize)]
struct Versioned<T> {
    format: u64,
    content: T,
}

/// `None` if there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, String> {
    let bytes = match fs::read(path) {
        Err(why) if matches!(why.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        bytes => bytes.map_err(cannot("read", path))?,
    };
    let file: Versioned<serde_json::Value> =
        serde_json::from_slice(&bytes).map_err(cannot("read", path))?;
    if file.format > FORMAT {
        return Err(format!("{} was written by a newer graphwin; install that", path.display()));
    }
    serde_json::from_value(file.content).map_err(cannot("read", path))
}

pub fn write(path: &Path, content: &impl Serialize) -> Result<(), String> {
    let bytes = serde_json::to_vec(&Versioned { format: FORMAT, content });
    own_file::write(path, bytes.map_err(cannot("write", path))?)
}
