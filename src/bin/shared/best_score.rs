//! A best score that is kept between runs, in a file that holds one whole number.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{console, files, text_file};

pub struct BestScore {
    path: PathBuf,
    pub value: u64,
    /// A few words for the screen, if the file gave trouble. Standard error has had the details.
    pub trouble: Option<&'static str>,
}

impl BestScore {
    pub fn load(path: PathBuf) -> BestScore {
        let stored = read(&path).inspect_err(|cause| {
            console::warn(format!("cannot read the best score in {}: {cause}", path.display()));
        });
        let trouble = stored.is_err().then_some("The old best score cannot be read.");
        BestScore { path, value: stored.unwrap_or(0), trouble }
    }

    /// Keeps `score` if it is a new best.
    pub fn offer(&mut self, score: u64) {
        if score <= self.value {
            return;
        }
        self.value = score;
        self.trouble = None;
        if let Err(cause) = self.save() {
            let path = self.path.display();
            console::warn(format!("cannot save the best score, {score}, in {path}: {cause}"));
            self.trouble = Some("The best score could not be saved.");
        }
    }

    fn save(&mut self) -> io::Result<()> {
        let folder = self.path.parent().ok_or(ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        // The score's own file is about to be replaced, so the lock must be on something else.
        let turn = if cfg!(unix) { File::open(folder) } else { File::create(folder.join("lock")) }?;
        files::lock(&turn)?;
        files::refuse_read_only(&self.path)?;
        match read(&self.path) {
            // Another game may have done better since this one began.
            Ok(stored) if stored >= self.value => {
                self.value = stored;
                return Ok(());
            }
            Ok(_) => {}
            Err(cause) if cause.kind() == ErrorKind::Other => self.set_aside()?,
            Err(cause) => return Err(cause),
        }
        let draft_path = self.path.with_extension("new");
        let mut draft = File::create(&draft_path)?;
        writeln!(draft, "{}", self.value)?;
        draft.sync_all()?;
        fs::rename(draft_path, &self.path)
    }

    fn set_aside(&self) -> io::Result<()> {
        let mut places = (1..).map(|number| self.path.with_extension(format!("damaged-{number}")));
        let place = places.find(|place| !place.exists()).ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(&self.path, &place)?;
        console::warn(format!("the damaged file is kept as {}", place.display()));
        Ok(())
    }
}

/// An error of the kind `Other` means that what is there is no score.
fn read(path: &Path) -> io::Result<u64> {
    let damaged = |_| io::Error::other("it is damaged: it should hold one whole number");
    match text_file::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(0),
        Ok(text) if text.trim().is_empty() => Ok(0),
        text => text?.trim().parse().map_err(damaged),
    }
}
