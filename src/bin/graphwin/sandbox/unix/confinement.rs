//! A system on which nothing can be confined.

use std::io;
use std::process::Command;

use crate::sandbox::Launch;

pub(super) fn command(_: &Launch) -> io::Result<Command> {
    Err(io::Error::other("graphwin has no sandbox for this system"))
}

pub(super) fn add_last_step(_: &mut Command, _: &Launch) -> io::Result<()> {
    Ok(())
}
