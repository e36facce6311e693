//! What the full game adds to the game panel: a place of its own, larger letters, marks on the guesses,
//! and fuller messages.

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

/// The handout makes every guessed letter black on gold, so the difference is one of shape.
pub fn mark_letter(panel: &GamePanel, place: usize, is_right: bool) {
    let circle = &panel.circles[place];
    if is_right {
        circle.set_outline("dark green");
        circle.set_width(4);
    } else {
        let Point { x, y } = circle.get_center();
        circle.set_outline("red4");
        draw_stroke(panel, Point::new(x - 10.0, y + 10.0), Point::new(x + 10.0, y - 10.0), "red4");
    }
}

fn draw_stroke(panel: &GamePanel, from: Point, to: Point, color: &str) {
    let stroke = Line::new(from, to);
    stroke.set_fill(color);
    stroke.set_width(2);
    stroke.draw(&panel.win);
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
    // The celebration moves many shapes, and each of its frames must be whole.
    panel.win.set_autoflush(false);
}

/// Also fills in the missing letters, and underlines them.
pub fn show_loss(panel: &GamePanel, word: &str) {
    for (blank, letter) in panel.blanks.iter().zip(word.chars()) {
        if !panel.guessed.contains(letter) {
            blank.set_text_color("red");
            blank.set_text(letter);
            let Point { x, y } = blank.get_center();
            draw_stroke(
                panel,
                Point::new(x - 11.0, y + 17.0),
                Point::new(x + 11.0, y + 17.0),
                "red",
            );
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
