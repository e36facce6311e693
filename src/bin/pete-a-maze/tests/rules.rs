//! Seeded properties of the maze and the score.

use graphwin::testing::{Drawn, headless};
use graphwin::{Point, randrange, seed};

use super::{Table, pete, sensors_of};
use crate::assignment::border_between;
use crate::extras::maze::{self, Maze};

/// The rule, worked out from what is drawn between two cells' centres.
fn cost_on_screen(shapes: &[Drawn], from: (i32, i32), to: (i32, i32)) -> u64 {
    let middle = Point::new((from.0 + to.0) / 2, (from.1 + to.1) / 2);
    let is_there = |shape: &Drawn| shape.fill == "orange" && shape.center.distance_to(middle) < 1.0;
    if shapes.iter().any(is_there) { 3 } else { 1 }
}

#[test]
fn borders_have_the_handouts_names() {
    let name = border_between;
    assert_eq!([name((0, 0), (0, 1)), name((0, 1), (0, 0))], ["A1", "A1"]);
    assert_eq!([name((0, 1), (1, 1)), name((1, 1), (0, 1))], ["b1", "b1"]);
    assert_eq!([name((9, 8), (9, 9)), name((8, 9), (9, 9))], ["J9", "j9"]);
}

/// The file was made by a separate implementation of the method in docs/pete-a-maze.md.
#[test]
fn a_number_always_gives_the_same_maze() {
    for line in include_str!("../../../../tests/data/mazes.txt").lines() {
        let (number, sensors) = line.split_once(' ').unwrap();
        assert_eq!(sensors_of(number.parse().unwrap()).join(" "), sensors);
    }
}

#[test]
fn each_border_has_a_sensor_about_forty_times_in_a_hundred() {
    let mut counts = std::collections::HashMap::new();
    for border in (0..250).flat_map(sensors_of) {
        *counts.entry(border).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 180);
    // Five standard deviations, for one border and for them all.
    assert!(counts.values().all(|count| (62..=138).contains(count)), "{counts:?}");
    assert!((17_480..=18_520).contains(&counts.values().sum::<i32>()));
}

#[test]
fn any_walk_scores_by_the_rule() {
    for maze in 0..5 {
        let table = Table::new(maze, b"");
        let field = table.start("Ada");
        let shapes = field.shapes();
        let clicks: Vec<(i32, i32, i32)> = headless(|| {
            seed(maze);
            (0..120).map(|_| (randrange(0, 3), randrange(0, 360), randrange(0, 400))).collect()
        });
        let mut score = 0;
        for (aim, x, y) in clicks {
            let from = pete(&field);
            let (x, y) = [(x, y), (from.0, y), (x, from.1)][aim as usize];
            let (right, down) = ((x / 40 - from.0 / 40).signum(), (y / 40 - from.1 / 40).signum());
            let mut to = from;
            if right.abs() + down.abs() == 1 {
                to = (from.0 + 40 * right, from.1 + 40 * down);
                score += cost_on_screen(&shapes, from, to);
            }
            field.click(x, y);
            assert_eq!((pete(&field), table.score()), (to, score), "maze {maze}, click {x} {y}");
        }
    }
}

#[test]
fn par_is_achieved_by_its_route_and_cannot_be_beaten() {
    for number in 0..20 {
        let maze = headless(|| Maze::deal(number));
        let table = Table::new(number, b"");
        let field = table.start("Ada");
        let shapes = field.shapes();
        assert!(table.panel.shows(&format!("Par {}", maze.par)));

        // Floyd and Warshall's method, on the screen's own sensors, covers every possible walk.
        let center = |cell: usize| (cell as i32 % 10 * 40 + 20, cell as i32 / 10 * 40 + 20);
        let mut lowest = [[1000; 100]; 100];
        for (from, to) in (0..10_000).map(|pair| (pair / 100, pair % 100)) {
            let (a, b) = (center(from), center(to));
            if (a.0 - b.0).abs() + (a.1 - b.1).abs() == 40 {
                lowest[from][to] = cost_on_screen(&shapes, a, b);
            }
        }
        for step in 0..1_000_000 {
            let (via, from, to) = (step / 10_000, step / 100 % 100, step % 100);
            lowest[from][to] = lowest[from][to].min(lowest[from][via] + lowest[via][to]);
        }
        assert_eq!(maze.par, lowest[0][99], "maze {number}");

        for Point { x, y } in maze.best_route[1..].iter().copied().map(maze::center) {
            field.click(x, y);
        }
        assert_eq!(table.saved(), format!("Ada,{}\n", maze.par));
        assert!(table.panel.shows("perfect"));
    }
}
