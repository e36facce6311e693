//! Plays a script inside a test.

use std::process::Termination;

use super::Report;
use super::executor::Executor;
use super::interpreter::interpret;
use super::run::Run;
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
    let script = crate::script::parse(script).map_err(Error::invalid)?;
    let run = Run::start(script.seed.unwrap_or(0), program)?;
    let mut executor = Executor::new(&run, &|path, bytes| std::fs::write(path, bytes));
    Ok(interpret(&script.body, &mut executor).with_caveats(run.player.caveats()))
}
