//! Runs one test of a rubric on a program, as often as it takes to judge it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Rubric, english};
use crate::testing::headless::Ending;
use crate::testing::hook::{PLAYED, ROLE};
use crate::testing::judge::interpreter::{Outcome, Rules, Step, interpret};
use crate::testing::judge::report::Report;
use crate::testing::judge::wording;
use crate::testing::link::journal::{Record, Replay};
use crate::testing::link::process::{self, Journal, Listener};
use crate::testing::script::{self, Check, Line};
use crate::testing::settings::ERRAND;

/// How many seeds a check between seeds, or of an average, is tried with.
const SEEDS: u64 = 12;
/// A program on graphwin is heard from within a tenth of a second.
const FIRST_WORD_LIMIT: Duration = Duration::from_secs(10);
const MOST_OUTPUT: usize = 4000;

/// Where a test is run.
pub trait Stage {
    /// Makes a fresh folder, and gives the command that starts the program in it.
    fn prepare(&self) -> io::Result<Command>;

    /// A folder that the program has no part in.
    fn picture_folder(&self) -> &Path;

    /// Something to ask often, with the process's id. It may answer with a limit that has been
    /// passed, in words that follow "the program".
    fn guard(&self) -> impl FnMut(u32) -> Option<String> + Send;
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

struct Ears<'a>(&'a AtomicBool);

impl Listener for Ears<'_> {
    const TAKES_OUTPUT: bool = true;

    fn on_record(&mut self, _: &Journal) {
        self.0.store(true, Relaxed);
    }
}

struct Trial<'a, S> {
    rubric: &'a Rubric,
    row: usize,
    stage: &'a S,
}

impl Rubric {
    /// `Err` is trouble that is not the program's fault.
    pub fn try_row(&self, row: usize, stage: &impl Stage) -> io::Result<Verdict> {
        let trial = Trial { rubric: self, row, stage };
        let mut samples: Vec<(&Line, Vec<u64>)> = Vec::new();
        for run in 1.. {
            let seed = self.seed.wrapping_add(run - 1);
            let (journal, mut steps) = trial.run(seed, None)?;
            for step in &steps {
                if let Step::Ran(line, Outcome::Sampled(sample)) = step {
                    match samples.iter_mut().find(|(known, _)| std::ptr::eq(*known, *line)) {
                        Some((_, all)) => all.push(*sample),
                        None => samples.push((line, vec![*sample])),
                    }
                }
            }
            if !steps.iter().any(Step::is_failure) {
                let is_average = |line: &Line| {
                    matches!(line.command, script::Command::Expect(Check::Average(_)))
                };
                let flaw = samples.iter().find_map(|(line, all)| {
                    Some(Step::Ran(line, Outcome::Failed(flaw_in(line, all)?)))
                });
                if run < SEEDS && (flaw.is_some() || samples.iter().any(|it| is_average(it.0))) {
                    continue;
                }
                steps.extend(flaw);
            }
            return trial.verdict(seed, journal, &steps);
        }
        unreachable!("the last seed gives a verdict")
    }
}

fn flaw_in(line: &Line, samples: &[u64]) -> Option<String> {
    let runs = samples.len();
    if let script::Command::Expect(Check::Average(shapes)) = &line.command {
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

impl<'a, S: Stage> Trial<'a, S> {
    fn run(&self, seed: u64, stop_at: Option<usize>) -> io::Result<(Journal, Vec<Step<'a>>)> {
        let (rubric, mut program) = (self.rubric, self.stage.prepare()?);
        let test = rubric.has_tests().then_some(self.row);
        let errand = serde_json::to_string(&(test, self.stage.picture_folder(), stop_at))?;
        program.env("GRAPHWIN_SCRIPT", &rubric.path).env("GRAPHWIN_SEED", seed.to_string());
        program
            .env(ROLE, PLAYED)
            .env(ERRAND, errand)
            .env_remove("GRAPHWIN_REPORT")
            .stdin(Stdio::null());
        let rules = Rules {
            is_test: test.is_some(),
            folder: program.get_current_dir().map(PathBuf::from).unwrap_or_default(),
        };

        let (was_heard, began, mut guard) =
            (AtomicBool::new(false), Instant::now(), self.stage.guard());
        let objection = |id| {
            let is_silent = !was_heard.load(Relaxed) && began.elapsed() > FIRST_WORD_LIMIT;
            guard(id)
                .or(is_silent.then(|| "hung: it does not use graphwin".into()))
                .map(Ending::Failed)
        };
        let (journal, ending) = match process::run(program, &mut Ears(&was_heard), objection) {
            // Another thread started a process while the program's file was being written.
            Err(why) if why.kind() == io::ErrorKind::ExecutableFileBusy => {
                return self.run(seed, stop_at);
            }
            outcome => outcome?,
        };
        if let Some(why) = journal.abandoned {
            return Err(io::Error::other(why));
        }
        let steps =
            interpret(rubric.lines(self.row), &rules, &mut Replay(journal.records.iter(), ending));
        Ok((journal, steps))
    }

    fn verdict(&self, seed: u64, journal: Journal, steps: &[Step]) -> io::Result<Verdict> {
        let (report, most) =
            (Report::new(steps, &journal.caveats), self.rubric.rows[self.row].points);
        let failure = steps
            .iter()
            .position(Step::is_failure)
            .map(|at| self.failure(seed, &journal, &steps[..=at]));
        let points = match failure {
            None => most,
            Some(_) if self.rubric.has_tests() => 0.0,
            Some(_) => (report.tally().0 as f64).min(most - 1.0),
        };
        let output = &journal.last_words[journal.last_words.len().saturating_sub(MOST_OUTPUT)..];
        let output = String::from_utf8_lossy(output).into_owned();
        Ok(Verdict {
            points,
            failure: failure.transpose()?.map(Box::new),
            output,
            tap: report.to_string(),
            caveats: journal.caveats,
        })
    }

    /// The last of the `steps` is the one that failed.
    fn failure(&self, seed: u64, journal: &Journal, steps: &[Step]) -> io::Result<Failure> {
        let mut pictures = pictures_in(journal)?;
        let taken = journal.records.iter().filter(|it| matches!(it, Record::Step(_))).count();
        let (line, found, is_crash) = match &steps[steps.len() - 1] {
            Step::Broke(line, how) => (*line, format!("the program {how}"), true),
            Step::Ran(line, Outcome::Failed(why)) | Step::Missed(line, why) => {
                (Some(*line), why.clone(), false)
            }
            Step::Ran(line, _) => (Some(*line), String::new(), false),
        };
        if pictures.is_empty() && taken > 0 {
            // Its windows went with it, so play it again as far as its last line.
            pictures = pictures_in(
                &self.run(seed, Some(taken - usize::from(taken > 1 && !has_ended(steps))))?.0,
            )?;
        }
        let (expected, advice) = match line.filter(|_| !is_crash) {
            Some(line) => (english::expectation(&line.command), line.advice.clone()),
            None => {
                ("the program keeps running, or ends without an error".to_string(), String::new())
            }
        };
        let cause =
            if is_crash || taken == 0 { found.clone() } else { format!("{expected}\n{found}") };
        Ok(Failure {
            done: english::story(steps),
            expected,
            advice,
            found,
            cause,
            is_crash,
            pictures,
        })
    }
}

fn has_ended(steps: &[Step]) -> bool {
    matches!(steps.last(), Some(Step::Broke(..) | Step::Missed(..)))
}

fn pictures_in(journal: &Journal) -> io::Result<Vec<Picture>> {
    let picture = |facts: &String| {
        let (file, title, size, click): (PathBuf, _, _, _) = serde_json::from_str(facts)?;
        Ok(Picture { title, png: std::fs::read(file)?, size, click })
    };
    let facts = journal
        .records
        .iter()
        .filter_map(|it| if let Record::Picture(facts) = it { Some(facts) } else { None });
    facts.map(picture).collect()
}
