//! Starts a student's program, or the compiler on a student's code.
//!
//! Either gets a clean environment, and is ended with all that it started. If it is confined, it
//! also reads only what it needs, writes only in its home, and has no network.

pub mod limits;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
use windows as system;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub use system::{Child, start};

use crate::scratch::{self, Scratch};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It may start other programs, such as the linker.
    Compile,
    /// It may have threads, but start no process.
    Run,
}

/// The one folder that a program may write in.
#[derive(Clone)]
pub struct Home(pub PathBuf);

impl Home {
    pub fn inside(scratch: &Scratch) -> Home {
        Home(scratch.path().join("home"))
    }

    /// Makes it, with nothing left from before.
    pub fn renew(&self) -> io::Result<()> {
        scratch::remove(&self.0)?;
        [self.work(), self.temp()].iter().try_for_each(fs::create_dir_all)
    }

    /// Where the program starts.
    pub fn work(&self) -> PathBuf {
        self.0.join("work")
    }

    pub fn temp(&self) -> PathBuf {
        self.0.join("temp")
    }
}

pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    pub home: Home,
    /// Files and folders, beside the system's libraries and fonts.
    pub readable: Vec<PathBuf>,
    pub purpose: Purpose,
    pub is_confined: bool,
}

impl Launch {
    pub fn new(program: &Path, home: &Home, purpose: Purpose, is_confined: bool) -> Launch {
        let mut launch = Launch {
            program: program.into(),
            arguments: Vec::new(),
            environment: Vec::new(),
            home: home.clone(),
            readable: vec![program.into()],
            purpose,
            is_confined,
        };
        system::set_basic_variables(&mut launch);
        launch
    }

    pub fn set_variable(&mut self, name: &str, value: impl Into<OsString>) {
        self.environment.retain(|(old, _)| old != name);
        self.environment.push((name.to_string(), value.into()));
    }

    /// Lets it have one of this process's variables.
    pub fn pass_variable(&mut self, name: &str) {
        if let Some(value) = std::env::var_os(name) {
            self.set_variable(name, value);
        }
    }
}
