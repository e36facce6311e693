//! Where the games put their windows, and how their controls answer the pointer.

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

/// The colour and the width of a control's outline. Its fill never changes: the handouts set that.
pub fn outline(is_under_pointer: bool) -> (&'static str, i32) {
    if is_under_pointer { ("dodger blue", 3) } else { ("black", 1) }
}
