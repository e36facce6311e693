//! Plays a script inside a test.

use std::process::Termination;

use super::judge::executor::{Executor, setup_for};
use super::judge::interpreter::Interpreter;
use super::judge::report::Report;
use super::judge::rules::Rules;
use super::link::thread::ThreadLink;
use super::script::{self, Fact};
use super::settings;
use crate::values::{Error, ErrorKind};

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
    let timeout = settings::timeout().map_err(Error::invalid)?;
    let script = script::parse(script).map_err(Error::invalid)?;
    if script.needs_grader() {
        return Err(Error::invalid(settings::NEEDS_GRADER));
    } else if script::has_fact(&script.body, |fact| matches!(fact, Fact::Printed(_))) {
        return Err(Error::invalid(
            "a test in Rust cannot see what is printed; play the script with `graphwin run --script`",
        ));
    }
    let setup = setup_for(&script.body, script.seed.unwrap_or(0), timeout);
    let rules = Rules::of_script(Vec::new());
    let mut interpreter = Interpreter::new(&script.body, &rules);
    let (mut executor, started) = Executor::start(ThreadLink::start(setup, program), setup, &rules);
    interpreter.record(started);
    while let Some(line) = interpreter.line() {
        interpreter.record(executor.perform(&line.command));
    }
    let caveats = executor.finish().map_err(|why| Error::new(ErrorKind::File, why))?;
    Ok(Report::new(&interpreter.steps, &caveats))
}
