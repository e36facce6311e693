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
pub mod sounds;

// The library has these two as well, but keeps them out of its API.
#[path = "../../values/quoting.rs"]
pub mod quoting;
#[path = "../../values/text_file.rs"]
pub mod text_file;
