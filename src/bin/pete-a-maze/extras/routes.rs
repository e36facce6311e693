//! Routes to draw after the finish: the player's is a broad line, and a best one a row of dots.

use graphwin::more::*;

use super::maze::center;
use super::par::Cell;

pub fn line(route: &[Cell]) -> Group {
    let shapes = Group::new();
    for step in route.windows(2) {
        let (from, to) = (center(step[0]), center(step[1]));
        // Going on by half the line's width fills the corner at a turn.
        let line = Line::new(from, along(from, to, 44.5 / 40.0));
        line.set_fill("sky blue");
        line.set_width(9);
        shapes.add(&line);
    }
    shapes
}

pub fn dots(route: &[Cell]) -> Group {
    let shapes = Group::new();
    for step in route.windows(2) {
        for part in [0.0, 0.25, 0.5, 0.75] {
            shapes.add(&Circle::new(along(center(step[0]), center(step[1]), part), 2));
        }
    }
    shapes.set_fill("black");
    shapes
}

/// The point that is this part of the way from one to another.
pub fn along(from: Point, to: Point, part: f64) -> Point {
    Point::new(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part)
}
