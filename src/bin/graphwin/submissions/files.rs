//! Copies a student's files, without the clutter and within a limit.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use siphasher::sip::SipHasher13;
use walkdir::{DirEntry, WalkDir};

use crate::problem::{Problem, cannot};
use crate::shared::text_file;

const MOST_BYTES: u64 = 256 << 20;
pub const MOST_FILES: u64 = 10_000;
/// An archive is unpacked in a folder of its own name, with this after it.
pub const UNPACKED: &str = ".unpacked";

/// What builds, editors and systems leave behind.
pub fn is_clutter(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    let is_module = path.parent().is_some_and(|folder| folder.ends_with("src"));
    name.starts_with('.')
        || name == "target" && !is_module
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

pub fn is_source(path: &Path) -> bool {
    has_extension(path, "rs")
}

/// A pipe is not opened to find out, since that could block.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let is_plain = |path: &Path| path.is_file() || path.is_dir();
    is_plain(one) && is_plain(other) && same_file::is_same_file(one, other).unwrap_or(false)
}

/// Wherever its links and its `..` lead.
pub fn lies_inside(path: &Path, folder: &Path) -> bool {
    let (Ok(path), Ok(folder)) = (path.canonicalize(), folder.canonicalize()) else { return false };
    path.starts_with(folder)
}

/// A link that leads out of the folder is left out, like one that leads nowhere.
fn walk(place: &Path) -> impl Iterator<Item = io::Result<PathBuf>> {
    let is_wanted = move |entry: &DirEntry| {
        let is_inside = !entry.path_is_symlink() || lies_inside(entry.path(), place);
        entry.depth() == 0 || is_inside && !is_clutter(entry.path())
    };
    let entries = WalkDir::new(place).follow_links(true).sort_by_file_name().into_iter();
    let files = entries.filter_entry(is_wanted).filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        Err(why)
            if why.depth() > 0 && why.path().is_none_or(|it| it.is_symlink() || is_clutter(it)) =>
        {
            None
        }
        Err(why) => Some(Err(io::Error::other(why))),
    });
    files.take(MOST_FILES as usize + 1)
}

/// The ordinary files in a folder or below it, the shallowest first.
pub fn all_in(place: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = walk(place).flatten().collect();
    paths.sort_by_key(|path| path.components().count());
    paths
}

/// The Rust files among those.
pub fn sources_in(place: &Path) -> Vec<PathBuf> {
    all_in(place).into_iter().filter(|path| is_source(path)).collect()
}

/// The first link that `copy` leaves out because it leads elsewhere, by its path from `place`.
pub fn link_to_outside(place: &Path) -> Option<PathBuf> {
    let entries = WalkDir::new(place).min_depth(1).sort_by_file_name().into_iter();
    let mut entries = entries.filter_entry(|entry| !is_clutter(entry.path())).flatten();
    let link = entries.find(|it| it.path_is_symlink() && !lies_inside(it.path(), place))?;
    Some(link.path().strip_prefix(place).ok()?.into())
}

/// How much of the limit one submission has used.
#[derive(Default)]
pub struct Budget {
    bytes: u64,
    files: u64,
    is_for_archive: bool,
}

impl Budget {
    pub fn for_archive() -> Budget {
        Budget { is_for_archive: true, ..Budget::default() }
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Problem> {
        let most_bytes = if self.is_for_archive { 8 * MOST_BYTES } else { MOST_BYTES };
        (self.bytes, self.files) = (self.bytes.saturating_add(bytes), self.files + 1);
        if self.bytes > most_bytes || self.files > MOST_FILES {
            let limit = format!("{} MiB or {MOST_FILES} files", most_bytes >> 20);
            return Err(Problem::Unusable(format!(
                "it is larger than the limit of {limit}, not counting target and hidden folders"
            )));
        }
        Ok(())
    }
}

/// Copies what is in a folder into `to`.
pub fn copy(from: &Path, to: &Path) -> Result<(), Problem> {
    copy_some(from, to, &mut Budget::default(), |_| true)
}

/// Makes `to` a copy of a file, or of the wanted files of a folder.
pub fn copy_some(
    from: &Path,
    to: &Path,
    budget: &mut Budget,
    is_wanted: impl Fn(&Path) -> bool,
) -> Result<(), Problem> {
    let mut paths = walk(from).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| is_wanted(path));
    paths.iter().try_for_each(|path| budget.spend(path.metadata()?.len()))?;
    paths.iter().try_for_each(|it| copy_file(it, &place_in_copy(it, from, to)))
}

/// Where a path lies in `to`, which is a copy of the file or folder `from`.
pub fn place_in_copy(path: &Path, from: &Path, to: &Path) -> PathBuf {
    if path == from { to.into() } else { to.join(path.strip_prefix(from).unwrap_or(path)) }
}

/// It keeps its date.
pub fn copy_file(from: &Path, to: &Path) -> Result<(), Problem> {
    let file = File::open(from).map_err(cannot("read", from)).map_err(Problem::Trouble)?;
    write(to, &file, date_of(from), Problem::from)
}

pub fn start_of(source: impl Read, most_bytes: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most_bytes).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// Empty if it cannot be read as text.
pub fn text_of(path: &Path) -> String {
    text_file::read(path).unwrap_or_default()
}

pub fn date_of(path: &Path) -> SystemTime {
    path.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// Its path from `top` as the student knows it, on any system.
pub fn shown(path: &Path, top: &Path) -> String {
    let name = path.strip_prefix(top).unwrap_or(path).to_string_lossy();
    name.replace(UNPACKED, "").replace('\\', "/")
}

/// The same for two folders only if they hold the same. It is stored, so it must never change.
pub fn fingerprint(folder: &Path) -> io::Result<u64> {
    let mut hasher = SipHasher13::new();
    for path in all_in(folder) {
        let bytes = fs::read(&path)?;
        hasher.write(shown(&path, folder).as_bytes());
        hasher.write(&[0xff]);
        hasher.write(&(bytes.len() as u64).to_le_bytes());
        hasher.write(&bytes);
    }
    Ok(hasher.finish())
}

/// The new file can be written, whatever the rights of its source.
pub fn write(
    path: &Path,
    mut source: impl Read,
    date: SystemTime,
    on_read_error: impl Fn(io::Error) -> Problem,
) -> Result<(), Problem> {
    let created =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create(path));
    let mut file = created.map_err(|why| match why.kind() {
        ErrorKind::InvalidFilename
        | ErrorKind::InvalidInput
        | ErrorKind::AlreadyExists
        | ErrorKind::NotADirectory
        | ErrorKind::IsADirectory => Problem::Unusable(format!(
            "its file {:?} cannot have that name here: {why}",
            name_of(path)
        )),
        _ => why.into(),
    })?;
    // `io::copy` would not say whether the reading or the writing failed.
    let mut buffer = vec![0; 64 << 10];
    while let count @ 1.. = source.read(&mut buffer).map_err(&on_read_error)? {
        file.write_all(&buffer[..count])?;
    }
    let _ = file.set_modified(date);
    Ok(())
}
