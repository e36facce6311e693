//! Where the games put their windows, and how their controls answer the pointer.

use graphwin::{Point, Shape};

/// A window's top-left corner on the screen.
pub type Position = (i32, i32);

/// The space between two windows that stand side by side, in pixels.
const GAP: i32 = 20;
/// About how much a title bar adds to a window's height.
const TITLE_BAR: i32 = 30;

/// A place for a window `width` pixels wide beside another. A platform that does not say where
/// that one is does not let us place this one either.
pub fn beside(neighbor: Option<Position>, neighbor_width: i32, width: i32) -> Position {
    let (x, y) = neighbor.unwrap_or_default();
    // We cannot see the right edge of the screen, so use the left side whenever it has room.
    if x >= width + GAP { (x - width - GAP, y) } else { (x + neighbor_width + GAP, y) }
}

/// A place for a window under another.
pub fn below(neighbor: Option<Position>, neighbor_height: i32) -> Position {
    let (x, y) = neighbor.unwrap_or_default();
    (x, y + TITLE_BAR + neighbor_height + GAP)
}

/// Rings a control while it is under the pointer. Its fill never changes: the handouts set that.
pub fn light(control: &Shape, pointer: Option<Point>) {
    let is_under_pointer = control.is_drawn() && pointer.is_some_and(|at| control.contains(at));
    let (color, width) = if is_under_pointer { ("dodger blue", 3) } else { ("black", 1) };
    if control.get_width() != width {
        control.set_outline(color);
        control.set_width(width);
    }
}
