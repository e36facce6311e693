//! What the test programs that start other processes share.
#![allow(dead_code, reason = "each test program compiles all of this, and uses a part")]

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Once;

use tempfile::TempDir;

pub const PETE: &str = env!("CARGO_BIN_EXE_pete-a-maze");
pub const GUESS_MASTER: &str = env!("CARGO_BIN_EXE_guess-master");
pub const CHOMPER: &str = env!("CARGO_BIN_EXE_chomper");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The path of a built example. Cargo builds none for `cargo test --test NAME`, so this does.
pub fn example(name: &str) -> PathBuf {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        // Under Wine a test cannot wait for Linux's cargo, so .ci/wine builds them.
        if std::env::var_os("EXAMPLES_ARE_BUILT").is_some() {
            return;
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--examples"]).current_dir(in_project(""));
        cargo.args((!cfg!(debug_assertions)).then_some("--release"));
        cargo.args(cfg!(feature = "sound").then_some("--features=sound"));
        assert!(cargo.status().unwrap().success());
    });
    Path::new(PETE).with_file_name("examples").join(name)
}

/// A scratch folder that is a program's current folder, and holds its data folder.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// A file that is not there reads as empty.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// A command that has no display, and none of the caller's graphwin settings.
    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path());
        for (name, _) in std::env::vars_os() {
            let text = name.to_string_lossy();
            if ["GRAPHWIN_", "WAYLAND_", "DISPLAY", "WINIT_"]
                .iter()
                .any(|start| text.starts_with(start))
            {
                command.env_remove(&name);
            }
        }
        command.env("HOME", self.0.path()).env("XDG_DATA_HOME", self.path("data"));
        command.env("GRAPHWIN_DATA_DIR", self.path("data/graphwin"));
        command
    }

    /// Like `command`, under a script.
    pub fn scripted(
        &self,
        program: impl AsRef<OsStr>,
        arguments: &[&str],
        script: &str,
    ) -> Command {
        self.write("script.txt", script);
        let mut command = self.command(program, arguments);
        command.env("GRAPHWIN_SCRIPT", "script.txt");
        command
    }
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Outcome {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Outcome {
            status: output.status.code(),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}

pub fn run(command: &mut Command) -> Outcome {
    let outcome = Outcome::from(command.output().unwrap());
    // Every game and example is run through here, and none may get a hint.
    let is_test_program = command.get_program().to_string_lossy().contains("test-programs");
    // Which fonts are installed is no doing of theirs.
    let is_hint = |line: &str| line.contains("graphwin: hint: ") && !line.contains("no font has");
    assert!(is_test_program || !outcome.err.lines().any(is_hint), "{}", outcome.err);
    outcome
}

impl Outcome {
    #[track_caller]
    pub fn assert(&self, status: i32, on_standard_error: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.err);
        for words in on_standard_error {
            assert!(self.err.contains(words), "{words:?} is not in:\n{}", self.err);
        }
    }

    /// It failed with one line of explanation, and no panic.
    #[track_caller]
    pub fn assert_one_plain_line(&self, words: &[&str]) {
        assert!(self.status.is_some_and(|status| status != 0), "{self:?}");
        assert!(self.err.lines().count() == 1 && !self.err.contains("panic"), "{}", self.err);
        assert!(words.iter().all(|words| self.err.contains(words)), "{}", self.err);
    }
}

/// A script for one whole game of Pete-A-Maze: along the top, then down the side.
pub fn whole_game(name: &str) -> String {
    format!(
        r#"
        click "NEW PLAYER"
        type "{name}"
        click "START!"
        window "The Field"
        repeat 9
            click 380 20
        end
        repeat 9
            click 380 380
        end
        expect "Finished! Click to Close"
        screenshot field.png
        window "Game Panel"
        screenshot panel.png
        click "EXIT"
        expect exit
        "#
    )
}
