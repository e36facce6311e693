//! The main loop: input becomes presses, time moves the game, and the view draws it.

use std::path::PathBuf;

use graphwin::*;

use crate::effects;
use crate::entity::Millis;
use crate::game::{ChomperGame, Phase};
use crate::shared::best_score::BestScore;
use crate::view::View;

const FRAME_RATE: u64 = 60;
/// A gap between frames that is longer than this is a stall, and counts as one frame.
const STALL: Millis = 100;

struct Arcade {
    game: ChomperGame,
    best: BestScore,
    is_new_high: bool,
    view: View,
    had_focus: bool,
}

/// Plays until Escape or the close box.
pub fn play(best_score_file: PathBuf) {
    let best = BestScore::load(best_score_file);
    let mut arcade = Arcade {
        game: ChomperGame::new(),
        best,
        is_new_high: false,
        view: View::open(),
        had_focus: false,
    };
    arcade.show();
    let mut last_frame = now();
    loop {
        let this_frame = now();
        let elapsed = this_frame - last_frame;
        last_frame = this_frame;

        // In play the presses come first, so that this very frame shows the turn. Otherwise the
        // time comes first: it passed before the press that starts the game.
        let was_playing = arcade.game.phase == Phase::Playing;
        if !was_playing {
            arcade.game.game_tick(elapsed);
        }
        if !arcade.read_input() {
            return;
        }
        if was_playing {
            arcade.game.game_tick(playing_time(elapsed));
        }
        arcade.show();

        if effects::is_moving(&arcade.game) {
            update_at(FRAME_RATE);
        } else {
            wait_for_input();
        }
    }
}

fn now() -> Millis {
    (clock() * 1000.0) as Millis
}

/// How much of the time between two frames the game gets.
pub fn playing_time(elapsed: Millis) -> Millis {
    if elapsed > STALL { 1000 / FRAME_RATE } else { elapsed }
}

impl Arcade {
    /// Acts on all the waiting input. Returns false if the player has quit.
    fn read_input(&mut self) -> bool {
        while let Some(key) = self.view.win.check_key() {
            match key {
                Key::Space | Key::Enter => self.game.press(),
                Key::Char('p' | 'P') => self.game.set_paused(self.game.phase == Phase::Playing),
                Key::Escape => return false,
                _ => {}
            }
            self.show();
        }
        while self.view.win.check_mouse().is_some() {
            self.game.press();
            self.show();
        }
        let has_focus = self.view.win.has_focus();
        if self.had_focus && !has_focus {
            self.game.set_paused(true);
        }
        self.had_focus = has_focus;
        self.view.win.is_open()
    }

    fn show(&mut self) {
        let is_ahead = self.game.score > self.best.value;
        if matches!(self.game.phase, Phase::Over(_)) {
            self.is_new_high |= is_ahead;
            self.best.offer(self.game.score);
        } else {
            // With no high score yet, the first pellet would beat it.
            self.is_new_high = is_ahead && self.best.value > 0;
        }
        self.view.show(&self.game, &self.best, self.is_new_high);
    }
}

/// However the program ends, even by losing its display, a new high score is saved.
impl Drop for Arcade {
    fn drop(&mut self) {
        self.best.offer(self.game.score);
    }
}
