//! The process that waits for the played one, and writes the report however that ends.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::link::journal::Replay;
use super::link::process::{self, Journal, Listener};
use crate::testing::headless::Ending;
use crate::testing::judge::interpreter::{Rules, interpret};
use crate::testing::judge::report::Report;
use crate::testing::script::Line;
use crate::testing::settings::Settings;

/// A report's file is brought up to date this often, in case this process is killed outright.
const DRAFT_INTERVAL: Duration = Duration::from_millis(200);

/// `Err` is trouble that is not the program's fault.
pub(crate) fn supervise(program: Command, settings: &Settings) -> Result<Report, String> {
    let file = ReportFile::create(settings.report_path.as_deref())?;
    let mut drafts =
        Drafts { file, lines: &settings.script.body, records: 0, next: Instant::now() };
    drafts.write(&Journal::default())?;

    let cannot_run = |cause: io::Error| format!("cannot run the program: {cause}");
    let signal = Arc::new(AtomicUsize::new(0));
    for number in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)
            .map_err(cannot_run)?;
    }
    let signalled = || {
        let name = signal_hook::low_level::signal_name(signal.load(SeqCst) as i32)?;
        Some(stopped_from_outside(&format!("sent {name}")))
    };
    let (journal, ending) =
        process::run(program, &mut drafts, |_| signalled()).map_err(cannot_run)?;
    if let Some(why) = journal.abandoned {
        return Err(drafts.file.bail_out(why));
    }
    let report = drafts.report(&journal, signalled().unwrap_or(ending));
    drafts.file.write(&report.to_string())?;
    if signalled().is_some() {
        // A shell that is running many scripts stops only if this process dies of the signal.
        let _ = signal_hook::low_level::emulate_default_handler(signal.load(SeqCst) as i32);
    }
    Ok(report)
}

fn stopped_from_outside(how: &str) -> Ending {
    Ending::Failed(format!(
        "was stopped: the run was {how} from outside, as by a time limit or Ctrl+C"
    ))
}

struct Drafts<'a> {
    file: ReportFile<'a>,
    lines: &'a [Line],
    /// How many the last draft had.
    records: usize,
    next: Instant,
}

impl Drafts<'_> {
    fn report(&self, journal: &Journal, ending: Ending) -> Report {
        let mut replay = Replay(journal.records.iter(), ending);
        Report::new(&interpret(self.lines, &Rules::here(false), &mut replay), &journal.caveats)
    }

    fn write(&mut self, journal: &Journal) -> Result<(), String> {
        let began = Instant::now();
        if self.file.can_be_rewritten() {
            let report = self.report(journal, stopped_from_outside("killed"));
            self.file.write(&report.to_string())?;
        }
        (self.records, self.next) =
            (journal.records.len(), began + DRAFT_INTERVAL + 10 * began.elapsed());
        Ok(())
    }
}

impl Listener for Drafts<'_> {
    const TAKES_OUTPUT: bool = false;

    fn on_output(&mut self, words: &[u8]) {
        let _ = io::stderr().write_all(words);
    }

    fn on_record(&mut self, journal: &Journal) {
        if journal.records.len() > self.records && Instant::now() > self.next {
            // If this fails, so will the report itself, which says so.
            let _ = self.write(journal);
        }
    }
}

/// Where the report goes: a file, or else standard error.
struct ReportFile<'a>(Option<(File, &'a Path)>);

impl<'a> ReportFile<'a> {
    /// Made first, so that a report from an earlier run cannot pass for this one's.
    fn create(path: Option<&'a Path>) -> Result<ReportFile<'a>, String> {
        let create = |path| File::create(path).map(|file| (file, path)).map_err(cannot_write(path));
        path.map(create).transpose().map(ReportFile)
    }

    /// A link such as `/dev/stdout` may lead to a file that the program writes too.
    fn can_be_rewritten(&self) -> bool {
        self.0
            .as_ref()
            .is_some_and(|(_, path)| path.symlink_metadata().is_ok_and(|it| it.is_file()))
    }

    fn bail_out(&mut self, why: String) -> String {
        let _ = self
            .write(&format!("TAP version 13\nBail out! {}\n", why.replace(char::is_control, " ")));
        why
    }

    fn write(&mut self, text: &str) -> Result<(), String> {
        let is_rewritten = self.can_be_rewritten();
        let Some((file, path)) = &mut self.0 else {
            return io::stderr().write_all(text.as_bytes()).map_err(cannot_write("".as_ref()));
        };
        let mut write = || {
            if is_rewritten {
                file.rewind()?;
                file.set_len(text.len() as u64)?;
            }
            file.write_all(text.as_bytes())
        };
        write().map_err(cannot_write(path))
    }
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> String {
    move |cause| format!("cannot write the report {}: {cause}", path.display())
}
