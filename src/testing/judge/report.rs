//! How a script went, in the Test Anything Protocol.

use std::fmt;

use super::interpreter::{Outcome, Step, when};
use crate::testing::protocol::Caveat;

/// How a script went. Printing it gives TAP: a line for each check, and for anything else that failed.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// All but the two lines of the heading.
    lines: String,
    /// Of its points.
    pub(crate) count: usize,
    pub(crate) passes: usize,
}

impl Report {
    /// Whether every check held, and nothing else went wrong.
    pub fn passed(&self) -> bool {
        self.passes == self.count
    }

    /// `caveats` are the reasons why the run may not be repeatable.
    pub(crate) fn new(steps: &[Step], caveats: &[Caveat]) -> Report {
        let mut report = Report { lines: String::new(), count: 0, passes: 0 };
        steps.iter().for_each(|step| report.add_step(step));
        for cause in caveats {
            let note = format!("another run of the program may go differently: {cause}");
            report.add_comment(" ", &note);
        }
        report
    }

    fn add_step(&mut self, step: &Step) {
        let name = match step {
            Step::Ran(line, Outcome::Noted(note)) => {
                return self.add_comment(" ", &format!("{}: {note}", line.origin));
            }
            Step::Ran(line, _) | Step::Missed(line, _) => match &line.part_of {
                _ if !step.is_failure() && !line.command.is_check() => return,
                Some((number, _)) => format!("{} (for line {number})", line.origin),
                None => line.origin.clone(),
            },
            Step::Broke(line, how) => {
                format!("the program {} {}", how.split(':').next().unwrap_or(how), when(*line))
            }
        };
        self.add_point(&name, step.found());
        // The line's advice is about a program that is still there to be judged.
        if let Step::Ran(line, Outcome::Failed(_)) = step {
            self.add_comment("   ", &line.advice);
        }
    }

    /// `failure` is what was there instead.
    fn add_point(&mut self, name: &str, failure: Option<String>) {
        self.count += 1;
        self.passes += usize::from(failure.is_none());
        let verdict = if failure.is_some() { "not ok" } else { "ok" };
        // In TAP a bare # starts a directive, such as SKIP.
        let name = name.replace('\\', r"\\").replace('#', r"\#").replace(char::is_control, " ");
        self.lines += &format!("{verdict} {} - {name}\n", self.count);
        self.add_comment("   ", &failure.unwrap_or_default());
    }

    /// Text from the program must not be able to start a line of its own.
    fn add_comment(&mut self, indent: &str, text: &str) {
        for line in text.lines() {
            self.lines += &format!("#{indent}{}\n", line.replace(char::is_control, " "));
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "TAP version 13\n1..{}\n{}", self.count, self.lines)
    }
}
