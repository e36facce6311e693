//! The full game. It calls the assignment, and is never called by it.

mod field;
pub mod game;
mod keyboard;
mod lettering;
pub mod maze;
pub mod options;
mod panel;
pub mod score_file;
pub mod top_scores;

/// Gives a window the game's icon, shows its frames whole, and makes a held key count once.
fn prepare_window(win: &graphwin::GraphWin) {
    let bytes = include_bytes!("../../../../data/pete-a-maze-icon.png");
    let icon = graphwin::Image::from_bytes(graphwin::Point::new(0, 0), bytes);
    win.set_icon(&icon.expect("the built-in icon is a valid picture"));
    win.set_autoflush(false);
    win.set_key_repeat(false);
}
