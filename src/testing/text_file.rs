//! Reads a script, or a file that one names, as Notepad or Python saved it.

use std::io;
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};

pub(super) const MOST_BYTES: u64 = 16 << 20;

pub(super) fn read(path: &Path) -> io::Result<String> {
    // Opening a pipe could block for ever.
    let facts = std::fs::metadata(path)?;
    if !facts.is_file() {
        let kind = if facts.is_dir() { "a folder" } else { "a device or a pipe" };
        return Err(io::Error::other(format!("it is {kind}, not a file")));
    } else if facts.len() > MOST_BYTES {
        return Err(io::Error::other("it is larger than the limit of 16 MiB"));
    }
    let bytes = std::fs::read(path)?;
    // A byte-order mark overrules this.
    let encoding = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let text = Some(encoding.decode(&bytes).0.into_owned()).filter(|it| !it.contains('\0'));
    text.ok_or(io::Error::other("it is a binary file, not text; save it as plain text in UTF-8"))
}

/// The lines and their numbers, whether they end in LF, CRLF or CR.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    // Joining two files leaves the second one's byte-order mark in the middle.
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
}
