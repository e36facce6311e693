//! The folder in which one test is run, and the program that runs there.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use graphwin::testing::grading::{Pipes, Process, Rubric, Stage};

use crate::interruption;
use crate::sandbox::limits::{Limits, Watch};
use crate::sandbox::{Child, Launch};
use crate::submissions::files::{self, Budget, has_extension};

pub struct TestStage<'a> {
    pub launch: Launch,
    pub limits: Limits,
    /// The data files in these folders are put in the test's.
    pub data: &'a [&'a Path],
    pub rubric: &'a Rubric,
    pub row: usize,
}

impl Stage for TestStage<'_> {
    fn folder(&self) -> PathBuf {
        self.launch.home.work()
    }

    fn start(&self, pipes: Pipes) -> io::Result<Box<dyn Process>> {
        interruption::check()?;
        self.launch.home.renew()?;
        let is_data = |path: &Path| {
            !["rs", "zip", "lock", "exe"].iter().any(|kind| has_extension(path, kind))
        };
        for folder in self.data {
            files::copy(folder, &self.folder(), &mut Budget::default(), is_data)
                .map_err(|problem| io::Error::other(problem.into_message()))?;
        }
        self.rubric.give_files(Some(self.row), &self.folder())?;
        let watch = Watch::new(self.limits, &self.launch.home);
        Ok(Box::new(Running { child: self.launch.start(&pipes.output, Some(&pipes))?, watch }))
    }
}

/// Runs a program that is known to open a window. Gives what it printed, or why it failed.
pub fn try_opening(launch: Launch, limits: Limits) -> Result<String, String> {
    let rubric = Rubric::of_text("test \"It opens\" 1 point\nexpect windows 1\nend", "".as_ref())?;
    let stage = TestStage { launch, limits, data: &[], rubric: &rubric, row: 0 };
    let verdict = rubric.try_row(0, &stage).map_err(|why| why.to_string())?;
    match verdict.failures.first() {
        Some(failure) => Err(format!("{}\n{}", failure.found, verdict.output).trim_end().into()),
        None => Ok(verdict.output),
    }
}

struct Running {
    child: Child,
    watch: Watch,
}

impl Process for Running {
    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    fn reason_to_stop(&mut self) -> Option<String> {
        self.watch.look(&self.child)
    }
}
