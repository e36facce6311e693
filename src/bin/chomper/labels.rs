//! The words above and below the corridor. Positions here are screen pixels.

use graphwin::more::*;

use crate::game::{ChomperGame, Phase};
use crate::shared::best_score::BestScore;
use crate::shared::layout::small_button;

// A line of size 20 is 32 pixels tall: these hang from world y = 1, and stand on world y = 75.
const TOP_ROW: i32 = 19;
const BOTTOM_ROW: i32 = 209;

fn label(win: &GraphWin, side: &str, (x, y): (i32, i32), size: i32, color: &str) -> Text {
    let text = arcade_text(size, color).draw(win);
    text.set_align(side);
    text.move_to(Point::new(x, y));
    text
}

/// Makes an empty, undrawn Text in the game's lettering.
pub fn arcade_text(size: i32, color: &str) -> Text {
    let text = Text::new(Point::new(0, 0), "");
    text.set_face("courier");
    text.set_style("bold");
    text.set_size(size);
    text.set_text_color(color);
    text
}

pub struct Labels {
    pub help: Button,
    score: Text,
    multiplier: Text,
    high_score: Text,
    new_high: Text,
    banner: Text,
    /// On either side of the banner: what the button does, and the other keys.
    button_hint: Text,
    key_hint: Text,
    /// Says so if the high score's file gave trouble.
    warning: Text,
    pub sound: Text,
}

impl Labels {
    pub fn draw(win: &GraphWin) -> Labels {
        let help = small_button(902, BOTTOM_ROW, 92, "F1: help").draw(win);
        help.set_fill("gray70");
        Labels {
            help,
            score: label(win, "left", (3, TOP_ROW), 20, "white"),
            multiplier: label(win, "left", (330, TOP_ROW), 20, "white"),
            high_score: label(win, "right", (948, TOP_ROW), 20, "white"),
            new_high: label(win, "center", (600, TOP_ROW), 20, "gold"),
            banner: label(win, "center", (480, BOTTOM_ROW), 20, "white"),
            button_hint: label(win, "left", (6, BOTTOM_ROW), 11, "gray70"),
            key_hint: label(win, "right", (840, BOTTOM_ROW), 11, "gray70"),
            warning: label(win, "center", (480, 182), 10, "salmon"),
            sound: label(win, "center", (480, TOP_ROW), 11, "gray70"),
        }
    }

    /// `to_beat` is the high score when this game began.
    pub fn show(&self, game: &ChomperGame, best: &BestScore, to_beat: u64, is_getting_ready: bool) {
        // With no high score yet, the first pellet would beat it, so that is said only at the end.
        let is_over = matches!(game.phase, Phase::Over(_));
        let is_new_high = game.score > to_beat && (to_beat > 0 || is_over);
        let high_score = if is_new_high { game.score.max(best.value) } else { best.value };
        self.score.set_text(format!("Score: {}", game.score));
        self.multiplier.set_text(format!("x{}", game.multiplier));
        self.high_score.set_text(format!("HI: {high_score}"));
        self.new_high.set_text(if is_new_high { "NEW HI" } else { "" });

        let (banner, button_does, pause) = match game.phase {
            Phase::Waiting => ("Press Space to start", "turn round", "P: pause"),
            Phase::Playing if is_getting_ready => ("Ready", "turn round", "P: pause"),
            Phase::Playing => ("", "turn round", "P: pause"),
            Phase::Paused => ("Paused", "go on", "P: go on"),
            Phase::Over(_) => ("Game Over", "play again", ""),
        };
        self.banner.set_text(banner);
        self.button_hint.set_text(format!("Space or click: {button_does}"));
        self.key_hint.set_text(format!("{pause}  Esc: quit"));
        self.warning.set_text(best.trouble.filter(|_| game.phase != Phase::Playing).unwrap_or(""));
    }
}
