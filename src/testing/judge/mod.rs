//! Carries out a script on a running program, judges what it shows, and reports.

mod check;
pub(super) mod drawn;
mod dump;
pub(super) mod executor;
mod finder;
mod frame_history;
pub(super) mod inspect;
pub(super) mod interpreter;
pub(super) mod page;
pub(super) mod report;
pub(super) mod run;
pub(super) mod wording;
