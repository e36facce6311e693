//! One game of Pete-A-Maze by real clicks, at whatever scale its windows come.

use crate::screen::{GOLD, Process, RED, Screen, WHITE, until};

pub const ARGUMENTS: &[&str] = &["--seed", "177", "--scores", "scores.txt"];

/// Walks along the top and down the side, in a game that was started with `ARGUMENTS`.
pub fn play(screen: &Screen, game: Process) {
    let panel = screen.whole_window("Game Panel", 300);
    panel.await_pixel(225, 170, RED);
    panel.click(150, 180);
    panel.await_pixel(250, 115, WHITE);
    screen.xdotool("key A d a Return");
    let field = screen.whole_window("The Field", 400);
    field.await_pixel(20, 20, GOLD);
    let along_the_top = (1..10).map(|column| (20 + 40 * column, 20));
    for (x, y) in along_the_top.chain((1..10).map(|row| (380, 20 + 40 * row))) {
        field.click(x, y);
        field.await_pixel(x, y, GOLD);
    }
    until("the score", || screen.home.read("scores.txt") == "Ada,28\n");
    panel.raise();
    panel.click(257, 180);
    game.finish().assert(0, &[]);
}
