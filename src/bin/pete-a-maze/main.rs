//! Pete-A-Maze, a Purdue CS177 assignment.
//!
//! Step 1: this program is a game in two windows. The Game Panel takes the player's name and shows
//! the scores. In the Field the player walks Pete from the green corner to the red one. A move
//! costs 1, or 3 across an orange sensor, and the lowest score wins.
//!
//! | Step | Function | File |
//! |---|---|---|
//! | 2 | `create_panel` | `panel.rs` |
//! | 3 | `create_field` | `field.rs` |
//! | 4 | `move_pete` | `field.rs` |
//! | 5 | `finish` | `game.rs` |
//! | 6 | `border_crossed` | `sensors.rs` |
//! | 7 | `place_sensors` | `sensors.rs` |
//! | 8 | `move_cost` | `sensors.rs` |
//! | 9 | `scores_out`, `scores_in` | `scores.rs` |
//!
//! Whatever the handout does not ask for is in `extras/`.

mod cell;
mod extras;
mod field;
mod panel;
mod scores;
mod sensors;
#[path = "../shared/mod.rs"]
mod shared;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use graphwin_common::console;

fn main() -> ExitCode {
    let options = extras::options::read();
    if options.only_top_scores {
        return match scores::scores_in(&options.scores) {
            Ok(top) => {
                console::print_lines(top.iter().map(|it| format!("{}\t{}", it.points, it.name)))
            }
            Err(error) => console::fail(error),
        };
    }
    extras::game::play(options.scores, options.first_maze);
    ExitCode::SUCCESS
}
