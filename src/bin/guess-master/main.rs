//! Guess Master 2.0, a Purdue CS177 assignment.
//!
//! Part 1: this program is a word game in two windows. The control panel starts a game or quits.
//! In the game panel the player guesses a secret word letter by letter. Each wrong guess costs a
//! point and drops one of the ten black pieces of the Block P; when all have fallen, the game is over.
//!
//! | Part | Function | File |
//! |---|---|---|
//! | 2 | `create_control_panel` | `control_panel.rs` |
//! | 3 | `create_game_panel` | `game_panel.rs` |
//! | 4 | `drop_piece` | `block_p.rs` |
//! | 5 | `main` | `main.rs` |
//! | 6 | `play_round` | `round.rs` |
//! | 7 | `win_round` | `round.rs` |
//! | 8 | `lose_round` | `round.rs` |
//!
//! Whatever the handout does not ask for is in `extras/`.

mod block_p;
mod control_panel;
mod extras;
mod game_panel;
#[path = "../shared/mod.rs"]
mod shared;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::process::ExitCode;

use control_panel::{Order, create_control_panel};
use extras::deck::Deck;
use extras::game::{Game, play_game};
use graphwin_common::best_score::BestScore;
use graphwin_common::console;

/// Part 5: reads the word list, then hands over to the control panel.
fn main() -> ExitCode {
    let options = extras::options::read();
    // The list comes first, so that a bad one is reported before any window opens.
    let words = match extras::word_file::read(options.words.as_deref()) {
        Ok(words) => words,
        Err(message) => return console::fail(message),
    };
    if options.only_list_words {
        return console::print_lines(words);
    }
    run(words, options.best_score_file);
    ExitCode::SUCCESS
}

/// Part 5: plays a game for each NEW, until QUIT.
fn run(words: Vec<String>, best_score_file: PathBuf) {
    let mut game = Game {
        control: create_control_panel(),
        deck: Deck::new(words),
        score: 0,
        best: BestScore::load(best_score_file),
        panel_position: None,
    };
    let mut order = None;
    while order != Some(Order::Quit) {
        if order == Some(Order::New) {
            // NEW or QUIT can cut a game short, and is then the next order.
            order = play_game(&mut game);
        } else {
            game.control.show_status(None, &game.best);
            order = Some(game.control.wait_for_order());
        }
    }
}
