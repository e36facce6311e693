//! A numbered maze: what is known of it before its Field opens.

use graphwin::Point;

use super::level::{self, Level};
use super::par::{Cell, Costs};

#[derive(Clone)]
pub struct Maze {
    pub number: u64,
    /// The lowest score that is possible.
    pub par: u64,
    /// One of the ways to make par, from the green cell to the red.
    pub best_route: Vec<Cell>,
    pub summary: String,
}

impl Maze {
    pub fn deal(number: u64) -> Maze {
        let costs = Costs::deal(number);
        let par = costs.par();
        let summary = match (level::date_of(number), Level::of(&costs)) {
            (Some(date), _) => format!("Maze of {date}   Par {par}   Daily"),
            (None, Some(level)) => format!("Maze {number}   Par {par}   {}", level.name()),
            (None, None) => format!("Maze {number}   Par {par}"),
        };
        Maze { number, par, best_route: costs.best_route(), summary }
    }
}

pub fn center((column, row): Cell) -> Point {
    Point::new(40 * column + 20, 40 * row + 20)
}
