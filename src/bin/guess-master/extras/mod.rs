//! All that goes beyond the handout. A port of the assignment can leave this folder out.

pub mod deck;
pub mod game;
pub mod options;
pub mod word_file;
