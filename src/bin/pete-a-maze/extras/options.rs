//! The command line.

use std::path::PathBuf;

use crate::shared::{files, flags};

const USAGE: &str = "\
Pete-A-Maze: walk Pete from green to red for the lowest score.

Usage: pete-a-maze [--seed N] [--scores FILE] [--top-scores]
       pete-a-maze --handout

  --seed N       play maze N first
  --scores FILE  keep the scores in FILE (default: top_scores.txt in the current
                 folder if it is there, or else in your data folder)
  --top-scores   print the four lowest scores, and open no window
  --handout      play the plain assignment, with top_scores.txt in the current
                 folder
  --help         print this
  --version      print the version";

const SCORE_FILE: &str = "top_scores.txt";

pub enum Task {
    Play { score_file: PathBuf },
    PlayHandout,
    PrintTopScores { score_file: PathBuf },
}

/// Reads the flags, and seeds the dice if asked to.
pub fn read() -> Task {
    let (mut scores, mut top_scores, mut handout) = (None, false, false);
    let seed = flags::read(USAGE, |flag, parser| {
        match flag {
            "scores" => scores = Some(parser.value()?.into()),
            "top-scores" => top_scores = true,
            "handout" => handout = true,
            _ => return Ok(false),
        }
        Ok(true)
    });
    if let Some(seed) = seed {
        graphwin::seed(seed);
    }
    if handout && (scores.is_some() || top_scores) {
        flags::refuse(USAGE, "--handout cannot be used with --scores or --top-scores");
    }
    if handout && seed.is_some() {
        let why = "--handout cannot be used with --seed, since only the full game numbers its mazes. \
                   For the same mazes in every run, set GRAPHWIN_SEED";
        flags::refuse(USAGE, why);
    }
    let score_file = scores.unwrap_or_else(usual_score_file);
    if handout {
        Task::PlayHandout
    } else if top_scores {
        Task::PrintTopScores { score_file }
    } else {
        Task::Play { score_file }
    }
}

fn usual_score_file() -> PathBuf {
    let here = PathBuf::from(SCORE_FILE);
    if here.exists() { here } else { files::data_folder().join(SCORE_FILE) }
}
