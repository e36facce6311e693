//! The `graphwin` command. The tests that build students' projects, or grade every planted fault,
//! take minutes and are ignored: run them with `cargo test --test grader -- --ignored`.

mod alike;
mod any_order;
mod assignment;
mod attention;
mod check;
mod class;
#[cfg(unix)]
mod confinement;
mod crates;
mod doc;
mod download;
mod gradebook;
mod identity;
mod language;
mod library;
#[cfg(unix)]
mod mishaps;
mod moving;
mod new;
mod projects;
#[cfg(unix)]
mod run;
mod sites;
#[path = "../support/mod.rs"]
mod support;
mod table;
#[cfg(unix)]
#[path = "../support/term.rs"]
mod term;
mod week;

use std::process::Command;

use support::Home;

fn graphwin(home: &Home, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_graphwin"));
    command.args(arguments).current_dir(home.path(""));
    command.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/students"));
    command.env("GRAPHWIN_DATA_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/data"));
    command.env_remove("GRAPHWIN_SEED").env_remove("GRAPHWIN_TIMEOUT");
    // As on a machine with no headers for sound.
    command.env("PKG_CONFIG", "false");
    command
}

/// Grades one of the programs in `tests/students`.
fn check_student(home: &Home, rubric: &str, student: &str, fault: &str) -> Command {
    let built = support::example("test-students").with_extension(std::env::consts::EXE_EXTENSION);
    let program = home.path(&format!("{student}+{fault}{}", std::env::consts::EXE_SUFFIX));
    if !program.exists() && std::fs::hard_link(&built, &program).is_err() {
        std::fs::copy(built, &program).unwrap();
    }
    let mut command = graphwin(home, &["check", rubric, "--program"]);
    command.arg(program);
    command
}
