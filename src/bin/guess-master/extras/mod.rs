//! The full game. It calls the assignment, and is never called by it.

pub mod deck;
pub mod game;
mod input;
pub mod options;
mod status;
pub mod word_file;
