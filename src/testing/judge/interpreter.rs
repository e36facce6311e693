//! A script's control flow, and what is left of it when the program has ended.
//!
//! The caller asks for each `line` in turn, has it carried out, and `record`s what came of it.

use super::rules::Rules;
use super::wording;
use crate::testing::protocol::Ending;
use crate::testing::script::{Check, Claim, Command, Fact, Line, length};

/// What one command came to. For an `if` or an `until`, it says whether the condition held.
#[derive(Clone)]
pub(crate) enum Outcome {
    Passed,
    /// With what was there instead.
    Failed(String),
    /// No failure, but worth a word in the report.
    Noted(String),
    /// To be judged beside the same line's samples for other seeds. It is 0 for no shapes.
    Sampled(u64),
    /// It passed, and kept these numbers. A file can be checked against them after the program's end.
    Remembered(Vec<f64>),
}

/// One thing that happened in a run.
#[derive(Clone)]
pub(crate) enum Step<'a> {
    Ran(&'a Line, Outcome),
    /// It failed, for this reason, because the program had ended.
    Missed(&'a Line, String),
    /// The program went wrong at this line, or before the first, in words that follow "the program".
    Broke(Option<&'a Line>, String),
}

impl<'a> Step<'a> {
    pub fn line(&self) -> Option<&'a Line> {
        match *self {
            Step::Ran(line, _) | Step::Missed(line, _) => Some(line),
            Step::Broke(line, _) => line,
        }
    }

    /// What was there instead, if it failed.
    pub fn found(&self) -> Option<String> {
        match self {
            Step::Ran(_, Outcome::Failed(why)) | Step::Missed(_, why) => Some(why.clone()),
            Step::Broke(_, how) => Some(format!("the program {how}")),
            Step::Ran(..) => None,
        }
    }

    pub fn is_failure(&self) -> bool {
        !matches!(self, Step::Ran(_, Outcome::Passed | Outcome::Noted(_) | Outcome::Sampled(_)))
    }

    /// The line, if it failed at a cost that lets its test go on.
    pub fn lesser_failure(&self) -> Option<&Line> {
        match self {
            Step::Ran(line, Outcome::Failed(_)) if line.cost.is_some() => Some(line),
            _ => None,
        }
    }

    pub fn stops_a_test(&self) -> bool {
        self.is_failure() && self.lesser_failure().is_none()
    }
}

pub(crate) fn when(line: Option<&Line>) -> String {
    line.map_or("before the first line".to_string(), |line| format!("at {}", line.origin))
}

/// `None` if these lines leave it open. `is_first` holds until one of them has looked or waited.
fn watches(lines: &mut dyn Iterator<Item = &Line>, mut is_first: bool) -> Option<bool> {
    for Line { command, body, otherwise, .. } in lines {
        let within = |block: &[Line]| watches(&mut block.iter(), is_first);
        match command {
            Command::Input { .. } | Command::Answer { .. } => return Some(false),
            Command::After(_) => return Some(true),
            Command::WaitUntil(_) | Command::Expect(Check::Never(..)) if is_first => {
                return Some(true);
            }
            Command::Window(_) | Command::Remember(_) => {}
            Command::Repeat(_) => match within(body) {
                None => is_first = false,
                answer => return answer,
            },
            _ if within(body).max(within(otherwise)) == Some(true) => return Some(true),
            _ => is_first = false,
        }
    }
    None
}

#[derive(Clone)]
pub(crate) struct Interpreter<'a, 'r> {
    rules: &'r Rules,
    /// The blocks that have been begun, innermost last.
    blocks: Vec<Block<'a>>,
    /// `None` until the program has started, and when the script is over.
    line: Option<&'a Line>,
    /// How often the block of that line has been run, if it is a `repeat` with `until`.
    times_round: usize,
    old_numbers: Vec<f64>,
    /// Those that the test has lost points for. It does not look for them again.
    mistakes: Vec<&'a str>,
    pub steps: Vec<Step<'a>>,
}

#[derive(Clone)]
struct Block<'a> {
    lines: &'a [Line],
    /// Those that are still to come, by their count from the start of the first repeat.
    places: std::ops::Range<usize>,
    /// The `repeat` with `until` to go back to, and how often it will then have been round.
    then: Option<(&'a Line, usize)>,
}

impl<'a, 'r> Interpreter<'a, 'r> {
    pub fn new(lines: &'a [Line], rules: &'r Rules) -> Interpreter<'a, 'r> {
        Interpreter {
            rules,
            blocks: vec![Block { lines, places: 0..lines.len(), then: None }],
            line: None,
            times_round: 0,
            old_numbers: Vec::new(),
            mistakes: Vec::new(),
            steps: Vec::new(),
        }
    }

    /// The line to carry out next, without any block that it has.
    pub fn line(&self) -> Option<&'a Line> {
        self.line
    }

    /// Whether the coming lines look into what a move sets off: `after` comes before the next move,
    /// or `wait until` or `expect never` is the first line to look.
    pub fn is_watching(&self) -> bool {
        let rest_of = |block: &Block<'a>| {
            let lines = block.lines;
            block
                .places
                .clone()
                .map(move |at| &lines[at % lines.len()])
                .chain(block.then.map(|it| it.0))
        };
        watches(&mut self.blocks.iter().rev().flat_map(rest_of), true) == Some(true)
    }

    /// Takes what came of that line or, the first time, of starting the program.
    pub fn record(&mut self, outcome: Result<Outcome, Ending>) {
        match (outcome, self.line) {
            (Err(ending), _) => self.finish_without_program(ending),
            (Ok(_), None) => self.advance(),
            (Ok(Outcome::Remembered(numbers)), Some(line)) => {
                self.old_numbers = numbers;
                self.complete(line, Step::Ran(line, Outcome::Passed));
            }
            (Ok(outcome), Some(line)) => self.complete(line, Step::Ran(line, outcome)),
        }
    }

    fn complete(&mut self, line: &'a Line, step: Step<'a>) {
        match &line.command {
            Command::If(_) if step.is_failure() => self.begin_block(&line.otherwise, 1),
            Command::If(_) => self.begin_block(&line.body, 1),
            Command::RepeatUntil(most_times, _) => {
                if step.is_failure() && self.times_round < *most_times {
                    let (lines, then) = (&line.body, Some((line, self.times_round + 1)));
                    self.blocks.push(Block { lines, places: 0..lines.len(), then });
                }
            }
            _ if self.has_stopped() => {}
            _ => {
                self.mistakes.extend(step.lesser_failure().map(|_| line.mistake()));
                self.steps.push(step);
            }
        }
        self.advance();
    }

    fn has_stopped(&self) -> bool {
        self.rules.is_test && self.steps.last().is_some_and(Step::stops_a_test)
    }

    fn begin_block(&mut self, lines: &'a [Line], times: usize) {
        if length(lines) > 0 {
            self.blocks.push(Block { lines, places: 0..lines.len() * times, then: None });
        }
    }

    fn advance(&mut self) {
        (self.line, self.times_round) = (None, 0);
        while self.line.is_none() && !self.has_stopped() {
            let Some(Block { lines, places, .. }) = self.blocks.last_mut() else { return };
            let lines = *lines;
            match places.next().map(|place| &lines[place % lines.len()]) {
                Some(Line { command: Command::Repeat(times), body, .. }) => {
                    self.begin_block(body, *times);
                }
                Some(line) if line.cost.is_some() && self.mistakes.contains(&line.mistake()) => {}
                Some(line) => self.line = Some(line),
                None => {
                    if let Some((line, times)) = self.blocks.pop().and_then(|block| block.then) {
                        (self.line, self.times_round) = (Some(line), times);
                    }
                }
            }
        }
    }

    fn finish_without_program(&mut self, ending: Ending) {
        if self.blocks.is_empty() || self.has_stopped() {
            return;
        }
        let mut has_failed = ending != Ending::Exited;
        let why = match ending {
            Ending::Exited if self.rules.is_test && self.line.is_none() => {
                "the program ended without waiting for input in a window".to_string()
            }
            Ending::Exited if self.rules.is_test => "the program had ended".to_string(),
            Ending::Exited => format!(
                "the program ended early, {}\n\
                 to keep its last picture on show, end it with a call of get_mouse",
                when(self.line)
            ),
            Ending::Failed(how) => {
                self.steps.push(Step::Broke(self.line, how));
                "not reached".to_string()
            }
        };
        match self.line {
            None => self.advance(),
            Some(line) if line.command.is_question() => {}
            Some(line) if line.command.is_check() => {}
            // The move was made, and the end came of it.
            Some(line) => self.complete(line, Step::Ran(line, Outcome::Passed)),
        }
        while let Some(line) = self.line {
            let step = self.judge_without_program(line, &why, &mut has_failed);
            self.complete(line, step);
        }
    }

    /// `why` is the reason given if the line needed the program. Once something `has_failed`, an
    /// end is not the end that the script asked for.
    fn judge_without_program(&self, line: &'a Line, why: &str, has_failed: &mut bool) -> Step<'a> {
        let mut found = None;
        let is_if = line.command.is_question() || matches!(line.command, Command::WaitUntil(_));
        let holds = |claim: &Claim| {
            let lasting = wording::of_lasting_fact(claim, self.rules, &self.old_numbers);
            if let Some((is_so, what)) = lasting {
                found = Some(what);
                return is_so != claim.negated;
            }
            match claim.fact {
                Fact::Windows(count) => (count == 0) != claim.negated && (is_if || !*has_failed),
                // Its windows have gone with it, and a closed window shows nothing.
                _ => is_if && claim.negated,
            }
        };
        let passes = match &line.command {
            // It did not last out the time.
            Command::Expect(Check::Never(..)) => false,
            command if !command.claims().is_empty() => command.claims().iter().any(holds),
            Command::Expect(Check::Exit | Check::Closed) => !*has_failed,
            Command::Expect(_) => false,
            Command::Window(_)
            | Command::Wait(_)
            | Command::After(_)
            | Command::WaitPolls(_)
            | Command::WaitUntilStill => true,
            // One failed move says it all; the checks are listed so that their number is fixed.
            _ => std::mem::replace(has_failed, true),
        };
        match found {
            _ if passes => Step::Ran(line, Outcome::Passed),
            Some(found) if line.cost.is_some() => Step::Ran(line, Outcome::Failed(found)),
            _ => Step::Missed(line, found.unwrap_or(why.into())),
        }
    }
}
