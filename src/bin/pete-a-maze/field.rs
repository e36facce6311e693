//! Steps 3 and 4: the Field, and Pete's moves on it.

use graphwin::*;

use crate::cell::{CELL_SIZE, CELLS, Cell, GOAL, START};
use crate::sensors::{Border, draw_sensors};
use crate::shared::widgets::plate;

/// The width and the height of the Field, in pixels.
pub const FIELD_SIZE: i32 = CELLS * CELL_SIZE;

pub struct Field {
    pub win: GraphWin,
    pub pete: Rectangle,
    /// What is drawn over the maze after the finish.
    pub overlay: Vec<Shape>,
}

/// Step 3: opens the Field and puts Pete on the green cell.
pub fn create_field(sensors: &[Border], position: Option<(i32, i32)>) -> Field {
    let win = GraphWin::new("The Field", FIELD_SIZE, FIELD_SIZE);
    if let Some((x, y)) = position {
        win.set_position(x, y);
    }
    win.set_background("white");
    win.set_key_repeat(false);
    draw_grid(&win);
    draw_sensors(&win, sensors);

    let pete = Rectangle::new(Point::new(2, 2), Point::new(38, 38));
    pete.set_fill("gold");
    pete.draw(&win);
    Field { win, pete, overlay: Vec::new() }
}

fn draw_grid(win: &GraphWin) {
    for cell in Cell::all() {
        let square = Rectangle::new(cell.point(0, 0), cell.point(CELL_SIZE, CELL_SIZE));
        square.set_outline("light grey");
        if cell == START {
            square.set_fill("green");
        } else if cell == GOAL {
            square.set_fill("red");
        }
        square.draw(win);
    }
}

/// Step 4: moves Pete one cell toward a click in his row or column.
/// Returns the cell that he left and the one that he entered, if he moved.
pub fn move_pete(pete: &Rectangle, click: Point) -> Option<(Cell, Cell)> {
    let from = Cell::at(pete.get_center());
    let target = Cell::at(click);
    let right = (target.column - from.column).signum();
    let down = (target.row - from.row).signum();
    // Neither is his own cell, and both is a diagonal.
    if (right == 0) == (down == 0) {
        return None;
    }
    let to = from.step(right, down)?;
    pete.move_by(right * CELL_SIZE, down * CELL_SIZE);
    Some((from, to))
}

impl Field {
    /// Shows the closing message in the middle of the Field.
    pub fn show_finished(&mut self) {
        let backing = plate(Point::new(100, 187), Point::new(300, 213), "white");
        let message = Text::new(Point::new(200, 200), "Finished! Click to Close");
        self.overlay.push(backing.draw(&self.win).into());
        self.overlay.push(message.draw(&self.win).into());
    }

    /// Puts Pete back on the green cell, with nothing over the maze.
    pub fn reset(&mut self) {
        for shape in self.overlay.drain(..) {
            shape.undraw();
        }
        self.pete.move_to(START.center());
    }
}
