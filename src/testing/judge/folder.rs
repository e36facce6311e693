//! The files that a script checks or writes, in the folder where the program was started.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::testing::text_file;

/// Words take many times their own size to judge.
const MOST_BYTES_TO_GRADE: u64 = 4 << 20;

pub(crate) enum Folder {
    /// The user's own. `kept` are files that must not be written over.
    Own { path: PathBuf, kept: Vec<PathBuf> },
    /// A confined program's. The judge can reach more than that can, and so follows no link of its.
    Graded(PathBuf),
}

impl Folder {
    pub fn read(&self, name: &str) -> io::Result<String> {
        let path = self.path_of(name)?;
        if matches!(self, Folder::Graded(_)) && path.metadata()?.len() > MOST_BYTES_TO_GRADE {
            let limit = MOST_BYTES_TO_GRADE >> 20;
            return Err(io::Error::other(format!("it is larger than the limit of {limit} MiB")));
        }
        text_file::read(&path)
    }

    /// A kept file gives `AlreadyExists`.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path_of(name)?;
        if matches!(self, Folder::Own { kept, .. } if kept.iter().any(|it| is_same_file(&path, it)))
        {
            return Err(io::Error::new(ErrorKind::AlreadyExists, "it is the script or the report"));
        }
        fs::write(path, bytes)
    }

    fn path_of(&self, name: &str) -> io::Result<PathBuf> {
        let top = match self {
            Folder::Own { path, .. } => return Ok(path.join(name)),
            Folder::Graded(top) => top,
        };
        let path = top.join(name);
        let is_odd =
            |part: &Path| part.symlink_metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        if path.ancestors().take_while(|part| part.starts_with(top)).any(is_odd) {
            return Err(io::Error::other("it is a link or a pipe, not a file"));
        }
        Ok(path)
    }
}

/// By any name or link. Only ordinary files are opened to find out, since a pipe could block.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}
