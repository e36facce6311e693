//! Steps 6, 7 and 8: the borders between cells, the sensors on them, and what a move costs.

use graphwin::*;

use crate::cell::Cell;

const SENSOR_CHANCE: f64 = 0.4;

/// A border's name. `A1` is the first horizontal border in column A, and `b1` the first vertical
/// border in row b.
pub type Border = String;

/// Step 6: names the border between two neighbouring cells.
pub fn border_crossed(from: Cell, to: Cell) -> Border {
    if from.column == to.column {
        let column_letter = (b'A' + from.column as u8) as char;
        format!("{column_letter}{}", from.row.max(to.row))
    } else {
        let row_letter = (b'a' + from.row as u8) as char;
        format!("{row_letter}{}", from.column.max(to.column))
    }
}

/// The two cells of each of the 180 inner borders.
///
/// Players keep maze numbers, and the order here decides which maze a number gives.
fn inner_borders() -> Vec<(Cell, Cell)> {
    let mut borders = Vec::new();
    for cell in Cell::all() {
        if let Some(right) = cell.step(1, 0) {
            borders.push((cell, right));
        }
        if let Some(below) = cell.step(0, 1) {
            borders.push((cell, below));
        }
    }
    borders
}

/// Step 7: puts a sensor on about 40% of the borders, and returns the list of those borders.
pub fn place_sensors() -> Vec<Border> {
    let mut sensors = Vec::new();
    for (cell, neighbor) in inner_borders() {
        if random() < SENSOR_CHANCE {
            sensors.push(border_crossed(cell, neighbor));
        }
    }
    sensors
}

/// Step 7: draws each sensor as an orange bar across its border.
pub fn draw_sensors(win: &GraphWin, sensors: &[Border]) {
    for (cell, neighbor) in inner_borders() {
        if sensors.contains(&border_crossed(cell, neighbor)) {
            let bar = if cell.row == neighbor.row {
                Rectangle::new(neighbor.point(-2, 2), neighbor.point(3, 38))
            } else {
                Rectangle::new(neighbor.point(2, -2), neighbor.point(38, 3))
            };
            bar.set_fill("orange");
            bar.set_outline("");
            bar.draw(win);
        }
    }
}

/// Step 8: what a move across this border adds to the score.
pub fn move_cost(border: &Border, sensors: &[Border]) -> u64 {
    if sensors.contains(border) { 3 } else { 1 }
}
