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

use extras::dealer::Dealer;
use extras::options::{self, Task};
use extras::scorekeeper::Scorekeeper;
use shared::console;

fn main() -> ExitCode {
    match options::read() {
        Task::Play { choice, score_file, record_file } => {
            let today = || chrono::Local::now().date_naive();
            let dealer = Dealer::new(choice, graphwin::get_seed(), today);
            extras::game::play(dealer, Scorekeeper::new(score_file, record_file));
        }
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
