//! The full game's Game Panel: its four states, its buttons, and the ring under the pointer.

use std::path::Path;

use graphwin::more::*;

use super::chooser::{Answer, Chooser};
use super::dealer::Dealer;
use super::lettering::{plain_label, set_text_to_fit, shrink_text_to_fit, small_button};
use super::maze::Maze;
use super::scorekeeper::Outcome;
use super::{prepare_window, score_file, top_scores};
use crate::assignment::{label, rectangle};
use crate::shared::{console, layout};

/// The widest that a line of the panel may be, in pixels.
const LINE_ROOM: i32 = 290;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Initial,
    Naming,
    Playing,
    Over,
}

/// What a button or its key asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Reset,
    /// NEW PLAYER or START!, whichever is shown.
    Green,
    Exit,
    Level,
    NewMaze,
    BestRoute,
    Record,
    Help,
}

pub struct Panel {
    pub win: GraphWin,
    pub state: State,
    /// While this is shown, it takes the place of the state's own middle.
    pub chooser: Option<Chooser>,
    /// The handout's three.
    reset: Rectangle,
    green: Rectangle,
    exit: Rectangle,
    /// The others that are shown.
    buttons: Vec<(Button, Control)>,
    name_box: Entry,
    name_warning: Text,
    sound_notice: Text,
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
            chooser: None,
            reset: rectangle(5, 165, 75, 30, "yellow", "black"),
            green: rectangle(88, 165, 124, 30, "green", "black"),
            exit: rectangle(220, 165, 75, 30, "red", "black"),
            buttons: Vec::new(),
            name_box,
            name_warning: label(150, 122, "A name cannot be blank.", 10, "red4"),
            sound_notice: plain_label(272, 35, "", 8),
        }
    }

    /// Clears the panel, and draws the title bar and the handout's controls.
    fn begin(&mut self, state: State) {
        (self.state, self.chooser) = (state, None);
        self.buttons.clear();
        self.win.clear();
        rectangle(0, 0, 300, 40, "white", "").draw(&self.win);
        label(150, 20, "Pete-A-Maze", 22, "black").draw(&self.win);
        self.add_button(272, 18, 48, "Help", Control::Help);
        self.sound_notice.draw(&self.win);
        self.exit.draw(&self.win);
        label(257, 180, "EXIT", 12, "white").draw(&self.win);
        self.green.draw(&self.win);
        let green_words = if state == State::Naming { "START!" } else { "NEW PLAYER" };
        label(150, 180, green_words, 12, "white").draw(&self.win);
        if matches!(state, State::Playing | State::Over) {
            self.reset.draw(&self.win);
            label(42, 180, "RESET", 12, "black").draw(&self.win);
            self.add_button(29, 18, 52, "Record", Control::Record);
        }
    }

    fn add_button(&mut self, x: i32, y: i32, width: i32, words: &str, control: Control) -> &Button {
        self.buttons.push((small_button(x, y, width, words).draw(&self.win), control));
        &self.buttons[self.buttons.len() - 1].0
    }

    fn add_maze_buttons(&mut self, can_show_best_route: bool) {
        self.add_button(42, 149, 75, "Level (L)", Control::Level);
        self.add_button(137, 149, 98, "New maze (N)", Control::NewMaze);
        let best_route = self.add_button(245, 149, 100, "Best route (B)", Control::BestRoute);
        if !can_show_best_route {
            best_route.deactivate();
        }
    }

    /// The line above the buttons: a hint, or how the player did.
    fn show_note(&self, words: &str, style: &str) {
        let note = plain_label(150, 126, "", 11).draw(&self.win);
        note.set_style(style);
        shrink_text_to_fit(&note, words, 11, LINE_ROOM);
    }

    pub fn show_initial(&mut self, dealer: &Dealer, score_file: &Path) {
        self.begin(State::Initial);
        self.draw_top_scores(score_file, None, &Outcome::default());
        self.add_button(150, 149, 200, &dealer.summary(), Control::Level);
    }

    /// The name is selected, so that typing replaces it.
    pub fn show_naming(&mut self, name: &str, dealer: &Dealer) {
        self.begin(State::Naming);
        label(150, 68, "Player Name:", 13, "black").draw(&self.win);
        self.name_box.set_text(name);
        self.name_box.select_all();
        self.name_box.draw(&self.win);
        self.add_button(150, 149, 200, &dealer.summary(), Control::Level);
    }

    pub fn show_playing(&mut self, name: &str, maze: &Maze, score: u64, is_practice: bool) {
        self.begin(State::Playing);
        set_text_to_fit(&plain_label(150, 55, "", 13).draw(&self.win), name, LINE_ROOM);
        label(150, 81, &format!("Score: {score}"), 20, "black").draw(&self.win);
        let facts = plain_label(150, 107, "", 12).draw(&self.win);
        shrink_text_to_fit(&facts, &maze.summary(), 12, LINE_ROOM);
        if is_practice {
            self.show_note("Practice: this run is not saved.", "italic");
        } else if score == 0 {
            self.show_note("Click, or use the arrows, to reach the target.", "italic");
        }
        self.add_maze_buttons(false);
    }

    pub fn show_over(
        &mut self,
        maze: &Maze,
        outcome: &Outcome,
        has_finished: bool,
        score_file: &Path,
    ) {
        self.begin(State::Over);
        self.draw_top_scores(score_file, Some(maze), outcome);
        self.show_note(format!("{}   {}", outcome.verdict, outcome.remark).trim_end(), "bold");
        self.add_maze_buttons(has_finished);
    }

    pub fn show_chooser(&mut self, dealer: &Dealer) {
        self.begin(self.state);
        self.chooser = Some(Chooser::draw(&self.win, dealer.choice));
        // The number is typed here, though the key that asked for this may have come from the Field.
        self.win.raise();
    }

    /// A warning takes the place of the table's heading.
    fn draw_top_scores(&self, file: &Path, maze: Option<&Maze>, outcome: &Outcome) {
        let mut warning = outcome.warning.clone();
        let scores = score_file::read(file).unwrap_or_else(|error| {
            console::warn(&error);
            warning.get_or_insert(format!("Cannot read the scores: {}", error.cause));
            Vec::new()
        });
        top_scores::draw(&self.win, scores, outcome.players_row.clone());
        match (warning, maze) {
            (Some(warning), _) => {
                let text = label(150, 50, "", 10, "red4").draw(&self.win);
                shrink_text_to_fit(&text, &warning, 10, LINE_ROOM);
            }
            (None, Some(maze)) => {
                label(48, 50, "TOP SCORES", 10, "black").draw(&self.win);
                let facts = plain_label(295, 50, "", 10).draw(&self.win);
                facts.set_align("right");
                shrink_text_to_fit(&facts, &format!("Last: {}", maze.summary()), 10, 200);
            }
            (None, None) => _ = label(150, 50, "TOP SCORES", 10, "black").draw(&self.win),
        }
    }

    pub fn control_at(&self, click: Point) -> Option<Control> {
        let handouts = [
            (&self.exit, Control::Exit),
            (&self.green, Control::Green),
            (&self.reset, Control::Reset),
        ];
        let is_hit = |shape: &Rectangle| shape.is_drawn() && shape.contains(click);
        let control = handouts.into_iter().find(|(shape, _)| is_hit(shape)).map(|it| it.1);
        control.or_else(|| {
            self.buttons.iter().find(|(button, _)| button.clicked(click)).map(|it| it.1)
        })
    }

    pub fn click_chooser(&mut self, click: Point) -> Option<Answer> {
        self.chooser.as_mut()?.click(click)
    }

    /// What is in the name's Entry.
    pub fn typed_name(&self) -> String {
        self.name_box.get_text().trim().to_string()
    }

    pub fn refuse_blank_name(&self) {
        self.name_warning.undraw();
        self.name_warning.draw(&self.win);
    }

    /// Answers what needs no click: the pointer, typing, and muting.
    pub fn refresh(&mut self, sound_notice: &str) {
        if !self.typed_name().is_empty() {
            self.name_warning.undraw();
        }
        self.sound_notice.set_text(sound_notice);
        let pointer = self.win.get_pointer();
        for control in [&self.reset, &self.green, &self.exit] {
            layout::light(&Shape::from(control), pointer);
        }
        if let Some(chooser) = &mut self.chooser {
            chooser.refresh(pointer);
        }
    }
}
