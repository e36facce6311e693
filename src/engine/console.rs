//! Standard input, and the library's messages on standard error.

use std::fmt::Display;
use std::io::{BufRead, Write};
use std::sync::OnceLock;

use crate::values::Error;

/// `end_program` passes the panic hook by, so a driver hears of it through this.
pub(crate) static ON_END: OnceLock<fn(&Error)> = OnceLock::new();

/// In one piece, so that another thread's words cannot come between.
pub(crate) fn report(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = std::io::stderr().write_all(format!("graphwin: {message}\n").as_bytes());
}

/// For what is not the program's fault: one plain line, then an unwind so that destructors run.
pub(crate) fn end_program(error: Error) -> ! {
    report(&error);
    ON_END.get().inspect(|observer| observer(&error));
    std::panic::resume_unwind(Box::new(error))
}

/// The next line without its ending, or `None` if there is no more.
pub(crate) fn read_line() -> Option<String> {
    let mut bytes = Vec::new();
    std::io::stdin().lock().read_until(b'\n', &mut bytes).ok().filter(|count| *count > 0)?;
    // PowerShell starts what it pipes with a byte-order mark.
    let line = String::from_utf8_lossy(&bytes);
    Some(line.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']).to_string())
}
