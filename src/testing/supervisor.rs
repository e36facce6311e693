//! `GRAPHWIN_SCRIPT`: plays a script against an unchanged program.
//!
//! A program may crash before its first library call, overflow its stack or call `exit`, and must
//! still get a report. So before `main` begins, the process starts a second copy of itself to be
//! played, and itself only waits and reports.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use super::journal::Record;
use super::{Report, interpreter};
use crate::driver::headless::Ending;
use crate::rng::Rng;
use crate::script::ast::Script;
use crate::script::parser;
use crate::testing::run::{Run, panic_text, timeout_from_environment};
use crate::values::{Error, on_quiet_end};
use graphwin_common::text_file;

/// Tells the second copy that it is the one to be played, and where its journal goes.
const JOURNAL: &str = "GRAPHWIN_INTERNAL_JOURNAL";
/// Rust's exit status after an unwind.
const UNWOUND: i32 = 101;

ctor::declarative::ctor! {
    // Unsafe because little is promised before `main`. This needs only files, the environment
    // and threads, and without `GRAPHWIN_SCRIPT` it reads one variable and returns.
    #[ctor(unsafe)]
    fn before_main() {
        let Some(script) = path_setting("GRAPHWIN_SCRIPT") else { return };
        let outcome = Plan::read(&script).and_then(|plan| match path_setting(JOURNAL) {
            Some(journal) => plan.be_played(&journal),
            None => process::exit(i32::from(!plan.supervise()?.passed())),
        });
        if let Err(message) = outcome {
            Error::invalid(message).report();
            process::exit(2);
        }
    }
}

fn path_setting(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn cannot(attempt: &str, path: &Path) -> impl Fn(io::Error) -> String {
    let start = format!("cannot {attempt} {}", path.display());
    move |cause| format!("{start}: {cause}")
}

struct Plan {
    script: Script,
    seed: u64,
    timeout: Duration,
}

impl Plan {
    fn read(path: &Path) -> Result<Plan, String> {
        let text = text_file::read(path).map_err(cannot("read the script", path))?;
        let script = parser::script(&text).map_err(|why| format!("{}, {why}", path.display()))?;
        let seed = Rng::seed_from_environment()?.or(script.seed).unwrap_or(0);
        Ok(Plan { script, seed, timeout: timeout_from_environment()? })
    }

    fn supervise(&self) -> Result<Report, String> {
        // Made first, so that a report from an earlier run cannot pass for this one's.
        let path = path_setting("GRAPHWIN_REPORT");
        let mut destination: Box<dyn Write> = match &path {
            Some(path) => Box::new(File::create(path).map_err(cannot("write the report", path))?),
            None => Box::new(io::stderr()),
        };
        let name = format!("graphwin-{}-{}", process::id(), Rng::any_seed());
        let journal = std::env::temp_dir().join(name);
        File::create_new(&journal).map_err(cannot("make the scratch file", &journal))?;
        let status = std::env::current_exe().and_then(|program| {
            process::Command::new(program)
                .args(std::env::args_os().skip(1))
                .env(JOURNAL, &journal)
                .status()
        });
        let records = fs::read_to_string(&journal);
        let _ = fs::remove_file(&journal);
        let status = status.map_err(|cause| format!("cannot start the program: {cause}"))?;
        let records = records.map_err(cannot("read the scratch file", &journal))?;

        let records: Vec<Record> = records.lines().filter_map(Record::from_line).collect();
        let ending = ending(&records, status);
        let report = Report::compile(&self.script, records, ending);
        let written = destination.write_all(report.to_string().as_bytes());
        written.map_err(cannot("write the report", &path.unwrap_or_default()))?;
        Ok(report)
    }

    /// Sets the script going on a thread of its own, and returns so that `main` can begin.
    fn be_played(self, journal: &Path) -> Result<(), String> {
        let file = File::options().append(true).open(journal);
        let file = Arc::new(file.map_err(cannot("open the scratch file", journal))?);
        // A lost record makes the report say that the program ended early.
        let keep = move |record: Record| drop((&*file).write_all(record.to_line().as_bytes()));

        let (usual, keep_panic, keep_end) = (std::panic::take_hook(), keep.clone(), keep.clone());
        std::panic::set_hook(Box::new(move |panic| {
            let place = panic.location().map_or(String::new(), |place| format!(" (at {place})"));
            keep_panic(Record::Trouble(format!("crashed: {}{place}", panic_text(panic.payload()))));
            usual(panic);
        }));
        on_quiet_end(move |error| {
            let trouble = Record::Trouble(format!("crashed: {error}"));
            keep_end(if error.is_players_doing { Record::PlayerClosed } else { trouble });
        });

        let (run, runtime) = Run::new(self.seed, self.timeout);
        runtime.serve_process();
        std::thread::spawn(move || {
            run.driver.await_start(run.timeout);
            interpreter::script(&self.script, &run, &mut |record| keep(record));
            if let Some(Ending::Failed(how)) = run.driver.ending() {
                keep(Record::Trouble(how));
                process::exit(1);
            }
            process::exit(0);
        });
        Ok(())
    }
}

/// How the program ended, unless the script came to its end first.
fn ending(records: &[Record], status: ExitStatus) -> Option<Ending> {
    Some(match (records.last(), status.code()) {
        (Some(Record::Finished), _) => return None,
        (_, Some(0)) | (Some(Record::PlayerClosed), Some(UNWOUND)) => Ending::Exited,
        (Some(Record::Trouble(how)), _) => Ending::Failed(how.clone()),
        (_, Some(code)) => Ending::Failed(format!("failed: it ended with status {code}, not 0")),
        (_, None) => Ending::Failed(format!(
            "crashed: it was stopped by {status}; look for endless recursion"
        )),
    })
}
