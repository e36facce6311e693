//! `graphwin audit`: tests a rubric, by planting mistakes in the assignment's answer.

mod changes;

use std::collections::{BTreeMap, HashMap};
use std::process::ExitCode;
use std::time::Duration;

use changes::Change;
use graphwin::testing::grading::{Moment, hash_of};
use indicatif::ProgressBar;

use crate::arguments::Arguments;
use crate::assignment::{self, SOLUTION, answer};
use crate::library::Library;
use crate::marking::{Mark, Marker, total};
use crate::parallel::{in_parallel, usual_jobs};
use crate::problem::Problem;
use crate::sandbox::limits::Deadline;
use crate::shared::console;

const USUAL_TIME: Duration = Duration::from_secs(110);
/// Of the tested points, in percent.
const MOST_FOR_A_MISTAKE: f64 = 20.0;
const MOST_FOR_THE_STARTER: f64 = 35.0;
/// A changed program may take this much longer than twice the answer. Then it has surely hung.
const SPARE_TIME: Duration = Duration::from_secs(10);

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let assignment = assignment::for_grading(&arguments.paths[0])?;
    let (name, sources) = (&assignment.name, assignment.sources_of_answer());
    let files = answer::files(&assignment)?.ok_or(format!("{name} has no {SOLUTION}"))?;
    let marker = Marker::new(&assignment.rubric, arguments)?;
    let builder = marker.builder(&Library::find(arguments.library.as_deref())?)?;
    let (out_of, began) = (marker.out_of(), Moment::now());
    answer::check(&files, &marker, &builder)?;
    let time_for_one = 2 * began.elapsed() + SPARE_TIME;
    let points_of =
        |files: &_| match marker.mark_files(files, &builder, Some(Deadline::after(time_for_one))) {
            Ok(marks) => Ok(Some(total(marks.iter().map(Mark::points)))),
            Err(Problem::Trouble(why)) => Err(why),
            Err(_) => Ok(None),
        };
    let starter = points_of(&assignment.for_students()?.project_files())?.unwrap_or(0.0);
    let is_fair = 100.0 * starter <= MOST_FOR_THE_STARTER * out_of;
    let remark = if is_fair { "" } else { ", which is too many for no work" };
    console::print_lines([format!(
        "The answer gets all {out_of} points. The starter gets {starter}{remark}."
    )]);

    let all = in_order(&sources, arguments.seed);
    let (count, time) = (all.len() as u64, arguments.time_limit.unwrap_or(USUAL_TIME));
    console::warn(format!(
        "trying {count} changes to the answer, for {} s at most",
        time.as_secs()
    ));
    let progress = ProgressBar::new(count);
    let points = in_parallel(&all, usual_jobs(), |(file, _, change)| {
        if began.elapsed() > time {
            return Ok(None);
        }
        let (mut changed, mut source) = (files.clone(), sources[*file].clone());
        source.replace_range(change.place.clone(), &change.new);
        changed.insert(file.to_string(), source.into_bytes());
        points_of(&changed).inspect(|_| progress.inc(1))
    });
    let tried = progress.position();
    progress.finish_and_clear();

    let mut graded = Vec::new();
    for (planted, points) in all.iter().zip(points) {
        graded.extend(points?.map(|points| (planted, 100.0 * (out_of - points) / out_of)));
    }
    graded.sort_by_key(|((file, _, change), _)| (*file, change.place.start));
    let mut free =
        "\nThese cost nothing. Add a check for each that breaks the handout:".to_string();
    let mut grave = format!("\nThese cost over {MOST_FOR_A_MISTAKE}%. Is each so grave?");
    for ((file, line, change), cost) in &graded {
        let list = match *cost {
            0.0 => &mut free,
            cost if cost > MOST_FOR_A_MISTAKE => &mut grave,
            _ => continue,
        };
        let (old, new) = (&sources[*file][change.place.clone()], &change.new);
        let what = if new.is_empty() { "dropped".into() } else { format!("{old} to {new}") };
        let text = sources[*file].lines().nth(line - 1).unwrap_or_default().trim();
        *list += &format!("\n  {file}:{line}: {what}, costs {cost:.0}%: {text}");
    }
    let more = "; --time-limit SECONDS tries more, and --seed N others";
    let more = if tried < count { more } else { "" };
    let built = graded.len();
    let summary = format!("\nTried {tried} of {count} changes, of which {built} built{more}.");
    console::print_lines([free, grave, summary]);
    Ok(if is_fair { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each change, after its file and its line. They are shuffled, but no line has a second before
/// every line has had one.
fn in_order(sources: &BTreeMap<String, String>, seed: u32) -> Vec<(&str, usize, Change)> {
    let mut all = Vec::new();
    for (file, source) in sources {
        let line_of = |change: &Change| source[..change.place.start].matches('\n').count() + 1;
        all.extend(changes::all_in(source).into_iter().map(|it| (&**file, line_of(&it), it)));
    }
    all.sort_by_key(|(file, _, change)| hash_of((seed, *file, &change.place)));
    let mut counts = HashMap::new();
    all.sort_by_cached_key(|it| *counts.entry((it.0, it.1)).and_modify(|it| *it += 1).or_insert(0));
    all
}
