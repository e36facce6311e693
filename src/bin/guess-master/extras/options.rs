//! The command line.

use std::path::PathBuf;

use graphwin_common::{files, flags};

const USAGE: &str = "\
Guess Master 2.0: guess the word before the Block P has fallen.

Usage: guess-master [--words FILE] [--seed N] [--list-words]

  --words FILE  take the words from FILE (default: words.txt in the current
                folder if it is there, or else the built-in list)
  --seed N      deal the words in the same order every time
  --list-words  print the list in use, and open no window
  --help        print this
  --version     print the version";

pub struct Options {
    /// `None` is the built-in list.
    pub words: Option<PathBuf>,
    pub only_list_words: bool,
    pub best_score_file: PathBuf,
}

/// Reads the flags, and seeds the dice if asked to.
pub fn read() -> Options {
    let mut words = Some(PathBuf::from("words.txt")).filter(|path| path.exists());
    let mut only_list_words = false;
    let seed = flags::read(USAGE, |flag, parser| {
        match flag {
            "words" => words = Some(parser.value()?.into()),
            "list-words" => only_list_words = true,
            _ => return Ok(false),
        }
        Ok(true)
    });
    if let Some(seed) = seed {
        graphwin::seed(seed);
    }
    Options {
        words,
        only_list_words,
        best_score_file: files::data_folder().join("guess-master-best.txt"),
    }
}
