//! Reads the player's clicks and keys, and lights what is under the pointer.

use graphwin::more::*;

use super::help::HELP;
use crate::assignment::{ControlPanel, GamePanel, is_in_circle};
use crate::shared::common_controls::CommonControls;
use crate::shared::layout::{light, small_button};

/// What cuts a game short, or ends it.
#[derive(Clone, Copy, PartialEq)]
pub enum Interruption {
    New,
    Quit,
    /// The game panel was closed, or its game came to an end.
    EndGame,
}

pub struct Input {
    pub control: ControlPanel,
    pub common: CommonControls,
    help: Button,
}

impl Input {
    pub fn new(control: ControlPanel) -> Input {
        let help = small_button(150, 80, 44, "Help").draw(&control.win);
        Input { common: CommonControls::new(&control.win, &HELP), control, help }
    }

    /// Answers NEW, QUIT and the help. Closing the control panel counts as QUIT.
    pub fn check_controls(&mut self) -> Option<Interruption> {
        self.common.check_page();
        let ControlPanel { win, new, quit } = &self.control;
        while let Some(click) = win.check_mouse() {
            // A double click on NEW starts one game, not two.
            if new.contains(click) && !win.was_double_click() {
                return Some(Interruption::New);
            } else if quit.contains(click) {
                return Some(Interruption::Quit);
            } else if self.help.clicked(click) && !win.was_double_click() {
                self.common.show_help();
            }
        }
        let pointer = win.get_pointer();
        light(&Shape::from(new), pointer);
        light(&Shape::from(quit), pointer);
        (win.is_closed() || self.common.has_quit).then_some(Interruption::Quit)
    }

    /// The place in the alphabet of a letter that was clicked or typed, and is still to be guessed.
    pub fn check_guess(&mut self, panel: &GamePanel) -> Option<usize> {
        let place = if let Some(click) = panel.win.check_mouse() {
            panel.circles.iter().position(|circle| is_in_circle(circle, click))
        } else {
            let Key::Char(typed) = self.check_key(Some(panel))? else { return None };
            ('A'..='Z').position(|letter| letter.eq_ignore_ascii_case(&typed))
        };
        place.filter(|place| !panel.guessed.contains(char::from(b'A' + *place as u8)))
    }

    /// Whether Enter was pressed, at a time when letters are no guesses, and so M can mute.
    pub fn check_enter(&mut self, panel: Option<&GamePanel>) -> bool {
        let key = self.check_key(panel);
        if matches!(key, Some(Key::Char('m' | 'M'))) {
            self.common.sounds.toggle_mute();
        }
        key == Some(Key::Enter)
    }

    /// Whether the player has asked for a message to go.
    pub fn check_dismissal(&mut self, panel: &GamePanel) -> bool {
        panel.win.check_mouse().is_some() && !panel.win.was_double_click()
            || self.check_enter(Some(panel))
    }

    /// Throws away what has been typed, but no click: one may be on NEW or QUIT.
    pub fn forget_keys(&mut self, panel: &GamePanel) {
        self.common.forget_keys(&panel.win);
        self.common.forget_keys(&self.control.win);
    }

    /// Keys count whichever window has the focus.
    fn check_key(&mut self, panel: Option<&GamePanel>) -> Option<Key> {
        let key = panel.and_then(|panel| self.common.check_key(&panel.win));
        key.or_else(|| self.common.check_key(&self.control.win))
    }
}

pub fn light_letters(panel: &GamePanel, pointer: Option<Point>) {
    for (circle, letter) in panel.circles.iter().zip('A'..='Z') {
        if !panel.guessed.contains(letter) {
            light(&Shape::from(circle), pointer);
        }
    }
}
