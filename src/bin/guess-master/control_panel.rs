//! Part 2: the control panel.

use graphwin::*;

use crate::shared::button::Button;
use crate::shared::widgets::{HOME, label, plate, set_text_to_fit};
use graphwin_common::best_score::BestScore;

const RULES: &str = "Guess the secret word, a letter at a time.\n\
                     Each wrong guess drops a piece of the\n\
                     Block P. Lose all ten, and the game is over.";

/// What the player can ask of the control panel.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    New,
    Quit,
}

pub struct ControlPanel {
    pub win: GraphWin,
    new: Button,
    quit: Button,
    /// The round and the best score.
    status: Text,
    /// Says so if the best score's file gave trouble.
    warning: Text,
}

/// Part 2: opens the control panel and returns its objects.
pub fn create_control_panel() -> ControlPanel {
    let win = GraphWin::new("Welcome to:", 300, 250);
    win.set_position(HOME.0, HOME.1);
    win.set_background("light grey");
    // A held Enter must not dismiss the last message and then press NEW as well.
    win.set_key_repeat(false);

    // The title, on a bar across the top.
    plate(Point::new(0, 0), Point::new(300, 44), "black").draw(&win);
    label(150, 22, "GUESS MASTER 2.0", 18, "bold").draw(&win).set_text_color("gold");

    // The two buttons.
    let new = Button::new(Point::new(20, 60), Point::new(120, 100), "NEW", "gold", "black");
    let quit = Button::new(Point::new(180, 60), Point::new(280, 100), "QUIT", "black", "gold");
    new.show(&win);
    quit.show(&win);

    // The rules, and what to do first.
    plate(Point::new(12, 114), Point::new(288, 178), "white").draw(&win);
    label(150, 146, RULES, 10, "normal").draw(&win);
    label(150, 196, "Click NEW to start a game.", 12, "bold").draw(&win);

    let status = label(150, 221, "", 11, "normal").draw(&win);
    let warning = label(150, 239, "", 9, "normal").draw(&win);
    warning.set_text_color("red4");
    ControlPanel { win, new, quit, status, warning }
}

impl ControlPanel {
    /// Reads the waiting clicks until one is on a button. The close box counts as QUIT.
    pub fn check_order(&self) -> Option<Order> {
        while let Some(click) = self.win.check_mouse() {
            if self.new.clicked(click) {
                return Some(Order::New);
            }
            if self.quit.clicked(click) {
                return Some(Order::Quit);
            }
        }
        if self.win.is_closed() { Some(Order::Quit) } else { None }
    }

    /// Waits for NEW or QUIT while no game is on.
    pub fn wait_for_order(&self) -> Order {
        loop {
            if let Some(order) = self.check_order() {
                return order;
            }
            // Beyond the handout: Enter presses NEW.
            if self.win.check_key() == Some(Key::Enter) {
                return Order::New;
            }
            wait_for_input();
        }
    }

    /// Beyond the handout: shows the round, if a game is on, and the best score so far.
    pub fn show_status(&self, round: Option<u32>, best: &BestScore) {
        let words = match round {
            Some(round) => format!("Round {round}     Best: {}", best.value),
            None => format!("Best: {}", best.value),
        };
        set_text_to_fit(&self.status, &words, 290);
        self.warning.set_text(best.trouble.unwrap_or(""));
    }
}
