//! What the games share. Like them, it uses only the library's public API.
#![allow(dead_code, reason = "each game compiles all of this, and uses a part")]

pub mod button;
pub mod widgets;
