//! One submission's results.

use graphwin::testing::grading::{Failure, Verdict};

use crate::build::{Project, portability};
use crate::problem::Problem;
use crate::submissions::copies::choice_in_words;

pub enum Mark {
    Tried(Verdict),
    /// It needs the test at this place, which failed.
    Blocked(usize),
    /// It is for the teacher to mark, or is hidden from this run.
    Left,
    /// The time for the whole run was used up before it was done.
    OutOfTime,
}

impl Mark {
    pub fn verdict(&self) -> Option<&Verdict> {
        if let Mark::Tried(verdict) = self { Some(verdict) } else { None }
    }

    pub fn points(&self) -> f64 {
        self.verdict().map_or(0.0, |it| it.points)
    }

    pub fn has_passed(&self) -> bool {
        self.verdict().is_some_and(|it| it.failures.is_empty())
    }

    pub fn has_failed(&self) -> bool {
        !self.failures().is_empty()
    }

    pub fn failures(&self) -> &[Failure] {
        self.verdict().map_or(&[], |it| &it.failures)
    }

    /// A test that only lost some of its points was not.
    pub fn was_stopped(&self) -> bool {
        self.failures().last().is_some_and(|failure| failure.cost.is_none())
    }
}

/// One for each row of the rubric.
pub type Marks = Result<Vec<Mark>, Problem>;

pub struct Sheet {
    pub name: String,
    pub marks: Marks,
    /// The file that was built, among those that were handed in.
    pub source: String,
    /// What was chosen or left out, and any warning, as sentences.
    pub notes: Vec<String>,
}

/// Rounded, so that 0.1 and 0.2 make 0.3.
pub fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, it| sum + it) * 1e6).round() / 1e6
}

impl Sheet {
    pub fn new(name: &str, notes: &[String], project: Option<&Project>, marks: Marks) -> Sheet {
        let (mut notes, source) =
            (notes.to_vec(), project.map(Project::source).unwrap_or_default());
        if let Some(project) = project {
            notes.extend(choice_in_words(&source, &project.passed_over));
            notes
                .extend(project.has_build_script().then(|| "Its build script was not run.".into()));
            notes.extend(portability::warnings(project));
        }
        Sheet { name: name.into(), marks, source, notes }
    }

    /// `None` if it was not graded.
    pub fn points(&self) -> Option<f64> {
        match &self.marks {
            Ok(marks) => Some(total(marks.iter().map(Mark::points))),
            Err(problem) if problem.leaves_ungraded() => None,
            Err(_) => Some(0.0),
        }
    }

    pub fn summary(&self) -> String {
        let marks = match &self.marks {
            Ok(marks) => marks,
            Err(problem) => return problem.summary(),
        };
        let blocked =
            marks.iter().filter(|mark| matches!(mark, Mark::Blocked(_) | Mark::OutOfTime)).count();
        let rest = if blocked > 0 { format!("; {blocked} not run") } else { String::new() };
        match marks.iter().filter(|mark| mark.has_failed()).count() {
            0 if blocked == 0 => "all tests passed".to_string(),
            1 => format!("1 test failed{rest}"),
            failed => format!("{failed} tests failed{rest}"),
        }
    }
}
