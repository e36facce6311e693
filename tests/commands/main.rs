//! The games, the examples and scripts, run as processes with no display.

#[path = "../support/animation.rs"]
mod animation;
mod assignments;
mod examples;
mod fonts;
mod games;
mod gifs;
mod hints;
#[path = "../support/lettering.rs"]
mod lettering;
mod manual;
#[path = "../support/pairs.rs"]
mod pairs;
mod rustc;
mod scripts;
#[cfg(target_os = "linux")]
mod signals;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod threads;
