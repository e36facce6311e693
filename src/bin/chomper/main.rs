//! 1D Chomper: a one-button arcade game in a single corridor.
//!
//! The rules and numbers are those of Adafruit's CircuitPython guide of that name, by Tim C.
//! `entity`, `player`, `ghost` and `game` hold the rules and know nothing of windows; `view` draws
//! them, with `labels` and `effects`, and `arcade` joins the two.

mod arcade;
mod effects;
mod entity;
mod game;
mod ghost;
mod help;
mod labels;
mod player;
#[path = "../shared/mod.rs"]
mod shared;
mod sprites;
#[cfg(test)]
mod tests;
mod tunes;
mod view;

use shared::{files, flags};

const USAGE: &str = "\
1D Chomper: eat the pellets and keep away from the ghost.

Usage: chomper [--seed N]

  --seed N   put the big pellets in the same places every time
  --help     print this
  --version  print the version";

fn main() {
    flags::read(&help::HELP.usage(USAGE), |_, _| Ok(false));
    arcade::play(files::data_folder().join("chomper-best.txt"));
}
