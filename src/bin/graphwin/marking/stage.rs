//! The folder in which one test is run, and the program that runs there.

use std::io;
use std::path::Path;
use std::process::ExitStatus;

use graphwin::testing::grading::{Pipes, Process, Rubric, Trial};

use crate::interruption;
use crate::sandbox::limits::{Deadline, Limits, Watch};
use crate::sandbox::{self, Child, Launch};
use crate::submissions::files::{self, Budget, has_extension};

const TEST_LIMITS: Limits = Limits { memory_mb: 512, written_mb: 64, deadline: None };

/// The data files in the folders of `data` are put in the test's.
pub fn trial<'a>(
    (rubric, row): (&'a Rubric, usize),
    launch: Launch,
    deadline: Option<Deadline>,
    data: &'a [&Path],
) -> Trial<'a> {
    let folder = launch.home.work();
    let is_data =
        |path: &Path| !["rs", "zip", "lock", "exe"].iter().any(|it| has_extension(path, it));
    let start = move |pipes: Pipes| -> io::Result<Box<dyn Process>> {
        interruption::check()?;
        launch.home.renew()?;
        for folder in data {
            files::copy_some(folder, &launch.home.work(), &mut Budget::default(), is_data)
                .map_err(|problem| io::Error::other(problem.to_string()))?;
        }
        rubric.give_files(Some(row), &launch.home.work())?;
        let watch = Watch::new(Limits { deadline, ..TEST_LIMITS }, &launch.home);
        let child = sandbox::start(&launch, &pipes.output, Some(&pipes))?;
        Ok(Box::new(Running { child, watch }))
    };
    Trial { rubric, row, has_one_clock: false, folder, start: Box::new(start) }
}

/// Runs a program that is known to open a window. Gives what it printed, or why it failed.
pub fn try_opening(launch: Launch) -> Result<String, String> {
    let rubric = Rubric::of_text("test \"It opens\" 1 point\nexpect windows 1\nend", "".as_ref())?;
    let verdict = trial((&rubric, 0), launch, None, &[]).judge().map_err(|why| why.to_string())?;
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
