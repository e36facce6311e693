//! The process that a script is played against.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{process, thread};

use super::journal::Record;
use crate::engine::rng::Rng;
use crate::testing::headless::Ending;
use crate::testing::headless::describe;
use crate::testing::headless::server::{Run, panic_text};
use crate::testing::judge::executor::Executor;
use crate::testing::judge::interpreter::{Outcome, Rules, Target, interpret};
use crate::testing::script::{Command, Input, Line};
use crate::testing::settings::{Errand, Settings, is_same_file};
use crate::values::{excerpt, on_quiet_end};

const MOST_PICTURES: usize = 4;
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
pub(crate) fn play(settings: Settings) -> Result<(), String> {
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

    let Settings { errand, mut script, script_path, report_path, seed, timeout } = settings;
    let inputs = [std::path::absolute(script_path).ok(), report_path];
    let test = errand.as_ref().and_then(|errand| script.tests.get_mut(errand.0?));
    let rules = Rules::here(test.is_some());
    let lines: Arc<[Line]> =
        std::mem::take(test.map_or(&mut script.body, |it| &mut it.body)).into();
    let tell =
        |cause: crate::testing::protocol::caveat::Caveat| send(Record::Caveat(cause.to_string()));
    Run::start_for_process(seed, timeout, &lines.clone(), tell, move |run| {
        let save = |path: &Path, bytes: &[u8]| save(path, bytes, inputs.iter().flatten());
        let executor = Executor::new(run, &rules, &save);
        interpret(&lines, &rules, &mut Journalled { executor, errand, steps: 0 });
        if let Some(Ending::Failed(how)) = run.player.ending() {
            send(Record::Trouble(how));
            process::exit(1);
        }
        process::exit(0);
    });
    Ok(())
}

/// A target whose every step is also sent to the journal.
struct Journalled<'a> {
    executor: Executor<'a>,
    /// Taken when its pictures are.
    errand: Option<Errand>,
    steps: usize,
}

impl Target for Journalled<'_> {
    fn start(&mut self) -> Result<(), Ending> {
        let outcome = self.executor.start().map(|()| Outcome::Passed);
        self.note(outcome, false).map(drop)
    }

    fn perform(&mut self, command: &Command) -> Result<Outcome, Ending> {
        if self.errand.as_ref().is_some_and(|errand| errand.2 == Some(self.steps)) {
            if let Command::Input { input: Input::Click(place, _), .. } = command {
                let _ = self.executor.aim(place);
            }
            self.take_pictures();
            process::exit(0);
        }
        let outcome = self.executor.perform(command);
        self.note(outcome, matches!(command, Command::If { .. }))
    }
}

impl Journalled<'_> {
    fn note(&mut self, outcome: Result<Outcome, Ending>, is_if: bool) -> Result<Outcome, Ending> {
        if matches!(outcome, Ok(Outcome::Failed(_))) && !is_if || outcome.is_err() {
            self.take_pictures();
        }
        self.steps += 1;
        outcome.inspect(|outcome| send(Record::Step(outcome.clone())))
    }

    fn take_pictures(&mut self) {
        let Some((_, folder, _)) = self.errand.take() else { return };
        for window in self.executor.run.player.open_windows().iter().take(MOST_PICTURES) {
            let (file, title) =
                (folder.join(format!("{}.png", window.id)), excerpt(&window.lock().title));
            let click =
                self.executor.last_click.filter(|it| it.0 == window.id).map(|(_, at)| [at.x, at.y]);
            let picture = describe::screenshot(window).map(|it| it.to_png());
            if picture.is_some_and(|png| save(&file, &png, std::iter::empty::<&Path>()).is_ok()) {
                send(Record::Picture(
                    serde_json::json!([file, title, window.size, click]).to_string(),
                ));
            }
        }
    }
}

/// For a program that the played one starts: no display, no input and no report.
pub(crate) fn run_unattended() -> Result<(), String> {
    let seed = Rng::seed_from_environment()?.unwrap_or(0);
    Run::start_for_process(
        seed,
        Duration::MAX,
        &[],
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
