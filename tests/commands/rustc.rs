//! Compiling a program as the `main.rs` of a crate that has only graphwin.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::support::{Home, Outcome, PETE, in_project, run};

/// What rustc needs to link with the library as it has been built for these tests. Building it
/// afresh would take minutes.
static LIBRARY_OPTIONS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--example", "hello", "--message-format=json"]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    let mut options = vec![format!("-L{}", Path::new(PETE).with_file_name("deps").display())];
    for line in run(cargo.current_dir(in_project(""))).out.lines() {
        let message: serde_json::Value = serde_json::from_str(line).unwrap();
        // On Windows, the system's import libraries are in folders that build scripts name.
        let paths = message["linked_paths"].as_array().into_iter().flatten();
        options.extend(paths.map(|path| format!("-L{}", path.as_str().unwrap())));
        if let Some(file) = message["filenames"][0].as_str()
            && message["target"]["name"] == "graphwin"
        {
            options.push(format!("--extern=graphwin={file}"));
        }
    }
    options
});

fn rustc(source: &str, folder: &Home) -> Command {
    folder.write("main.rs", source);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    // From there it can quote the library's own lines.
    rustc.current_dir(in_project(""));
    rustc.arg("--edition=2024").arg(folder.path("main.rs")).args(&*LIBRARY_OPTIONS);
    rustc
}

/// What rustc says of it.
pub fn check(source: &str) -> Outcome {
    let folder = Home::new();
    run(rustc(source, &folder).args(["--emit=metadata", "--out-dir"]).arg(folder.path("")))
}

/// Gives the program, which must build with no warning.
pub fn build(source: &str, folder: &Home) -> PathBuf {
    let program = folder.path("program").with_extension(std::env::consts::EXE_EXTENSION);
    let mut rustc = rustc(source, folder);
    run(rustc.args(["-Dwarnings", "-Cstrip=debuginfo", "-o"]).arg(&program)).assert(0, &[]);
    program
}
