//! Writing a file that the command makes, with no harm to one that is there.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::problem::cannot;
use crate::submissions::files::folder_of;

/// By their paths from the folder that holds them.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn check_is_ours(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> Result<(), String> {
    if path.symlink_metadata().is_err()
        || path.is_file() && std::fs::read(path).is_ok_and(|it| is_ours(&it))
    {
        return Ok(());
    }
    Err(format!(
        "{} is there already, and is not as graphwin left it; move it, or choose another place",
        path.display()
    ))
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    std::fs::read(path).map_err(cannot("read", path))
}

/// The file is whole or as it was, whatever happens. One that is right already is left alone, since
/// Cargo and editors go by its date.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), String> {
    if path.is_file() && std::fs::read(path).is_ok_and(|old| old == bytes.as_ref()) {
        return Ok(());
    }
    let folder = folder_of(path);
    let write = || {
        std::fs::create_dir_all(folder)?;
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(bytes.as_ref())?;
        // Or a loss of power could leave the new name on an empty file.
        if path.extension().is_some_and(|it| it == "csv" || it == "json") {
            draft.as_file().sync_all()?;
        }
        draft.persist(path).map(drop).map_err(|it| it.error)
    };
    write().map_err(cannot("write", path))
}

/// Each by its path from the folder.
pub fn write_all(folder: &Path, files: &Files) -> Result<(), String> {
    files.iter().try_for_each(|(name, bytes)| write(&folder.join(name), bytes))
}

/// A zip's comment is its last bytes, so `stamp` there is how the command knows its own.
pub fn check_is_our_zip(path: &Path, stamp: &str) -> Result<(), String> {
    check_is_ours(path, |bytes| bytes.ends_with(stamp.as_bytes()))
}

/// Those that are named in `programs` may be run.
pub fn write_zip(
    path: &Path,
    stamp: &str,
    files: impl IntoIterator<Item = (String, Vec<u8>)>,
    programs: &[String],
) -> Result<(), String> {
    let zipped = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(stamp)?;
        for (name, bytes) in files {
            let rights = if programs.contains(&name) { 0o755 } else { 0o644 };
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(rights))?;
            zip.write_all(&bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write(path, zipped().map_err(cannot("make", path))?)
}
