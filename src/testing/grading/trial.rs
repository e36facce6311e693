//! Runs one test of a rubric on a program, as often as it takes to judge it.

use std::io;
use std::path::PathBuf;

use super::english;
use super::rubric::Rubric;
use crate::testing::awake::Moment;
use crate::testing::judge::executor::{Executor, setup_for};
use crate::testing::judge::folder::Folder;
use crate::testing::judge::interpreter::{Interpreter, Outcome, Rules, Step};
use crate::testing::judge::report::Report;
use crate::testing::judge::wording;
use crate::testing::link::output::Echo;
use crate::testing::link::pipes::Pipes;
use crate::testing::link::process::{Process, ProcessLink};
use crate::testing::protocol::{Caveat, WindowInfo};
use crate::testing::script::{Check, Command, Input, Line};
use crate::values::excerpt;

/// How many seeds a check between seeds, or of an average, is tried with.
const SEEDS: u64 = 12;
/// How often a run is begun again because this process was paused during it.
const RERUNS: usize = 3;
/// In bytes.
const MOST_OUTPUT: usize = 4000;
const MOST_PICTURES: usize = 4;
/// Of a window that is pictured in a report.
const MOST_PIXELS: i32 = 4096 * 2304;

/// Where a test is run.
pub trait Stage {
    /// The folder that the program starts in.
    fn folder(&self) -> PathBuf;

    /// Makes that afresh, and starts the program.
    fn start(&self, pipes: Pipes) -> io::Result<Box<dyn Process>>;
}

pub struct Verdict {
    pub points: f64,
    pub failure: Option<Box<Failure>>,
    /// The end of what the program printed.
    pub output: String,
    pub tap: String,
    /// Why another run may go differently.
    pub caveats: Vec<String>,
}

pub struct Failure {
    pub done: Vec<String>,
    pub expected: String,
    /// The rubric's comment on the line.
    pub advice: String,
    pub found: String,
    /// The same for two failures that have one cause.
    pub cause: String,
    pub is_crash: bool,
    pub pictures: Vec<Picture>,
}

pub struct Picture {
    pub title: String,
    pub png: Vec<u8>,
    pub size: (i32, i32),
    pub click: Option<[f64; 2]>,
}

struct Trial<'a> {
    rubric: &'a Rubric,
    row: usize,
    rules: Rules,
    stage: &'a dyn Stage,
}

/// What came of starting the program once.
#[derive(Default)]
struct Run<'a> {
    steps: Vec<Step<'a>>,
    /// How many lines were carried out, or begun, while the program was there.
    lines_played: usize,
    /// Of the first failure.
    pictures: Vec<Picture>,
    caveats: Vec<Caveat>,
    output: String,
}

impl Rubric {
    /// `Err` is trouble that is not the program's fault.
    pub fn try_row(&self, row: usize, stage: &dyn Stage) -> io::Result<Verdict> {
        let rules = Rules { is_test: self.has_tests(), folder: Folder::Graded(stage.folder()) };
        let trial = Trial { rubric: self, row, rules, stage };
        let mut samples: Vec<(&Line, Vec<u64>)> = Vec::new();
        for count in 1.. {
            let seed = self.seed.wrapping_add(count - 1);
            let mut run = trial.run_without_pause(seed)?;
            for step in &run.steps {
                if let Step::Ran(line, Outcome::Sampled(sample)) = step {
                    match samples.iter_mut().find(|(known, _)| std::ptr::eq(*known, *line)) {
                        Some((_, all)) => all.push(*sample),
                        None => samples.push((line, vec![*sample])),
                    }
                }
            }
            if !run.steps.iter().any(Step::is_failure) {
                let is_average =
                    |line: &Line| matches!(line.command, Command::Expect(Check::Average(_)));
                let flaw = samples.iter().find_map(|(line, all)| {
                    Some(Step::Ran(line, Outcome::Failed(flaw_in(line, all)?)))
                });
                if count < SEEDS && (flaw.is_some() || samples.iter().any(|it| is_average(it.0))) {
                    continue;
                }
                run.steps.extend(flaw);
            }
            return trial.verdict(seed, run);
        }
        unreachable!("the last seed gives a verdict")
    }
}

fn flaw_in(line: &Line, samples: &[u64]) -> Option<String> {
    let runs = samples.len();
    if let Command::Expect(Check::Average(shapes)) = &line.command {
        let average = (samples.iter().sum::<u64>() as f64 / runs as f64).round() as usize;
        let is_right = wording::is_count(average, &shapes.count);
        return (!is_right)
            .then(|| format!("in {runs} runs of the program there were {average} on average"));
    }
    samples
        .iter()
        .all(|it| *it == samples[0])
        .then(|| format!("they were the same in {runs} runs of the program"))
}

impl Trial<'_> {
    /// A program that goes by real time sees Ctrl+Z, or a laptop's sleep, as a jump in it.
    fn run_without_pause(&self, seed: u64) -> io::Result<Run<'_>> {
        for _ in 0..RERUNS {
            let began = Moment::now();
            let run = self.run(seed, None)?;
            if !began.was_paused_since() {
                return Ok(run);
            }
        }
        self.run(seed, None)
    }

    /// With `picture_after`, it plays only that many lines, and then takes the pictures.
    fn run(&self, seed: u64, picture_after: Option<usize>) -> io::Result<Run<'_>> {
        let (lines, mut run) = (self.rubric.lines(self.row), Run::default());
        let setup = setup_for(lines, seed, self.rubric.timeout);
        let link = ProcessLink::start(setup, Echo::Off, |pipes| self.stage.start(pipes))?;
        let output = link.output.clone();
        let mut interpreter = Interpreter::new(lines, &self.rules);
        let (mut executor, outcome) = Executor::start(link, setup, &self.rules);
        let mut pictures = outcome.is_err().then(|| take_pictures(&executor));
        interpreter.record(outcome);
        while let Some(Line { command, .. }) = interpreter.line() {
            if picture_after == Some(run.lines_played) {
                if let Command::Input { input: Input::Click(place, _), .. } = command {
                    let _ = executor.aim(place);
                }
                pictures = Some(take_pictures(&executor));
                break;
            }
            run.lines_played += 1;
            let outcome = executor.perform(command);
            let has_failed = match outcome {
                Ok(Outcome::Failed(_)) => !matches!(command, Command::If { .. }),
                _ => outcome.is_err(),
            };
            if has_failed {
                pictures.get_or_insert_with(|| take_pictures(&executor));
            }
            interpreter.record(outcome);
        }
        if let Some(why) = executor.trouble.take() {
            return Err(io::Error::other(why));
        }
        let (caveats, pictures) = (executor.program.caveats(), pictures.unwrap_or_default());
        drop(executor);
        Ok(Run { steps: interpreter.steps, pictures, caveats, output: output.complete(), ..run })
    }

    fn verdict(&self, seed: u64, mut run: Run) -> io::Result<Verdict> {
        let (report, most) =
            (Report::new(&run.steps, &run.caveats), self.rubric.rows[self.row].points);
        let failure = match run.steps.iter().position(Step::is_failure) {
            Some(at) => {
                run.steps.truncate(at + 1);
                Some(Box::new(self.failure(seed, &mut run)?))
            }
            None => None,
        };
        let points = match failure {
            None => most,
            Some(_) if self.rubric.has_tests() => 0.0,
            Some(_) => (report.tally().0 as f64).min(most - 1.0),
        };
        let output = &run.output.as_bytes()[run.output.len().saturating_sub(MOST_OUTPUT)..];
        Ok(Verdict {
            points,
            failure,
            output: String::from_utf8_lossy(output).into_owned(),
            tap: report.to_string(),
            caveats: run.caveats.iter().map(Caveat::to_string).collect(),
        })
    }

    /// The run's last step is the one that failed.
    fn failure(&self, seed: u64, run: &mut Run) -> io::Result<Failure> {
        let (line, found, is_crash) = match &run.steps[run.steps.len() - 1] {
            Step::Broke(line, how) => (*line, format!("the program {how}"), true),
            Step::Ran(line, Outcome::Failed(why)) | Step::Missed(line, why) => {
                (Some(*line), why.clone(), false)
            }
            Step::Ran(line, _) => (Some(*line), String::new(), false),
        };
        let mut pictures = std::mem::take(&mut run.pictures);
        if pictures.is_empty() && run.lines_played > 0 {
            // Its windows went with it, so play it again as far as its last line.
            pictures = self.run(seed, Some(run.lines_played - 1))?.pictures;
        }
        let (expected, advice) = match line.filter(|_| !is_crash) {
            Some(line) => (english::expectation(&line.command), line.advice.clone()),
            None => {
                ("the program keeps running, or ends without an error".to_string(), String::new())
            }
        };
        let is_the_same_for_any_line = is_crash || run.lines_played == 0;
        let cause =
            if is_the_same_for_any_line { found.clone() } else { format!("{expected}\n{found}") };
        let done = english::story(&run.steps);
        Ok(Failure { done, expected, advice, found, cause, is_crash, pictures })
    }
}

fn take_pictures(Executor { program, last_click, .. }: &Executor) -> Vec<Picture> {
    let picture = |&WindowInfo { id, size, ref title, .. }: &WindowInfo| {
        let png = program.with_picture(id, |it| (it.size() == size).then(|| it.to_png()))?;
        let click = last_click.filter(|(window, _)| *window == id).map(|(_, at)| [at.x, at.y]);
        Some(Picture { title: excerpt(title), png, size, click })
    };
    let windows = program.open_windows().filter(|it| it.size.0 * it.size.1 <= MOST_PIXELS);
    windows.take(MOST_PICTURES).filter_map(picture).collect()
}
