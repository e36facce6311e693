//! All that goes beyond the handout. A port of the assignment can leave this folder out.

pub mod game;
pub mod keyboard;
pub mod maze;
pub mod options;
pub mod score_file;
