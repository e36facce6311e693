//! The full game. It calls the assignment, and is never called by it.

mod chooser;
pub mod dealer;
mod effects;
mod field;
mod field_window;
pub mod game;
mod help;
mod keyboard;
mod lettering;
pub mod level;
pub mod maze;
pub mod options;
mod panel;
pub mod par;
pub mod record;
pub mod score_file;
pub mod scorekeeper;
pub mod top_scores;

/// Gives a window the game's icon, shows its frames whole, and makes a held key count once.
fn prepare_window(win: &graphwin::GraphWin) {
    let bytes = include_bytes!("../../../../data/pete-a-maze-icon.png");
    let icon = graphwin::Image::from_bytes(graphwin::Point::new(0, 0), bytes);
    win.set_icon(&icon.expect("the built-in icon is a valid picture"));
    win.set_autoflush(false);
    win.set_key_repeat(false);
}
