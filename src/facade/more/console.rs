//! Asking a question in the console.

use std::fmt::Display;

use crate::engine::console::end_program;
use crate::engine::runtime::Runtime;
use crate::values::{Error, ErrorKind, quoted};

/// Shows what is drawn, prints a prompt, and gives the next line that is typed in the console, as
/// Python's `input` does. Windows stay alive meanwhile.
///
/// In Python: `input`.
///
/// If the input has ended, so does the program, with a short message.
///
/// ```no_run
/// use graphwin::more::*;
///
/// let name = input("What is your name? ");
/// let age: i32 = input("And your age? ").trim().parse().unwrap();
/// ```
pub fn input(prompt: impl Display) -> String {
    let prompt = prompt.to_string();
    Runtime::current().read_line(&prompt).unwrap_or_else(|| {
        let message =
            format!("input({}) got no answer, because the input has ended", quoted(&prompt));
        end_program(Error::new(ErrorKind::File, message))
    })
}
