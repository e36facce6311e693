//! The games, the examples and scripts, run as processes with no display.

mod assignments;
mod examples;
mod games;
mod grading;
mod hints;
mod scripts;
#[cfg(target_os = "linux")]
mod signals;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod threads;
