//! Part 3: the game panel.

use graphwin::*;

use crate::block_p::draw_block_p;
use crate::extras::deck::Deck;
use crate::shared::widgets::{label, plate};

pub const PANEL_WIDTH: i32 = 400;

/// One of the letters A-Z at the bottom of the panel.
pub struct LetterButton {
    pub letter: char,
    pub circle: Circle,
    pub label: Text,
}

pub struct GamePanel {
    pub win: GraphWin,
    score: Text,
    /// One for each letter of the secret word.
    boxes: Vec<Rectangle>,
    /// The black pieces of the P, in the order in which they fall.
    pub pieces: Vec<Polygon>,
    pub letters: Vec<LetterButton>,
}

/// Part 3: picks a secret word, opens a game panel for it, and returns both.
pub fn create_game_panel(
    deck: &mut Deck,
    score: u64,
    position: Option<(i32, i32)>,
) -> (GamePanel, String) {
    let word = deck.draw();
    let win = GraphWin::new("Save the Block P", PANEL_WIDTH, 500);
    if let Some((x, y)) = position {
        win.set_position(x, y);
    }
    win.set_background("gold");

    // The white P stays behind when the black pieces fall.
    draw_block_p(&win, "white");
    let panel = GamePanel {
        pieces: draw_block_p(&win, "black"),
        score: label(200, 22, "", 16, "bold").draw(&win),
        boxes: draw_boxes(&win, word.len() as i32),
        letters: draw_letters(&win),
        win,
    };
    panel.show_score(score);
    (panel, word)
}

/// Draws a row of empty boxes, narrower if the word is long.
fn draw_boxes(win: &GraphWin, count: i32) -> Vec<Rectangle> {
    let pitch = (384 / count).min(50);
    let mut boxes = Vec::new();
    for place in 0..count {
        let left = (PANEL_WIDTH - count * pitch) / 2 + place * pitch;
        boxes.push(
            plate(Point::new(left + 2, 44), Point::new(left + pitch - 2, 90), "gold").draw(win),
        );
    }
    boxes
}

/// Draws A-Z on two rows of 13 circles.
fn draw_letters(win: &GraphWin) -> Vec<LetterButton> {
    let mut letters = Vec::new();
    for (place, letter) in (0..).zip('A'..='Z') {
        let x = 20 + 30 * (place % 13);
        let y = if place < 13 { 440 } else { 472 };
        let circle = Circle::new(Point::new(x, y), 14).draw(win);
        circle.set_fill("black");
        let label = label(x, y, &letter.to_string(), 12, "bold").draw(win);
        label.set_text_color("white");
        letters.push(LetterButton { letter, circle, label });
    }
    letters
}

impl GamePanel {
    pub fn show_score(&self, score: u64) {
        self.score.set_text(format!("SCORE: {score}"));
    }

    /// The letter whose circle a click is in, if any.
    pub fn letter_at(&self, click: Point) -> Option<char> {
        let button = self.letters.iter().find(|button| button.circle.contains(click))?;
        Some(button.letter)
    }

    /// Turns a letter's circle gold and its letter black.
    pub fn mark_guessed(&self, letter: char) {
        for button in &self.letters {
            if button.letter == letter {
                button.circle.set_fill("gold");
                button.label.set_text_color("black");
            }
        }
    }

    /// Writes a letter in every box where it belongs.
    pub fn reveal(&self, letter: char, word: &str) {
        // Only the narrow boxes of a long word need small letters.
        let size = if word.len() > 9 { 18 } else { 24 };
        for (secret, letter_box) in word.chars().zip(&self.boxes) {
            if secret == letter {
                let center = letter_box.get_center();
                label(center.x as i32, center.y as i32, &letter.to_string(), size, "bold")
                    .draw(&self.win);
            }
        }
    }

    /// Shows a bold headline and a line of small print on a white plate.
    pub fn show_message(&self, headline: &str, color: &str, small_print: &str) {
        plate(Point::new(20, 358), Point::new(380, 414), "white").draw(&self.win);
        let headline = label(200, 376, headline, 16, "bold");
        headline.set_text_color(color);
        // A long word needs smaller letters.
        while headline.get_width() > 350 {
            headline.set_size(headline.get_size() - 1);
        }
        headline.draw(&self.win);
        label(200, 401, small_print, 11, "normal").draw(&self.win);
    }
}
