//! Takes one submission from its files to its marks.

mod memo;
pub mod probe;
mod program;
mod sheet;
mod stage;

use std::path::Path;
use std::time::Duration;

use graphwin::testing::grading::{Moment, Row, Rubric, hash_of};
pub use memo::Memo;
use probe::Probe;
use program::Program;
pub use sheet::{Mark, Marks, Sheet, total};

use crate::arguments::{Action, Arguments};
use crate::build::{Builder, Compiled, Project};
use crate::interruption;
use crate::library::Library;
use crate::own_file::{self, Files};
use crate::problem::{Problem, cannot};
use crate::sandbox::limits::{Deadline, Limits};
use crate::sandbox::{Home, Purpose};
use crate::scratch::{self, Scratch};
use crate::shared::console;
use crate::submissions::Submission;
use crate::submissions::files::stem_of;

const BUILD_MEMORY_MB: u64 = 2048;
const BUILD_WRITTEN_MB: u64 = 512;
/// For all the tests of one of a class.
const SUBMISSION_TIME: Duration = Duration::from_secs(5 * 60);
/// By default Gradescope allows 10 minutes and 768 MB in all, and gives 0 to a run that takes more.
const GRADESCOPE_TIME: Duration = Duration::from_secs(8 * 60);
const GRADESCOPE_BUILD_MEMORY_MB: u64 = 600;

pub struct Marker<'a> {
    pub rubric: &'a Rubric,
    pub arguments: &'a Arguments,
    /// Of each row.
    fingerprints: Vec<u64>,
    /// `None` if programs are not confined.
    probe: Option<Probe>,
    /// Of the whole run.
    deadline: Option<Deadline>,
    scratch: Scratch,
}

impl<'a> Marker<'a> {
    /// Refuses to mark other people's work unconfined, unless the arguments say to.
    pub fn new(rubric: &'a Rubric, arguments: &'a Arguments) -> Result<Marker<'a>, String> {
        let is_gradescope = arguments.gradescope.is_some();
        let time = arguments.time_limit.or(is_gradescope.then_some(GRADESCOPE_TIME));
        let deadline = time.filter(|_| arguments.action == Action::Check).map(Deadline::after);

        interruption::listen().map_err(|why| why.to_string())?;
        Moment::keep_reading();
        let scratch = Scratch::for_run()?;
        let probe = (!arguments.no_sandbox).then(|| {
            let probe = Probe::new(is_gradescope, &scratch);
            let probe = probe.map_err(cannot("make a probe in", scratch.path()))?;
            probe.run(Purpose::Run).map(|()| probe)
        });
        interruption::check().map_err(|why| why.to_string())?;
        let probe = probe.transpose().or_else(|why| {
            if arguments.action == Action::Grade || is_gradescope {
                return Err(format!(
                    "submissions are not confined here: {why}\n\
                     With --no-sandbox they are graded anyway, and can do all that you can."
                ));
            }
            console::warn(format!("your program is not confined here: {why}"));
            Ok(None)
        })?;
        let fingerprints = (0..rubric.rows.len()).map(|row| rubric.fingerprint(row)).collect();
        Ok(Marker { rubric, arguments, fingerprints, probe, deadline, scratch })
    }

    /// Builds the libraries, and makes sure that a right program can be built and tested with them.
    pub fn builder(&self, library: &Library) -> Result<Builder<'a>, String> {
        let is_gradescope = self.arguments.gradescope.is_some();
        let memory_mb = if is_gradescope { GRADESCOPE_BUILD_MEMORY_MB } else { BUILD_MEMORY_MB };
        let limits = Limits { memory_mb, written_mb: BUILD_WRITTEN_MB, deadline: self.deadline };
        let mut builder = Builder::new(library, self.rubric, limits, &self.scratch)?;
        let scratch = self.scratch.inner().map_err(|why| why.to_string())?;
        builder.is_confined =
            self.probe.as_ref().is_some_and(|it| it.run(Purpose::Compile).is_ok());
        let mut sample = builder.build_sample(&scratch);
        if sample.is_err() && builder.is_confined {
            // Its linker lies in some place of its own. What goes into each build is checked instead.
            builder.is_confined = false;
            sample = builder.build_sample(&scratch);
        }
        let program = sample.map_err(|why| why.to_string())?.program;
        let launch = self.launch(&program, &Home::inside(&scratch));
        stage::try_opening(launch).map_err(|why| {
            format!(
                "even a right program fails; is that copy of graphwin of another version? {why}"
            )
        })?;
        Ok(builder)
    }

    pub fn is_confined(&self) -> bool {
        self.probe.is_some()
    }

    /// A student is checking it, and so is not shown hidden tests.
    fn is_own_work(&self) -> bool {
        self.arguments.action == Action::Check && self.arguments.gradescope.is_none()
    }

    /// `None` unless a class is graded.
    fn submission_time(&self) -> Option<Duration> {
        let time = self.arguments.time_limit.unwrap_or(SUBMISSION_TIME);
        (self.arguments.action == Action::Grade).then_some(time)
    }

    /// The same for two rubrics only if they give the same marks.
    pub fn fingerprint(&self) -> u64 {
        let rows = Vec::from_iter(self.rubric.rows.iter().map(|row| (&row.name, &row.needs)));
        hash_of((rows, &self.fingerprints))
    }

    pub fn is_run(&self, row: &Row) -> bool {
        let is_withheld = self.is_own_work() && row.is_hidden;
        !row.is_manual && !is_withheld
    }

    /// Each row that is run, with its place and its mark.
    pub fn tests<'m>(&self, marks: &'m [Mark]) -> impl Iterator<Item = (usize, &Row, &'m Mark)> {
        let rows = self.rubric.rows.iter().zip(marks).enumerate();
        rows.filter(|(_, (row, _))| self.is_run(row)).map(|(place, (row, mark))| (place, row, mark))
    }

    /// The automatic points that this run can give.
    pub fn out_of(&self) -> f64 {
        total(self.rubric.rows.iter().filter(|row| self.is_run(row)).map(|row| row.points))
    }

    pub fn all_points(&self) -> f64 {
        total(self.rubric.rows.iter().map(|row| row.points))
    }

    pub fn manual_points(&self) -> f64 {
        total(self.rubric.rows.iter().filter(|row| row.is_manual).map(|row| row.points))
    }

    /// Marks the work where it lies, by way of a copy.
    pub fn mark_folder(&self, folder: &Path, builder: &Builder) -> Result<Sheet, String> {
        let (work, mut notes) = (Submission::whole(folder), Vec::new());
        let scratch = self.scratch.inner().map_err(|why| why.to_string())?;
        let copy = scratch.path().join("files");
        let project = work.copy_to(&copy, None, &mut notes).and_then(|()| Project::find(&copy));
        let marks = project.as_ref().map_err(Problem::clone);
        let marks = marks.and_then(|project| self.mark(project, builder, &mut Memo::default()));
        Ok(Sheet::new(&work.student.name, &notes, project.as_ref().ok(), marks))
    }

    /// `None` unless the memo settles every row.
    pub fn recall(&self, memo: &Memo) -> Option<Marks> {
        if let Some((fingerprint, problem)) = &memo.problem
            && *fingerprint == self.rubric.build_fingerprint()
        {
            return Some(Err(problem.clone()));
        } else if let Some(seconds) = memo.reached_limit {
            let is_same_limit = self.submission_time() == Some(Duration::from_secs(seconds));
            return is_same_limit.then_some(Err(Problem::TooSlow(seconds)));
        }
        let mut marks = Vec::new();
        for row in 0..self.rubric.rows.len() {
            marks.push(self.without_running(row, memo, |need| marks.get(need))?);
        }
        Some(self.if_trusted(marks, memo))
    }

    fn if_trusted(&self, marks: Vec<Mark>, memo: &Memo) -> Marks {
        match memo.link_use.clone().filter(|_| !self.is_own_work()) {
            Some(place) => Err(Problem::MustBeRead(place, total(marks.iter().map(Mark::points)))),
            None => Ok(marks),
        }
    }

    /// Runs only the tests that the memo lacks, and brings it up to date.
    pub fn mark(&self, project: &Project, builder: &Builder, memo: &mut Memo) -> Marks {
        let scratch = self.scratch.inner()?;
        let built = builder.build(project, &scratch).inspect_err(|problem| {
            // These would be the same another time.
            if let Problem::DoesNotBuild(_) | Problem::NotSupported(_) = problem {
                memo.problem = Some((self.rubric.build_fingerprint(), problem.clone()));
            }
        })?;
        let deadline = self.submission_time().map(Deadline::after).or(self.deadline);
        let program = Program { built, data: project.data_folders(), deadline, scratch: &scratch };
        let marks = self.try_all(&program, memo)?;
        let mut new = Memo { link_use: program.built.link_use.clone(), ..Memo::default() };
        if let Some(time) = self.submission_time() {
            if marks.iter().any(|it| matches!(it, Mark::OutOfTime)) {
                memo.reached_limit = Some(time.as_secs());
                return Err(Problem::TooSlow(time.as_secs()));
            }
            new.windows = self.windows_of(&program, &marks)?;
        }
        for (fingerprint, mark) in self.fingerprints.iter().zip(&marks) {
            new.verdicts.extend(mark.verdict().map(|it| (*fingerprint, it.clone())));
        }
        *memo = new;
        self.if_trusted(marks, memo)
    }

    /// Marks a teacher's own files, by their paths. A test that the deadline cuts off gets nothing.
    pub fn mark_files(
        &self,
        files: &Files,
        builder: &Builder,
        deadline: Option<Deadline>,
    ) -> Marks {
        let scratch = self.scratch.inner()?;
        let folder = scratch.path().join("files");
        own_file::write_all(&folder, files).map_err(Problem::Trouble)?;
        let project = Project::find(&folder)?;
        let (built, data) = (builder.build(&project, &scratch)?, project.data_folders());
        self.try_all(&Program { built, data, deadline, scratch: &scratch }, &Memo::default())
    }

    /// Marks a program that is built already.
    pub fn mark_program(&self, program: &Path) -> Result<Sheet, String> {
        let scratch = self.scratch.inner().map_err(|why| why.to_string())?;
        let path = scratch.path().join(program.file_name().unwrap_or_default());
        scratch::place_program(program, &path).map_err(cannot("find", program))?;
        let (name, source) = (stem_of(program), program.display().to_string());
        let built = Compiled { program: path, ..Compiled::default() };
        let program =
            Program { built, data: Vec::new(), deadline: self.deadline, scratch: &scratch };
        let marks = self.try_all(&program, &Memo::default());
        Ok(Sheet { name, marks, source, notes: Vec::new() })
    }

    /// `mark_of` gives that of an earlier row.
    fn without_running<'m>(
        &self,
        row: usize,
        memo: &Memo,
        mark_of: impl Fn(usize) -> Option<&'m Mark>,
    ) -> Option<Mark> {
        if !self.is_run(&self.rubric.rows[row]) {
            return Some(Mark::Left);
        }
        for &need in &self.rubric.rows[row].needs {
            match mark_of(need) {
                Some(Mark::Blocked(cause)) => return Some(Mark::Blocked(*cause)),
                Some(mark) if !mark.was_stopped() => {}
                _ => return Some(Mark::Blocked(need)),
            }
        }
        memo.verdicts.get(&self.fingerprints[row]).cloned().map(Mark::Tried)
    }
}
