//! The script file that a recording writes. It is whole after every input, in case of a kill.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::engine::recording_file::{BLANK_SUM, RecordingFile};
use crate::engine::{console, own_waits};
use crate::testing::script::Command;
use crate::values::{Error, ErrorKind};

const START: &str =
    "# Recorded by graphwin. Play it with `graphwin run --script`, or GRAPHWIN_SCRIPT.";
/// While a program animates, the closing `wait` is brought up to date this often.
const WAIT_REFRESH: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct ScriptFile {
    path: PathBuf,
    file: Option<RecordingFile>,
    /// The length of the file without its closing lines, which are rewritten as play goes on.
    settled_length: u64,
    /// Lines that are settled, but not yet written.
    unwritten: String,
    /// If it is an input, it may yet get a `nowait`.
    last_line: Option<Command>,
    closing_wait: Duration,
    has_failed: bool,
}

impl ScriptFile {
    pub fn new(path: PathBuf, seed: u64) -> ScriptFile {
        ScriptFile { path, unwritten: format!("seed {seed}\n"), ..ScriptFile::default() }
    }

    pub fn open(&mut self) -> Result<(), Error> {
        if self.file.is_none() {
            let start = format!("{START} {BLANK_SUM}\n");
            let file = RecordingFile::create(&self.path, start.as_bytes());
            self.file = Some(file.map_err(|cause| self.error(&cause))?);
            self.settled_length = start.len() as u64;
            self.save(Duration::ZERO);
        }
        Ok(())
    }

    pub fn has_input(&self) -> bool {
        self.last_line.is_some()
    }

    /// A line that leads up to an input, and is saved with that.
    pub fn add(&mut self, command: Command) {
        if let Some(settled) = self.last_line.replace(command) {
            self.unwritten += &format!("{settled}\n");
        }
    }

    pub fn add_input(&mut self, input: Command) {
        self.add(input);
        self.save(Duration::ZERO);
    }

    pub fn hurry_last_input(&mut self) {
        if let Some(Command::Input { nowait, .. } | Command::Answer { nowait, .. }) =
            &mut self.last_line
        {
            *nowait = true;
            self.save(self.closing_wait);
        }
    }

    /// Makes the replay run on after the last input, for as long as the program has.
    pub fn end_with_wait(&mut self, wait: Duration, exactly: bool) {
        let wait = Duration::from_millis(wait.as_nanos().div_ceil(1_000_000) as u64);
        if wait != self.closing_wait && (exactly || wait >= self.closing_wait + WAIT_REFRESH) {
            self.save(wait);
        }
    }

    fn save(&mut self, closing_wait: Duration) {
        self.closing_wait = closing_wait;
        if let Err(cause) = own_waits::timed(|| self.try_save())
            && !std::mem::replace(&mut self.has_failed, true)
        {
            console::report(self.error(&cause));
        }
    }

    fn try_save(&mut self) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let wait = Command::Wait(self.closing_wait);
        let closing = self.last_line.iter().chain((!self.closing_wait.is_zero()).then_some(&wait));
        let closing: String = closing.map(|command| format!("{command}\n")).collect();
        file.write_end(self.settled_length, format!("{}{closing}", self.unwritten).as_bytes())?;
        self.settled_length += std::mem::take(&mut self.unwritten).len() as u64;
        Ok(())
    }

    fn error(&self, cause: &io::Error) -> Error {
        let path = self.path.display();
        Error::new(ErrorKind::File, format!("cannot write the recording {path}: {cause}"))
    }
}
