//! Numbered mazes, and the best way through them.

use std::collections::{HashMap, VecDeque};

use graphwin::*;

use crate::cell::{Cell, GOAL, START};
use crate::field::Field;
use crate::sensors::{Border, border_crossed, move_cost, place_sensors};

/// The mazes that the game picks for itself have numbers below this.
const MAZE_NUMBERS: u64 = 1_000_000;

pub struct Maze {
    number: u64,
    pub sensors: Vec<Border>,
    pub best_score: u64,
    /// One of the ways to get `best_score`, from the green cell to the red.
    pub best_route: Vec<Cell>,
}

impl Maze {
    /// One number gives one maze, on every platform and in every release.
    pub fn numbered(number: u64) -> Maze {
        seed(number);
        let sensors = place_sensors();
        let (best_score, best_route) = solve(&sensors);
        Maze { number, sensors, best_score, best_route }
    }

    /// Another maze, never this one.
    pub fn next(&self) -> Maze {
        let leap = randrange(1, MAZE_NUMBERS);
        Maze::numbered((self.number % MAZE_NUMBERS + leap) % MAZE_NUMBERS)
    }

    pub fn summary(&self) -> String {
        format!("Maze {}   Best: {}", self.number, self.best_score)
    }

    /// How a finished game compares with the best.
    pub fn verdict(&self, score: u64) -> String {
        match score - self.best_score {
            0 => format!("{}   You: {score}, perfect!", self.summary()),
            over => format!("{}   You: {score}, {over} over", self.summary()),
        }
    }

    /// Draws the best route as a line of arrows, beneath the closing message.
    pub fn draw_best_route(&self, field: &mut Field) {
        let is_drawn_already = field.overlay.len() >= self.best_route.len();
        if is_drawn_already {
            return;
        }
        let message = std::mem::take(&mut field.overlay);
        for pair in self.best_route.windows(2) {
            let arrow = Line::new(pair[0].center(), pair[1].center());
            arrow.set_fill("blue");
            arrow.set_width(3);
            arrow.set_arrow("last");
            field.overlay.push(arrow.draw(&field.win).into());
        }
        for part in message {
            part.raise();
            field.overlay.push(part);
        }
    }
}

/// Works back from the goal, looking at a cell again whenever a cheaper way from it turns up.
fn solve(sensors: &[Border]) -> (u64, Vec<Cell>) {
    // For each cell: the lowest score from there to the goal, and the next cell on that way.
    let mut best = HashMap::from([(GOAL, (0, GOAL))]);
    let mut to_visit = VecDeque::from([GOAL]);
    while let Some(cell) = to_visit.pop_front() {
        for (right, down) in [(-1, 0), (0, -1), (1, 0), (0, 1)] {
            let Some(neighbor) = cell.step(right, down) else { continue };
            let score = best[&cell].0 + move_cost(&border_crossed(neighbor, cell), sensors);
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
