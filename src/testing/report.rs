//! How a script went, in the Test Anything Protocol.

use std::fmt;

use super::journal::Record;
use crate::driver::headless::Ending;
use crate::script::ast::{Check, Command, Line, Script};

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

fn name_of(line: &Line) -> String {
    format!("line {}: {}", line.number, line.source)
}

impl Report {
    /// Whether every check held, and nothing else went wrong.
    pub fn passed(&self) -> bool {
        !self.rows.iter().any(|row| matches!(row, Row::Point { failure: Some(_), .. }))
    }

    /// `ending` is how the program ended, if it did so before the script.
    pub(super) fn compile(script: &Script, journal: Vec<Record>, ending: Option<Ending>) -> Report {
        let mut report = Report { rows: Vec::new() };
        let mut current = None;
        for record in journal {
            let line = current.and_then(|index| script.lines.get(index));
            match (record, line) {
                (Record::Began(index), _) => current = Some(index),
                (Record::Held, Some(line)) => report.add(name_of(line), None),
                (Record::Failed(why), Some(line)) => {
                    report.add(name_of(line), Some(format!("{why}\n{}", line.advice)));
                }
                (Record::Noted(note), Some(line)) => {
                    report.rows.push(Row::Note(format!("{}: {note}", name_of(line))));
                }
                _ => {}
            }
        }
        if let Some(ending) = ending {
            report.add_aftermath(script, current, &ending);
        }
        report
    }

    /// Judges the lines that were left when the program ended during the line `current`.
    fn add_aftermath(&mut self, script: &Script, current: Option<usize>, ending: &Ending) {
        let last = current.and_then(|index| script.lines.get(index));
        let when = last
            .map_or("before the first line".to_string(), |line| format!("at {}", name_of(line)));
        // Once something has gone wrong, an end is not the end that the script asked for.
        let mut has_failed = false;
        let why = match ending {
            Ending::Exited => format!(
                "the program ended early, {when}\n\
                 to keep its last picture on show, end it with a call of get_mouse"
            ),
            Ending::Failed(how) => {
                let verb = how.split([':', ' ']).next().unwrap_or("failed");
                self.add(format!("the program {verb} {when}"), Some(format!("the program {how}")));
                has_failed = true;
                "not reached".to_string()
            }
        };
        let is_judged = last.is_some_and(|line| !matches!(line.command, Command::Expect(_)));
        let mut next = current.unwrap_or(0) + usize::from(is_judged);
        while let Some(line) = script.lines.get(next) {
            next += 1;
            match &line.command {
                Command::Expect(Check::Exit | Check::Closed | Check::Windows(0)) if !has_failed => {
                    self.add(name_of(line), None);
                }
                Command::Window(..) | Command::Wait(_) | Command::If { .. } => {}
                Command::Else { skip } => next += skip,
                Command::Expect(_) => self.add(name_of(line), Some(why.clone())),
                // One failed move says it all; the checks are listed so that their number is fixed.
                _ if std::mem::replace(&mut has_failed, true) => {}
                _ => self.add(name_of(line), Some(why.clone())),
            }
        }
    }

    fn add(&mut self, name: String, failure: Option<String>) {
        self.rows.push(Row::Point { name, failure });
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
