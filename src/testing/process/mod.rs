//! Plays a program in a process of its own, so that a crash or a hang still gets a report.

pub(super) mod child;
pub(super) mod journal;
pub(super) mod played;
pub(super) mod supervisor;
