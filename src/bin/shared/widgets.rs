//! Small helpers for laying out windows.

use graphwin::*;

/// Where a game's first window opens, leaving room for a second beside it.
pub const HOME: (i32, i32) = (80, 80);

/// The space between two windows that stand side by side, in pixels.
const GAP: i32 = 20;

/// Makes an undrawn Text.
pub fn label(x: i32, y: i32, words: &str, size: i32, style: &str) -> Text {
    let text = Text::new(Point::new(x, y), words);
    text.set_size(size);
    text.set_style(style);
    text
}

/// Makes an undrawn, filled Rectangle.
pub fn plate(p1: Point, p2: Point, fill: &str) -> Rectangle {
    let plate = Rectangle::new(p1, p2);
    plate.set_fill(fill);
    plate
}

/// Sets the words of a Text, shortened with "…" if they are wider than `room` pixels.
pub fn set_text_to_fit(text: &Text, words: &str, room: i32) {
    // Measured on a copy, so that the player never sees the words while they are too long.
    let trial = text.clone();
    let mut letters: Vec<char> = words.chars().take(room as usize).collect();
    trial.set_text(String::from_iter(&letters));
    while trial.get_width() > room && letters.pop().is_some() {
        trial.set_text(String::from_iter(&letters) + "…");
    }
    text.set_text(trial.get_text());
}

/// Moves a Text so that its left edge is at `x`.
pub fn align_left(text: &Text, x: i32) {
    text.move_to(Point::new(x + text.get_width() / 2, text.get_anchor().y));
}

/// Moves a Text so that its right edge is at `x`.
pub fn align_right(text: &Text, x: i32) {
    align_left(text, x - text.get_width());
}

/// A place for a window `width` pixels wide beside another, if the platform says where that one is.
pub fn beside(neighbor: &GraphWin, width: i32) -> Option<(i32, i32)> {
    let (x, y) = neighbor.get_position()?;
    // We cannot see the right edge of the screen, so use the left side whenever it has room.
    if x >= width + GAP {
        Some((x - width - GAP, y))
    } else {
        Some((x + neighbor.get_width() + GAP, y))
    }
}

/// Makes sure that a message is on the screen, then forgets the clicks that came before it.
pub fn forget_earlier_clicks(win: &GraphWin) {
    win.flush();
    while win.check_mouse().is_some() {}
}
