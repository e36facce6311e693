//! Runs the played process to its end, and gathers its journal.

use std::io::{self, BufReader};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::journal::Record;
use crate::testing::headless::Ending;

/// Rust's exit status after an unwind.
const UNWOUND: i32 = 101;
const WINDOWS_STACK_OVERFLOW: u32 = 0xC000_00FD;
/// How much of the end of the output is kept, to learn why Rust aborted. A backtrace may follow
/// the reason.
const LAST_WORDS: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Journal {
    pub records: Vec<Record>,
    /// Why the run may not be repeatable.
    pub caveats: Vec<String>,
    /// Why it could not go on, through no fault of the program's.
    pub abandoned: Option<String>,
    pub last_words: Vec<u8>,
}

/// What is done with a program's output and journal as they come.
pub(crate) trait Listener {
    /// If so, the program's standard output is gathered with its standard error.
    const TAKES_OUTPUT: bool;

    fn on_output(&mut self, _words: &[u8]) {}

    fn on_record(&mut self, _journal: &Journal) {}
}

/// `objection` is asked often, with the process's id. Any answer ends the program in that way.
pub(crate) fn run<L: Listener>(
    mut program: Command,
    listener: &mut L,
    objection: impl FnMut(u32) -> Option<Ending> + Send,
) -> io::Result<(Journal, Ending)> {
    let (pipe, end_of_pipe) = io::pipe()?;
    if L::TAKES_OUTPUT {
        program.stdout(end_of_pipe.try_clone()?);
    }
    let child = program.stderr(end_of_pipe.try_clone()?).spawn()?;
    thread::scope(|scope| {
        let waiter = scope.spawn(move || {
            let end = wait_or_kill(child, objection);
            // The pipe's own end will not do: a program that the played one started may hold it open.
            Record::End.send(end_of_pipe).and(end)
        });
        let (mut pipe, mut journal) = (BufReader::new(pipe), Journal::default());
        loop {
            let last_words = &mut journal.last_words;
            let record = Record::receive(&mut pipe, |words| {
                listener.on_output(words);
                last_words.extend(words);
                if last_words.len() > 2 * LAST_WORDS {
                    last_words.drain(..last_words.len() - LAST_WORDS);
                }
            });
            match record? {
                Record::End => break,
                Record::Abandoned(why) => journal.abandoned = Some(why),
                Record::Caveat(cause) => journal.caveats.push(cause),
                Record::Heartbeat => {}
                record => journal.records.push(record),
            }
            listener.on_record(&journal);
        }
        let (status, objection) = waiter.join().expect("waiting does not panic")?;
        let last_words = String::from_utf8_lossy(&journal.last_words);
        let ending =
            objection.unwrap_or_else(|| ending(journal.records.last(), status, &last_words));
        Ok((journal, ending))
    })
}

fn wait_or_kill(
    mut child: Child,
    mut objection: impl FnMut(u32) -> Option<Ending>,
) -> io::Result<(ExitStatus, Option<Ending>)> {
    let (began, mut ending) = (Instant::now(), None);
    while ending.is_none() && child.try_wait()?.is_none() {
        thread::sleep(
            (began.elapsed() / 32).clamp(Duration::from_micros(200), Duration::from_millis(20)),
        );
        ending = objection(child.id());
    }
    child.kill().and_then(|()| Ok((child.wait()?, ending)))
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
        // Wine may end only the thread that overflowed, and the run then looks hung.
        _ if (has_aborted || cfg!(windows)) && last_words.contains("has overflowed its stack") => {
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
