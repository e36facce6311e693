//! The full game's main loop.

use std::path::PathBuf;

use graphwin::clock;

use super::celebration::Celebration;
use super::deck::Deck;
use super::falling::FallingPiece;
use super::input::{self, Input, Interruption};
use super::status::Status;
use super::{ICON, panel};
use crate::assignment::{GamePanel, create_control_panel, draw_text, guess, is_won};
use crate::shared::best_score::BestScore;
use crate::shared::common_controls::{self, RESULT_TIME};
use crate::shared::layout::{self, Position};
use crate::shared::sounds::{FANFARE, Tune};

const RIGHT: Tune = &[(659, 70), (880, 140)];
const WRONG: Tune = &[(220, 110), (165, 220)];
const GAME_OVER: Tune = &[(330, 200), (311, 200), (294, 200), (220, 500)];

struct Game {
    input: Input,
    status: Status,
    deck: Deck,
    falling: Vec<FallingPiece>,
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
    layout::prepare_window(&control.win, ICON);
    let mut game = Game {
        status: Status::new(&control),
        input: Input::new(control),
        deck: Deck::new(words),
        falling: Vec::new(),
        best: BestScore::load(best_score_file),
        score: 0,
        is_new_best: false,
        old_panel: None,
        panel_position: None,
    };
    let mut next = game.wait_between_games("");
    while next == Interruption::New {
        next = game.play_game();
        if next == Interruption::EndGame {
            game.old_panel = None;
            next = game.wait_between_games(&format!("Last game: {}", game.score));
        }
    }
}

impl Game {
    /// Waits for NEW or QUIT. Enter presses NEW.
    fn wait_between_games(&mut self, last_game: &str) -> Interruption {
        self.status.show("Click NEW to start a game.", last_game, &self.best);
        loop {
            if let Some(interruption) = self.input.check_controls() {
                return interruption;
            }
            if self.input.check_enter(None) {
                return Interruption::New;
            }
            self.rest(false);
        }
    }

    fn rest(&mut self, is_moving: bool) {
        self.status.show_foot(&self.best, self.input.common.sounds.notice());
        common_controls::rest(is_moving || !self.falling.is_empty());
        self.falling.retain(FallingPiece::animate);
    }

    /// Plays round after round, and returns what ended the game.
    fn play_game(&mut self) -> Interruption {
        (self.score, self.is_new_best) = (0, false);
        let mut round = 1;
        loop {
            let (mut panel, word) = self.open_panel(round);
            let ending = self.play_round(&mut panel, &word, round);
            self.panel_position = panel.win.get_position();
            self.old_panel = Some(panel);
            match ending {
                Ok(()) => round += 1,
                Err(interruption) => return interruption,
            }
        }
    }

    /// Each round has a new panel, where the last one stood.
    fn open_panel(&mut self, round: u32) -> (GamePanel, String) {
        let beside_control = layout::beside(&self.input.control.win, panel::WIDTH);
        let word = self.deck.deal();
        let panel = panel::open(&word, self.score, self.panel_position.unwrap_or(beside_control));
        self.status.show("Click a letter, or type it.", &format!("Round {round}"), &self.best);
        // The old panel stays until the new one covers it, so the desktop does not flash between.
        panel.win.flush();
        self.old_panel = None;
        (panel, word)
    }

    /// `Ok` means that another round follows.
    fn play_round(
        &mut self,
        panel: &mut GamePanel,
        word: &str,
        round: u32,
    ) -> Result<(), Interruption> {
        while !is_won(panel, word) && !panel.pieces.is_empty() {
            let place = self.wait_for_guess(panel)?;
            let lost_piece = guess(panel, word, panel.circles[place].get_center());
            self.input.common.sounds.play(if lost_piece.is_none() { RIGHT } else { WRONG });
            panel::mark_letter(&panel.circles[place], lost_piece.is_none());
            self.falling.extend(lost_piece.map(FallingPiece::begin));
        }
        input::light_letters(panel, None);
        // The game is lost when the last piece has gone. Quick guesses until then dismiss nothing.
        while panel.pieces.is_empty() && !self.falling.is_empty() {
            self.rest(true);
            self.check_interruptions(panel)?;
        }
        self.show_result(panel, word, round);
        let is_won = is_won(panel, word);
        self.wait_for_dismissal(panel, is_won.then(|| Celebration::begin(panel)))?;
        if is_won { Ok(()) } else { Err(Interruption::EndGame) }
    }

    fn check_interruptions(&mut self, panel: &GamePanel) -> Result<(), Interruption> {
        let closed = || panel.win.is_closed().then_some(Interruption::EndGame);
        self.input.check_controls().or_else(closed).map_or(Ok(()), Err)
    }

    /// Gives the letter's place in the alphabet.
    fn wait_for_guess(&mut self, panel: &GamePanel) -> Result<usize, Interruption> {
        loop {
            self.check_interruptions(panel)?;
            if let Some(place) = self.input.check_guess(panel) {
                return Ok(place);
            }
            input::light_letters(panel, panel.win.get_pointer());
            self.rest(false);
        }
    }

    fn wait_for_dismissal(
        &mut self,
        panel: &GamePanel,
        mut celebration: Option<Celebration>,
    ) -> Result<(), Interruption> {
        let stays_until = clock() + RESULT_TIME;
        loop {
            celebration.take_if(|celebration| !celebration.animate());
            // Clicks wait in both windows, but a close box does not.
            let are_open = panel.win.is_open() && self.input.control.win.is_open();
            let is_fresh = are_open && clock() < stays_until;
            if !is_fresh {
                self.check_interruptions(panel)?;
                if self.input.check_dismissal(panel) {
                    return Ok(());
                }
            }
            self.rest(is_fresh || celebration.is_some());
        }
    }

    fn show_result(&mut self, panel: &GamePanel, word: &str, round: u32) {
        // A lost round gives back all its ten points, so it can raise no best score.
        self.score = panel.score;
        self.is_new_best |= self.score > self.best.value;
        self.best.offer(self.score);
        self.status.show("Press Enter to go on.", &format!("Round {round}"), &self.best);
        if self.is_new_best {
            draw_text(&panel.win, 345, 22, "New best!", 12, "dark green");
        }
        if is_won(panel, word) {
            self.input.common.sounds.play(FANFARE);
            panel::show_win(panel);
        } else {
            self.input.common.sounds.play(GAME_OVER);
            panel::show_loss(panel, word);
            // An Enter that was pressed while the last piece fell must not dismiss the message.
            self.input.forget_keys(panel);
        }
    }
}
