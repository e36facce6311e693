//! The games, the examples and scripts, run as processes with no display.

mod assignments;
mod examples;
mod fonts;
mod games;
mod hints;
#[path = "../support/lettering.rs"]
mod lettering;
mod scripts;
#[cfg(target_os = "linux")]
mod signals;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod threads;
