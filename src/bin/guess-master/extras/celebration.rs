//! A won round: the word lights up, its letters jump in turn, and confetti flies.

use std::f64::consts::PI;

use graphwin::*;

use crate::assignment::GamePanel;
use crate::shared::confetti::Confetti;

// Each letter's jump begins a moment after the last one's.
const JUMP_SECONDS: f64 = 0.35;
const JUMP_DELAY: f64 = 0.07;
const JUMP_HEIGHT: f64 = 9.0;

pub struct Celebration {
    /// Each letter of the word, and where it rests.
    letters: Vec<(Text, Point)>,
    confetti: Confetti,
    began: f64,
}

impl Celebration {
    pub fn begin(panel: &GamePanel) -> Celebration {
        let letters: Vec<_> =
            panel.blanks.iter().map(|it| (it.handle(), it.get_center())).collect();
        let pitch = letters.windows(2).map(|pair| pair[1].1.x - pair[0].1.x).next().unwrap_or(50.0);
        for (letter, Point { x, y }) in &letters {
            let corner = |side: f64| Point::new(x + side * (pitch / 2.0 - 2.0), y + side * 23.0);
            Rectangle::new(corner(-1.0), corner(1.0)).draw(&panel.win).set_fill("dark green");
            letter.set_text_color("white");
            letter.raise();
        }
        let confetti = Confetti::burst(&panel.win, Point::new(200, 250));
        Celebration { letters, confetti, began: clock() }
    }

    /// Brings it up to date, and says whether it goes on. The confetti outlasts the longest word's jumps.
    pub fn animate(&self) -> bool {
        let time = clock() - self.began;
        for (place, (letter, home)) in self.letters.iter().enumerate() {
            let progress = ((time - JUMP_DELAY * place as f64) / JUMP_SECONDS).clamp(0.0, 1.0);
            let height = (JUMP_HEIGHT * (PI * progress).sin()).round();
            letter.move_to(Point::new(home.x, home.y - height));
        }
        self.confetti.animate()
    }
}
