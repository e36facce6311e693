//! The full game. It calls the assignment, and is never called by it.

mod celebration;
pub mod deck;
pub mod game;
mod help;
mod input;
pub mod options;
mod panel;
mod status;
pub mod word_file;

/// Gives a window the game's icon. A held Enter must not dismiss a message and press NEW as well.
fn prepare_window(win: &graphwin::GraphWin) {
    let bytes = include_bytes!("../../../../data/guess-master-icon.png");
    let icon = graphwin::Image::from_bytes(graphwin::Point::new(0, 0), bytes);
    win.set_icon(&icon.expect("the built-in icon is a valid picture"));
    win.set_key_repeat(false);
}
