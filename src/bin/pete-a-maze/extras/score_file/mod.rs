//! Reads and adds to a score file or the record, in whatever form Python, Notepad or a spreadsheet left it.

mod heading;
mod row;
mod table;

use std::path::Path;
use std::{fmt, fs, io};

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::shared::{files, text_file};

/// A name and its points, as the assignment keeps them.
pub type Score = (String, u64);

/// What could not be done with which file, and why.
#[derive(Debug)]
pub struct FileError {
    attempt: String,
    pub cause: io::Error,
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cannot {}: {}", self.attempt, self.cause)
    }
}

/// Every score in the file, in order of play.
pub fn read(path: &Path) -> Result<Vec<Score>, FileError> {
    read_rows(path, |name, [points]| Ok((name, points)))
}

/// Every row that is a name and `N` numbers. Unusable lines are reported on standard error.
pub fn read_rows<Row, const N: usize>(
    path: &Path,
    convert: impl Fn(String, [u64; N]) -> Result<Row, &'static str>,
) -> Result<Vec<Row>, FileError> {
    match files::read_in_turn(path) {
        Ok(text) => {
            let (scores, complaints) = table::read(&text, convert);
            complaints.report(path);
            Ok(scores)
        }
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(cause) => Err(FileError { attempt: format!("read {}", path.display()), cause }),
    }
}

/// Adds one line, and returns the name as it was written. A new file begins with `header`.
pub fn append(path: &Path, header: &str, name: &str, numbers: &[u64]) -> Result<String, FileError> {
    let attempt = format!("add the score to {}", path.display());
    try_append(path, header, name, numbers).map_err(|cause| FileError { attempt, cause })
}

fn try_append(path: &Path, header: &str, name: &str, numbers: &[u64]) -> io::Result<String> {
    if path.exists() {
        text_file::check_kind(path)?;
        files::refuse_read_only(path)?;
    } else if path.starts_with(files::data_folder()) {
        fs::create_dir_all(files::data_folder())?;
    }
    let file = files::open_to_add(path)?;
    let (text, encoding) = text_file::read_open(&file)?;
    let old_length = file.metadata()?.len();

    // The third thing that `encode` gives is whether the encoding lacks a character.
    let name = name.replace(|letter: char| encoding.encode(&letter.to_string()).2, "?");
    let header = if text.is_empty() { header } else { "" };
    let addition = table::addition(&text, &name, numbers);
    let mut bytes = text_file::encode(&format!("{header}{addition}"), encoding);
    if [UTF_16LE, UTF_16BE].contains(&encoding) && old_length % 2 == 1 {
        // The file was cut in the middle of a character; without this, all that follows is garbled.
        bytes.insert(0, if encoding == UTF_16LE { 0 } else { b'?' });
    }
    if old_length + bytes.len() as u64 > text_file::MOST_BYTES {
        return Err(io::Error::other("it has reached the limit of 16 MiB"));
    }
    files::add_whole(&file, &bytes)?;
    Ok(name)
}
