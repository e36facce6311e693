//! How the games set up and place their windows, and how their controls look.

use graphwin::more::{Button, GraphWin, Image, Point, Shape};

/// A window's top-left corner on the screen.
pub type Position = (i32, i32);

/// The space between two windows that stand side by side, in pixels.
const GAP: i32 = 20;
/// About how much a title bar adds to a window's height.
const TITLE_BAR: i32 = 30;

/// Gives a window a game's icon, shows its frames whole, and makes a held key count once.
pub fn prepare_window(win: &GraphWin, icon: &[u8]) {
    let icon = Image::from_bytes(Point::new(0, 0), icon);
    win.set_icon(&icon.expect("the built-in icon is a valid picture"));
    win.set_autoflush(false);
    win.set_key_repeat(false);
}

/// A place for a window `width` pixels wide beside another. A platform that does not say where
/// that one is does not let us place this one either.
pub fn beside(neighbor: &GraphWin, width: i32) -> Position {
    let (x, y) = neighbor.get_position().unwrap_or_default();
    // We cannot see the right edge of the screen, so use the left side whenever it has room.
    if x >= width + GAP { (x - width - GAP, y) } else { (x + neighbor.get_width() + GAP, y) }
}

/// A place for a window under another.
pub fn below(neighbor: &GraphWin) -> Position {
    let (x, y) = neighbor.get_position().unwrap_or_default();
    (x, y + TITLE_BAR + neighbor.get_height() + GAP)
}

/// Makes an undrawn Button for a control that the handouts do not have.
pub fn small_button(x: i32, y: i32, width: i32, words: &str) -> Button {
    let button = Button::new(Point::new(x, y), width, 22, words);
    button.set_size(10);
    button.set_fill("gray93");
    button
}

/// Rings a control while it is under the pointer. Its fill never changes: the handouts set that.
pub fn light(control: &Shape, pointer: Option<Point>) {
    let is_under_pointer = control.is_drawn() && pointer.is_some_and(|at| control.contains(at));
    let (color, width) = if is_under_pointer { ("dodger blue", 3) } else { ("black", 1) };
    if control.get_outline_width() != width {
        control.set_outline(color);
        control.set_width(width);
    }
}
