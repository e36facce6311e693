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
use extras::scorekeeper::Scorekeeper;
use shared::{console, files};

fn main() -> ExitCode {
    let options = extras::options::read();
    if options.only_top_scores {
        return print_top_scores(&options.score_file);
    } else if options.handout {
        assignment::main();
    } else {
        let today = || chrono::Local::now().date_naive();
        let dealer = Dealer::new(options.level, graphwin::get_seed(), today);
        let record_file = files::data_folder().join("pete-a-maze-record.txt");
        extras::game::play(dealer, Scorekeeper::new(options.score_file, record_file));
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
