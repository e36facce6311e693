//! The main loop, the panel's four states, and Step 5.

use std::path::PathBuf;

use graphwin::*;

use crate::cell::{Cell, GOAL};
use crate::extras::keyboard::{self, Shortcut};
use crate::extras::maze::Maze;
use crate::extras::score_file::Score;
use crate::field::{FIELD_SIZE, Field, create_field, move_pete};
use crate::panel::{Panel, create_panel};
use crate::scores::{scores_in, scores_out};
use crate::sensors::{border_crossed, move_cost};
use crate::shared::widgets::{beside, forget_earlier_clicks};
use graphwin_common::console;

const ROUTE_HINT: &str = "Press B to see a best route.";

#[derive(Clone, Copy, PartialEq)]
enum State {
    Initial,
    Naming,
    Playing,
    Over,
}

struct Game {
    state: State,
    panel: Panel,
    field: Option<Field>,
    maze: Maze,
    name: String,
    score: u64,
    score_file: PathBuf,
}

/// Opens the Game Panel and plays until EXIT, or until the panel is closed.
pub fn play(score_file: PathBuf, first_maze: u64) {
    let mut game = Game {
        state: State::Initial,
        panel: create_panel(),
        field: None,
        maze: Maze::numbered(first_maze),
        name: String::new(),
        score: 0,
        score_file,
    };
    game.show_top_scores(Panel::show_initial);

    while game.panel.win.is_open() {
        wait_for_input();
        if let Some(click) = game.panel.win.check_mouse() {
            if game.panel.exit.clicked(click) {
                break;
            }
            game.click_panel(click);
        }
        if let Some(click) = game.field.as_ref().and_then(|field| field.win.check_mouse()) {
            game.click_field(click);
        }
        if let Some(shortcut) = keyboard::check(&game.panel, game.field.as_ref()) {
            game.use_shortcut(shortcut);
        }
        if game.field.as_ref().is_some_and(|field| field.win.is_closed()) {
            game.close_field();
        }
    }
}

impl Game {
    fn click_panel(&mut self, click: Point) {
        if self.panel.new_player.clicked(click) {
            self.ask_name();
        } else if self.panel.start.clicked(click) {
            self.start();
        } else if self.panel.reset.clicked(click) {
            self.reset();
        }
    }

    fn click_field(&mut self, click: Point) {
        if self.state == State::Playing {
            self.take_turn(click);
        } else {
            self.close_field();
        }
    }

    /// NEW PLAYER.
    fn ask_name(&mut self) {
        self.field = None;
        self.state = State::Naming;
        self.panel.show_naming(&self.name);
    }

    /// START!
    fn start(&mut self) {
        let name = self.panel.name_box.get_text().trim().to_string();
        if name.is_empty() {
            self.panel.show_warning("The name is blank. Please type one.");
            return;
        }
        // The first player gets the maze that the program began with.
        if !self.name.is_empty() {
            self.maze = self.maze.next();
        }
        self.name = name;
        self.reset();
    }

    /// RESET: the same player and the same maze, from the start.
    fn reset(&mut self) {
        self.state = State::Playing;
        self.score = 0;
        self.panel.show_playing(&self.name);
        self.panel.show_facts(&self.maze.summary());
        self.panel.show_hint("Click in Pete's row or column, or use the arrows.");
        match &mut self.field {
            Some(field) if field.win.is_open() => field.reset(),
            _ => {
                self.field =
                    Some(create_field(&self.maze.sensors, beside(&self.panel.win, FIELD_SIZE)))
            }
        }
    }

    /// Steps 4, 6 and 8 in turn: moves Pete, names the border that he crossed, and scores it.
    fn take_turn(&mut self, click: Point) {
        let Some(field) = &self.field else { return };
        let Some((from, to)) = move_pete(&field.pete, click) else { return };
        let border = border_crossed(from, to);
        self.score += move_cost(&border, &self.maze.sensors);
        self.panel.show_score(self.score);
        if to == GOAL {
            self.finish();
        }
    }

    /// Step 5: Pete is on the red cell. Saves the score, and leaves the Field to be clicked away.
    fn finish(&mut self) {
        let saved = scores_out(&self.score_file, &self.name, self.score);
        self.state = State::Over;
        if self.show_top_scores(Panel::show_over) {
            self.panel.show_hint(ROUTE_HINT);
        }
        self.panel.show_facts(&self.maze.verdict(self.score));
        match saved {
            Ok(written) if written == self.name => {}
            Ok(written) => {
                self.panel.show_warning(&format!("The file's encoding holds only: {written}"))
            }
            Err(error) => {
                console::warn(format!("{error}. Not saved: {},{}", self.name, self.score));
                self.panel.show_warning(&format!("Score not saved: {}", error.cause));
            }
        }
        if let Some(field) = &mut self.field {
            field.show_finished();
            forget_earlier_clicks(&field.win);
        }
    }

    /// During play, this is giving up.
    fn close_field(&mut self) {
        self.field = None;
        self.panel.withdraw_hint(ROUTE_HINT);
        if self.state == State::Playing {
            self.state = State::Over;
            if self.show_top_scores(Panel::show_over) {
                self.panel.show_hint("You gave up, so nothing was recorded.");
            }
            self.panel.show_facts(&self.maze.summary());
        }
    }

    /// Puts the panel in a state that lists the top scores, and says whether they could be read.
    fn show_top_scores(&mut self, show_state: fn(&mut Panel, &[Score])) -> bool {
        let top = scores_in(&self.score_file);
        show_state(&mut self.panel, top.as_deref().unwrap_or(&[]));
        if let Err(error) = &top {
            console::warn(error);
            self.panel.show_warning(&format!("Cannot read the scores: {}", error.cause));
        }
        top.is_ok()
    }

    /// Beyond the handout: does what a key stands for, where the state allows it.
    fn use_shortcut(&mut self, shortcut: Shortcut) {
        match (shortcut, self.state, &mut self.field) {
            (Shortcut::GreenButton, State::Naming, _) => self.start(),
            (Shortcut::GreenButton, _, _) => self.ask_name(),
            (Shortcut::Reset, State::Playing | State::Over, _) => self.reset(),
            (Shortcut::Step { right, down }, State::Playing, Some(field)) => {
                if let Some(next) = Cell::at(field.pete.get_center()).step(right, down) {
                    self.take_turn(next.center());
                }
            }
            (Shortcut::BestRoute, State::Over, Some(field)) => self.maze.draw_best_route(field),
            _ => {}
        }
    }
}
