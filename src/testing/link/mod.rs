//! The two ways in which a judge reaches a program: on another thread of a test, or over pipes.

mod exit_status;
pub(super) mod inside_process;
pub(super) mod output;
pub(super) mod pipes;
pub(super) mod process;
#[cfg(test)]
mod tests;
pub(super) mod thread;
mod wire;
