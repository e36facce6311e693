//! How a script went, in the Test Anything Protocol.

use std::fmt;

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

    pub(super) fn new() -> Report {
        Report { rows: Vec::new() }
    }

    pub(super) fn add(&mut self, name: &str, failure: Option<String>) {
        self.rows.push(Row::Point { name: name.to_string(), failure });
    }

    /// Adds the reasons why the run may not be repeatable.
    pub(super) fn with_caveats(mut self, causes: Vec<String>) -> Report {
        for cause in causes {
            self.note(format!("another run of the program may go differently: {cause}"));
        }
        self
    }

    pub(super) fn note(&mut self, note: String) {
        self.rows.push(Row::Note(note));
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
