//! Parts 6, 7 and 8: playing, winning and losing a round.

use graphwin::*;

use crate::block_p::drop_piece;
use crate::control_panel::{ControlPanel, Order};
use crate::extras::deck::Deck;
use crate::game_panel::{GamePanel, PANEL_WIDTH, create_game_panel};
use crate::shared::widgets::{beside, forget_earlier_clicks};
use graphwin_common::best_score::BestScore;

const POINTS_FOR_A_ROUND: u64 = 10;

/// What lasts from one round to the next.
pub struct Game {
    pub control: ControlPanel,
    pub deck: Deck,
    pub score: u64,
    pub best: BestScore,
    /// Where the last game panel stood.
    pub panel_position: Option<(i32, i32)>,
}

/// One thing that the player did during a round.
enum Action {
    Click(Point),
    Key(Key),
    /// NEW or QUIT; or, with no order, closing the game panel.
    Leave(Option<Order>),
}

/// What comes after a round.
enum Outcome {
    NextRound,
    /// With the order that ended the game, if one did.
    GameEnds(Option<Order>),
}

/// Part 6: plays round after round from a score of 0. Returns the order that ended the game, if any.
pub fn play_game(game: &mut Game) -> Option<Order> {
    game.score = 0;
    let mut round = 0;
    loop {
        round += 1;
        game.score += POINTS_FOR_A_ROUND;
        game.control.show_status(Some(round), &game.best);

        // Each round has a new panel, where the last one stood.
        let position = game.panel_position.or_else(|| beside(&game.control.win, PANEL_WIDTH));
        let (panel, word) = create_game_panel(&mut game.deck, game.score, position);
        let outcome = play_round(game, &panel, &word, round);
        game.panel_position = panel.win.get_position();
        panel.win.close();

        if let Outcome::GameEnds(order) = outcome {
            return order;
        }
    }
}

/// Part 6: takes guesses until the word is found or the P has fallen.
fn play_round(game: &mut Game, panel: &GamePanel, word: &str, round: u32) -> Outcome {
    let mut guessed = Vec::new();
    let mut wrong_guesses = 0;
    loop {
        let guess = match next_action(&game.control, panel) {
            Action::Click(click) => panel.letter_at(click),
            // Beyond the handout: typing a letter guesses it.
            Action::Key(Key::Char(typed)) if typed.is_ascii_alphabetic() => {
                Some(typed.to_ascii_uppercase())
            }
            Action::Key(_) => None,
            Action::Leave(order) => return Outcome::GameEnds(order),
        };
        // A miss, or a letter that has been guessed already, changes nothing.
        let Some(letter) = guess.filter(|letter| !guessed.contains(letter)) else { continue };
        guessed.push(letter);
        panel.mark_guessed(letter);

        if word.contains(letter) {
            panel.reveal(letter, word);
            if word.chars().all(|secret| guessed.contains(&secret)) {
                return win_round(game, panel, round);
            }
        } else {
            game.score -= 1;
            panel.show_score(game.score);
            drop_piece(&panel.pieces[wrong_guesses]);
            wrong_guesses += 1;
            if wrong_guesses == panel.pieces.len() {
                return lose_round(game, panel, word);
            }
        }
    }
}

/// Part 7: shows the winning message, and waits for the click that starts the next round.
fn win_round(game: &mut Game, panel: &GamePanel, round: u32) -> Outcome {
    // Only a win can raise the best score: a lost round gives back all its ten points.
    game.best.offer(game.score);
    game.control.show_status(Some(round), &game.best);
    panel.show_message("You win this round!", "dark green", "Click here for the next round.");
    wait_for_dismissal(&game.control, panel, Outcome::NextRound)
}

/// Part 8: shows the game-over message with the word, and waits for the click that ends the game.
fn lose_round(game: &Game, panel: &GamePanel, word: &str) -> Outcome {
    panel.show_message(&format!("GAME OVER: it was {word}"), "red", "Click here to close.");
    // An Enter that was pressed while the last piece fell must not dismiss the message.
    while check_key(&game.control, panel).is_some() {}
    wait_for_dismissal(&game.control, panel, Outcome::GameEnds(None))
}

/// Gives `then` once the player has dismissed the message, unless the player leaves instead.
fn wait_for_dismissal(control: &ControlPanel, panel: &GamePanel, then: Outcome) -> Outcome {
    forget_earlier_clicks(&panel.win);
    loop {
        match next_action(control, panel) {
            Action::Click(_) | Action::Key(Key::Enter) => return then,
            Action::Key(_) => {}
            Action::Leave(order) => return Outcome::GameEnds(order),
        }
    }
}

/// Waits for the player's next action. The control panel always comes first.
fn next_action(control: &ControlPanel, panel: &GamePanel) -> Action {
    loop {
        if let Some(order) = control.check_order() {
            return Action::Leave(Some(order));
        }
        if panel.win.is_closed() {
            return Action::Leave(None);
        }
        if let Some(click) = panel.win.check_mouse() {
            return Action::Click(click);
        }
        if let Some(key) = check_key(control, panel) {
            return Action::Key(key);
        }
        wait_for_input();
    }
}

/// Keys count whichever window has the focus.
fn check_key(control: &ControlPanel, panel: &GamePanel) -> Option<Key> {
    panel.win.check_key().or_else(|| control.win.check_key())
}
