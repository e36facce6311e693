//! Plays a script inside a test.

use std::process::Termination;

use super::headless::server::Run;
use super::judge::executor::Executor;
use super::judge::interpreter::{Rules, interpret};
use super::judge::report::Report;
use crate::values::Error;

/// Plays a script against a program, as `GRAPHWIN_SCRIPT` would, but inside a test.
///
/// The seed is that of the script's `seed` line, or 0. A malformed script or
/// `GRAPHWIN_TIMEOUT` is an `Err`.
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
    let script = crate::testing::script::parse(script).map_err(Error::invalid)?;
    if script.needs_grader() {
        return Err(Error::invalid(super::settings::NEEDS_GRADER));
    }
    let (run, rules) =
        (Run::start(script.seed.unwrap_or(0), &script.body, program)?, Rules::here(false));
    let mut executor = Executor::new(&run, &rules, &|path, bytes| std::fs::write(path, bytes));
    Ok(Report::new(&interpret(&script.body, &rules, &mut executor), &run.player.caveats()))
}
