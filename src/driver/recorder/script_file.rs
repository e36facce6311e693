//! The script file that a recording writes. It is whole after every input, in case of a kill.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::Duration;

use crate::scene::{Event, Keystroke};
use crate::values::{Error, ErrorKind, Key};

/// While a program animates, the closing `wait` is brought up to date this often.
const WAIT_REFRESH: Duration = Duration::from_millis(100);

pub(super) struct ScriptFile {
    path: PathBuf,
    file: Option<File>,
    /// Not yet written. The last line has no line end, so that it can still be added to.
    pending: String,
    /// The length of the file without its closing lines, which are rewritten as play goes on.
    settled_length: u64,
    closing_wait: Duration,
    window: Option<String>,
    has_failed: bool,
}

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t"))
}

fn key_word(key: Key) -> String {
    match key {
        Key::Char(letter) if !letter.is_ascii() => quoted(&letter.to_string()),
        _ => key.name(),
    }
}

/// To a whole number of milliseconds.
pub(super) fn round_up(time: Duration) -> Duration {
    Duration::from_millis(time.as_nanos().div_ceil(1_000_000) as u64)
}

fn wait_line(time: Duration) -> String {
    format!("\nwait {}", time.as_nanos() as f64 / 1e6)
}

pub(super) fn line_for(event: &Event) -> Option<String> {
    Some(match event {
        Event::Press { at, count: 1, .. } => format!("click {} {}", at.x, at.y),
        Event::Press { at, .. } => format!("click {} {} again", at.x, at.y),
        Event::Pointer(Some(at)) => format!("move {} {}", at.x, at.y),
        Event::Pointer(None) => "move -1 -1".to_string(),
        Event::Stroke(Keystroke { key, shift, control, .. }) => {
            let control = if *control { "Control-" } else { "" };
            let shift = if *shift && !matches!(key, Key::Char(_)) { "Shift-" } else { "" };
            let name = format!("{control}{shift}{}", key.name());
            format!("key {}", if name.is_ascii() { name } else { quoted(&name) })
        }
        Event::Hold(key) => format!("hold {}", key_word(*key)),
        Event::LetGo(key) => format!("release {}", key_word(*key)),
        Event::Select(mark, caret) => format!("select {mark} {caret}"),
        Event::Focus(true) => "focus".to_string(),
        Event::Focus(false) => "blur".to_string(),
        Event::Close => "close".to_string(),
        Event::Release => return None,
    })
}

impl ScriptFile {
    pub fn new(path: PathBuf, seed: u64) -> ScriptFile {
        ScriptFile {
            path,
            file: None,
            pending: format!("# Recorded by graphwin. Play it with GRAPHWIN_SCRIPT.\nseed {seed}"),
            settled_length: 0,
            closing_wait: Duration::ZERO,
            window: None,
            has_failed: false,
        }
    }

    pub fn open(&mut self) -> Result<(), Error> {
        if self.file.is_none() {
            self.file = Some(File::create(&self.path).map_err(|cause| self.error(&cause))?);
            self.save(Duration::ZERO);
        }
        Ok(())
    }

    pub fn hurry_last_line(&mut self) {
        self.pending += " nowait";
    }

    /// `place` counts from 1 among the windows with this title, unless the newest is meant.
    pub fn add(
        &mut self,
        wait: Option<Duration>,
        (title, place): (&str, Option<usize>),
        line: &str,
    ) {
        let window =
            format!("{}{}", quoted(title), place.map_or(String::new(), |n| format!(" {n}")));
        if let Some(wait) = wait {
            self.pending += &wait_line(wait);
        }
        if self.window.as_ref() != Some(&window) {
            self.pending += &format!("\nwindow {window}");
            self.window = Some(window);
        }
        self.pending += &format!("\n{line}");
        self.save(Duration::ZERO);
    }

    /// Makes the replay run on after the last input, for as long as the program has.
    pub fn end_with_wait(&mut self, wait: Duration, exactly: bool) {
        let wait = round_up(wait);
        if wait != self.closing_wait && (exactly || wait >= self.closing_wait + WAIT_REFRESH) {
            self.save(wait);
        }
    }

    fn save(&mut self, closing_wait: Duration) {
        self.closing_wait = closing_wait;
        if let Err(cause) = self.try_save()
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.error(&cause).report();
        }
    }

    fn try_save(&mut self) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let closing = match self.closing_wait {
            Duration::ZERO => "\n".to_string(),
            wait => wait_line(wait) + "\n",
        };
        file.seek(SeekFrom::Start(self.settled_length))?;
        file.write_all(format!("{}{closing}", self.pending).as_bytes())?;
        self.settled_length += std::mem::take(&mut self.pending).len() as u64;
        file.set_len(self.settled_length + closing.len() as u64)
    }

    fn error(&self, cause: &io::Error) -> Error {
        let path = self.path.display();
        Error::new(ErrorKind::File, format!("cannot write the recording {path}: {cause}"))
    }
}
