//! What the full game adds to the Game Panel: small print, the player's row, and the pointer.

use std::path::Path;

use graphwin::*;

use super::prepare_window;
use super::score_file::{self, Score};
use crate::assignment::{
    Panel, ROW_HEIGHT, State, TABLE_TOP, clicked, create_panel, label, lowest_four, rectangle,
    set_text_to_fit, update_panel,
};
use crate::shared::{console, layout};

const AIM: &str = "Walk Pete to red. The lowest score wins.";
const COSTS: &str = "A move costs 1. Crossing orange costs 3.";
/// The widest that a line of the panel may be, in pixels.
const LINE_ROOM: i32 = 290;

pub struct FullPanel {
    pub plain: Panel,
    last_move: Text,
    /// The two lines above the controls: facts about the maze, and a hint or a warning.
    facts: Text,
    note: Text,
}

impl FullPanel {
    pub fn open() -> FullPanel {
        let plain = create_panel();
        prepare_window(&plain.win);
        FullPanel {
            plain,
            last_move: label(150, 102, "", 10, "normal", "black"),
            facts: label(150, 136, "", 10, "normal", "black"),
            note: label(150, 152, "", 9, "normal", "black"),
        }
    }

    /// Changes state. The small print starts as the rules, for want of anything better to say.
    pub fn show(&mut self, state: State, top_scores: &[Score]) {
        update_panel(&mut self.plain, state, top_scores);
        let win = &self.plain.win;
        self.facts.draw(win);
        self.note.draw(win);
        self.show_facts(AIM);
        self.show_hint(COSTS);
        if state == State::Playing {
            self.last_move.set_text("Click in Pete's row or column, or use arrows.");
            self.last_move.set_text_color("black");
            self.last_move.draw(win);
            let rules = "Orange can be crossed, but costs 3. Low wins.";
            label(150, 119, rules, 10, "normal", "black").draw(win);
        }
    }

    /// Changes to a state that lists the top scores, and marks the player's row if it is one.
    pub fn show_top_scores(&mut self, state: State, file: &Path, players_row: Option<Score>) {
        match score_file::read(file) {
            Ok(scores) => {
                let place = players_row.and_then(|row| place_of(&row, &scores));
                let top = lowest_four(scores);
                self.show(state, &top);
                if let Some(place) = place.filter(|place| *place < top.len()) {
                    self.mark_row(place);
                }
            }
            Err(error) => {
                console::warn(&error);
                self.show(state, &[]);
                self.show_warning(&format!("Cannot read the scores: {}", error.cause));
            }
        }
    }

    pub fn show_last_move(&self, cost: u64) {
        let (words, color) = if cost > 1 { (", across orange", "red4") } else { ("", "black") };
        self.last_move.set_text(format!("Last move: +{cost}{words}"));
        self.last_move.set_text_color(color);
    }

    pub fn show_facts(&self, words: &str) {
        // A long maze number gets smaller print before it gets cut short.
        self.facts.set_size(if words.len() > 46 { 7 } else { 10 });
        set_text_to_fit(&self.facts, words, LINE_ROOM);
    }

    pub fn show_hint(&self, words: &str) {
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

    /// Puts a white band behind one row of the top scores.
    fn mark_row(&self, place: usize) {
        let top = TABLE_TOP + ROW_HEIGHT * place as i32 - ROW_HEIGHT / 2;
        rectangle(36, top, 228, ROW_HEIGHT, "white", "gray50").draw(&self.plain.win).lower();
    }

    /// Answers what needs no click: the pointer, and typing after a blank name was refused.
    pub fn refresh(&self) {
        let Panel { win, reset, green, exit, name_box, name_warning, .. } = &self.plain;
        if !name_box.get_text().trim().is_empty() {
            name_warning.undraw();
        }
        let pointer = win.get_pointer();
        for control in [reset, green, exit] {
            let (color, width) = layout::outline(pointer.is_some_and(|at| clicked(control, at)));
            if control.get_width() != width {
                control.set_outline(color);
                control.set_width(width);
            }
        }
    }
}

/// How many scores rank above the latest game that reads like `row`.
fn place_of(row: &Score, scores: &[Score]) -> Option<usize> {
    let (earlier, later) = scores.split_at(scores.iter().rposition(|score| score == row)?);
    let earlier = earlier.iter().filter(|(_, points)| *points <= row.1);
    Some(earlier.count() + later.iter().filter(|(_, points)| *points < row.1).count())
}
