//! Chooses an unchanged program's driver: the headless one under `GRAPHWIN_SCRIPT`, the recorder
//! under `GRAPHWIN_RECORD`, and otherwise the desktop alone.
//!
//! A played program may crash before its first library call, overflow its stack or call `exit`, and must
//! still get a report. So before `main` begins, the process starts a second copy of itself to be
//! played, and itself only waits and reports.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::Arc;

use super::link::inside_process;
use super::recorder::Recorder;
use super::script_run;
use super::settings::{Settings, path_setting};
use crate::engine::runtime::Runtime;
use crate::values::Error;

/// `PLAYED` for the second copy. For the programs that it starts, the path of its script.
pub(super) const ROLE: &str = "GRAPHWIN_INTERNAL_ROLE";
pub(super) const PLAYED: &str = "<played>";

ctor::declarative::ctor! {
    // Unsafe because little is promised before `main`. This needs only files, the environment
    // and threads, and usually it reads two variables and returns.
    #[ctor(unsafe)]
    fn before_main() {
        if let Err(message) = choose_driver() {
            Error::invalid(message).report();
            process::exit(2);
        }
    }
}

fn choose_driver() -> Result<(), String> {
    if let Some(script) = path_setting("GRAPHWIN_SCRIPT") {
        return take_role(script, env::var_os(ROLE).unwrap_or_default());
    }
    if let Some(path) = path_setting("GRAPHWIN_RECORD") {
        Runtime::wrap_desktop(Box::new(move |desktop, open_windows, seed| {
            Arc::new(Recorder::new(desktop, open_windows, path.clone(), seed))
        }));
    }
    Ok(())
}

#[allow(unsafe_code, reason = "only the environment reaches the programs that this one starts")]
fn take_role(script: PathBuf, role: OsString) -> Result<(), String> {
    if role == script.as_os_str() {
        return inside_process::run_unattended();
    }
    let settings = Settings::read(script)?;
    if role == PLAYED {
        // SAFETY: `main` has not begun, and this process has started no thread.
        unsafe { env::set_var(ROLE, &settings.script_path) };
        return inside_process::play(settings);
    }
    let program = env::current_exe().map_err(|why| format!("cannot find the program: {why}"))?;
    let mut second_copy = Command::new(program);
    second_copy.args(env::args_os().skip(1)).env(ROLE, PLAYED);
    process::exit(i32::from(!script_run::supervise(second_copy, &settings)?.passed()))
}
