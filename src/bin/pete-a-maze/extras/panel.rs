//! The assignment's Game Panel with more buttons, and with fuller words between its title and controls.

use std::path::Path;

use graphwin::more::*;

use super::chooser::Chooser;
use super::field::Field;
use super::lettering::{fitted_label, plain_label};
use super::level::Level;
use super::record::against_par;
use super::scorekeeper::Outcome;
use super::{ICON, top_scores};
use crate::assignment::{Panel, control_at, create_panel, label, rectangle, update_panel};
use crate::shared::layout::{light, prepare_window, small_button};

/// The middle of the row of buttons above the assignment's three.
const BUTTON_ROW: i32 = 149;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Initial,
    Naming,
    Playing,
    Over,
}

pub struct FullPanel {
    pub plain: Panel,
    /// What the present state adds, and the buttons among that, whose labels are their controls.
    added: Group,
    buttons: Vec<Button>,
    sound_notice: Text,
}

impl FullPanel {
    pub fn open(name: &str) -> FullPanel {
        let plain = create_panel("");
        prepare_window(&plain.win, ICON);
        rectangle(0, 0, 300, 44, "white", "").draw(&plain.win).lower();
        plain.info.set_size(16);
        plain.info.move_by(0, -9);
        plain.name_box.move_by(0, -10);
        plain.name_box.set_max_length(20);
        plain.name_box.set_text(name);
        let sound_notice = plain_label(271, 39, "", 8).draw(&plain.win);
        FullPanel { plain, added: Group::new(), buttons: Vec::new(), sound_notice }
    }

    /// Takes away what the last state added.
    fn clear(&mut self) {
        self.added.undraw();
        self.added = Group::new().draw(&self.plain.win);
        self.buttons.clear();
        self.add_button(271, 22, 48, "Help");
    }

    fn add_button(&mut self, x: i32, y: i32, width: i32, control: &str) {
        let button = small_button(x, y, width, control);
        self.added.add(&button);
        self.buttons.push(button);
    }

    pub fn show_initial(&mut self, next_maze: &str, score_file: &Path) {
        self.clear();
        update_panel(&self.plain, "initial", "");
        let warning = top_scores::draw(&self.added, score_file, 60..240, None);
        self.show_top_line(warning, next_maze);
        self.add_button(150, BUTTON_ROW, 124, "Level");
    }

    /// What has been typed stays, and is selected, so that typing replaces it.
    pub fn show_naming(&mut self, next_maze: &str, warning: Option<String>) {
        let name = self.typed_name();
        self.clear();
        update_panel(&self.plain, "naming", "Player Name:");
        self.plain.name_box.set_text(name);
        self.plain.name_box.select_all();
        self.show_top_line(warning, next_maze);
        self.add_button(150, BUTTON_ROW, 124, "Level");
    }

    pub fn show_playing(&mut self, name: &str, field: &Field, is_practice: bool) {
        self.show_in_game(&format!("Score: {}", field.score), field);
        self.show_top_line(None, &field.maze.summary);
        self.added.add(&fitted_label(150, 70, name, 12, 290));
        let aim = if is_practice {
            "Practice: this run is not saved."
        } else {
            "Click, or use the arrows, to reach the target."
        };
        let advice = format!("{aim}\nA move costs 1, or 3 across an orange sensor.");
        self.added.add(&plain_label(150, 120, &advice, 9));
    }

    /// The result is on the left, and the top scores on the right.
    pub fn show_over(&mut self, field: &Field, outcome: &Outcome, score_file: &Path) {
        self.show_in_game("", field);
        let warning = top_scores::draw(&self.added, score_file, 155..295, outcome.place);
        self.show_top_line(outcome.warning.clone().or(warning), &field.maze.summary);
        if field.is_finished() {
            self.added.add(&label(76, 82, &format!("You: {}", field.score), 22, "black"));
            self.added.add(&label(76, 109, &against_par(field.score, field.maze.par), 13, "black"));
        } else {
            self.added.add(&label(76, 96, "You gave up", 16, "black"));
        }
        self.added.add(&plain_label(76, 127, outcome.remark, 9));
    }

    /// Each button of the row stands over one of the assignment's controls.
    fn show_in_game(&mut self, words: &str, field: &Field) {
        self.clear();
        update_panel(&self.plain, "playing", words);
        self.add_button(29, 22, 48, "Record");
        self.add_button(42, BUTTON_ROW, 75, "Level");
        self.add_button(150, BUTTON_ROW, 124, "New maze");
        if field.is_finished() {
            self.add_button(257, BUTTON_ROW, 75, "Best route");
        }
    }

    /// The line under the title. A warning takes the place of its usual words.
    fn show_top_line(&self, warning: Option<String>, words: &str) {
        let line = fitted_label(150, 53, warning.as_deref().unwrap_or(words), 10, 290);
        line.set_text_color(if warning.is_some() { "red4" } else { "black" });
        self.added.add(&line);
    }

    pub fn show_chooser(&mut self, level: Level) -> Chooser {
        self.clear();
        self.plain.info.set_text("");
        self.plain.name_box.undraw();
        self.add_button(186, BUTTON_ROW, 52, "Play");
        self.add_button(257, BUTTON_ROW, 75, "Back");
        // The number is typed here, though the key that asked for this may have come from the Field.
        self.plain.win.raise();
        Chooser::draw(&self.added, level)
    }

    /// The control that a click is on, or "" for none.
    pub fn control_at(&self, click: Point) -> String {
        match self.buttons.iter().find(|button| button.clicked(click)) {
            Some(button) => button.get_text(),
            None => control_at(&self.plain, click),
        }
    }

    pub fn typed_name(&self) -> String {
        self.plain.name_box.get_text().trim().to_string()
    }

    /// Answers what needs no click: the pointer, and muting.
    pub fn refresh(&self, sound_notice: &str) {
        self.sound_notice.set_text(sound_notice);
        let pointer = self.plain.win.get_pointer();
        for control in [&self.plain.reset, &self.plain.green, &self.plain.exit] {
            light(&Shape::from(control), pointer);
        }
    }
}
