//! The `graphwin` command: starts projects, and grades them.

mod arguments;
mod build;
mod bundle;
mod check;
mod class;
mod kits;
mod library;
mod marking;
mod new;
mod problem;
mod results;
#[path = "../shared/mod.rs"]
mod shared;
mod submissions;

use std::process::ExitCode;

use arguments::Action;
use shared::console;

fn main() -> ExitCode {
    let arguments = arguments::read();
    let outcome = match arguments.action {
        Action::New => new::run(&arguments),
        Action::Check => check::run(&arguments),
        Action::Grade => class::run(&arguments),
        Action::Bundle => bundle::run(&arguments),
    };
    outcome.unwrap_or_else(|message| {
        console::warn(message);
        ExitCode::from(2)
    })
}
