//! Reads a text file as Notepad, a spreadsheet or Python saved it, and encodes text to match.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub const MOST_BYTES: u64 = 16 << 20;

/// Refuses what is not an ordinary file of a sane size. Opening a pipe could block for ever.
pub fn check_kind(path: &Path) -> io::Result<()> {
    let facts = fs::metadata(path)?;
    if facts.is_dir() {
        return Err(io::Error::other("it is a folder, not a file"));
    }
    if !facts.is_file() {
        return Err(io::Error::other("it is a device or a pipe, not a file"));
    }
    check_size(facts.len())
}

fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MOST_BYTES {
        return Err(io::Error::other("it is larger than the limit of 16 MiB"));
    }
    Ok(())
}

pub fn read(path: &Path) -> io::Result<String> {
    check_kind(path)?;
    Ok(read_open(&File::open(path)?)?.0)
}

/// Gives the text, and the encoding that it was in.
pub fn read_open(file: &File) -> io::Result<(String, &'static Encoding)> {
    let mut bytes = Vec::new();
    file.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    // A detector has too little to go on in a few names: it takes "Çöl" for Arabic.
    let unmarked = if std::str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    // A byte-order mark, if there is one, overrules that.
    let (text, encoding, _) = unmarked.decode(&bytes);
    let odd_bytes = text.bytes().filter(|byte| *byte < b' ' && !byte.is_ascii_whitespace()).count();
    if text.contains('\0') || odd_bytes > 2 + text.len() / 16 {
        return Err(io::Error::other(
            "it is a binary file, not text; save it as plain text in UTF-8",
        ));
    }
    Ok((text.into_owned(), encoding))
}

/// encoding_rs reads UTF-16 but does not write it.
pub fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

/// The lines and their numbers, whether they end in LF, CRLF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    // Joining two files leaves the second one's byte-order mark in the middle.
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
}
