//! Talking to the terminal. Unlike `println!`, these do not panic when nobody is listening.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::quoting::quoted;

/// How many unusable lines of one file are reported one by one.
const MOST_REPORTED: usize = 5;

/// The name of this program's file, without any `.exe`.
pub fn program_name() -> String {
    let path = std::env::current_exe().unwrap_or_default();
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Writes a message on standard error, under the program's name.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}: {message}", program_name());
}

/// Writes lines on standard output, and gives the status for the program to end with.
pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> ExitCode {
    let mut out = io::BufWriter::new(io::stdout());
    let written = lines.into_iter().try_for_each(|line| writeln!(out, "{line}"));
    match written.and_then(|()| out.flush()) {
        // A reader such as `head` may stop early, and that is no failure.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            fail(format!("cannot print: {cause}"))
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Says what went wrong, and gives the status for the program to end with.
pub fn fail(message: impl Display) -> ExitCode {
    warn(message);
    ExitCode::FAILURE
}

/// The parts of a file that could not be used: the first few, and a count of them all.
#[derive(Default)]
pub struct Complaints {
    first_few: Vec<String>,
    pub count: usize,
}

impl Complaints {
    pub fn add(&mut self, line_number: usize, text: &str, cause: &str) {
        self.count += 1;
        if self.count <= MOST_REPORTED {
            let start: String = text.chars().take(60).collect();
            self.first_few.push(format!("line {line_number}: skipped {}: {cause}", quoted(&start)));
        }
    }

    pub fn report(&self, path: &Path) {
        for complaint in &self.first_few {
            warn(format!("{}, {complaint}", path.display()));
        }
        if self.count > MOST_REPORTED {
            let more = self.count - MOST_REPORTED;
            warn(format!("{}: skipped {more} more, {} in all", path.display(), self.count));
        }
    }
}
