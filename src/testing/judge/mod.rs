//! Carries out a script on a running program, judges what it shows, and reports.

mod check;
pub(super) mod executor;
pub(super) mod finder;
pub(super) mod interpreter;
pub(super) mod page;
pub(super) mod report;
pub(super) mod wording;
