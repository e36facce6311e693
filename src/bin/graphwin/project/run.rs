//! `graphwin run`: `cargo run`, with the project set up first and the library's settings as options.

use std::process::{Command, ExitCode};

use graphwin::testing::grading::check_is_free;

use super::{Needs, Project};
use crate::arguments::Arguments;
use crate::cache::{Order, cargo, no_cargo};
use crate::problem::cannot;
use crate::submissions::files::{folder_of, has_extension};

pub fn run(arguments: &Arguments) -> Result<ExitCode, String> {
    let Arguments { script, record, gif, inspect, .. } = arguments;
    check_files(arguments)?;
    let mut project = Project::find()?;
    let needs = if gif.is_some() || *inspect { Needs::ThisVersion } else { Needs::AnyVersion };
    project.set_up(arguments.library.as_deref(), needs, Order::default())?;

    let mut cargo = cargo("run", &project.folder);
    cargo.args(arguments.bin.iter().flat_map(|name| ["--bin", name]));
    cargo.arg("--").args(&arguments.for_program);
    let files = [("GRAPHWIN_SCRIPT", script), ("GRAPHWIN_RECORD", record), ("GRAPHWIN_GIF", gif)];
    for (variable, path) in files {
        if let Some(path) = path {
            cargo.env(variable, std::path::absolute(path).map_err(cannot("find", path))?);
        }
    }
    if *inspect {
        cargo.env("GRAPHWIN_INSPECT", "1");
    }
    if *inspect || record.is_some() {
        // In PowerShell and cmd, the setting for an earlier run is still there.
        cargo.env_remove("GRAPHWIN_SCRIPT");
    }
    hand_over_to(cargo)
}

/// The library checks these too, but only after a build that may take minutes.
fn check_files(Arguments { script, record, gif, .. }: &Arguments) -> Result<(), String> {
    if let Some(script) = script {
        std::fs::metadata(script).map_err(cannot("read the script", script))?;
    }
    if let Some(gif) = gif.as_ref().filter(|path| !has_extension(path, "gif")) {
        return Err(format!("--gif needs a name that ends in .gif, not {}", gif.display()));
    }
    for path in [record, gif].into_iter().flatten() {
        check_is_free(path).map_err(cannot("record in", path))?;
        std::fs::create_dir_all(folder_of(path)).map_err(cannot("make", folder_of(path)))?;
    }
    Ok(())
}

/// So signals reach the program, and its status is this command's.
#[cfg(unix)]
fn hand_over_to(mut cargo: Command) -> Result<ExitCode, String> {
    Err(no_cargo(std::os::unix::process::CommandExt::exec(&mut cargo)))
}

#[cfg(windows)]
fn hand_over_to(mut cargo: Command) -> Result<ExitCode, String> {
    // An `ExitCode` has room for only one byte of Windows' four.
    std::process::exit(cargo.status().map_err(no_cargo)?.code().unwrap_or(1))
}
