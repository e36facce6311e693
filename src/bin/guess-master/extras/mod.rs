//! The full game. It calls the assignment, and is never called by it.

mod celebration;
pub mod deck;
mod falling;
pub mod game;
mod help;
mod input;
pub mod options;
mod panel;
mod status;
pub mod word_file;

const ICON: &[u8] = include_bytes!("../../../../data/guess-master-icon.png");
