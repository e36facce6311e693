//! Step 2: the Game Panel, and how it looks in each state.

use graphwin::*;

use crate::extras::score_file::Score;
use crate::scores::PLACES;
use crate::shared::button::Button;
use crate::shared::widgets::{HOME, align_left, align_right, label, plate, set_text_to_fit};

const LONGEST_NAME: i32 = 20;
/// The widest that a line of the panel may be, in pixels.
const LINE_ROOM: i32 = 290;

pub struct Panel {
    pub win: GraphWin,
    pub reset: Button,
    pub new_player: Button,
    pub start: Button,
    pub exit: Button,
    pub name_box: Entry,
    score: Text,
    /// Two lines of small print: facts about the maze, and a hint or a warning.
    facts: Text,
    note: Text,
    /// What the current state has drawn between the title and the buttons.
    middle: Vec<Shape>,
}

/// Step 2: opens the Game Panel, draws what is always shown, and returns all its objects.
pub fn create_panel() -> Panel {
    let win = GraphWin::new("Game Panel", 300, 200);
    win.set_position(HOME.0, HOME.1);
    win.set_background("light grey");
    // A held Enter must not press START! and NEW PLAYER by turns.
    win.set_key_repeat(false);

    let title_bar = plate(Point::new(0, 0), Point::new(300, 40), "white");
    title_bar.set_outline("");
    title_bar.draw(&win);
    label(150, 20, "Pete-A-Maze", 22, "bold").draw(&win);

    let button = |left: i32, right: i32, words, fill, text_color| {
        Button::new(Point::new(left, 165), Point::new(right, 195), words, fill, text_color)
    };
    let exit = button(220, 295, "EXIT", "red", "white");
    exit.show(&win);

    let name_box = Entry::new(Point::new(150, 106), LONGEST_NAME + 4);
    name_box.set_fill("white");
    name_box.set_max_length(LONGEST_NAME);

    Panel {
        reset: button(5, 80, "RESET", "yellow", "black"),
        new_player: button(88, 212, "NEW PLAYER", "green", "white"),
        start: button(88, 212, "START!", "green", "white"),
        exit,
        name_box,
        score: label(150, 100, "", 20, "bold"),
        facts: label(150, 136, "", 10, "normal").draw(&win),
        note: label(150, 152, "", 9, "normal").draw(&win),
        middle: Vec::new(),
        win,
    }
}

impl Panel {
    /// Step 2: the Initial state.
    pub fn show_initial(&mut self, top: &[Score]) {
        self.clear();
        self.draw_top_scores(top);
        self.new_player.show(&self.win);
    }

    /// Step 2: the Naming state. The last name is selected, so that typing replaces it.
    pub fn show_naming(&mut self, last_name: &str) {
        self.clear();
        self.add(label(150, 74, "Player Name:", 13, "bold"));
        self.name_box.set_text(last_name);
        self.name_box.select_all();
        self.add(self.name_box.handle());
        self.start.show(&self.win);
    }

    /// Step 2: the Playing state.
    pub fn show_playing(&mut self, name: &str) {
        self.clear();
        let player = label(150, 64, "", 14, "normal");
        set_text_to_fit(&player, name, LINE_ROOM);
        self.add(player);
        self.show_score(0);
        self.add(self.score.handle());
        self.reset.show(&self.win);
        self.new_player.show(&self.win);
    }

    /// Step 2: the Over state.
    pub fn show_over(&mut self, top: &[Score]) {
        self.show_initial(top);
        self.reset.show(&self.win);
    }

    pub fn show_score(&self, score: u64) {
        self.score.set_text(format!("Score: {score}"));
    }

    pub fn show_facts(&self, words: &str) {
        // A long maze number gets smaller print before it gets cut short.
        self.facts.set_size(if words.len() > 50 { 7 } else { 10 });
        set_text_to_fit(&self.facts, words, LINE_ROOM);
    }

    pub fn show_hint(&self, words: &str) {
        self.note.set_text_color("gray25");
        set_text_to_fit(&self.note, words, LINE_ROOM);
    }

    /// Takes a hint away, unless something else has replaced it.
    pub fn withdraw_hint(&self, words: &str) {
        if self.note.get_text() == words {
            self.note.set_text("");
        }
    }

    pub fn show_warning(&self, words: &str) {
        self.show_hint(words);
        self.note.set_text_color("red4");
    }

    fn draw_top_scores(&mut self, top: &[Score]) {
        self.add(label(150, 53, "TOP SCORES", 10, "bold"));
        for place in 0..PLACES {
            let y = 69 + 16 * place as i32;
            let rank = label(48, y, &format!("{}.", place + 1), 10, "normal");
            let name = label(0, y, "-", 10, "normal");
            let points = label(0, y, "", 10, "bold");
            if let Some(score) = top.get(place) {
                set_text_to_fit(&points, &score.points.to_string(), 80);
                set_text_to_fit(&name, &score.name, 190 - points.get_width());
            }
            align_left(&name, 60);
            align_right(&points, 258);
            for text in [rank, name, points] {
                self.add(text);
            }
        }
    }

    /// Draws a shape that belongs to the current state.
    fn add(&mut self, shape: impl Into<Shape>) {
        self.middle.push(shape.into().draw(&self.win));
    }

    /// Undraws everything but the title and EXIT.
    fn clear(&mut self) {
        for shape in self.middle.drain(..) {
            shape.undraw();
        }
        self.facts.set_text("");
        self.note.set_text("");
        self.reset.hide();
        self.new_player.hide();
        self.start.hide();
    }
}
