//! How a script went, in the Test Anything Protocol.

use std::fmt;

use super::interpreter::{Outcome, Step, when};
use crate::testing::protocol::Caveat;
use crate::testing::script::{Command, Line};

/// How a script went. Printing it gives TAP: a line for each check, and for anything else that failed.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
enum Row {
    /// `failure` is what was there instead.
    Point {
        name: String,
        failure: Option<String>,
    },
    Note(String),
}

impl Report {
    /// Whether every check held, and nothing else went wrong.
    pub fn passed(&self) -> bool {
        !self.rows.iter().any(|row| matches!(row, Row::Point { failure: Some(_), .. }))
    }

    /// How many points passed, and how many failed.
    #[cfg(feature = "command")]
    pub(crate) fn tally(&self) -> (usize, usize) {
        let count = |has_passed: bool| {
            let is_it = |row: &&Row| matches!(row, Row::Point { failure, .. } if failure.is_none() == has_passed);
            self.rows.iter().filter(is_it).count()
        };
        (count(true), count(false))
    }

    /// `caveats` are the reasons why the run may not be repeatable.
    pub(crate) fn new(steps: &[Step], caveats: &[Caveat]) -> Report {
        let point = |line: &Line, failure| {
            let part_of = line.part_of.as_ref().map(|(number, _)| format!(" (for line {number})"));
            Some(Row::Point { name: line.origin.clone() + &part_of.unwrap_or_default(), failure })
        };
        let row = |step: &Step| match step {
            Step::Ran(line, Outcome::Failed(why)) => {
                point(line, Some(format!("{why}\n{}", line.advice)))
            }
            Step::Ran(line, Outcome::Noted(note)) => {
                Some(Row::Note(format!("{}: {note}", line.origin)))
            }
            Step::Ran(line, _) if matches!(line.command, Command::Expect(_)) => point(line, None),
            Step::Ran(..) => None,
            // The line's advice is about a program that is still there to be judged.
            Step::Missed(line, why) => point(line, Some(why.clone())),
            Step::Broke(line, how) => {
                let verb = how.split(':').next().unwrap_or_default();
                let name = format!("the program {verb} {}", when(*line));
                Some(Row::Point { name, failure: Some(format!("the program {how}")) })
            }
        };
        let caveat =
            |cause| Row::Note(format!("another run of the program may go differently: {cause}"));
        Report { rows: steps.iter().filter_map(row).chain(caveats.iter().map(caveat)).collect() }
    }
}

/// Text from the program must not be able to start a line of its own.
fn write_comment(out: &mut fmt::Formatter<'_>, indent: &str, text: &str) -> fmt::Result {
    text.lines()
        .try_for_each(|line| writeln!(out, "#{indent}{}", line.replace(char::is_control, " ")))
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.rows.iter().filter(|row| matches!(row, Row::Point { .. })).count();
        writeln!(out, "TAP version 13\n1..{count}")?;
        let mut number = 0;
        for row in &self.rows {
            match row {
                Row::Note(note) => write_comment(out, " ", note)?,
                Row::Point { name, failure } => {
                    number += 1;
                    let verdict = if failure.is_some() { "not ok" } else { "ok" };
                    // In TAP a bare # starts a directive, such as SKIP.
                    let name = name
                        .replace('\\', r"\\")
                        .replace('#', r"\#")
                        .replace(char::is_control, " ");
                    writeln!(out, "{verdict} {number} - {name}")?;
                    write_comment(out, "   ", failure.as_deref().unwrap_or(""))?;
                }
            }
        }
        Ok(())
    }
}
