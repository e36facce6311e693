//! One submission's results.

use graphwin::testing::grading::Verdict;

use crate::problem::Problem;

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
        matches!(self, Mark::Tried(Verdict { failure: Some(_), .. }))
    }
}

pub struct Sheet {
    pub name: String,
    /// One for each row of the rubric.
    pub marks: Result<Vec<Mark>, Problem>,
    /// The file that was built, among those that were handed in.
    pub source: String,
    /// What was left out of the build, as sentences.
    pub notes: Vec<String>,
}

/// Rounded, so that 0.1 and 0.2 make 0.3.
pub fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, it| sum + it) * 1e6).round() / 1e6
}

impl Sheet {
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
