//! The full game's Game Panel: its four states, its small print, and the ring under the pointer.

use std::path::Path;

use graphwin::*;

use super::lettering::{plain_label, set_text_to_fit};
use super::score_file::{self, Score};
use super::{prepare_window, top_scores};
use crate::assignment::{label, rectangle};
use crate::shared::{console, layout};

const AIM: &str = "Walk Pete to red. The lowest score wins.";
const COSTS: &str = "A move costs 1. Crossing orange costs 3.";
/// The widest that a line of the panel may be, in pixels.
const LINE_ROOM: i32 = 290;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Initial,
    Naming,
    Playing,
    Over,
}

#[derive(Clone, Copy)]
pub enum Control {
    Reset,
    /// NEW PLAYER or START!, whichever is shown.
    Green,
    Exit,
}

pub struct Panel {
    pub win: GraphWin,
    pub state: State,
    pub name: String,
    reset: Rectangle,
    green: Rectangle,
    exit: Rectangle,
    name_box: Entry,
    name_warning: Text,
    score: Text,
    last_move: Text,
    /// The two lines above the controls: facts about the maze, and a hint or a warning.
    facts: Text,
    note: Text,
}

impl Panel {
    pub fn open() -> Panel {
        let win = GraphWin::new("Game Panel", 300, 200);
        win.set_position(80, 80);
        win.set_background("light grey");
        prepare_window(&win);
        let name_box = Entry::new(Point::new(150, 97), 24);
        name_box.set_fill("white");
        name_box.set_max_length(20);
        Panel {
            win,
            state: State::Initial,
            name: String::new(),
            reset: rectangle(5, 165, 75, 30, "yellow", "black"),
            green: rectangle(88, 165, 124, 30, "green", "black"),
            exit: rectangle(220, 165, 75, 30, "red", "black"),
            name_box,
            name_warning: label(150, 119, "A name cannot be blank.", 10, "red4"),
            score: label(150, 80, "", 18, "black"),
            last_move: plain_label(150, 102, "", 10),
            facts: plain_label(150, 136, "", 10),
            note: plain_label(150, 152, "", 9),
        }
    }

    /// Draws what every state has. The small print starts as the rules, for want of anything better.
    fn begin(&mut self, state: State) {
        self.state = state;
        let win = &self.win;
        win.clear();
        rectangle(0, 0, 300, 40, "white", "").draw(win);
        label(150, 20, "Pete-A-Maze", 22, "black").draw(win);
        self.exit.draw(win);
        label(257, 180, "EXIT", 12, "white").draw(win);
        self.green.draw(win);
        let green_words = if state == State::Naming { "START!" } else { "NEW PLAYER" };
        label(150, 180, green_words, 12, "white").draw(win);
        if matches!(state, State::Playing | State::Over) {
            self.reset.draw(win);
            label(42, 180, "RESET", 12, "black").draw(win);
        }
        self.facts.draw(win);
        self.note.draw(win);
        self.show_facts(AIM);
        self.show_hint(COSTS);
    }

    pub fn show_naming(&mut self) {
        self.begin(State::Naming);
        label(150, 68, "Player Name:", 13, "black").draw(&self.win);
        // The last name is selected, so that typing replaces it.
        self.name_box.set_text(&self.name);
        self.name_box.select_all();
        self.name_box.draw(&self.win);
    }

    pub fn show_playing(&mut self) {
        self.begin(State::Playing);
        let win = &self.win;
        set_text_to_fit(&plain_label(150, 56, "", 13).draw(win), &self.name, LINE_ROOM);
        self.score.draw(win).set_text("Score: 0");
        self.last_move.draw(win).set_text("Click in Pete's row or column, or use arrows.");
        self.last_move.set_text_color("black");
        plain_label(150, 119, "Orange can be crossed, but costs 3. Low wins.", 10).draw(win);
    }

    /// Changes to a state that lists the top scores.
    pub fn show_top_scores(&mut self, state: State, file: &Path, players_row: Option<Score>) {
        self.begin(state);
        let scores = score_file::read(file).unwrap_or_else(|error| {
            console::warn(&error);
            self.show_warning(&format!("Cannot read the scores: {}", error.cause));
            Vec::new()
        });
        top_scores::draw(&self.win, scores, players_row);
    }

    pub fn check_controls(&self) -> Option<Control> {
        let click = self.win.check_mouse()?;
        if is_under(&self.exit, click) {
            Some(Control::Exit)
        } else if is_under(&self.green, click) {
            // A double click counts once, or it would press both NEW PLAYER and START!.
            (!self.win.was_double_click()).then_some(Control::Green)
        } else {
            is_under(&self.reset, click).then_some(Control::Reset)
        }
    }

    /// Takes the player's name from the Entry. If it is blank, says so and returns false.
    pub fn accept_name(&mut self) -> bool {
        let name = self.name_box.get_text().trim().to_string();
        if name.is_empty() {
            self.name_warning.undraw();
            self.name_warning.draw(&self.win);
            return false;
        }
        self.name = name;
        true
    }

    pub fn show_move(&self, cost: u64, score: u64) {
        self.score.set_text(format!("Score: {score}"));
        let (words, color) = if cost > 1 { (", across orange", "red4") } else { ("", "black") };
        self.last_move.set_text(format!("Last move: +{cost}{words}"));
        self.last_move.set_text_color(color);
    }

    pub fn show_facts(&self, words: &str) {
        // A long maze number gets smaller print before it gets cut short.
        self.facts.set_size(if words.len() > 46 { 7 } else { 10 });
        set_text_to_fit(&self.facts, words, LINE_ROOM);
    }

    fn show_hint(&self, words: &str) {
        self.note.set_text_color("gray25");
        set_text_to_fit(&self.note, words, LINE_ROOM);
    }

    /// Like `show_hint`, but a warning stays.
    pub fn offer_hint(&self, words: &str) {
        if self.note.get_text_color() != "red4" {
            self.show_hint(words);
        }
    }

    pub fn show_warning(&self, words: &str) {
        self.show_hint(words);
        self.note.set_text_color("red4");
    }

    /// Answers what needs no click: the pointer, and typing after a blank name was refused.
    pub fn refresh(&self) {
        if !self.name_box.get_text().trim().is_empty() {
            self.name_warning.undraw();
        }
        let pointer = self.win.get_pointer();
        for control in [&self.reset, &self.green, &self.exit] {
            let (color, width) = layout::outline(pointer.is_some_and(|at| is_under(control, at)));
            if control.get_width() != width {
                control.set_outline(color);
                control.set_width(width);
            }
        }
    }
}

fn is_under(control: &Rectangle, point: Point) -> bool {
    control.is_drawn() && control.contains(point)
}
