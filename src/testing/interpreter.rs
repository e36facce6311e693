//! The one interpreter of scripts: their control flow, and what is left when the program has ended.

use super::Report;
use crate::driver::Ending;
use crate::script::{Check, Command, Line, length};

/// What one command came to. For an `if`, it says whether the condition held.
#[derive(Clone)]
pub(super) enum Outcome {
    Passed,
    /// With what was there instead.
    Failed(String),
    /// No failure, but worth a word in the report.
    Noted(String),
}

/// What a script is played against: a live program, or the journal of one.
pub(super) trait Target {
    /// Waits until the program is ready for the first line, unless it ends first.
    fn start(&mut self) -> Result<(), Ending>;

    /// Carries out one command, without any block that it has.
    fn perform(&mut self, command: &Command) -> Result<Outcome, Ending>;
}

pub(super) fn interpret(block: &[Line], target: &mut dyn Target) -> Report {
    let mut interpreter = Interpreter { target, report: Report::new(), ended: None };
    if let Err(ending) = interpreter.target.start() {
        interpreter.note_ending(ending, "before the first line");
    }
    interpreter.run(block);
    interpreter.report
}

struct Interpreter<'a> {
    target: &'a mut dyn Target,
    report: Report,
    ended: Option<Ended>,
}

struct Ended {
    /// The reason given for each line that needed the program.
    why: String,
    /// Once something has gone wrong, an end is not the end that the script asked for.
    has_failed: bool,
}

impl Interpreter<'_> {
    fn run(&mut self, block: &[Line]) {
        for line in block {
            match &line.command {
                Command::Repeat(_, body) if length(body) == 0 => {}
                Command::Repeat(times, body) => (0..*times).for_each(|_| self.run(body)),
                Command::If { then, otherwise, .. } => {
                    let holds = matches!(self.outcome_of(line), Outcome::Passed);
                    self.run(if holds { then } else { otherwise });
                }
                _ => self.run_and_report(line),
            }
        }
    }

    fn run_and_report(&mut self, line: &Line) {
        match self.outcome_of(line) {
            Outcome::Passed if !matches!(line.command, Command::Expect(_)) => {}
            Outcome::Passed => self.report.add(&line.origin, None),
            // The line's advice is about a program that is still there to be judged.
            Outcome::Failed(why) if self.ended.is_some() => {
                self.report.add(&line.origin, Some(why))
            }
            Outcome::Failed(why) => {
                self.report.add(&line.origin, Some(format!("{why}\n{}", line.advice)));
            }
            Outcome::Noted(note) => self.report.note(format!("{}: {note}", line.origin)),
        }
    }

    fn outcome_of(&mut self, line: &Line) -> Outcome {
        if let Some(ended) = &mut self.ended {
            return ended.judge(&line.command);
        }
        self.target.perform(&line.command).unwrap_or_else(|ending| {
            self.note_ending(ending, &format!("at {}", line.origin));
            match line.command {
                Command::Expect(_) | Command::If { .. } => self.outcome_of(line),
                // The move was made, and the end came of it.
                _ => Outcome::Passed,
            }
        })
    }

    fn note_ending(&mut self, ending: Ending, when: &str) {
        let has_failed = ending != Ending::Exited;
        let why = match ending {
            Ending::Exited => format!(
                "the program ended early, {when}\n\
                 to keep its last picture on show, end it with a call of get_mouse"
            ),
            Ending::Failed(how) => {
                let verb = how.split(':').next().unwrap_or_default();
                let name = format!("the program {verb} {when}");
                self.report.add(&name, Some(format!("the program {how}")));
                "not reached".to_string()
            }
        };
        self.ended = Some(Ended { why, has_failed });
    }
}

impl Ended {
    fn judge(&mut self, command: &Command) -> Outcome {
        let passes = match command {
            Command::Expect(Check::Exit | Check::Closed | Check::Windows(0)) => !self.has_failed,
            Command::Expect(_) => false,
            // Its windows have gone with it, and a closed window shows nothing.
            Command::If { condition, .. } => condition.negated,
            Command::Window(..) | Command::Wait(_) | Command::WaitPolls(_) => true,
            // One failed move says it all; the checks are listed so that their number is fixed.
            _ => std::mem::replace(&mut self.has_failed, true),
        };
        if passes { Outcome::Passed } else { Outcome::Failed(self.why.clone()) }
    }
}
