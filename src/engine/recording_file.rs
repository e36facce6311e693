//! A file that a run is recorded in. It takes the place of nothing but an unchanged recording, which
//! is known by a check sum near its start.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// The start of a recording must have this. The digits are kept up to date.
pub(crate) const BLANK_SUM: &str = "Check sum 0000000000000000";
const DIGITS: usize = 16;
const LABEL: &[u8] = BLANK_SUM.as_bytes().split_at(BLANK_SUM.len() - DIGITS).0;
/// The sum lies within so many bytes.
const START: u64 = 256;

pub(crate) struct RecordingFile {
    file: File,
    /// Of the file with its digits blank.
    sum: u64,
    digits_at: u64,
}

/// Each byte counts by itself, so that some can be changed without reading the rest.
fn sum_of(place: u64, bytes: &[u8]) -> u64 {
    let terms = (place..).zip(bytes).map(|(at, byte)| mixed(at << 8 | u64::from(*byte)));
    terms.fold(0, u64::wrapping_add)
}

fn mixed(number: u64) -> u64 {
    let number = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (number ^ number >> 32).wrapping_mul(number)
}

fn place_of_digits(start: &[u8]) -> Option<usize> {
    Some(start.windows(BLANK_SUM.len()).position(|it| it.starts_with(LABEL))? + LABEL.len())
}

fn is_unchanged(path: &Path) -> io::Result<bool> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    Read::take(&file, START).read_to_end(&mut bytes)?;
    let Some(at) = place_of_digits(&bytes) else { return Ok(bytes.is_empty()) };
    file.read_to_end(&mut bytes)?;
    let digits: Vec<u8> = bytes.splice(at..at + DIGITS, [b'0'; DIGITS]).collect();
    Ok(digits == format!("{:016x}", sum_of(0, &bytes)).as_bytes())
}

/// Refuses a path where there is anything but an empty file or an unchanged recording.
pub fn check_is_free(path: &Path) -> io::Result<()> {
    if path.symlink_metadata().is_err() || path.is_file() && is_unchanged(path)? {
        return Ok(());
    }
    let why =
        "it is there already, and is not an unchanged recording; move it, or choose another name";
    Err(io::Error::new(ErrorKind::AlreadyExists, why))
}

impl RecordingFile {
    pub fn create(path: &Path, start: &[u8]) -> io::Result<RecordingFile> {
        check_is_free(path)?;
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // On Windows a lock would keep readers out too.
        if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(io::Error::other("another program is writing it"));
        }
        file.set_len(0)?;
        let digits_at = place_of_digits(start).expect("the start has a blank sum") as u64;
        let mut recording = RecordingFile { file, sum: 0, digits_at };
        recording.write_end(0, start).map(|()| recording)
    }

    pub fn write_at(&mut self, place: u64, bytes: &[u8]) -> io::Result<()> {
        self.replace(place, bytes.len() as u64, bytes)
    }

    /// In place of all that follows `place`.
    pub fn write_end(&mut self, place: u64, bytes: &[u8]) -> io::Result<()> {
        self.replace(place, u64::MAX, bytes)?;
        self.file.set_len(place + bytes.len() as u64)
    }

    fn replace(&mut self, place: u64, length: u64, bytes: &[u8]) -> io::Result<()> {
        let mut old = Vec::new();
        self.file.seek(SeekFrom::Start(place))?;
        Read::take(&self.file, length).read_to_end(&mut old)?;
        self.sum = self.sum.wrapping_sub(sum_of(place, &old)).wrapping_add(sum_of(place, bytes));
        for (place, bytes) in
            [(place, bytes), (self.digits_at, format!("{:016x}", self.sum).as_bytes())]
        {
            self.file.seek(SeekFrom::Start(place))?;
            self.file.write_all(bytes)?;
        }
        Ok(())
    }
}
