//! Pete-A-Maze. `assignment.rs` is the whole of the course's assignment, and stands alone.
//! `extras/` builds the full game on its functions.

mod assignment;
mod extras;
#[path = "../shared/mod.rs"]
mod shared;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::process::ExitCode;

use extras::options::{self, Task};
use shared::console;

fn main() -> ExitCode {
    match options::read() {
        Task::Play { score_file } => extras::game::play(score_file, graphwin::get_seed()),
        Task::PlayHandout => assignment::main(),
        Task::PrintTopScores { score_file } => return print_top_scores(&score_file),
    }
    ExitCode::SUCCESS
}

fn print_top_scores(score_file: &Path) -> ExitCode {
    match extras::score_file::read(score_file) {
        Ok(scores) => {
            let top = extras::top_scores::lowest_four(scores);
            console::print_lines(top.iter().map(|(name, points)| format!("{points}\t{name}")))
        }
        Err(error) => console::fail(error),
    }
}
