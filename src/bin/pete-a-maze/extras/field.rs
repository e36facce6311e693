//! The assignment's Field with a numbered maze, and with what is drawn on top of it.

use graphwin::more::*;

use super::flash::Flash;
use super::maze::{Maze, center};
use super::par::{Cell, GOAL, START};
use super::slide::Slide;
use super::{ICON, lettering, routes};
use crate::assignment::{cell_at, create_field, is_finished, move_pete, rectangle};
use crate::shared::common_controls::RESULT_TIME;
use crate::shared::layout::{Position, prepare_window};

pub struct Field {
    pub win: GraphWin,
    pub maze: Maze,
    pub score: u64,
    pete: Rectangle,
    sensors: Vec<String>,
    /// The cells that Pete has been in, in order.
    route: Vec<Cell>,
    slide: Slide,
    flashes: Vec<Flash>,
    /// What is drawn after the finish: the routes, or the message.
    result: Group,
    /// When the result may first be clicked away.
    held_until: f64,
}

impl Field {
    pub fn open(maze: Maze, (x, y): Position) -> Field {
        // The same dice give the same sensors.
        seed(maze.number);
        let (win, pete, sensors) = create_field(x, y);
        prepare_window(&win, ICON);
        // To some eyes the red and the green are alike, so the goal is a target too.
        for radius in [6, 13] {
            let ring = Circle::new(center(GOAL), radius).draw(&win);
            ring.set_outline("white");
            ring.set_width(3);
        }
        pete.raise();
        // It is on the screen before the last Field closes, so the desktop does not flash between.
        win.flush();
        let (route, slide, flashes, result) = (vec![START], Slide::of(&pete), vec![], Group::new());
        Field { win, maze, score: 0, pete, sensors, route, slide, flashes, result, held_until: 0.0 }
    }

    pub fn is_finished(&self) -> bool {
        is_finished(&self.pete)
    }

    /// Where to click for a step right and down. At the edge that is Pete's own cell.
    pub fn beside_pete(&self, (right, down): (i32, i32)) -> Point {
        let (column, row) = cell_at(self.pete.get_center());
        center(((column + right).clamp(0, 9), (row + down).clamp(0, 9)))
    }

    /// Moves Pete toward a click. Gives what that cost, if he moved.
    pub fn step(&mut self, click: Point) -> Option<u64> {
        let from = self.pete.get_center();
        let cost = move_pete(&self.pete, click, &self.sensors);
        if cost == 0 {
            return None;
        }
        self.score += cost;
        self.route.push(cell_at(self.pete.get_center()));
        if self.is_finished() {
            self.result = routes::line(&self.route).draw(&self.win);
            // The plate lies between two rows, so a route that goes under it comes straight out again.
            self.result.add(&rectangle(104, 187, 192, 26, "white", "black"));
            self.result.add(&lettering::plain_label(200, 200, "Finished! Click to Close", 12));
        }
        self.slide.begin(&self.win, from);
        if cost > 1 {
            let sensor = routes::along(from, self.pete.get_center(), 0.5);
            self.flashes.push(Flash::of_cost(&self.win, sensor, cost));
        }
        if self.is_finished() && self.score == self.maze.par {
            self.flashes.push(Flash::of_par(&self.win));
        }
        Some(cost)
    }

    /// Brings what moves up to date, and says whether anything will change with time alone.
    pub fn animate(&mut self) -> bool {
        self.flashes.retain(Flash::animate);
        self.slide.animate() || !self.flashes.is_empty() || self.is_result_fresh()
    }

    /// Back to the start of the same maze.
    pub fn reset(&mut self) {
        self.bring_back();
        // A click that was waiting to close the result is no first move.
        while self.is_finished() && self.win.check_mouse().is_some() {}
        self.pete.move_to(center(START));
        (self.score, self.route, self.held_until) = (0, vec![START], 0.0);
    }

    /// Draws a best route over the player's own. The message would hide part of it, and so goes.
    pub fn show_best_route(&mut self) {
        self.bring_back();
        self.result = routes::line(&self.route).draw(&self.win);
        self.result.add(&routes::dots(&self.maze.best_route));
        self.pete.move_to(center(GOAL));
        self.pete.raise();
        self.hold_result();
    }

    /// Puts the result on the screen, and starts its time. Earlier clicks were not meant for it.
    pub fn hold_result(&mut self) {
        self.win.flush();
        while self.win.check_mouse().is_some() {}
        self.held_until = clock() + RESULT_TIME;
    }

    /// Whether the result has only just come, so that clicks must wait.
    pub fn is_result_fresh(&self) -> bool {
        self.win.is_open() && clock() < self.held_until
    }

    /// Shows the bare maze in front of other windows, even if it was closed or minimised.
    fn bring_back(&mut self) {
        self.slide.stop();
        self.flashes.clear();
        self.result.undraw();
        let place = self.win.get_position();
        // A desktop that does not say where a window is does not let us raise it, but a new one shows.
        if self.win.is_open() && (place.is_some() || self.win.has_focus()) {
            self.win.raise();
        } else {
            let new = Field::open(self.maze.clone(), place.unwrap_or_default());
            *self = Field { score: self.score, route: self.route.clone(), ..new };
        }
    }
}
