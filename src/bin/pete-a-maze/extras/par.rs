//! What each step of a maze costs, and what the routes through it cost.
//!
//! A level looks through a thousand mazes or so for one that suits, in a debug build. So this works
//! on arrays of numbers, and not on the assignment's names of borders.

use graphwin::{random, seed};

/// A column and a row.
pub type Cell = (i32, i32);

pub const START: Cell = (0, 0);
pub const GOAL: Cell = (9, 9);

const SENSOR_CHANCE: f64 = 0.4;
const PLAIN: u64 = 1;
const ACROSS_SENSOR: u64 = 3;
/// A step off the grid costs more than any route.
const EDGE: u64 = 1000;

/// A number for each cell, row by row.
type Grid = [u64; 100];

/// The cost of the step right from each cell, and of the step down.
pub struct Costs {
    right: Grid,
    down: Grid,
}

/// A way to go on from a cell: what that step costs, and what it and all the rest cost.
#[derive(Clone, Copy)]
struct Way {
    step: u64,
    total: u64,
}

fn cell_at(place: usize) -> Cell {
    (place as i32 % 10, place as i32 / 10)
}

impl Costs {
    /// One number gives one maze, on every platform and in every release.
    pub fn deal(number: u64) -> Costs {
        seed(number);
        let border = || if random() < SENSOR_CHANCE { ACROSS_SENSOR } else { PLAIN };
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

    /// The two cells on either side of each sensor, the upper or left one first.
    pub fn sensors(&self) -> Vec<(Cell, Cell)> {
        let steps =
            (0..100).flat_map(|at| [(at, at + 1, self.right[at]), (at, at + 10, self.down[at])]);
        let crossings = steps.filter(|(_, _, cost)| *cost == ACROSS_SENSOR);
        crossings.map(|(from, to, _)| (cell_at(from), cell_at(to))).collect()
    }

    /// The lowest score that is possible.
    pub fn par(&self) -> u64 {
        self.lowest()[0]
    }

    /// The lowest score with only Right and Down.
    pub fn best_onward(&self) -> u64 {
        self.onward(|right, down| right.total.min(down.total))[0]
    }

    /// A greedy route goes only Right and Down, and crosses a sensor only when it has no free step.
    /// `in_a_tie` is given the totals of two steps that cost the same, and picks one.
    pub fn greedy(&self, in_a_tie: fn(u64, u64) -> u64) -> u64 {
        self.onward(|right, down| {
            if right.step == down.step {
                in_a_tie(right.total, down.total)
            } else if right.step < down.step {
                right.total
            } else {
                down.total
            }
        })[0]
    }

    /// One of the ways to make par, from the green cell to the red.
    pub fn best_route(&self) -> Vec<Cell> {
        let lowest = self.lowest();
        let next = |&place: &usize| {
            let mut steps = self.steps_from(place).into_iter();
            steps.find(|&(to, cost)| cost + lowest[to] == lowest[place]).map(|(to, _)| to)
        };
        std::iter::successors(Some(0), next).map(cell_at).collect()
    }

    /// The score from each cell to the goal, with only Right and Down, as `choose` decides.
    fn onward(&self, choose: impl Fn(Way, Way) -> u64) -> Grid {
        let mut scores = [0; 100];
        for place in (0..99).rev() {
            let way = |step, to: usize| Way { step, total: step + scores[to % 100] };
            scores[place] =
                choose(way(self.right[place], place + 1), way(self.down[place], place + 10));
        }
        scores
    }

    /// The lowest score from each cell to the goal. It starts from Right and Down alone, and looks at
    /// every cell again for as long as a cheaper way turns up.
    fn lowest(&self) -> Grid {
        let mut scores = self.onward(|right, down| right.total.min(down.total));
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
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
