//! The folder in which one test is run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use graphwin::testing::grading::{Pipes, Process, Rubric, Stage};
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
    fn folder(&self) -> PathBuf {
        self.home().join("work")
    }

    fn start(&self, pipes: Pipes) -> io::Result<Box<dyn Process>> {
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
        pipes.hand_to(&mut command)?;
        command.stdin(std::process::Stdio::null()).stdout(pipes.output.try_clone()?);
        let guard = Box::new(guard::watch(self.home()));
        Ok(Box::new(Running(command.stderr(pipes.output).spawn()?, guard)))
    }
}

struct Running(std::process::Child, Box<dyn FnMut(u32) -> Option<String> + Send>);

impl Process for Running {
    fn try_wait(&mut self) -> io::Result<Option<std::process::ExitStatus>> {
        self.0.try_wait()
    }

    fn reason_to_stop(&mut self) -> Option<String> {
        self.1(self.0.id())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
