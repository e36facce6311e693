//! The command line.

use std::path::PathBuf;

use graphwin_common::{files, flags};

const USAGE: &str = "\
Pete-A-Maze: walk Pete from green to red for the lowest score.

Usage: pete-a-maze [--seed N] [--scores FILE] [--top-scores]

  --seed N       play maze N first
  --scores FILE  keep the scores in FILE (default: top_scores.txt in the current
                 folder if it is there, or else in your data folder)
  --top-scores   print the four lowest scores, and open no window
  --help         print this
  --version      print the version";

const SCORE_FILE: &str = "top_scores.txt";

pub struct Options {
    pub scores: PathBuf,
    pub first_maze: u64,
    pub only_top_scores: bool,
}

pub fn read() -> Options {
    let mut scores = PathBuf::from(SCORE_FILE);
    if !scores.exists() {
        scores = files::data_folder().join(SCORE_FILE);
    }
    let mut only_top_scores = false;
    let seed = flags::read(USAGE, |flag, parser| {
        match flag {
            "scores" => scores = parser.value()?.into(),
            "top-scores" => only_top_scores = true,
            _ => return Ok(false),
        }
        Ok(true)
    });
    Options { scores, first_maze: seed.unwrap_or_else(graphwin::get_seed), only_top_scores }
}
