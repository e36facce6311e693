//! Reads zips and tar files, and never writes outside the folder that it is given.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use chrono::NaiveDate;
use flate2::read::GzDecoder;
use zip::{DateTime, ZipArchive};

use super::files::{self, Budget, is_clutter, start_of};
use crate::problem::Problem;

/// A tar file has no index, so even its `target` folder must be read through.
const MOST_BYTES_OF_TAR: u64 = 2 << 30;

fn ending_of(path: &Path) -> Option<&'static str> {
    let name = files::name_of(path).to_lowercase();
    [".zip", ".tar", ".tar.gz", ".tgz"].into_iter().find(|ending| name.ends_with(ending))
}

pub fn is_archive(path: &Path) -> bool {
    ending_of(path).is_some()
}

pub struct Member {
    index: usize,
    pub path: PathBuf,
    pub is_folder: bool,
    size: u64,
    date: SystemTime,
}

fn damaged(cause: impl Display) -> Problem {
    Problem::Unusable(format!("its archive cannot be opened: {cause}"))
}

/// `None` for clutter. PowerShell has written backslashes.
fn path_in_archive(name: &str) -> Option<PathBuf> {
    let name = name.replace('\\', "/");
    let path: PathBuf =
        Path::new(&name).components().filter(|it| *it != Component::CurDir).collect();
    (!path.ancestors().any(is_clutter)).then_some(path)
}

fn check_stays_inside(path: &Path) -> Result<(), Problem> {
    let stays = path.components().all(|it| matches!(it, Component::Normal(_)));
    let why =
        || format!("its archive has a file that would land outside its folder: {}", path.display());
    stays.then_some(()).ok_or_else(|| Problem::Unusable(why()))
}

/// A zip does not give its time zone, so this serves only to put files in order.
fn date_in_zip(it: DateTime) -> Option<SystemTime> {
    let day = NaiveDate::from_ymd_opt(it.year().into(), it.month().into(), it.day().into())?;
    Some(
        day.and_hms_opt(it.hour().into(), it.minute().into(), it.second().into())?.and_utc().into(),
    )
}

pub struct Zip {
    archive: RefCell<ZipArchive<BufReader<File>>>,
    /// All but links and clutter.
    pub members: Vec<Member>,
}

impl Zip {
    pub fn open(path: &Path) -> Result<Zip, Problem> {
        let archive = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(damaged)?;
        let mut members = Vec::new();
        for index in 0..archive.len() {
            let file = archive.by_index_data(index).map_err(damaged)?;
            // macOS writes UTF-8 without saying so, and other programs say so when they do not.
            let name = match (std::str::from_utf8(file.name_raw()), file.name()) {
                (Err(_), Ok(name)) => name.to_string(),
                _ => String::from_utf8_lossy(file.name_raw()).into_owned(),
            };
            if let Some(path) = path_in_archive(&name).filter(|_| !file.is_symlink()) {
                let date = file.last_modified().and_then(date_in_zip).unwrap_or(UNIX_EPOCH);
                let is_folder = name.ends_with(['/', '\\']);
                members.push(Member { index, path, is_folder, size: file.size(), date });
            }
        }
        Ok(Zip { archive: RefCell::new(archive), members })
    }

    pub fn read(&self, member: &Path, most_bytes: u64) -> Option<Vec<u8>> {
        let index = self.members.iter().find(|it| it.path == member)?.index;
        start_of(self.archive.borrow_mut().by_index(index).ok()?, most_bytes)
    }

    /// Makes `to` a copy of one file or folder; of all of it, if `part` is empty.
    pub fn unpack(&self, part: &Path, to: &Path, budget: &mut Budget) -> Result<(), Problem> {
        let members =
            || self.members.iter().filter(|it| !it.is_folder && it.path.starts_with(part));
        for Member { path, size, .. } in members() {
            budget.spend(*size)?;
            check_stays_inside(path)?;
        }
        let mut archive = self.archive.borrow_mut();
        for Member { index, path, size, date, .. } in members() {
            // A zip can lie about a file's size.
            let mut file = archive.by_index(*index).map_err(damaged)?.take(size + 1);
            files::write(&files::place_in_copy(path, part, to), &mut file, *date, damaged)?;
            if file.limit() == 0 {
                return Err(damaged("a file in it is larger than it says"));
            }
        }
        Ok(())
    }
}

pub fn unpack(archive: &Path, to: &Path, budget: &mut Budget) -> Result<(), Problem> {
    match ending_of(archive) {
        Some(".tar") => unpack_tar(BufReader::new(File::open(archive)?), to, budget),
        Some(".tar.gz" | ".tgz") => unpack_tar(GzDecoder::new(File::open(archive)?), to, budget),
        _ => Zip::open(archive)?.unpack("".as_ref(), to, budget),
    }
}

fn unpack_tar(source: impl Read, to: &Path, budget: &mut Budget) -> Result<(), Problem> {
    let mut archive = tar::Archive::new(source.take(MOST_BYTES_OF_TAR));
    for entry in archive.entries().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let path = path_in_archive(&String::from_utf8_lossy(&entry.path_bytes()));
        if let Some(path) = path.filter(|_| entry.header().entry_type().is_file()) {
            budget.spend(entry.size())?;
            check_stays_inside(&path)?;
            let age = Duration::from_secs(entry.header().mtime().unwrap_or(0).min(u32::MAX.into()));
            files::write(&to.join(path), entry, UNIX_EPOCH + age, damaged)?;
        }
    }
    Ok(())
}
