//! The command line.

use std::path::PathBuf;

use lexopt::ValueExt;

use super::dealer::Choice;
use super::help::HELP;
use super::level::Level;
use crate::shared::{files, flags};

const USAGE: &str = "\
Pete-A-Maze: walk Pete from green to red for the lowest score.

Usage: pete-a-maze [--level LEVEL] [--seed N] [--scores FILE] [--top-scores]
       pete-a-maze --daily [--scores FILE]
       pete-a-maze --handout

  --level LEVEL  play easy, medium or hard mazes (default: any, as they come)
  --daily        play today's maze, which is the same for everyone
  --seed N       play maze N first; with --level, the first such maze from N on
  --scores FILE  keep the scores in FILE (default: top_scores.txt in the current
                 folder if it is there, or else in your data folder)
  --top-scores   print the four lowest scores, and open no window
  --handout      play the plain assignment, with top_scores.txt in the current
                 folder
  --help         print this
  --version      print the version";

const SCORE_FILE: &str = "top_scores.txt";
const RECORD_FILE: &str = "pete-a-maze-record.txt";

pub enum Task {
    Play { choice: Choice, score_file: PathBuf, record_file: PathBuf },
    PlayHandout,
    PrintTopScores { score_file: PathBuf },
}

/// Reads the flags, and seeds the dice if asked to.
pub fn read() -> Task {
    let (mut scores, mut top_scores, mut handout) = (None, false, false);
    let (mut level, mut daily) = (None, false);
    let usage = HELP.usage(USAGE);
    let is_seeded = flags::read(&usage, |flag, parser| {
        match flag {
            "level" => level = Some(level_named(&parser.value()?.string()?)?),
            "daily" => daily = true,
            "scores" => scores = Some(parser.value()?.into()),
            "top-scores" => top_scores = true,
            "handout" => handout = true,
            _ => return Ok(false),
        }
        Ok(true)
    });
    if handout && (scores.is_some() || top_scores || level.is_some() || daily) {
        let others = "--level, --daily, --scores or --top-scores";
        flags::refuse(&usage, format!("--handout cannot be used with {others}"));
    }
    if daily && (level.is_some() || is_seeded) {
        flags::refuse(&usage, "--daily cannot be used with --level or --seed: a day has one maze");
    }
    if handout && is_seeded {
        let why = "--handout cannot be used with --seed, since only the full game numbers its mazes. \
                   For the same mazes in every run, set GRAPHWIN_SEED";
        flags::refuse(&usage, why);
    }
    let score_file = scores.unwrap_or_else(usual_score_file);
    if handout {
        Task::PlayHandout
    } else if top_scores {
        Task::PrintTopScores { score_file }
    } else {
        let choice = if daily { Choice::Daily } else { level.unwrap_or(Choice::Any) };
        Task::Play { choice, score_file, record_file: files::data_folder().join(RECORD_FILE) }
    }
}

fn level_named(name: &str) -> Result<Choice, String> {
    let mut choices = Level::ALL.into_iter().map(Choice::Level).chain([Choice::Any]);
    let choice = choices.find(|choice| choice.name().eq_ignore_ascii_case(name));
    choice.ok_or_else(|| format!("--level needs easy, medium, hard or any, not {name:?}"))
}

fn usual_score_file() -> PathBuf {
    let here = PathBuf::from(SCORE_FILE);
    if here.exists() { here } else { files::data_folder().join(SCORE_FILE) }
}
