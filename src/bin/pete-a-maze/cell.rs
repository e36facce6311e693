//! The Field's grid of cells.

use graphwin::Point;

/// How many cells there are along each side.
pub const CELLS: i32 = 10;
/// The side of one cell, in pixels.
pub const CELL_SIZE: i32 = 40;

pub const START: Cell = Cell { column: 0, row: 0 };
pub const GOAL: Cell = Cell { column: CELLS - 1, row: CELLS - 1 };

/// Columns and rows count from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
}

impl Cell {
    /// Every cell, row by row.
    pub fn all() -> Vec<Cell> {
        let mut cells = Vec::new();
        for row in 0..CELLS {
            for column in 0..CELLS {
                cells.push(Cell { column, row });
            }
        }
        cells
    }

    /// The cell in which a point lies.
    pub fn at(point: Point) -> Cell {
        let size = CELL_SIZE as f64;
        Cell { column: (point.x / size).floor() as i32, row: (point.y / size).floor() as i32 }
    }

    /// The point that is `x` pixels right of this cell's top-left corner, and `y` below it.
    pub fn point(self, x: i32, y: i32) -> Point {
        Point::new(self.column * CELL_SIZE + x, self.row * CELL_SIZE + y)
    }

    pub fn center(self) -> Point {
        self.point(CELL_SIZE / 2, CELL_SIZE / 2)
    }

    /// The cell that is so many columns right and rows down, unless that is off the Field.
    pub fn step(self, right: i32, down: i32) -> Option<Cell> {
        let next = Cell { column: self.column + right, row: self.row + down };
        if (0..CELLS).contains(&next.column) && (0..CELLS).contains(&next.row) {
            Some(next)
        } else {
            None
        }
    }
}
