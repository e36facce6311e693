//! One submission's results.

use graphwin::testing::grading::{Failure, Scene, Verdict};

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
    pub fn points(&self) -> f64 {
        if let Mark::Tried(verdict) = self { verdict.points } else { 0.0 }
    }

    pub fn has_failed(&self) -> bool {
        !self.failures().is_empty()
    }

    pub fn failures(&self) -> &[Failure] {
        if let Mark::Tried(verdict) = self { &verdict.failures } else { &[] }
    }

    pub fn scenes(&self) -> &[Scene] {
        if let Mark::Tried(verdict) = self { &verdict.scenes } else { &[] }
    }

    /// A test that only lost some of its points was not.
    pub fn was_stopped(&self) -> bool {
        matches!(self, Mark::Tried(verdict) if verdict.was_stopped())
    }
}

pub struct Sheet {
    pub name: String,
    /// One for each row of the rubric.
    pub marks: Result<Vec<Mark>, Problem>,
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
    pub fn of_project(
        name: String,
        mut notes: Vec<String>,
        project: &Project,
        marks: Result<Vec<Mark>, Problem>,
    ) -> Sheet {
        notes.extend(choice_in_words(&project.source(), &project.passed_over));
        notes.extend(project.has_build_script().then(|| "Its build script was not run.".into()));
        notes.extend(portability::warnings(project));
        Sheet { name, marks, source: project.source(), notes }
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
