//! The words above and below the corridor. Positions here are screen pixels.

use graphwin::*;
use graphwin_common::best_score::BestScore;

use crate::game::{ChomperGame, Phase};

// A line of size 20 is 32 pixels tall: these hang from world y = 1, and stand on world y = 75.
const TOP_ROW: i32 = 19;
const BOTTOM_ROW: i32 = 209;

/// Which part of a label stays in place when its words change.
#[derive(Clone, Copy)]
enum Anchor {
    Left(i32),
    Center(i32),
    Right(i32),
}

struct Label {
    text: Text,
    anchor: Anchor,
}

impl Label {
    fn new(win: &GraphWin, anchor: Anchor, y: i32, size: i32, color: &str) -> Label {
        let text = arcade_text(size, color).draw(win);
        text.move_by(0, y);
        Label { text, anchor }
    }

    /// Words that have not changed are left alone, which keeps a frame cheap.
    fn write(&self, words: &str) {
        if self.text.get_text() == words {
            return;
        }
        self.text.set_text(words);
        let width = self.text.get_width();
        let x = match self.anchor {
            Anchor::Left(x) => x + width / 2,
            Anchor::Center(x) => x,
            Anchor::Right(x) => x - width + width / 2,
        };
        self.text.move_to(Point::new(x, self.text.get_anchor().y));
    }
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
    score: Label,
    multiplier: Label,
    high_score: Label,
    new_high: Label,
    banner: Label,
    /// On either side of the banner: what the button does, and the other keys.
    button_hint: Label,
    key_hint: Label,
    /// Says so if the high score's file gave trouble.
    warning: Label,
}

impl Labels {
    pub fn draw(win: &GraphWin) -> Labels {
        use Anchor::{Center, Left, Right};
        Labels {
            score: Label::new(win, Left(3), TOP_ROW, 20, "white"),
            multiplier: Label::new(win, Left(330), TOP_ROW, 20, "white"),
            high_score: Label::new(win, Right(948), TOP_ROW, 20, "white"),
            new_high: Label::new(win, Center(600), TOP_ROW, 20, "gold"),
            banner: Label::new(win, Center(480), BOTTOM_ROW, 20, "white"),
            button_hint: Label::new(win, Left(6), BOTTOM_ROW, 12, "gray70"),
            key_hint: Label::new(win, Right(948), BOTTOM_ROW, 12, "gray70"),
            warning: Label::new(win, Center(480), 182, 10, "salmon"),
        }
    }

    pub fn show(&self, game: &ChomperGame, best: &BestScore, is_new_high: bool) {
        let high_score = if is_new_high { game.score.max(best.value) } else { best.value };
        self.score.write(&format!("Score: {}", game.score));
        self.multiplier.write(&format!("x{}", game.multiplier));
        self.high_score.write(&format!("HI: {high_score}"));
        self.new_high.write(if is_new_high { "NEW HI" } else { "" });

        let (banner, button_does, keys) = match game.phase {
            Phase::Waiting => ("Press Space to start", "turn round", "P: pause   Esc: quit"),
            Phase::Playing => ("", "turn round", "P: pause   Esc: quit"),
            Phase::Paused => ("Paused", "go on", "P: go on   Esc: quit"),
            Phase::Over(_) => ("Game Over", "play again", "Esc: quit"),
        };
        self.banner.write(banner);
        self.button_hint.write(&format!("Space or click: {button_does}"));
        self.key_hint.write(keys);
        self.warning.write(best.trouble.filter(|_| game.phase != Phase::Playing).unwrap_or(""));
    }
}
