//! Each `assignment.rs` beside its `assignment.py`. `bash .ci/twins` also plays them, on graphics.py.

#[cfg(target_os = "linux")]
mod from_python;
#[cfg(target_os = "linux")]
#[path = "../support/likeness.rs"]
mod likeness;
#[cfg(target_os = "linux")]
#[path = "../support/pairs.rs"]
mod pairs;
#[cfg(target_os = "linux")]
mod pictures;
#[cfg(target_os = "linux")]
#[path = "../support/screen.rs"]
mod screen;
mod sources;
#[path = "../support/mod.rs"]
mod support;
