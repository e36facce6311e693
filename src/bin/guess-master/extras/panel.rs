//! What the full game adds to the game panel: a place of its own, larger letters, marks on the guesses,
//! and fuller messages.

use graphwin::*;

use super::ICON;
use crate::assignment::{GamePanel, draw_box, draw_game_panel, draw_text};
use crate::shared::layout::{Position, prepare_window};

pub const WIDTH: i32 = 400;
/// The boxes of a longer word are too narrow for large letters.
const MOST_LARGE_LETTERS: usize = 9;

pub fn open(word: &str, score_so_far: u64, (x, y): Position) -> GamePanel {
    let win = GraphWin::new("Save the Block P", WIDTH, 500);
    win.set_position(x, y);
    prepare_window(&win, ICON);
    let panel = draw_game_panel(win, word.len() as i32, score_so_far);
    if word.len() <= MOST_LARGE_LETTERS {
        panel.blanks.iter().for_each(|blank| blank.set_size(24));
    }
    panel
}

/// The handout makes every guessed letter black on gold. A right one gets a ring, and the circle
/// of a wrong one fades.
pub fn mark_letter(circle: &Circle, is_right: bool) {
    circle.set_outline(if is_right { "dark green" } else { "gold3" });
    circle.set_width(if is_right { 4 } else { 1 });
}

/// Each piece that is left is a point that the round has added.
pub fn show_win(panel: &GamePanel) {
    let points = panel.pieces.len();
    let praise = match points {
        10 => "Flawless!",
        7.. => "Brilliant!",
        3.. => "Well done!",
        _ => "Just in time!",
    };
    let second_line = format!("{praise} +{points}. Click here for the next round.");
    show_message(panel, "You win this round!", &second_line, "dark green");
}

/// Also fills in the missing letters, and underlines them.
pub fn show_loss(panel: &GamePanel, word: &str) {
    for (blank, letter) in panel.blanks.iter().zip(word.chars()) {
        if !panel.guessed.contains(letter) {
            blank.set_text_color("red");
            blank.set_text(letter);
            let Point { x, y } = blank.get_center();
            let line = Line::new(Point::new(x - 11.0, y + 17.0), Point::new(x + 11.0, y + 17.0));
            line.set_fill("red");
            line.set_width(2);
            line.draw(&panel.win);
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
