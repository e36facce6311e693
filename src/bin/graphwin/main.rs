//! The `graphwin` command: starts, runs, shares and grades projects.

mod alike;
mod arguments;
mod assignment;
mod audit;
mod build;
mod bundle;
mod cache;
mod check;
mod class;
mod gradebook;
mod interruption;
mod library;
mod manual;
mod marking;
mod names;
mod own_file;
mod parallel;
mod problem;
mod project;
mod remark;
mod results;
mod sandbox;
mod scratch;
#[path = "../shared/mod.rs"]
mod shared;
mod spreadsheet;
mod submissions;
mod table;
mod tokens;

use std::process::ExitCode;

use arguments::Action;
use shared::console;

fn main() -> ExitCode {
    if let Some(status) = marking::probe::act_as_probe() {
        return status;
    }
    let arguments = arguments::read();
    let outcome = match arguments.action {
        Action::New => project::new::run(&arguments),
        Action::Run => project::run::run(&arguments),
        Action::Doc => manual::run(&arguments),
        Action::Share => project::share::run(&arguments),
        Action::Check => check::run(&arguments),
        Action::Grade => class::run(&arguments),
        Action::Audit => audit::run(&arguments),
        Action::Handout => assignment::handout::run(&arguments),
        Action::Bundle => bundle::run(&arguments),
    };
    let status = outcome.unwrap_or_else(|message| {
        console::warn(interruption::check().err().map_or(message, |why| why.to_string()));
        ExitCode::from(2)
    });
    interruption::die_of_any();
    status
}
