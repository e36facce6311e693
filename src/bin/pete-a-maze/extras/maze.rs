//! Numbered mazes, and the best way through them.

use std::collections::{HashMap, VecDeque};

use graphwin::*;

use crate::assignment::{Field, border_between, create_field, move_cost};
use crate::shared::layout::Position;

/// A column and a row.
pub type Cell = (i32, i32);

pub const START: Cell = (0, 0);
const GOAL: Cell = (9, 9);

/// The mazes that the game picks for itself have numbers below this.
const MAZE_NUMBERS: u64 = 1_000_000;

pub struct Maze {
    pub number: u64,
    /// The lowest score that is possible.
    pub par: u64,
    /// One of the ways to make par, from the green cell to the red.
    pub best_route: Vec<Cell>,
}

impl Maze {
    /// Opens a maze's Field. One number gives one maze, on every platform and in every release.
    pub fn open(number: u64, (x, y): Position) -> (Maze, Field) {
        seed(number);
        let field = create_field(x, y);
        let (par, best_route) = solve(&field.sensors);
        (Maze { number, par, best_route }, field)
    }

    /// The number of another maze, never this one.
    pub fn next_number(&self) -> u64 {
        (self.number % MAZE_NUMBERS + randrange(1, MAZE_NUMBERS)) % MAZE_NUMBERS
    }

    pub fn summary(&self) -> String {
        format!("Maze {}   Par {}", self.number, self.par)
    }

    /// How a finished game compares with par.
    pub fn verdict(&self, score: u64) -> String {
        match score - self.par {
            0 => format!("{}   You: {score}, perfect!", self.summary()),
            over => format!("{}   You: {score}, {over} over", self.summary()),
        }
    }
}

pub fn center((column, row): Cell) -> Point {
    Point::new(40 * column + 20, 40 * row + 20)
}

/// Works back from the goal, looking at a cell again whenever a cheaper way from it turns up.
fn solve(sensors: &[String]) -> (u64, Vec<Cell>) {
    // For each cell: the lowest score from there to the goal, and the next cell on that way.
    let mut best = HashMap::from([(GOAL, (0, GOAL))]);
    let mut to_visit = VecDeque::from([GOAL]);
    let is_inside = |(column, row): &Cell| (0..10).contains(column) && (0..10).contains(row);
    while let Some(cell @ (column, row)) = to_visit.pop_front() {
        let around = [(column - 1, row), (column, row - 1), (column + 1, row), (column, row + 1)];
        for neighbor in around.into_iter().filter(is_inside) {
            let score = best[&cell].0 + move_cost(&border_between(neighbor, cell), sensors);
            if best.get(&neighbor).is_none_or(|(known, _)| score < *known) {
                best.insert(neighbor, (score, cell));
                to_visit.push_back(neighbor);
            }
        }
    }
    let mut route = vec![START];
    let mut cell = START;
    while cell != GOAL {
        cell = best[&cell].1;
        route.push(cell);
    }
    (best[&START].0, route)
}
