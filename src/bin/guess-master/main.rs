//! Guess Master 2.0. `assignment.rs` is the whole of the course's assignment, and stands alone.
//! `extras/` builds the full game on its functions.

mod assignment;
mod extras;
#[path = "../shared/mod.rs"]
mod shared;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use shared::{console, files};

fn main() -> ExitCode {
    let options = extras::options::read();
    if options.handout {
        assignment::main();
        return ExitCode::SUCCESS;
    }
    // The list comes first, so that a bad one is reported before any window opens.
    let words = match extras::word_file::read(options.words.as_deref()) {
        Ok(words) => words,
        Err(message) => return console::fail(message),
    };
    if options.only_list_words {
        return console::print_lines(words);
    }
    extras::game::play(words, files::data_folder().join("guess-master-best.txt"));
    ExitCode::SUCCESS
}
