//! The full game's main loop.

use std::collections::HashSet;
use std::path::PathBuf;

use graphwin::*;

use super::field::{self, Field};
use super::keyboard::{self, Shortcut};
use super::maze::{self, Maze};
use super::panel::{Control, Panel, State};
use super::score_file::{self, Score};
use crate::shared::console;
use crate::shared::layout::{self, Position};

const AGAIN_HINT: &str = "R: this maze again     N: a new maze";

struct Game {
    panel: Panel,
    field: Option<Field>,
    /// Where the Field last opened, and where the player has dragged it, if anywhere.
    field_opened_at: Position,
    field_moved_to: Option<Position>,
    first_maze: u64,
    maze: Option<Maze>,
    /// The mazes whose best route has been shown. Runs of them are practice.
    revealed: HashSet<u64>,
    score_file: PathBuf,
}

/// Opens the Game Panel and plays until EXIT, or until the panel is closed.
pub fn play(score_file: PathBuf, first_maze: u64) {
    let mut game = Game {
        panel: Panel::open(),
        field: None,
        field_opened_at: (0, 0),
        field_moved_to: None,
        first_maze,
        maze: None,
        revealed: HashSet::new(),
        score_file,
    };
    game.panel.show_top_scores(State::Initial, &game.score_file, None);

    while game.panel.win.is_open() {
        game.panel.refresh();
        wait_for_input();
        match game.panel.check_controls() {
            Some(Control::Exit) => break,
            Some(Control::Green) => game.press_green(),
            Some(Control::Reset) => game.reset(),
            None => {}
        }
        if let Some(click) = game.field_window().and_then(GraphWin::check_mouse) {
            game.click_field(click);
        }
        // Keys count whichever window has the focus.
        let key = game.panel.win.check_key().or_else(|| game.field_window()?.check_key());
        if let Some(shortcut) = key.and_then(keyboard::shortcut) {
            game.use_shortcut(shortcut);
        }
        if game.field.is_some() && game.field_window().is_none() {
            game.notice_closed_field();
        }
    }
}

impl Game {
    fn state(&self) -> State {
        self.panel.state
    }

    fn field_window(&self) -> Option<&GraphWin> {
        self.field.as_ref().map(|field| &field.win).filter(|win| win.is_open())
    }

    fn is_practice(&self) -> bool {
        self.maze.as_ref().is_some_and(|maze| self.revealed.contains(&maze.number))
    }

    fn click_field(&mut self, click: Point) {
        let Some(field) = &mut self.field else { return };
        if let Some(cost) = field.click(click) {
            self.panel.show_move(cost, field.score);
            if field.is_finished() {
                self.finish();
            }
        }
    }

    fn use_shortcut(&mut self, shortcut: Shortcut) {
        use State::{Initial, Naming, Over, Playing};
        match (shortcut, self.state()) {
            (Shortcut::GreenControl, Initial | Naming | Over) => self.press_green(),
            (Shortcut::LeaveNaming, Naming) if self.maze.is_none() => {
                self.panel.show_top_scores(Initial, &self.score_file, None);
            }
            (Shortcut::LeaveNaming, Naming) => self.show_over(None, AGAIN_HINT),
            (Shortcut::Reset, Playing | Over) => self.reset(),
            (Shortcut::NewMaze, Playing | Over) => self.deal_maze(),
            (Shortcut::BestRoute, Over) => self.reveal_best_route(),
            (Shortcut::Step { right, down }, Playing) => {
                let from = self.field.as_ref().map(Field::pete_cell);
                let to = from.map(|(column, row)| (column + right, row + down));
                if let Some(cell) = to.filter(maze::is_inside) {
                    self.click_field(maze::center(cell));
                }
            }
            _ => {}
        }
    }

    /// NEW PLAYER or START!, whichever is shown.
    fn press_green(&mut self) {
        if self.state() != State::Naming {
            self.take_field();
            self.panel.show_naming();
        } else if self.panel.accept_name() {
            self.deal_maze();
        }
    }

    fn deal_maze(&mut self) {
        self.open_field(self.maze.as_ref().map_or(self.first_maze, Maze::next_number));
    }

    /// RESET: the same player and the same maze, from the start.
    fn reset(&mut self) {
        match (&mut self.field, &self.maze) {
            (Some(field), _) if field.win.is_open() => {
                field.reset();
                self.show_playing();
            }
            (_, Some(maze)) => self.open_field(maze.number),
            (_, None) => {}
        }
    }

    fn open_field(&mut self, maze_number: u64) {
        let old_field = self.take_field();
        let panel = &self.panel.win;
        self.field_opened_at = self.field_moved_to.unwrap_or_else(|| {
            layout::beside(panel.get_position(), panel.get_width(), field::WIDTH)
        });
        let field = Field::open(self.maze.insert(Maze::deal(maze_number)), self.field_opened_at);
        // The old Field stays until the new one covers it, so the desktop does not flash between.
        self.field.insert(field).win.flush();
        drop(old_field);
        self.show_playing();
    }

    /// Takes the Field, which closes when it is dropped, and notes where the player has put it.
    fn take_field(&mut self) -> Option<Field> {
        let field = self.field.take()?;
        let position = field.win.get_position();
        if position != Some(self.field_opened_at) {
            self.field_moved_to = position;
        }
        Some(field)
    }

    fn notice_closed_field(&mut self) {
        self.take_field();
        if self.state() == State::Playing {
            self.show_over(None, "You gave up, so nothing was recorded.");
        } else {
            self.panel.offer_hint(AGAIN_HINT);
        }
    }

    /// Pete is on the red cell.
    fn finish(&mut self) {
        let Some(field) = &mut self.field else { return };
        field.show_finish();
        let points = field.score;
        if self.is_practice() {
            self.show_over(None, "Practice is not saved.     N: a new maze");
        } else {
            self.save(points);
        }
        if let Some(maze) = &self.maze {
            self.panel.show_facts(&maze.verdict(points));
        }
        // The message shows only now, and clicks that came while saving were not meant for it.
        if let Some(win) = self.field_window() {
            win.flush();
            while win.check_mouse().is_some() {}
        }
    }

    fn save(&mut self, points: u64) {
        let name = self.panel.name.clone();
        let saved = score_file::append(&self.score_file, &name, points);
        let row = saved.as_ref().ok().map(|written| (written.clone(), points));
        self.show_over(row, "Blue: your route     B: a best one     N: a new maze");
        match saved {
            Ok(written) if written == name => {}
            Ok(written) => {
                self.panel.show_warning(&format!("The file's encoding holds only: {written}"))
            }
            Err(error) => {
                console::warn(format!("{error}. Not saved: {name},{points}"));
                self.panel.show_warning(&format!("Score not saved: {}", error.cause));
            }
        }
    }

    fn reveal_best_route(&mut self) {
        if let (Some(field), Some(maze)) = (&mut self.field, &self.maze) {
            field.draw_best_route(&maze.best_route);
            self.revealed.insert(maze.number);
            self.panel.offer_hint("Pink makes par. More runs here are practice.");
        }
    }

    fn show_playing(&mut self) {
        self.panel.show_playing();
        let hint = if self.is_practice() {
            "Practice: not saved.     N: a new maze"
        } else {
            "R: start again     N: a new maze"
        };
        self.show_maze(hint);
    }

    fn show_over(&mut self, players_row: Option<Score>, hint: &str) {
        self.panel.show_top_scores(State::Over, &self.score_file, players_row);
        self.show_maze(hint);
    }

    fn show_maze(&self, hint: &str) {
        if let Some(maze) = &self.maze {
            self.panel.show_facts(&maze.summary());
        }
        self.panel.offer_hint(hint);
    }
}
