//! The `graphwin` command. The tests that build students' projects, or grade every planted fault,
//! take minutes and are ignored: run them with `cargo test --test grader -- --ignored`.

mod check;
mod class;
mod download;
mod new;
#[path = "../support/mod.rs"]
mod support;

use std::process::Command;

use support::Home;

fn graphwin(home: &Home, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_graphwin"));
    command.args(arguments).current_dir(home.path(""));
    command.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/students"));
    command.env_remove("GRAPHWIN_SEED").env_remove("GRAPHWIN_TIMEOUT");
    command
}

/// Grades one of the programs in `tests/students`.
fn check_student(home: &Home, rubric: &str, student: &str, fault: &str) -> Command {
    let mut command = graphwin(home, &["check", rubric, "--program"]);
    command
        .arg(support::example("test-students"))
        .env("STUDENT", student)
        .env("STUDENT_FAULT", fault);
    command
}
