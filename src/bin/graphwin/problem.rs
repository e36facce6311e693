//! Why a submission could not be tested, and whose fault that is.

use std::path::Path;
use std::{fmt, io};

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub enum Problem {
    /// No program can be got out of it. It gets no mark.
    Unusable(String),
    /// Its build passed a limit. It gets no points.
    BuildStopped(String),
    /// With the compiler's messages. It gets no points.
    DoesNotBuild(String),
    /// It may be right, but needs what the grader does not offer. It gets no mark.
    NotSupported(String),
    /// The grader's own trouble. The submission gets no mark at all, rather than 0.
    Trouble(String),
    /// Its tests took more than so many seconds in all. It gets no mark.
    TooSlow(u64),
    /// With where its source could change what the tests are told, and the points that they gave.
    /// It gets no mark.
    MustBeRead(String, f64),
}

impl From<io::Error> for Problem {
    fn from(cause: io::Error) -> Problem {
        Problem::Trouble(cause.to_string())
    }
}

impl Problem {
    /// In one line.
    pub fn summary(&self) -> String {
        match self {
            Problem::Unusable(why) => format!("not graded: {why}"),
            Problem::BuildStopped(why) => format!("its build was stopped: {why}"),
            Problem::DoesNotBuild(_) => "does not build".to_string(),
            Problem::NotSupported(why) => format!("not graded: {}", first_line(why)),
            Problem::MustBeRead(place, points) => format!(
                "not graded: {place}, which could deceive the tests, so the teacher must read it; the tests gave {points}"
            ),
            Problem::TooSlow(seconds) => {
                format!("not graded: its tests were not done within the time limit of {seconds} s")
            }
            Problem::Trouble(why) => {
                format!("not graded, through no fault of the student's: {}", first_line(why))
            }
        }
    }

    pub fn leaves_ungraded(&self) -> bool {
        !matches!(self, Problem::DoesNotBuild(_) | Problem::BuildStopped(_))
    }

    pub fn details(&self) -> &str {
        match self {
            Problem::DoesNotBuild(text) => text,
            Problem::NotSupported(text) | Problem::Trouble(text) => {
                text.split_once('\n').map_or("", |(_, rest)| rest)
            }
            _ => "",
        }
    }
}

/// For the terminal, when nothing is graded.
impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Problem::Trouble(why) | Problem::Unusable(why) | Problem::DoesNotBuild(why) => {
                out.write_str(why)
            }
            _ => out.write_str(format!("{}\n{}", self.summary(), self.details()).trim_end()),
        }
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// Turns an error into a message that names the file.
pub fn cannot<E: fmt::Display>(verb: &str, path: &Path) -> impl Fn(E) -> String + use<E> {
    let start = format!("cannot {verb} {}", path.display());
    move |cause| format!("{start}: {cause}")
}

/// The same, for a mistake in the file.
pub fn in_file(path: &Path) -> impl Fn(String) -> String {
    move |mistake| format!("{}: {mistake}", path.display())
}
