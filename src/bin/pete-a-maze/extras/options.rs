//! The command line.

use std::path::PathBuf;

use lexopt::ValueExt;

use super::help::HELP;
use super::level::Level;
use crate::shared::{files, flags};

const USAGE: &str = "\
Pete-A-Maze: walk Pete from green to red for the lowest score.

Usage: pete-a-maze [--level LEVEL] [--seed N] [--scores FILE] [--top-scores]
       pete-a-maze --daily [--scores FILE]
       pete-a-maze --handout [--seed N]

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

pub struct Options {
    pub level: Level,
    pub score_file: PathBuf,
    pub only_top_scores: bool,
    pub handout: bool,
}

/// Reads the flags, and seeds the dice if asked to.
pub fn read() -> Options {
    let (mut scores, mut only_top_scores, mut handout) = (None, false, false);
    let (mut level, mut daily) = (None, false);
    let usage = HELP.usage(USAGE);
    let is_seeded = flags::read(&usage, |flag, parser| {
        match flag {
            "level" => level = Some(level_named(&parser.value()?.string()?)?),
            "daily" => daily = true,
            "scores" => scores = Some(parser.value()?.into()),
            "top-scores" => only_top_scores = true,
            "handout" => handout = true,
            _ => return Ok(false),
        }
        Ok(true)
    });
    if handout && (scores.is_some() || only_top_scores || level.is_some() || daily) {
        flags::refuse(&usage, "--handout cannot be used with any flag but --seed");
    }
    if daily && (level.is_some() || is_seeded) {
        flags::refuse(&usage, "--daily cannot be used with --level or --seed: a day has one maze");
    }
    let level = level.unwrap_or(if daily { Level::Daily } else { Level::Any });
    Options { level, score_file: scores.unwrap_or_else(usual_score_file), only_top_scores, handout }
}

fn level_named(name: &str) -> Result<Level, String> {
    let levels = [Level::Any, Level::Easy, Level::Medium, Level::Hard];
    let level = levels.into_iter().find(|level| level.name().eq_ignore_ascii_case(name));
    level.ok_or_else(|| format!("--level needs easy, medium, hard or any, not {name:?}"))
}

fn usual_score_file() -> PathBuf {
    let here = PathBuf::from("top_scores.txt");
    if here.exists() { here } else { files::data_folder().join(here) }
}
