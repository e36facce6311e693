//! The command line.

use std::path::PathBuf;

use super::help::HELP;
use crate::shared::flags;

const USAGE: &str = "\
Guess Master 2.0: guess the word before the Block P has fallen.

Usage: guess-master [--words FILE] [--seed N] [--list-words]
       guess-master --handout [--seed N]

  --words FILE  take the words from FILE (default: words.txt in the current
                folder if it is there, or else the built-in list)
  --seed N      deal the words in the same order every time
  --list-words  print the list in use, and open no window
  --handout     play the plain assignment, with words.txt in the current folder
  --help        print this
  --version     print the version";

pub struct Options {
    /// `None` is the built-in list.
    pub words: Option<PathBuf>,
    pub only_list_words: bool,
    pub handout: bool,
}

/// Reads the flags, and seeds the dice if asked to.
pub fn read() -> Options {
    let (mut words, mut only_list_words, mut handout) = (None, false, false);
    let usage = HELP.usage(USAGE);
    flags::read(&usage, |flag, parser| {
        match flag {
            "words" => words = Some(parser.value()?.into()),
            "list-words" => only_list_words = true,
            "handout" => handout = true,
            _ => return Ok(false),
        }
        Ok(true)
    });
    if handout && (words.is_some() || only_list_words) {
        flags::refuse(&usage, "--handout cannot be used with --words or --list-words");
    }
    let words = words.or_else(|| Some(PathBuf::from("words.txt")).filter(|path| path.exists()));
    Options { words, only_list_words, handout }
}
