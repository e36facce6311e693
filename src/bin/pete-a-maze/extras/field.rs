//! The full game's Field: a numbered maze, and the routes that are drawn after the finish.

use std::collections::HashSet;

use graphwin::more::*;

use super::effects::Effects;
use super::lettering::plain_label;
use super::maze::{self, Maze, center};
use super::par::{Cell, GOAL, START};
use super::prepare_window;
use crate::assignment::{cell_at, is_finished, move_pete, rectangle};
use crate::shared::common_controls::RESULT_TIME;
use crate::shared::layout::Position;

pub const WIDTH: i32 = 400;
/// The player's route is a broad line, and a best one a row of dots, which shows on top of it.
const ROUTE_WIDTH: i32 = 9;
const DOTS_A_STEP: i32 = 4;

pub struct Field {
    pub win: GraphWin,
    pub score: u64,
    /// The cells that Pete has been in, in order.
    pub route: Vec<Cell>,
    pete: Rectangle,
    sensors: Vec<String>,
    effects: Effects,
    /// The routes and the message.
    result: Group,
    /// When the message may first be clicked away, while that is still to come.
    stays_until: Option<f64>,
}

impl Field {
    pub fn open(maze: &Maze, (x, y): Position) -> Field {
        let win = GraphWin::new("The Field", WIDTH, WIDTH);
        win.set_position(x, y);
        win.set_background("white");
        prepare_window(&win);
        draw_maze(&win, maze);
        let pete = rectangle(2, 2, 36, 36, "gold", "black").draw(&win);
        Field {
            win,
            score: 0,
            route: vec![START],
            effects: Effects::new(&pete),
            pete,
            sensors: maze.borders.clone(),
            result: Group::new(),
            stays_until: None,
        }
    }

    pub fn pete_cell(&self) -> Cell {
        cell_at(self.pete.get_center())
    }

    pub fn is_finished(&self) -> bool {
        is_finished(&self.pete)
    }

    /// Whether it changes with time alone.
    pub fn is_moving(&self) -> bool {
        self.effects.is_moving() || self.is_result_fresh()
    }

    pub fn animate(&mut self) {
        self.effects.animate();
        self.stays_until.take_if(|time| clock() >= *time);
    }

    /// Whether the message has only just come, so that clicks must wait.
    pub fn is_result_fresh(&self) -> bool {
        self.stays_until.is_some()
    }

    /// Moves Pete toward a click. Gives what that cost, if he moved.
    pub fn step(&mut self, click: Point) -> Option<u64> {
        let from = self.pete.get_center();
        let cost = Some(move_pete(&self.pete, click, &self.sensors)).filter(|cost| *cost > 0)?;
        self.score += cost;
        self.route.push(self.pete_cell());
        self.effects.slide(&self.win, from);
        if cost > 1 {
            self.effects.flash(&self.win, along(from, self.pete.get_center(), 0.5), cost);
        }
        self.effects.raise();
        Some(cost)
    }

    /// Back to the start of the same maze, in the same window.
    pub fn reset(&mut self) {
        // A click that was waiting to close the message is no first move.
        if self.is_finished() {
            self.forget_clicks();
        }
        self.stays_until = None;
        self.effects.stop();
        self.result.undraw();
        self.pete.move_to(center(START));
        (self.score, self.route) = (0, vec![START]);
    }

    /// Shows Pete on the goal, with the way that he took, a best one if it is given, and the message.
    pub fn show_result(&mut self, route: &[Cell], best_route: &[Cell]) {
        self.pete.move_to(center(GOAL));
        self.result.undraw();
        self.result = Group::new();
        add_line(&self.result, route);
        add_dots(&self.result, best_route);
        // The plate lies between two rows, so a route that goes under it comes straight out again.
        self.result.add(&rectangle(104, 187, 192, 26, "white", "black"));
        self.result.add(&plain_label(200, 200, "Finished! Click to Close", 12));
        self.result.draw(&self.win);
        self.effects.raise();
    }

    pub fn celebrate(&mut self) {
        self.effects.celebrate(&self.win);
    }

    /// Puts the message on the screen, and starts its time. Earlier clicks were not meant for it.
    pub fn hold_result(&mut self) {
        self.win.flush();
        self.forget_clicks();
        self.stays_until = Some(clock() + RESULT_TIME);
    }

    fn forget_clicks(&self) {
        while self.win.check_mouse().is_some() {}
    }
}

fn add_line(group: &Group, route: &[Cell]) {
    let mut drawn = HashSet::new();
    for step in route.windows(2).filter(|step| drawn.insert(*step)) {
        let (from, to) = (center(step[0]), center(step[1]));
        // Going on by half the width fills the corner at a turn.
        let line = Line::new(from, along(from, to, 1.0 + f64::from(ROUTE_WIDTH) / 2.0 / 40.0));
        line.set_fill("sky blue");
        line.set_width(ROUTE_WIDTH);
        group.add(&line);
    }
}

fn add_dots(group: &Group, route: &[Cell]) {
    for step in route.windows(2) {
        for place in 0..DOTS_A_STEP {
            let part = f64::from(place) / f64::from(DOTS_A_STEP);
            let dot = Circle::new(along(center(step[0]), center(step[1]), part), 2);
            dot.set_fill("black");
            group.add(&dot);
        }
    }
}

fn along(from: Point, to: Point, part: f64) -> Point {
    Point::new(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part)
}

fn draw_maze(win: &GraphWin, maze: &Maze) {
    for cell @ (column, row) in maze::cells() {
        let fill = match cell {
            START => "green",
            GOAL => "red",
            _ => "",
        };
        rectangle(40 * column, 40 * row, 40, 40, fill, "light grey").draw(win);
    }
    // To some eyes the red and the green are alike, so the goal is a target too.
    for radius in [6, 13] {
        let ring = Circle::new(center(GOAL), radius).draw(win);
        ring.set_outline("white");
        ring.set_width(3);
    }
    for &((column, row), (next_column, _)) in &maze.sensors {
        let (x, y) = (40 * column, 40 * row);
        if next_column > column {
            rectangle(x + 38, y + 2, 5, 36, "orange", "").draw(win);
        } else {
            rectangle(x + 2, y + 38, 36, 5, "orange", "").draw(win);
        }
    }
}
