//! Scripts: a list of moves and checks in plain text.

mod builder;
mod check;
mod command;
mod dump;
mod journal;
mod parse;
mod perform;
mod report;
mod supervisor;
mod words;

use std::process::Termination;

pub use report::Report;

use super::run::Run;
use crate::values::Error;

/// Plays a script against a program, as `GRAPHWIN_SCRIPT` would, but inside a test.
///
/// The seed is that of the script's `seed` line, or 0. A malformed script is an `Err`.
///
/// ```
/// use graphwin::*;
///
/// fn hello() {
///     let win = GraphWin::default();
///     Text::new(Point::new(100, 100), "Hello").draw(&win);
///     win.get_mouse();
/// }
///
/// let report = testing::play("expect \"Hello\" \n click 5 5 \n expect exit", hello)?;
/// assert!(report.passed(), "{report}");
/// # Ok::<(), Error>(())
/// ```
pub fn play<R: Termination>(
    script: &str,
    program: impl FnOnce() -> R + Send + 'static,
) -> Result<Report, Error> {
    let script = parse::script(script).map_err(Error::invalid)?;
    let run = Run::start(script.seed.unwrap_or(0), program);
    let mut journal = Vec::new();
    perform::script(&script, &run, &mut |record| journal.push(record));
    Ok(Report::compile(&script, journal, run.driver.ending()))
}
