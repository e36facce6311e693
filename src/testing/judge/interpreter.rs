//! The one interpreter of scripts: their control flow, and what is left when the program has ended.

use std::path::PathBuf;

use super::wording;
use crate::testing::headless::Ending;
use crate::testing::script::{Check, Claim, Command, Fact, Line, length};

pub(crate) struct Rules {
    /// A test matches loosely, waits for the program, and stops at its first failure.
    pub is_test: bool,
    /// Where the program was started.
    pub folder: PathBuf,
}

impl Rules {
    pub fn here(is_test: bool) -> Rules {
        Rules { is_test, folder: std::env::current_dir().unwrap_or_default() }
    }
}

/// What one command came to. For an `if`, it says whether the condition held.
#[derive(Clone)]
pub(crate) enum Outcome {
    Passed,
    /// With what was there instead.
    Failed(String),
    /// No failure, but worth a word in the report.
    Noted(String),
    /// To be judged beside the same line's samples for other seeds.
    Sampled(u64),
    /// It passed, and kept these numbers. A file can be checked against them after the program's end.
    Remembered(Vec<f64>),
}

/// What a script is played against: a live program, or the journal of one.
pub(crate) trait Target {
    /// Waits until the program is ready for the first line, unless it ends first.
    fn start(&mut self) -> Result<(), Ending>;

    /// Carries out one command, without any block that it has.
    fn perform(&mut self, command: &Command) -> Result<Outcome, Ending>;
}

/// One thing that happened in a run.
pub(crate) enum Step<'a> {
    Ran(&'a Line, Outcome),
    /// It failed, for this reason, because the program had ended.
    Missed(&'a Line, String),
    /// The program went wrong at this line, or before the first, in words that follow "the program".
    Broke(Option<&'a Line>, String),
}

impl Step<'_> {
    pub fn is_failure(&self) -> bool {
        !matches!(self, Step::Ran(_, Outcome::Passed | Outcome::Noted(_) | Outcome::Sampled(_)))
    }
}

pub(crate) fn when(line: Option<&Line>) -> String {
    line.map_or("before the first line".to_string(), |line| format!("at {}", line.origin))
}

pub(crate) fn interpret<'a>(
    block: &'a [Line],
    rules: &Rules,
    target: &mut dyn Target,
) -> Vec<Step<'a>> {
    let mut interpreter =
        Interpreter { target, rules, steps: Vec::new(), old_numbers: Vec::new(), ended: None };
    if let Err(ending) = interpreter.target.start() {
        interpreter.note_ending(ending, None);
    }
    interpreter.run(block);
    interpreter.steps
}

struct Interpreter<'a, 'b> {
    target: &'b mut dyn Target,
    rules: &'b Rules,
    steps: Vec<Step<'a>>,
    old_numbers: Vec<f64>,
    ended: Option<Ended>,
}

struct Ended {
    /// The reason given for each line that needed the program.
    why: String,
    /// Once something has gone wrong, an end is not the end that the script asked for.
    has_failed: bool,
}

impl<'a> Interpreter<'a, '_> {
    fn run(&mut self, block: &'a [Line]) {
        for line in block {
            match &line.command {
                _ if self.is_stopped() => return,
                Command::Repeat(_, body) if length(body) == 0 => {}
                Command::Repeat(times, body) => (0..*times).for_each(|_| self.run(body)),
                Command::If { then, otherwise, .. } => {
                    let holds = !self.step(line).is_failure();
                    self.run(if holds { then } else { otherwise });
                }
                _ => {
                    let step = self.step(line);
                    self.steps.extend((!self.is_stopped()).then_some(step));
                }
            }
        }
    }

    fn is_stopped(&self) -> bool {
        self.rules.is_test && self.steps.last().is_some_and(Step::is_failure)
    }

    fn step(&mut self, line: &'a Line) -> Step<'a> {
        if let Some(ended) = &mut self.ended {
            return ended.judge(line, self.rules, &self.old_numbers);
        }
        match self.target.perform(&line.command) {
            Ok(Outcome::Remembered(numbers)) => {
                self.old_numbers = numbers;
                Step::Ran(line, Outcome::Passed)
            }
            Ok(outcome) => Step::Ran(line, outcome),
            Err(ending) => {
                self.note_ending(ending, Some(line));
                match line.command {
                    Command::Expect(_) | Command::If { .. } => self.step(line),
                    // The move was made, and the end came of it.
                    _ => Step::Ran(line, Outcome::Passed),
                }
            }
        }
    }

    fn note_ending(&mut self, ending: Ending, line: Option<&'a Line>) {
        let has_failed = ending != Ending::Exited;
        let why = match ending {
            Ending::Exited if self.rules.is_test && line.is_none() => {
                "the program ended without waiting for input in a window".to_string()
            }
            Ending::Exited if self.rules.is_test => "the program had ended".to_string(),
            Ending::Exited => format!(
                "the program ended early, {}\n\
                 to keep its last picture on show, end it with a call of get_mouse",
                when(line)
            ),
            Ending::Failed(how) => {
                self.steps.push(Step::Broke(line, how));
                "not reached".to_string()
            }
        };
        self.ended = Some(Ended { why, has_failed });
    }
}

impl Ended {
    fn judge<'a>(&mut self, line: &'a Line, rules: &Rules, old_numbers: &[f64]) -> Step<'a> {
        let mut why = self.why.clone();
        let mut holds = |claim: &Claim, is_if: bool| match &claim.fact {
            Fact::File(name, wanted) => {
                let is_loose = claim.is_loose.unwrap_or(rules.is_test);
                let is_so;
                (is_so, why) =
                    wording::of_file(&rules.folder, name, wanted.as_ref(), is_loose, old_numbers);
                is_so != claim.negated
            }
            Fact::Windows(count) => (*count == 0) != claim.negated && (is_if || !self.has_failed),
            // Its windows have gone with it, and a closed window shows nothing.
            _ => is_if && claim.negated,
        };
        let passes = match &line.command {
            Command::Expect(Check::Holds(claims)) => claims.iter().any(|claim| holds(claim, false)),
            Command::If { condition, .. } => condition.iter().any(|claim| holds(claim, true)),
            Command::Expect(Check::Exit | Check::Closed) => !self.has_failed,
            Command::Expect(_) => false,
            Command::Window(_)
            | Command::Wait(_)
            | Command::WaitPolls(_)
            | Command::WaitUntilStill => true,
            // One failed move says it all; the checks are listed so that their number is fixed.
            _ => std::mem::replace(&mut self.has_failed, true),
        };
        if passes { Step::Ran(line, Outcome::Passed) } else { Step::Missed(line, why) }
    }
}
