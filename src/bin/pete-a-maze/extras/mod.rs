//! The full game: what to try next, one feature to a file. It calls the assignment, and is never
//! called by it.

mod chooser;
pub mod dealer;
mod field;
mod flash;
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
mod routes;
pub mod score_file;
pub mod scorekeeper;
mod slide;
pub mod top_scores;

const ICON: &[u8] = include_bytes!("../../../../data/pete-a-maze-icon.png");
