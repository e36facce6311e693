//! The main loop: input becomes presses, time moves the game, and the view draws it.

use std::path::PathBuf;

use graphwin::*;

use crate::entity::Millis;
use crate::game::{ChomperGame, LOCK_OUT, Phase};
use crate::help::HELP;
use crate::shared::best_score::BestScore;
use crate::shared::common_controls::{self, CommonControls, FRAME_RATE, RESULT_TIME};
use crate::view::View;
use crate::{effects, tunes};

/// A gap between frames that is longer than this is a stall, and counts as one frame.
const STALL: Millis = 100;
/// The pause before each game. It outlasts a double click, whose second half would be a turn.
const READY_TIME: Millis = 800;

struct Arcade {
    game: ChomperGame,
    /// What is left of the pause before this game.
    ready_time: Millis,
    best: BestScore,
    /// The high score when this game began.
    score_to_beat: u64,
    view: View,
    common: CommonControls,
    had_focus: bool,
    last_click_resumed: bool,
}

/// Plays until Escape or the close box.
pub fn play(best_score_file: PathBuf) {
    let best = BestScore::load(best_score_file);
    let view = View::open();
    let mut arcade = Arcade {
        game: ChomperGame::new(),
        ready_time: 0,
        score_to_beat: best.value,
        best,
        common: CommonControls::new(&view.win, &HELP),
        view,
        had_focus: false,
        last_click_resumed: false,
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
            arcade.advance(playing_time(elapsed));
        }
        arcade.show();
        common_controls::rest(effects::is_moving(&arcade.game) || arcade.is_result_fresh());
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
    fn is_getting_ready(&self) -> bool {
        self.game.phase == Phase::Playing && self.ready_time > 0
    }

    fn is_result_fresh(&self) -> bool {
        matches!(self.game.phase, Phase::Over(since) if (since as f64) < 1000.0 * RESULT_TIME)
    }

    fn advance(&mut self, elapsed: Millis) {
        if self.is_getting_ready() {
            self.ready_time = self.ready_time.saturating_sub(elapsed);
            return;
        }
        let before = self.game.clone();
        self.game.game_tick(elapsed);
        if let Some(tune) = tunes::of_change(&before, &self.game) {
            self.common.sounds.play(tune);
        }
    }

    /// Acts on all the waiting input. Returns false if the player has quit.
    fn read_input(&mut self) -> bool {
        self.common.check_page();
        // The rules ignore the first presses after the end. Later ones wait until the result is read.
        let would_restart = matches!(self.game.phase, Phase::Over(since) if since > LOCK_OUT);
        if !(would_restart && self.is_result_fresh()) {
            self.read_presses();
        }
        let has_focus = self.view.win.has_focus();
        if self.had_focus && !has_focus {
            self.game.set_paused(true);
        }
        self.had_focus = has_focus;
        self.view.win.is_open() && !self.common.has_quit
    }

    fn read_presses(&mut self) {
        let was_showing_help = self.common.is_showing_page();
        while let Some(key) = self.common.check_key(&self.view.win) {
            match key {
                Key::Space | Key::Enter => self.press(),
                Key::Char('p' | 'P') => self.game.set_paused(self.game.phase == Phase::Playing),
                Key::Char('m' | 'M') => self.common.sounds.toggle_mute(),
                Key::Escape => self.common.has_quit = true,
                _ => {}
            }
            self.show();
        }
        while let Some(click) = self.view.win.check_mouse() {
            let is_double = self.view.win.was_double_click();
            // Quick turns are double clicks too, so only the end of one that resumed the game is no press.
            let has_resumed =
                std::mem::replace(&mut self.last_click_resumed, self.game.phase == Phase::Paused);
            if self.view.labels.help.clicked(click) {
                if !is_double {
                    self.common.show_help();
                }
            } else if !(has_resumed && is_double) {
                self.press();
                self.show();
            }
        }
        if self.common.is_showing_page() && !was_showing_help {
            self.game.set_paused(true);
        }
    }

    fn press(&mut self) {
        if self.is_getting_ready() {
            return;
        }
        let was_between_games = matches!(self.game.phase, Phase::Waiting | Phase::Over(_));
        self.game.press();
        if was_between_games && self.game.phase == Phase::Playing {
            (self.ready_time, self.score_to_beat) = (READY_TIME, self.best.value);
            self.common.sounds.play(tunes::READY);
        }
    }

    fn show(&mut self) {
        // Quit in a Mac's Dock runs no destructor, so the score is also saved whenever play stops.
        if self.game.phase != Phase::Playing {
            self.best.offer(self.game.score);
        }
        self.view.show(&self.game);
        self.view.labels.show(&self.game, &self.best, self.score_to_beat, self.is_getting_ready());
        self.view.labels.sound.set_text(self.common.sounds.notice());
    }
}

/// However the program ends, even by losing its display, a new high score is saved.
impl Drop for Arcade {
    fn drop(&mut self) {
        self.best.offer(self.game.score);
    }
}
