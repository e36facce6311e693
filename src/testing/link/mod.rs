//! Plays a program in a process of its own, so that a crash or a hang still gets a report.

pub(super) mod inside_process;
pub(super) mod journal;
pub(super) mod process;
