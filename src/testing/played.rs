//! The process that a script is played against.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;
use std::{process, thread};

use super::executor::Executor;
use super::interpreter::interpret;
use super::journal::{Journalled, Record};
use super::run::{Run, panic_text};
use super::settings::{Settings, is_same_file};
use crate::driver::Ending;
use crate::rng::Rng;
use crate::values::on_quiet_end;

/// How often this process checks that the one that reports is still there.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// Standard error, by a handle of its own: the program may be holding the usual one's lock.
static JOURNAL: OnceLock<File> = OnceLock::new();

fn send(record: Record) {
    if JOURNAL.get().is_some_and(|journal| record.send(journal).is_err()) {
        // Nobody is left to report.
        process::exit(1);
    }
}

/// Sets the script going on a thread of its own, and returns so that `main` can begin.
pub(super) fn play(settings: Settings) -> Result<(), String> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stderr()).try_clone_to_owned();
    let _ = JOURNAL.set(handle.map_err(|why| format!("cannot keep a journal: {why}"))?.into());

    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map_or(String::new(), |place| format!(" (at {place})"));
        send(Record::Trouble(format!("crashed: {}{place}", panic_text(panic.payload()))));
        usual(panic);
    }));
    on_quiet_end(|error| {
        let trouble = Record::Trouble(format!("crashed: {error}"));
        send(if error.is_players_doing { Record::PlayerClosed } else { trouble });
    });
    thread::spawn(|| {
        loop {
            thread::sleep(HEARTBEAT);
            send(Record::Heartbeat);
        }
    });

    let script_path = std::path::absolute(&settings.script_path).ok();
    let inputs = [script_path, settings.report_path];
    let tell = |cause: &str| send(Record::Caveat(cause.to_string()));
    Run::start_for_process(settings.seed, settings.timeout, tell, move |run| {
        let save = |path: &Path, bytes: &[u8]| save(path, bytes, inputs.iter().flatten());
        interpret(&settings.script.body, &mut Journalled(Executor::new(run, &save), send));
        if let Some(Ending::Failed(how)) = run.player.ending() {
            send(Record::Trouble(how));
            process::exit(1);
        }
        process::exit(0);
    });
    Ok(())
}

/// For a program that the played one starts: no display, no input and no report.
pub(super) fn run_unattended() -> Result<(), String> {
    let seed = Rng::seed_from_environment()?.unwrap_or(0);
    Run::start_for_process(
        seed,
        Duration::MAX,
        |_| (),
        |run| {
            run.player.await_end();
            process::exit(0);
        },
    );
    Ok(())
}

fn save(
    path: &Path,
    bytes: &[u8],
    mut kept: impl Iterator<Item = impl AsRef<Path>>,
) -> io::Result<()> {
    let why = match kept.any(|kept| is_same_file(path, kept.as_ref())) {
        true => io::Error::other("it is the script or the report"),
        false => match fs::write(path, bytes) {
            Err(why) if matches!(why.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
                why
            }
            written => return written,
        },
    };
    send(Record::Abandoned(format!("cannot write {}: {why}", path.display())));
    process::exit(2)
}
