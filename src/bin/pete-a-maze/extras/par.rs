//! Par: what the routes through a maze cost.
//!
//! A level looks through a thousand mazes or so for one that suits, in a debug build. So this works
//! on arrays of numbers, and not on the assignment's names of borders.

use std::cmp::Ordering;

use graphwin::{random, seed};

use crate::assignment::{SENSOR_CHANCE, move_cost};

/// A column and a row.
pub type Cell = (i32, i32);

pub const START: Cell = (0, 0);
pub const GOAL: Cell = (9, 9);

/// A step off the grid costs more than any route.
const EDGE: u64 = 1000;

/// A number for each cell, row by row.
type Grid = [u64; 100];

/// The cost of the step right from each cell, and of the step down.
pub struct Costs {
    right: Grid,
    down: Grid,
}

impl Costs {
    /// Throws the dice in the order of the assignment's `create_sensors`, and so meets its maze.
    pub fn deal(number: u64) -> Costs {
        seed(number);
        let border = || move_cost(random() < SENSOR_CHANCE);
        let mut costs = Costs { right: [EDGE; 100], down: [EDGE; 100] };
        for place in 0..100 {
            if place % 10 < 9 {
                costs.right[place] = border();
            }
            if place < 90 {
                costs.down[place] = border();
            }
        }
        costs
    }

    /// The lowest score that is possible.
    pub fn par(&self) -> u64 {
        self.lowest()[0]
    }

    /// The score of a route that goes only Right and Down. A greedy one crosses a sensor only when
    /// it has no free step. Wherever it may go either way, `pick` is given both totals.
    pub fn onward(&self, is_greedy: bool, pick: fn(u64, u64) -> u64) -> u64 {
        // From each cell to the goal. The spare row is for steps off the bottom.
        let mut scores = [0; 110];
        for place in (0..99).rev() {
            let (right, down) = (self.right[place], self.down[place]);
            let (by_right, by_down) = (right + scores[place + 1], down + scores[place + 10]);
            scores[place] = match right.cmp(&down) {
                Ordering::Less if is_greedy => by_right,
                Ordering::Greater if is_greedy => by_down,
                _ => pick(by_right, by_down),
            };
        }
        scores[0]
    }

    /// One of the ways to make par, from the green cell to the red.
    pub fn best_route(&self) -> Vec<Cell> {
        let lowest = self.lowest();
        let next = |&place: &usize| {
            let mut steps = self.steps_from(place).into_iter();
            steps.find(|&(to, cost)| cost + lowest[to] == lowest[place]).map(|(to, _)| to)
        };
        std::iter::successors(Some(0), next).map(|at| (at as i32 % 10, at as i32 / 10)).collect()
    }

    /// The lowest score from each cell to the goal. It looks at every cell again for as long as a
    /// cheaper way turns up.
    fn lowest(&self) -> Grid {
        let mut scores = [EDGE; 100];
        scores[99] = 0;
        let mut has_improved = true;
        while has_improved {
            has_improved = false;
            for place in (0..99).rev() {
                for (to, cost) in self.steps_from(place) {
                    if cost + scores[to] < scores[place] {
                        scores[place] = cost + scores[to];
                        has_improved = true;
                    }
                }
            }
        }
        scores
    }

    /// Where each of the four steps leads, and its cost. One off the grid wraps round, and costs `EDGE`.
    fn steps_from(&self, place: usize) -> [(usize, u64); 4] {
        let (left, up) = ((place + 99) % 100, (place + 90) % 100);
        [
            ((place + 1) % 100, self.right[place]),
            ((place + 10) % 100, self.down[place]),
            (left, self.right[left]),
            (up, self.down[up]),
        ]
    }
}
