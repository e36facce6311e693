//! The full game's main loop.

use std::path::PathBuf;

use super::deck::Deck;
use super::input::{self, Action, Awaiting};
use super::status::Status;
use super::{panel, prepare_window};
use crate::assignment::{
    ControlPanel, GamePanel, create_control_panel, draw_text, guess, is_won, start_round,
};
use crate::shared::best_score::BestScore;
use crate::shared::layout::{self, Position};

struct Game {
    control: ControlPanel,
    status: Status,
    deck: Deck,
    best: BestScore,
    /// The points from the rounds won in this game or the last, and whether they set the best.
    score: u64,
    is_new_best: bool,
    /// The last round's panel, until another covers it or the game ends.
    old_panel: Option<GamePanel>,
    panel_position: Option<Position>,
}

/// Opens the control panel, and plays a game for each NEW until QUIT.
pub fn play(words: Vec<String>, best_score_file: PathBuf) {
    let control = create_control_panel();
    prepare_window(&control.win);
    let mut game = Game {
        status: Status::new(&control),
        control,
        deck: Deck::new(words),
        best: BestScore::load(best_score_file),
        score: 0,
        is_new_best: false,
        old_panel: None,
        panel_position: None,
    };
    game.status.show_no_game(None, &game.best);
    let mut action = input::next_control(&game.control);
    while action == Action::New {
        action = game.play_game();
        if action == Action::EndGame {
            game.old_panel = None;
            game.status.show_no_game(Some(game.score), &game.best);
            action = input::next_control(&game.control);
        }
    }
}

impl Game {
    /// Plays round after round, and returns the action that ended the game.
    fn play_game(&mut self) -> Action {
        (self.score, self.is_new_best) = (0, false);
        let mut round = 1;
        loop {
            let (mut panel, word) = self.open_panel(round);
            let ending = self.play_round(&mut panel, &word, round);
            self.panel_position = panel.win.get_position();
            self.old_panel = Some(panel);
            match ending {
                Some(action) => return action,
                None => round += 1,
            }
        }
    }

    /// Each round has a new panel, where the last one stood.
    fn open_panel(&mut self, round: u32) -> (GamePanel, String) {
        let control = &self.control.win;
        let position = self.panel_position.unwrap_or_else(|| {
            layout::beside(control.get_position(), control.get_width(), panel::WIDTH)
        });
        let word = self.deck.deal();
        let mut panel = panel::open(&word, position);
        start_round(&mut panel, self.score);
        self.status.show_round(round, &self.best);
        // The old panel stays until the new one covers it, so the desktop does not flash between.
        panel.win.flush();
        self.old_panel = None;
        (panel, word)
    }

    /// Gives the action that ended the game, or `None` if another round follows.
    fn play_round(&mut self, panel: &mut GamePanel, word: &str, round: u32) -> Option<Action> {
        while !is_won(panel, word) && !panel.pieces.is_empty() {
            match input::next_action(&self.control, panel, Awaiting::Guess) {
                Action::Click(click) => guess(panel, word, click),
                action => return Some(action),
            }
        }
        self.show_result(panel, word, round);
        match input::next_action(&self.control, panel, Awaiting::Dismissal) {
            Action::Click(_) if is_won(panel, word) => None,
            Action::Click(_) => Some(Action::EndGame),
            action => Some(action),
        }
    }

    fn show_result(&mut self, panel: &GamePanel, word: &str, round: u32) {
        // A lost round gives back all its ten points, so it can raise no best score.
        self.score = panel.score;
        self.is_new_best |= self.score > self.best.value;
        self.best.offer(self.score);
        self.status.show_message(round, &self.best);
        if self.is_new_best {
            draw_text(&panel.win, 345, 22, "New best!", 12, "dark green");
        }
        if is_won(panel, word) {
            panel::show_win(panel);
        } else {
            panel::show_loss(panel, word);
            // An Enter that was pressed while the last piece fell must not dismiss the message.
            input::forget_keys(&self.control, panel);
        }
    }
}
