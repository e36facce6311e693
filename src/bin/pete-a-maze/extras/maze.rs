//! A numbered maze, ready to be played.

use graphwin::*;

use super::level::{self, Level};
use super::par::{Cell, Costs};
use crate::assignment::border_between;

/// The mazes that follow one another with no level have numbers below this.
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
    /// The number of the maze that follows when no level is chosen. It is never this one.
    pub next_number: u64,
    /// "daily", the name of its level, or nothing.
    kind: &'static str,
}

impl Maze {
    pub fn deal(number: u64) -> Maze {
        let costs = Costs::deal(number);
        // The dice go on from where dealing left them, so a recorded game meets the same mazes.
        let next_number = (number % MAZE_NUMBERS + randrange(1, MAZE_NUMBERS)) % MAZE_NUMBERS;
        let sensors = costs.sensors();
        let borders = sensors.iter().map(|&(from, to)| border_between(from, to)).collect();
        let daily = level::date_of(number).map(|_| "daily");
        let kind = daily.or_else(|| Level::of(&costs).map(Level::name)).unwrap_or("");
        let (par, best_route) = (costs.par(), costs.best_route());
        Maze { number, sensors, borders, par, best_route, next_number, kind }
    }

    pub fn summary(&self) -> String {
        format!("Maze {}   Par {}   {}", self.number, self.par, self.kind).trim_end().to_string()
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
