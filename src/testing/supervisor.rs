//! The process that waits for the played one, and writes the report however that ends.

use std::fs::File;
use std::io::{self, BufReader, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::Report;
use super::interpreter::interpret;
use super::journal::{Record, Replay};
use super::settings::Settings;
use crate::driver::Ending;

/// Rust's exit status after an unwind.
const UNWOUND: i32 = 101;
const WINDOWS_STACK_OVERFLOW: u32 = 0xC000_00FD;
/// A report's file is brought up to date this often, in case this process is killed outright.
const DRAFT_INTERVAL: Duration = Duration::from_millis(200);
/// How much of the end of standard error is kept, to learn why Rust aborted. A backtrace may follow
/// the reason.
const LAST_WORDS: usize = 64 << 10;

/// `Err` is trouble that is not the program's fault.
pub(super) fn supervise(mut program: Command, settings: &Settings) -> Result<Report, String> {
    let mut report_file = ReportFile::create(settings.report_path.as_deref())?;
    let report_if = |records: &[Record], ending| {
        interpret(&settings.script.body, &mut Replay(records.iter(), ending))
    };
    let killed = || stopped_from_outside("killed");
    report_file.draft(&report_if(&[], killed()))?;

    let cannot_run = |cause: io::Error| format!("cannot run the program: {cause}");
    let (journal, end_of_journal) = io::pipe().map_err(cannot_run)?;
    program.stderr(end_of_journal.try_clone().map_err(cannot_run)?);
    let child = program.spawn().map_err(cannot_run)?;
    let signal = Arc::new(AtomicUsize::new(0));
    for number in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)
            .map_err(cannot_run)?;
    }
    let received = signal.clone();
    let waiter = thread::spawn(move || {
        let status = wait_or_kill(child, &received);
        // The pipe's own end will not do: a program that the played one started may hold it open.
        Record::End.send(end_of_journal).and(status)
    });

    let (mut journal, mut records, mut last_words) = (BufReader::new(journal), vec![], vec![]);
    let mut caveats = Vec::new();
    let (mut drafted, mut next_draft) = (0, Instant::now() + DRAFT_INTERVAL);
    loop {
        let record = Record::receive(&mut journal, |words| {
            let _ = io::stderr().write_all(words);
            last_words.extend(words);
            last_words.drain(..last_words.len().saturating_sub(LAST_WORDS));
        });
        match record.map_err(cannot_run)? {
            Record::End => break,
            Record::Abandoned(why) => return Err(report_file.bail_out(why)),
            Record::Heartbeat => {}
            Record::Caveat(cause) => caveats.push(cause),
            record => records.push(record),
        }
        let now = Instant::now();
        if records.len() > drafted && now > next_draft {
            report_file.draft(&report_if(&records, killed()))?;
            (drafted, next_draft) = (records.len(), now + DRAFT_INTERVAL + 10 * now.elapsed());
        }
    }
    let status = waiter.join().expect("waiting does not panic").map_err(cannot_run)?;

    let signal = signal.load(SeqCst) as i32;
    let ending = match signal_hook::low_level::signal_name(signal) {
        Some(name) => stopped_from_outside(&format!("sent {name}")),
        None => ending(records.last(), status, &String::from_utf8_lossy(&last_words)),
    };
    let report = report_if(&records, ending).with_caveats(caveats);
    report_file.write(&report.to_string())?;
    if signal != 0 {
        // A shell that is running many scripts stops only if this process dies of the signal.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    Ok(report)
}

fn wait_or_kill(mut child: Child, signal: &AtomicUsize) -> io::Result<ExitStatus> {
    let began = Instant::now();
    while child.try_wait()?.is_none() && signal.load(SeqCst) == 0 {
        thread::sleep((began.elapsed() / 32).min(Duration::from_millis(20)));
    }
    child.kill().and_then(|()| child.wait())
}

fn stopped_from_outside(how: &str) -> Ending {
    Ending::Failed(format!(
        "was stopped: the run was {how} from outside, as by a time limit or Ctrl+C"
    ))
}

fn ending(last: Option<&Record>, status: ExitStatus, last_words: &str) -> Ending {
    // Rust aborts in the same way for both of these, and only its message tells them apart.
    let has_aborted = !matches!(status.code(), Some(0..=255));
    Ending::Failed(match (last, status.code()) {
        (_, Some(0)) | (Some(Record::PlayerClosed), Some(UNWOUND)) => return Ending::Exited,
        (_, Some(code)) if code as u32 == WINDOWS_STACK_OVERFLOW => {
            "crashed: it overflowed its stack, which is only 1 MB on Windows; \
             look for endless recursion, or a huge array that should be a Vec"
                .into()
        }
        _ if has_aborted && last_words.contains("has overflowed its stack") => {
            "crashed: it overflowed its stack; look for endless recursion, or a huge array".into()
        }
        _ if has_aborted && last_words.contains("memory allocation of") => {
            "crashed: it ran out of memory; look for something that grows for ever".into()
        }
        (Some(Record::Trouble(how)), _) => how.clone(),
        (_, Some(code)) => windows_crash(code as u32)
            .unwrap_or_else(|| format!("failed: it ended with status {code}, not 0")),
        _ if status.to_string().contains("SIGKILL") => {
            format!("was stopped: it was killed ({status}), from outside or for lack of memory")
        }
        _ => format!("crashed: it was ended by {status}"),
    })
}

/// Windows has no signals: a crash is an exit status from the NTSTATUS errors.
fn windows_crash(status: u32) -> Option<String> {
    let how = match status {
        0xC000_0005 => "crashed: it used memory that is not its own",
        0xC000_0017 | 0xC000_012D => "crashed: it ran out of memory",
        0xC000_001D => "crashed: it ran an illegal instruction",
        0xC000_0135 | 0xC000_0139 => "could not start: a DLL that it needs is missing or too old",
        0xC000_013A => "was stopped: it was sent Ctrl+C, or its console was closed",
        0xC000_0374 => "crashed: it corrupted its heap",
        0xC000_0409 => "crashed: it aborted",
        0xC000_0000..=0xCFFF_FFFF => "crashed",
        _ => return None,
    };
    Some(format!("{how} (Windows status {status:#010X})"))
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

    fn draft(&mut self, report: &Report) -> Result<(), String> {
        if self.can_be_rewritten() { self.write(&report.to_string()) } else { Ok(()) }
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
