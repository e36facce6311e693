//! What the games share. Like them, it uses only the library's public API.
#![allow(dead_code, reason = "each game compiles all of this, and uses a part")]

pub mod best_score;
pub mod button;
pub mod console;
pub mod files;
pub mod flags;
#[path = "../../text_file.rs"]
pub mod text_file;
pub mod widgets;
