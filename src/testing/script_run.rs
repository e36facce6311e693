//! `GRAPHWIN_SCRIPT`: judges a second copy of this program, and writes the report however that ends.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::judge::executor::{Executor, setup_for};
use super::judge::folder::is_same_file;
use super::judge::interpreter::Interpreter;
use super::judge::report::Report;
use super::judge::rules::Rules;
use super::link::output::Echo;
use super::link::pipes::Pipes;
use super::link::process::{Process, ProcessLink};
use super::protocol::{Caveat, Ending, Setup};
use super::report_file::ReportFile;
use super::script::{self, Fact, Script, has_fact};
use super::{settings, text_file};
use crate::engine::lock;
use crate::engine::rng::Rng;

/// A report's file is brought up to date this often, in case this process is killed outright.
const DRAFT_INTERVAL: Duration = Duration::from_millis(200);

/// `Err` is trouble that is not the program's fault.
pub(super) fn judge_second_copy(script_path: &Path) -> Result<Report, String> {
    let Script { body, seed, .. } = read_script(script_path)?;
    let report_path = settings::path_setting("GRAPHWIN_REPORT");
    if report_path.as_ref().is_some_and(|path| is_same_file(path, script_path)) {
        let name = script_path.display();
        return Err(format!("GRAPHWIN_REPORT names the script, {name}; choose another file"));
    }
    let seed = Rng::seed_from_environment()?.or(seed).unwrap_or(0);
    let setup = setup_for(&body, seed, settings::timeout()?);
    let checks_printing = has_fact(&body, |fact| matches!(fact, Fact::Printed(_)));
    let echo = if checks_printing { Echo::ToStandardOutput } else { Echo::ToStandardError };

    let mut file = ReportFile::create(report_path.as_deref())?;
    let rules = Rules::of_script(report_path.iter().cloned().chain([script_path.into()]).collect());
    let interpreter = Mutex::new(Interpreter::new(&body, &rules));
    write_draft(&mut file, &interpreter)?;

    let signal = Arc::new(AtomicUsize::new(0));
    let caveats = std::thread::scope(|scope| {
        let (_is_playing, until_played) = mpsc::channel::<()>();
        let (file, interpreter) = (&mut file, &interpreter);
        scope.spawn(move || {
            let mut pause = DRAFT_INTERVAL;
            while until_played.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let began = Instant::now();
                // If this fails, so will the report itself, which says so.
                let _ = write_draft(file, interpreter);
                pause = DRAFT_INTERVAL + 10 * began.elapsed();
            }
        });
        play(setup, echo, &rules, interpreter, &signal)
    });
    let caveats = caveats.inspect_err(|why| {
        let _ = file
            .write(&format!("TAP version 13\nBail out! {}\n", why.replace(char::is_control, " ")));
    })?;
    let report = Report::new(&lock(&interpreter).steps, &caveats);
    file.write(&report.to_string())?;
    if signal.load(SeqCst) != 0 {
        // A shell that is running many scripts stops only if this process dies of the signal.
        let _ = signal_hook::low_level::emulate_default_handler(signal.load(SeqCst) as i32);
    }
    Ok(report)
}

fn read_script(path: &Path) -> Result<Script, String> {
    let name = path.display();
    let text =
        text_file::read(path).map_err(|cause| format!("cannot read the script {name}: {cause}"))?;
    let script = script::parse(&text).map_err(|why| format!("{name}, {why}"))?;
    if script.needs_grader() {
        return Err(format!("{name}: {}", settings::NEEDS_GRADER));
    }
    Ok(script)
}

fn play(
    setup: Setup,
    echo: Echo,
    rules: &Rules,
    interpreter: &Mutex<Interpreter>,
    signal: &Arc<AtomicUsize>,
) -> Result<Vec<Caveat>, String> {
    let link = ProcessLink::start(setup, &rules.output, echo, |pipes| start(pipes, echo, signal))
        .map_err(|cause| format!("cannot run the program: {cause}"))?;
    let (mut executor, mut outcome) = Executor::start(link, setup, rules);
    loop {
        lock(interpreter).record(outcome);
        let Some(line) = lock(interpreter).line() else { break };
        outcome = executor.perform(&line.command);
    }
    let ending = executor.finish();
    // All that the program prints comes before the report.
    rules.output.complete();
    ending
}

/// Writes the report as it would be if the run were killed now.
fn write_draft(file: &mut ReportFile, interpreter: &Mutex<Interpreter>) -> Result<(), String> {
    if !file.can_be_rewritten() {
        return Ok(());
    }
    let mut draft = lock(interpreter).clone();
    draft.record(Err(Ending::Failed(format!("was stopped: {}", from_outside("killed")))));
    file.write(&Report::new(&draft.steps, &[]).to_string())
}

fn from_outside(how: &str) -> String {
    format!("the run was {how} from outside, as by a time limit or Ctrl+C")
}

struct SecondCopy {
    child: Child,
    /// The number of the one that this process has been sent, or 0.
    signal: Arc<AtomicUsize>,
}

fn start(pipes: Pipes, echo: Echo, signal: &Arc<AtomicUsize>) -> io::Result<Box<dyn Process>> {
    for number in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
    }
    // Rust ignores this one only once `main` begins. It comes of a write to a program that has ended.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGPIPE, Arc::default())?;

    let mut command = Command::new(std::env::current_exe()?);
    pipes.hand_to(&mut command)?;
    if echo == Echo::ToStandardOutput {
        command.stdout(pipes.output.try_clone()?);
    }
    let child = command.args(std::env::args_os().skip(1)).stderr(pipes.output).spawn()?;
    Ok(Box::new(SecondCopy { child, signal: signal.clone() }))
}

impl Process for SecondCopy {
    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    fn reason_to_stop(&mut self) -> Option<String> {
        let name = signal_hook::low_level::signal_name(self.signal.load(SeqCst) as i32)?;
        Some(from_outside(&format!("sent {name}")))
    }
}

impl Drop for SecondCopy {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
