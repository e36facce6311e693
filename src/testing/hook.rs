//! `GRAPHWIN_SCRIPT`: plays a script against an unchanged program.
//!
//! A program may crash before its first library call, overflow its stack or call `exit`, and must
//! still get a report. So before `main` begins, the process starts a second copy of itself to be
//! played, and itself only waits and reports.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, Command};

use super::settings::{Settings, path_setting};
use super::{played, supervisor};
use crate::values::Error;

/// `PLAYED` for the second copy. For the programs that it starts, the path of its script.
pub(super) const ROLE: &str = "GRAPHWIN_INTERNAL_ROLE";
pub(super) const PLAYED: &str = "<played>";

ctor::declarative::ctor! {
    // Unsafe because little is promised before `main`. This needs only files, the environment
    // and threads, and without `GRAPHWIN_SCRIPT` it reads one variable and returns.
    #[ctor(unsafe)]
    fn before_main() {
        let Some(script) = path_setting("GRAPHWIN_SCRIPT") else { return };
        if let Err(message) = take_role(script, env::var_os(ROLE).unwrap_or_default()) {
            Error::invalid(message).report();
            process::exit(2);
        }
    }
}

#[allow(unsafe_code, reason = "only the environment reaches the programs that this one starts")]
fn take_role(script: PathBuf, role: OsString) -> Result<(), String> {
    if role == script.as_os_str() {
        return played::run_unattended();
    }
    let settings = Settings::read(script)?;
    if role == PLAYED {
        // SAFETY: `main` has not begun, and this process has started no thread.
        unsafe { env::set_var(ROLE, &settings.script_path) };
        return played::play(settings);
    }
    let program = env::current_exe().map_err(|why| format!("cannot find the program: {why}"))?;
    let mut second_copy = Command::new(program);
    second_copy.args(env::args_os().skip(1)).env(ROLE, PLAYED);
    process::exit(i32::from(!supervisor::supervise(second_copy, &settings)?.passed()))
}
