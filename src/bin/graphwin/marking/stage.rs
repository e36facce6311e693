//! The folder in which one test is run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use graphwin::testing::grading::{Rubric, Stage};
use tempfile::TempDir;

use super::{Program, guard};
use crate::submissions::files::{self, Budget, has_extension};

pub struct TestFolder<'a> {
    program: &'a Program<'a>,
    rubric: &'a Rubric,
    row: usize,
    scratch: TempDir,
}

impl<'a> TestFolder<'a> {
    pub fn new(program: &'a Program, rubric: &'a Rubric, row: usize) -> io::Result<TestFolder<'a>> {
        Ok(TestFolder { program, rubric, row, scratch: TempDir::new_in(program.scratch)? })
    }

    /// A failure is not the program's if the disk has no room for what it writes.
    pub fn check_room(&self) -> io::Result<()> {
        fs::write(self.scratch.path().join("room"), vec![1; 1 << 20])
    }

    fn home(&self) -> PathBuf {
        self.scratch.path().join("home")
    }
}

impl Stage for TestFolder<'_> {
    fn prepare(&self) -> io::Result<Command> {
        let _ = fs::remove_dir_all(self.home());
        let (folder, data) = (self.home().join("work"), self.home().join("data"));
        fs::create_dir_all(&folder)?;
        // A program may need the pictures and other files that came with it.
        let is_data = |path: &Path| {
            !["rs", "zip", "lock", "exe"].iter().any(|kind| has_extension(path, kind))
        };
        if let Some(project) = &self.program.folder {
            files::copy(project, &folder, &mut Budget::default(), is_data)
                .map_err(|it| io::Error::other(it.summary()))?;
        }
        self.rubric.give_files(Some(self.row), &folder)?;
        let mut command = Command::new(&self.program.path);
        command
            .env("CARGO_MANIFEST_DIR", &folder)
            .current_dir(folder)
            .env("GRAPHWIN_DATA_DIR", &data)
            .env("XDG_DATA_HOME", &data)
            .env("RUST_BACKTRACE", "0");
        Ok(command)
    }

    fn picture_folder(&self) -> &Path {
        self.scratch.path()
    }

    fn guard(&self) -> impl FnMut(u32) -> Option<String> + Send {
        guard::watch(self.home())
    }
}
