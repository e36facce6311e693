//! The full game's Field: a numbered maze, and the routes that are drawn after the finish.

use std::collections::HashSet;

use graphwin::*;

use super::lettering::plain_label;
use super::maze::{self, Cell, GOAL, Maze, START, center};
use super::prepare_window;
use crate::assignment::{cell_at, is_finished, move_pete, rectangle};
use crate::shared::layout::Position;

pub const WIDTH: i32 = 400;

/// How a route is drawn. Both colours are pale enough to read the message through.
struct RouteStyle {
    color: &'static str,
    width: i32,
    /// Down and to the left of the cells' centres, so that the two routes can run side by side.
    offset: i32,
}

const PLAYERS_ROUTE: RouteStyle = RouteStyle { color: "sky blue", width: 7, offset: 0 };
const BEST_ROUTE: RouteStyle = RouteStyle { color: "hot pink", width: 3, offset: 8 };

pub struct Field {
    pub win: GraphWin,
    pub score: u64,
    pete: Rectangle,
    sensors: Vec<String>,
    message_plate: Rectangle,
    message: Text,
    /// The cells that Pete has been in, in order.
    route: Vec<Cell>,
    lines: Vec<Line>,
}

impl Field {
    pub fn open(maze: &Maze, (x, y): Position) -> Field {
        let win = GraphWin::new("The Field", WIDTH, WIDTH);
        win.set_position(x, y);
        win.set_background("white");
        prepare_window(&win);
        draw_maze(&win, maze);
        Field {
            pete: rectangle(2, 2, 36, 36, "gold", "black").draw(&win),
            win,
            score: 0,
            sensors: maze.borders.clone(),
            message_plate: rectangle(104, 187, 192, 26, "white", "black"),
            message: plain_label(200, 200, "Finished! Click to Close", 12),
            route: vec![START],
            lines: Vec::new(),
        }
    }

    pub fn pete_cell(&self) -> Cell {
        cell_at(self.pete.get_center())
    }

    pub fn is_finished(&self) -> bool {
        is_finished(&self.pete)
    }

    /// Gives what the click cost, if Pete moved.
    pub fn click(&mut self, click: Point) -> Option<u64> {
        if self.is_finished() {
            if !self.win.was_double_click() {
                self.win.close();
            }
            return None;
        }
        let cost = Some(move_pete(&self.pete, click, &self.sensors)).filter(|cost| *cost > 0)?;
        self.score += cost;
        self.route.push(self.pete_cell());
        Some(cost)
    }

    /// Back to the start of the same maze, in the same window.
    pub fn reset(&mut self) {
        self.lines.drain(..).for_each(|line| line.undraw());
        self.route = vec![START];
        self.message_plate.undraw();
        self.message.undraw();
        self.pete.move_to(center(START));
        self.score = 0;
    }

    pub fn show_finish(&mut self) {
        self.message_plate.draw(&self.win);
        self.message.draw(&self.win);
        // What is still waiting was not meant for the message.
        self.win.clear_input();
        self.draw_route(&self.route.clone(), PLAYERS_ROUTE);
    }

    pub fn draw_best_route(&mut self, route: &[Cell]) {
        if self.lines.iter().all(|line| line.get_fill() != BEST_ROUTE.color) {
            self.draw_route(route, BEST_ROUTE);
        }
    }

    /// The route goes over the message's plate and under its words, so neither hides the other.
    fn draw_route(&mut self, route: &[Cell], style: RouteStyle) {
        let mut drawn = HashSet::new();
        for step in route.windows(2).filter(|step| drawn.insert(*step)) {
            let (from, to) = (center(step[0]), center(step[1]));
            // Going on by half the width fills the corner at a turn.
            let beyond = f64::from(style.width) / 2.0 / from.distance_to(to);
            let end = Point::new(to.x + (to.x - from.x) * beyond, to.y + (to.y - from.y) * beyond);
            let line = Line::new(from, end);
            line.move_by(-style.offset, style.offset);
            line.set_fill(style.color);
            line.set_width(style.width);
            self.lines.push(line.draw(&self.win));
        }
        self.pete.raise();
        self.message.raise();
    }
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
    for &((column, row), (next_column, _)) in &maze.sensors {
        let (x, y) = (40 * column, 40 * row);
        if next_column > column {
            rectangle(x + 38, y + 2, 5, 36, "orange", "").draw(win);
        } else {
            rectangle(x + 2, y + 38, 36, 5, "orange", "").draw(win);
        }
    }
}
