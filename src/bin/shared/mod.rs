//! What our four programs share. Each compiles it as a module, so it is no part of the library.

#![allow(dead_code, reason = "no one program uses all of it")]

pub mod best_score;
pub mod common_controls;
pub mod confetti;
pub mod console;
pub mod files;
pub mod flags;
pub mod help;
pub mod layout;
pub mod page;
pub mod quoting;
pub mod sounds;
pub mod text_file;
