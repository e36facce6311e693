//! Plays a script against a program, judges what that shows, and reports. It sees plain data from
//! a `Link`, and never a window.

mod check;
mod color_family;
pub(super) mod executor;
mod finder;
pub(super) mod folder;
pub(super) mod interpreter;
mod labels;
mod page;
pub(super) mod program;
pub(super) mod report;
pub(super) mod rules;
mod sometime;
mod timing;
pub(super) mod wording;
