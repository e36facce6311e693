//! Takes one submission from its files to its marks.

pub mod guard;
mod stage;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use graphwin::testing::grading::{Row, Rubric, Verdict};
use stage::TestFolder;
use tempfile::TempDir;

use crate::build::{Builder, Project};
use crate::problem::{Problem, cannot};
use crate::submissions::Submission;

/// Many programs spend a test in `std::thread::sleep`, so a few are run at once.
const TESTS_AT_ONCE: usize = 4;

pub enum Mark {
    Tried(Verdict),
    /// It needs the test at this place, which failed.
    Blocked(usize),
    /// It is for the teacher to mark, or is hidden from this run.
    Left,
}

impl Mark {
    pub fn points(&self) -> f64 {
        if let Mark::Tried(verdict) = self { verdict.points } else { 0.0 }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self, Mark::Tried(Verdict { failure: Some(_), .. }))
    }
}

/// One submission's results.
pub struct Sheet {
    pub name: String,
    /// One for each row of the rubric.
    pub marks: Result<Vec<Mark>, Problem>,
    /// The file that was built, among those that were handed in.
    pub source: String,
}

pub struct Marker<'a> {
    pub rubric: &'a Rubric,
    pub with_hidden: bool,
}

pub struct Program<'a> {
    path: PathBuf,
    /// Its project, whose data files are put in each test's folder.
    folder: Option<PathBuf>,
    scratch: &'a Path,
}

pub fn scratch_folder() -> Result<TempDir, String> {
    TempDir::with_prefix("graphwin-")
        .map_err(cannot("make a scratch folder in", &std::env::temp_dir()))
}

/// Builds the library, and makes sure that a right program can be tested with it.
pub fn rehearse(builder: &Builder) -> Result<(), String> {
    let scratch = scratch_folder()?;
    let path = scratch.path().join("rubric.txt");
    std::fs::write(&path, "test \"It opens\" 1 point\nexpect windows 1\nend")
        .map_err(cannot("write", &path))?;
    let marker = Marker { rubric: &Rubric::read(&path)?, with_hidden: false };
    let marks = builder
        .build_sample(scratch.path())
        .and_then(|path| marker.try_all(path, None, scratch.path()));
    match marks.as_deref() {
        Ok([Mark::Tried(verdict)]) if verdict.failure.is_some() => Err(format!(
            "even a right program fails; is that copy of graphwin older than this command?\n{}",
            verdict.output
        )),
        Err(Problem::Trouble(why)) => Err(why.clone()),
        _ => Ok(()),
    }
}

impl Marker<'_> {
    pub fn is_run(&self, row: &Row) -> bool {
        !row.is_manual && (self.with_hidden || !row.is_hidden)
    }

    pub fn mark(&self, submission: &Submission, builder: &Builder) -> Sheet {
        let mut source = String::new();
        let marks = scratch_folder().map_err(Problem::Trouble).and_then(|scratch| {
            let copy = scratch.path().join("files");
            submission.copy_to(&copy)?;
            let project = Project::find(&copy)?;
            let file = project.folder.join(&project.program);
            source = file
                .strip_prefix(&copy)
                .unwrap_or(&file)
                .to_string_lossy()
                .replace(".unzipped", ".zip");
            let program = builder.build(&project, self.rubric, scratch.path())?;
            self.try_all(program, Some(project.folder), scratch.path())
        });
        Sheet { name: submission.name.clone(), marks, source }
    }

    pub fn try_all(
        &self,
        path: PathBuf,
        folder: Option<PathBuf>,
        scratch: &Path,
    ) -> Result<Vec<Mark>, Problem> {
        let program = Program { path, folder, scratch };
        let marks = in_parallel(self.rubric.rows.len(), TESTS_AT_ONCE, |row, earlier| {
            self.try_one(&program, row, earlier)
        });
        Ok(marks.into_iter().collect::<io::Result<_>>()?)
    }

    fn try_one(
        &self,
        program: &Program,
        row: usize,
        marks: &[OnceLock<io::Result<Mark>>],
    ) -> io::Result<Mark> {
        if !self.is_run(&self.rubric.rows[row]) {
            return Ok(Mark::Left);
        }
        for &need in &self.rubric.rows[row].needs {
            match marks[need].wait() {
                Ok(Mark::Blocked(cause)) => return Ok(Mark::Blocked(*cause)),
                Ok(mark) if !mark.has_failed() => {}
                _ => return Ok(Mark::Blocked(need)),
            }
        }
        let folder = TestFolder::new(program, self.rubric, row)?;
        let mark = Mark::Tried(self.rubric.try_row(row, &folder)?);
        if mark.has_failed() {
            folder.check_room()?;
        }
        Ok(mark)
    }

    /// The automatic points that this run can give.
    pub fn out_of(&self) -> f64 {
        total(self.rubric.rows.iter().filter(|row| self.is_run(row)).map(|row| row.points))
    }

    pub fn manual_points(&self) -> f64 {
        total(self.rubric.rows.iter().filter(|row| row.is_manual).map(|row| row.points))
    }
}

/// Rounded, so that 0.1 and 0.2 make 0.3.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, it| sum + it) * 1e6).round() / 1e6
}

impl Sheet {
    /// `None` if the grader was at fault.
    pub fn points(&self) -> Option<f64> {
        match &self.marks {
            Ok(marks) => Some(total(marks.iter().map(Mark::points))),
            Err(Problem::Trouble(_)) => None,
            Err(_) => Some(0.0),
        }
    }

    pub fn summary(&self) -> String {
        let marks = match &self.marks {
            Ok(marks) => marks,
            Err(problem) => return problem.summary(),
        };
        let blocked = marks.iter().filter(|mark| matches!(mark, Mark::Blocked(_))).count();
        let rest = if blocked > 0 { format!("; {blocked} not run") } else { String::new() };
        match marks.iter().filter(|mark| mark.has_failed()).count() {
            0 => "all tests passed".to_string(),
            1 => format!("1 test failed{rest}"),
            failed => format!("{failed} tests failed{rest}"),
        }
    }
}

/// Does `count` jobs, begun in order, on some threads. A job may wait for an earlier one's result.
pub fn in_parallel<T: Send + Sync>(
    count: usize,
    threads: usize,
    job: impl Fn(usize, &[OnceLock<T>]) -> T + Sync,
) -> Vec<T> {
    let (results, next): (Vec<_>, _) =
        ((0..count).map(|_| OnceLock::new()).collect(), AtomicUsize::new(0));
    std::thread::scope(|scope| {
        for _ in 0..threads.min(count) {
            scope.spawn(|| {
                let places = std::iter::repeat_with(|| next.fetch_add(1, SeqCst));
                for place in places.take_while(|place| *place < count) {
                    results[place].get_or_init(|| job(place, &results));
                }
            });
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
