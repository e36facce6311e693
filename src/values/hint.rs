//! Hints: a line on standard error about a slip that compiles, and would pass in silence.

use std::collections::BTreeSet;
use std::io::Write;
use std::panic::Location;
use std::sync::Mutex;

use super::lock;

/// A place in the program's own code.
pub(crate) type Caller = &'static Location<'static>;

/// Speaks once for each place, unless `GRAPHWIN_HINTS` is 0.
#[cold]
pub(crate) fn hint(caller: Caller, message: impl FnOnce() -> String) {
    static GIVEN: Mutex<BTreeSet<Caller>> = Mutex::new(BTreeSet::new());
    if lock(&GIVEN).insert(caller)
        && std::env::var("GRAPHWIN_HINTS").map_or(true, |it| it.trim() != "0")
    {
        let line = format!("graphwin: hint: {}:{}: {}\n", caller.file(), caller.line(), message());
        // With standard error closed there is nobody left to tell.
        let _ = std::io::stderr().write_all(line.as_bytes());
    }
}
