//! Waits for the player, with the keyboard and the pointer as well as clicks.

use graphwin::*;

use crate::assignment::{ControlPanel, GamePanel};
use crate::shared::layout;

/// Something that the player did.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    New,
    Quit,
    /// A click in the game panel.
    Click(Point),
    /// The game panel was closed, or its game came to an end.
    EndGame,
}

/// What the game panel is waiting for.
#[derive(Clone, Copy, PartialEq)]
pub enum Awaiting {
    Guess,
    /// A click that takes a message away.
    Dismissal,
}

/// Waits for NEW or QUIT while no game is on. Enter presses NEW.
pub fn next_control(control: &ControlPanel) -> Action {
    loop {
        if let Some(action) = check_controls(control) {
            return action;
        }
        if control.win.check_key() == Some(Key::Enter) {
            return Action::New;
        }
        light_controls(control);
        wait_for_input();
    }
}

/// Waits for the player's next action in a game. A key comes as the click that it stands for.
pub fn next_action(control: &ControlPanel, panel: &GamePanel, awaiting: Awaiting) -> Action {
    let action = loop {
        if let Some(action) = check_controls(control) {
            break action;
        }
        if panel.win.is_closed() {
            break Action::EndGame;
        }
        let click = match panel.win.check_mouse() {
            Some(_) if awaiting == Awaiting::Dismissal && panel.win.was_double_click() => None,
            Some(click) => Some(click),
            None => check_key(control, panel).and_then(|key| click_for(key, panel, awaiting)),
        };
        if let Some(click) = click {
            break Action::Click(click);
        }
        light_controls(control);
        light_letters(panel, panel.win.get_pointer().filter(|_| awaiting == Awaiting::Guess));
        wait_for_input();
    };
    // Nothing looks at the pointer while a piece falls.
    light_letters(panel, None);
    action
}

/// Closing the control panel counts as QUIT.
fn check_controls(control: &ControlPanel) -> Option<Action> {
    while let Some(click) = control.win.check_mouse() {
        // A double click on NEW starts one game, not two.
        if control.new.contains(click) && !control.win.was_double_click() {
            return Some(Action::New);
        } else if control.quit.contains(click) {
            return Some(Action::Quit);
        }
    }
    control.win.is_closed().then_some(Action::Quit)
}

/// Throws away what has been typed, but no click: one may be on NEW or QUIT.
pub fn forget_keys(control: &ControlPanel, panel: &GamePanel) {
    while check_key(control, panel).is_some() {}
}

/// Keys count whichever window has the focus.
fn check_key(control: &ControlPanel, panel: &GamePanel) -> Option<Key> {
    panel.win.check_key().or_else(|| control.win.check_key())
}

fn click_for(key: Key, panel: &GamePanel, awaiting: Awaiting) -> Option<Point> {
    match (key, awaiting) {
        (Key::Char(typed), Awaiting::Guess) => {
            let place = ('A'..='Z').position(|letter| letter.eq_ignore_ascii_case(&typed))?;
            Some(panel.circles[place].get_center())
        }
        (Key::Enter, Awaiting::Dismissal) => Some(Point::new(0, 0)),
        _ => None,
    }
}

fn light_controls(control: &ControlPanel) {
    let pointer = control.win.get_pointer();
    light(&Shape::from(&control.new), pointer);
    light(&Shape::from(&control.quit), pointer);
}

fn light_letters(panel: &GamePanel, pointer: Option<Point>) {
    for (circle, letter) in panel.circles.iter().zip('A'..='Z') {
        light(&Shape::from(circle), pointer.filter(|_| !panel.guessed.contains(letter)));
    }
}

fn light(control: &Shape, pointer: Option<Point>) {
    let (color, width) = layout::outline(pointer.is_some_and(|at| control.contains(at)));
    if control.get_width() != width {
        control.set_outline(color);
        control.set_width(width);
    }
}
