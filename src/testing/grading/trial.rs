//! Runs one test of a rubric on a program, as often as it takes to judge it.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::english;
use super::rubric::{Rubric, hash_of};
use crate::testing::judge::executor::{Executor, setup_for};
use crate::testing::judge::folder::Folder;
use crate::testing::judge::interpreter::{Interpreter, Outcome, Step};
use crate::testing::judge::report::Report;
use crate::testing::judge::rules::Rules;
use crate::testing::judge::wording;
use crate::testing::link::output::{Echo, Output};
use crate::testing::link::pipes::Pipes;
use crate::testing::link::process::{Process, ProcessLink};
use crate::testing::protocol::{Caveat, Setup, WindowInfo};
use crate::testing::script::{Check, Command, Input, Line};
use crate::values::excerpt;

/// How many seeds a check between seeds, or of an average, is tried with.
const SEEDS: u64 = 12;
/// In bytes.
const MOST_OUTPUT: usize = 4000;
const MOST_PICTURED_FAILURES: usize = 8;
const MOST_SCENES: usize = 8;
const MOST_PICTURES: usize = 4;
/// Of a window that is pictured in a report.
const MOST_PIXELS: i32 = 4096 * 2304;
const NO_CRASH: &str = "the program keeps running, or ends without an error";

/// One test, and where it is run.
pub struct Trial<'a> {
    pub rubric: &'a Rubric,
    pub row: usize,
    /// Whether the program was built with the `std` that goes by the virtual clock.
    pub has_one_clock: bool,
    /// That the program starts in.
    pub folder: PathBuf,
    /// Makes that afresh, and starts the program.
    pub start: Box<dyn Fn(Pipes) -> io::Result<Box<dyn Process>> + 'a>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Verdict {
    pub points: f64,
    /// Only the last can have stopped the test.
    pub failures: Vec<Failure>,
    /// The end of what the program printed.
    pub output: String,
    /// Of a plain script.
    pub tap: String,
    /// Why another run may go differently.
    pub caveats: Vec<String>,
    /// The last moment of each set of windows.
    pub scenes: Vec<Scene>,
}

/// A moment of a test that can be played again, for a picture.
#[derive(Clone, Serialize, Deserialize)]
pub struct Scene {
    /// Of the windows that were open.
    pub titles: Vec<String>,
    seed: u64,
    lines_played: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    /// `None` if it stopped its test.
    pub cost: Option<f64>,
    pub done: Vec<String>,
    pub expected: String,
    /// The rubric's comment on the line.
    pub advice: String,
    pub found: String,
    /// The same for two failures only if they surely have one cause.
    pub cause: u64,
    pub is_crash: bool,
    pub pictures: Vec<Picture>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Picture {
    pub title: String,
    pub png: Vec<u8>,
    pub size: (i32, i32),
    pub click: Option<[f64; 2]>,
}

/// What came of starting the program once.
#[derive(Default)]
struct Run<'a> {
    steps: Vec<Step<'a>>,
    /// How many lines were carried out, or begun, while the program was there.
    lines_played: usize,
    seed: u64,
    /// Of the failures, by their places in `steps`.
    pictures: HashMap<usize, Vec<Picture>>,
    scenes: Vec<Scene>,
    caveats: Vec<Caveat>,
    output: String,
}

impl Run<'_> {
    fn note_scene(&mut self, executor: &Executor) {
        let titles = Vec::from_iter(executor.program.open_windows().map(|it| excerpt(&it.title)));
        self.scenes.retain(|it| it.titles != titles);
        self.scenes.truncate(MOST_SCENES - 1);
        self.scenes.push(Scene { titles, seed: self.seed, lines_played: self.lines_played });
    }
}

impl Trial<'_> {
    /// `Err` is trouble that is not the program's fault.
    pub fn judge(&self) -> io::Result<Verdict> {
        let mut samples: Vec<(&Line, Vec<u64>)> = Vec::new();
        let (mut failures, mut mistakes) = (Vec::new(), Vec::new());
        let own_seeds =
            self.rubric.script.tests[self.row].seeds.map_or(1, |it| u64::from(it.get()));
        for count in 1.. {
            let mut run = self.run(self.rubric.seed.wrapping_add(count - 1), None)?;
            for step in &run.steps {
                if let Step::Ran(line, Outcome::Sampled(sample)) = step {
                    match samples.iter_mut().find(|(known, _)| std::ptr::eq(*known, *line)) {
                        Some((_, all)) => all.push(*sample),
                        None => samples.push((line, vec![*sample])),
                    }
                }
            }
            let flaws = samples.iter().filter_map(|(line, all)| {
                Some(Step::Ran(line, Outcome::Failed(flaw_in(line, all)?)))
            });
            let flaws: Vec<Step> = flaws.collect();
            let is_average =
                |line: &Line| matches!(line.command, Command::Expect(Check::Average(_)));
            let wants_samples = !flaws.is_empty() || samples.iter().any(|it| is_average(it.0));
            let seeds = own_seeds.max(if wants_samples { SEEDS } else { 1 });
            let is_last = count >= seeds || run.steps.iter().any(Step::stops_a_test);
            if is_last {
                run.steps.extend(flaws);
            }
            let stop = run.steps.iter().position(Step::stops_a_test);
            for at in 0..stop.unwrap_or(run.steps.len()) {
                let mistake = run.steps[at].lesser_failure().map(|it| it.mistake().to_string());
                if let Some(mistake) = mistake.filter(|it| !mistakes.contains(it)) {
                    mistakes.push(mistake);
                    failures.push(self.failure(&mut run, at)?);
                }
            }
            if is_last {
                failures.extend(stop.map(|at| self.failure(&mut run, at)).transpose()?);
                return Ok(self.verdict(&run, failures));
            }
        }
        unreachable!("the last seed gives a verdict")
    }

    /// Plays the test again, as far as a scene of its verdict.
    pub fn pictures_of(&self, scene: &Scene) -> io::Result<Vec<Picture>> {
        let mut run = self.run(scene.seed, Some(scene.lines_played))?;
        Ok(run.pictures.remove(&0).unwrap_or_default())
    }

    /// With `picture_after`, it plays only that many lines, and then takes the pictures.
    fn run(&self, seed: u64, picture_after: Option<usize>) -> io::Result<Run<'_>> {
        let lines = &self.rubric.script.tests[self.row].body;
        let mut run = Run { seed, ..Run::default() };
        let has_one_clock = self.has_one_clock;
        let setup = Setup { has_one_clock, ..setup_for(lines, seed, self.rubric.timeout) };
        let (folder, output) = (Folder::Graded(self.folder.clone()), Output::default());
        let link = ProcessLink::start(setup, &output, Echo::Off, &self.start)?;
        let rules = Rules { is_test: self.rubric.has_tests, folder, output };
        let mut interpreter = Interpreter::new(lines, &rules);
        let (mut executor, outcome) = Executor::start(link, setup, &rules);
        let outcome = outcome.and_then(|it| executor.settle(it, || interpreter.is_watching()));
        run.pictures.extend(outcome.is_err().then(|| (0, take_pictures(&executor))));
        interpreter.record(outcome);
        while let Some(Line { command, .. }) = interpreter.line() {
            if picture_after == Some(run.lines_played) {
                if let Command::Input { input: Input::Click(place, _), .. } = command {
                    let _ = executor.aim(place);
                }
                run.pictures = HashMap::from([(0, take_pictures(&executor))]);
                break;
            }
            run.note_scene(&executor);
            run.lines_played += 1;
            let outcome = executor.perform(command);
            let outcome = outcome.and_then(|it| executor.settle(it, || interpreter.is_watching()));
            let has_failed = match outcome {
                Ok(Outcome::Failed(_)) => !command.is_question(),
                _ => outcome.is_err(),
            };
            if has_failed && picture_after.is_none() && run.pictures.len() < MOST_PICTURED_FAILURES
            {
                run.pictures.insert(interpreter.steps.len(), take_pictures(&executor));
            }
            interpreter.record(outcome);
        }
        let (caveats, output) = (executor.finish(), rules.output.complete());
        let caveats = caveats.map_err(io::Error::other)?;
        Ok(Run { steps: interpreter.steps, caveats, output, ..run })
    }

    fn verdict(&self, run: &Run, failures: Vec<Failure>) -> Verdict {
        let report = Report::new(&run.steps, &run.caveats);
        let most = self.rubric.rows[self.row].points;
        let points = match failures.iter().map(|failure| failure.cost).sum::<Option<f64>>() {
            Some(lost) => ((most - lost).max(0.0) * 1e6).round() / 1e6,
            None if self.rubric.has_tests => 0.0,
            None => (report.passes as f64).min(most - 1.0),
        };
        let output = &run.output.as_bytes()[run.output.len().saturating_sub(MOST_OUTPUT)..];
        Verdict {
            points,
            failures,
            output: String::from_utf8_lossy(output).into_owned(),
            tap: if self.rubric.has_tests { String::new() } else { report.to_string() },
            caveats: run.caveats.iter().map(Caveat::to_string).collect(),
            scenes: run.scenes.clone(),
        }
    }

    /// Of the step at this place.
    fn failure(&self, run: &mut Run, at: usize) -> io::Result<Failure> {
        let (line, is_crash) = (run.steps[at].line(), matches!(run.steps[at], Step::Broke(..)));
        let found = run.steps[at].found().unwrap_or_default();
        let cost = run.steps[at].lesser_failure().and_then(|line| line.cost);
        let mut pictures = run.pictures.remove(&at).unwrap_or_default();
        if let Some(last) = run.scenes.last().filter(|_| pictures.is_empty() && cost.is_none()) {
            // Its windows went with it, so play it again as far as its last line.
            pictures = self.pictures_of(last)?;
        }
        let checked = line.filter(|_| !is_crash);
        let expected = checked.map_or(NO_CRASH.into(), |it| english::expectation(&it.command));
        let advice = checked.map(|it| it.advice.clone()).unwrap_or_default();
        let steps = &run.steps[..=at];
        // A panic names its line. Anything else may look the same for another reason, unless it
        // came of the same moves.
        let is_panic =
            is_crash && found.starts_with("the program crashed") && found.contains("(at ");
        let moves = (run.lines_played > 0).then(|| (&expected, moves_in(steps)));
        let setting = (run.seed, self.rubric.own_files(self.row), moves);
        let cause = hash_of((&found, (!is_panic).then_some(setting)));
        let names_seed =
            run.seed != self.rubric.seed && !line.is_some_and(|it| it.command.spans_seeds());
        let done = english::story(steps, names_seed.then_some(run.seed));
        Ok(Failure { cost, done, expected, advice, found, cause, is_crash, pictures })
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
    let found = match &line.command {
        Command::Expect(Check::Differs(shapes)) if samples[0] == 0 => {
            format!("there was no such {} in any of {runs} runs of the program", shapes.kind.noun())
        }
        _ => format!("they were the same in {runs} runs of the program"),
    };
    samples.iter().all(|it| *it == samples[0]).then_some(found)
}

fn moves_in(steps: &[Step]) -> Vec<String> {
    let commands = steps.iter().filter_map(Step::line).map(|line| &line.command);
    commands.filter(|it| !matches!(it, Command::Expect(_))).map(|it| format!("{it:?}")).collect()
}

fn take_pictures(Executor { program, last_click, .. }: &Executor) -> Vec<Picture> {
    let picture = |&WindowInfo { id, size, ref title, .. }: &WindowInfo| {
        let png = program.picture(id).filter(|it| (it.0.width, it.0.height) == size)?.to_png();
        let click = last_click.filter(|(window, _)| *window == id).map(|(_, at)| [at.x, at.y]);
        Some(Picture { title: excerpt(title), png, size, click })
    };
    let windows = program.open_windows().filter(|it| it.size.0 * it.size.1 <= MOST_PIXELS);
    windows.take(MOST_PICTURES).filter_map(picture).collect()
}
