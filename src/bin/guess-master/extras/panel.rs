//! What the full game adds to the game panel: a place of its own, larger letters, and fuller messages.

use graphwin::*;

use super::prepare_window;
use crate::assignment::{GamePanel, draw_box, draw_game_panel, draw_text};
use crate::shared::layout::Position;

pub const WIDTH: i32 = 400;
/// The boxes of a longer word are too narrow for large letters.
const MOST_LARGE_LETTERS: usize = 9;

pub fn open(word: &str, (x, y): Position) -> GamePanel {
    let win = GraphWin::new("Save the Block P", WIDTH, 500);
    win.set_position(x, y);
    prepare_window(&win);
    // The first frame is whole. After it, autoflush shows a piece as it falls.
    win.set_autoflush(false);
    let panel = draw_game_panel(win, word.len());
    if word.len() <= MOST_LARGE_LETTERS {
        panel.blanks.iter().for_each(|blank| blank.set_size(24));
    }
    panel.win.set_autoflush(true);
    panel
}

pub fn show_win(panel: &GamePanel) {
    show_message(panel, "You win this round!", "Click here for the next round.", "dark green");
}

/// Also fills in the missing letters.
pub fn show_loss(panel: &GamePanel, word: &str) {
    for (blank, letter) in panel.blanks.iter().zip(word.chars()) {
        if !panel.guessed.contains(letter) {
            blank.set_text_color("red");
            blank.set_text(letter);
        }
    }
    let second_line = format!("Final score: {}. Click here to close.", panel.score);
    show_message(panel, &format!("GAME OVER: it was {word}"), &second_line, "red");
}

fn show_message(panel: &GamePanel, headline: &str, second_line: &str, color: &str) {
    draw_box(&panel.win, 20, 358, 360, 56, "white");
    let text = draw_text(&panel.win, 200, 376, headline, 16, color);
    while text.get_width() > 350 {
        text.set_size(text.get_size() - 1);
    }
    draw_text(&panel.win, 200, 401, second_line, 11, color);
    // Clicks from before the message was on the screen were not meant for it.
    panel.win.flush();
    while panel.win.check_mouse().is_some() {}
}
