//! What the full game adds to the Field: the routes that are drawn after the finish.

use std::collections::HashSet;

use graphwin::*;

use super::maze::{Cell, START, center};
use super::prepare_window;
use crate::assignment::{Field, Panel, cell_at, move_pete};

/// How a route is drawn. Both colours are pale enough to read the message through.
struct RouteStyle {
    color: &'static str,
    width: i32,
    /// Down and to the left of the cells' centres, so that the two routes can run side by side.
    offset: i32,
}

const PLAYERS_ROUTE: RouteStyle = RouteStyle { color: "sky blue", width: 7, offset: 0 };
const BEST_ROUTE: RouteStyle = RouteStyle { color: "hot pink", width: 3, offset: 8 };

pub struct FullField {
    pub plain: Field,
    /// The cells that Pete has been in, in order.
    route: Vec<Cell>,
    lines: Vec<Line>,
}

impl FullField {
    pub fn new(plain: Field) -> FullField {
        prepare_window(&plain.win);
        FullField { plain, route: vec![START], lines: Vec::new() }
    }

    pub fn pete_cell(&self) -> Cell {
        cell_at(self.plain.pete.get_center())
    }

    /// Hands a click to the assignment, and gives what it cost if Pete moved.
    pub fn click(&mut self, panel: &Panel, click: Point) -> Option<u64> {
        let before = self.plain.score;
        move_pete(&mut self.plain, panel, click);
        let cost = self.plain.score - before;
        if cost == 0 {
            return None;
        }
        self.route.push(self.pete_cell());
        Some(cost)
    }

    /// Back to the start of the same maze, in the same window.
    pub fn reset(&mut self) {
        self.lines.drain(..).for_each(|line| line.undraw());
        self.route = vec![START];
        self.plain.message_plate.undraw();
        self.plain.message.undraw();
        self.plain.pete.move_to(center(START));
        self.plain.crossed.clear();
        self.plain.score = 0;
    }

    pub fn draw_players_route(&mut self) {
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
            self.lines.push(line.draw(&self.plain.win));
        }
        self.plain.pete.raise();
        self.plain.message.raise();
    }
}
