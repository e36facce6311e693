//! Numbered mazes, and the best way through them.

use std::collections::{HashMap, VecDeque};

use graphwin::*;

use crate::assignment::{border_between, move_cost};

/// A column and a row.
pub type Cell = (i32, i32);

pub const START: Cell = (0, 0);
pub const GOAL: Cell = (9, 9);

/// The mazes that the game picks for itself have numbers below this.
const MAZE_NUMBERS: u64 = 1_000_000;

pub struct Maze {
    pub number: u64,
    /// The two cells on either side of each sensor, the upper or left one first.
    pub sensors: Vec<(Cell, Cell)>,
    /// The same, as the assignment names them.
    pub borders: Vec<String>,
    /// The lowest score that is possible.
    pub par: u64,
    /// One of the ways to make par, from the green cell to the red.
    pub best_route: Vec<Cell>,
}

impl Maze {
    /// One number gives one maze, on every platform and in every release.
    pub fn deal(number: u64) -> Maze {
        seed(number);
        let mut sensors = Vec::new();
        for cell @ (column, row) in cells() {
            for neighbor in [(column + 1, row), (column, row + 1)] {
                if is_inside(&neighbor) && random() < 0.4 {
                    sensors.push((cell, neighbor));
                }
            }
        }
        let borders: Vec<_> = sensors.iter().map(|&(from, to)| border_between(from, to)).collect();
        let (par, best_route) = solve(&borders);
        Maze { number, sensors, borders, par, best_route }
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

/// Row by row.
pub fn cells() -> impl Iterator<Item = Cell> {
    (0..10).flat_map(|row| (0..10).map(move |column| (column, row)))
}

pub fn is_inside((column, row): &Cell) -> bool {
    (0..10).contains(column) && (0..10).contains(row)
}

pub fn center((column, row): Cell) -> Point {
    Point::new(40 * column + 20, 40 * row + 20)
}

/// Works back from the goal, looking at a cell again whenever a cheaper way from it turns up.
fn solve(sensors: &[String]) -> (u64, Vec<Cell>) {
    // For each cell: the lowest score from there to the goal, and the next cell on that way.
    let mut best = HashMap::from([(GOAL, (0, GOAL))]);
    let mut to_visit = VecDeque::from([GOAL]);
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
