//! Chooses an unchanged program's driver: the headless one if a judge started it, the recorder
//! under `GRAPHWIN_RECORD`, and otherwise the desktop alone.
//!
//! A program may crash before its first library call, overflow its stack or call `exit`, and must
//! still get a report. So under `GRAPHWIN_SCRIPT` the process becomes the judge before `main`
//! begins, and starts a second copy of itself to be the program.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, process};

use super::link::{inside_process, pipes};
use super::recorder::Recorder;
use super::script_run;
use super::settings::path_setting;
use crate::engine::recording_file::check_is_free;
use crate::engine::runtime::Runtime;
use crate::engine::{asset, console, gif_recorder};

ctor::declarative::ctor! {
    // Unsafe because little is promised before `main`. This needs only files, the environment
    // and threads, and usually it reads three variables and returns.
    #[ctor(unsafe)]
    fn before_main() {
        if let Err(message) = choose_driver() {
            console::report(message);
            process::exit(2);
        }
        // A program from `graphwin share` has its data beside it, wherever it is started from.
        if option_env!("GRAPHWIN_INTERNAL_SHARE").is_some() {
            let _ = asset::program_folder().map(env::set_current_dir);
        }
    }
}

fn choose_driver() -> Result<(), String> {
    if is_graphwin_command() && env::var_os(pipes::VARIABLE).is_none() {
        return Ok(());
    }
    let (script, link) = (path_setting("GRAPHWIN_SCRIPT"), env::var_os(pipes::VARIABLE));
    let for_descendants = mark_for_descendants(script.as_ref());
    if link.as_ref() == Some(&for_descendants) {
        return inside_process::run_unattended();
    }
    let numbers = link.as_ref().and_then(|it| it.to_str()).filter(|it| !it.starts_with(UNDER));
    let gif = recording_path("GRAPHWIN_GIF")?;
    if let Some(script) = script.filter(|_| numbers.is_none()) {
        let report = script_run::judge_second_copy(&script)?;
        process::exit(i32::from(!report.passed()));
    }
    let _ = gif.map(|path| gif_recorder::PATH.set(path));
    let record = if numbers.is_none() { recording_path("GRAPHWIN_RECORD")? } else { None };
    #[allow(unsafe_code, reason = "only the environment reaches the programs that this starts")]
    // SAFETY: `main` has not begun, and this process has started no thread.
    unsafe {
        // Or they would write over this program's recordings.
        env::remove_var("GRAPHWIN_GIF");
        env::remove_var("GRAPHWIN_RECORD");
        if numbers.is_some() {
            env::set_var(pipes::VARIABLE, for_descendants);
        }
    }
    if let Some(path) = record {
        Runtime::wrap_desktop(Box::new(move |desktop, open_windows, seed| {
            Arc::new(Recorder::new(desktop, open_windows, path.clone(), seed))
        }));
    }
    numbers.map_or(Ok(()), inside_process::serve)
}

/// It is made absolute, since the program may change its working folder.
fn recording_path(setting: &str) -> Result<Option<PathBuf>, String> {
    let Some(path) = path_setting(setting) else { return Ok(None) };
    let checked = check_is_free(&path).and_then(|()| std::path::absolute(&path));
    checked.map(Some).map_err(|why| format!("cannot record in {}: {why}", path.display()))
}

/// It links the library too, but the settings are meant for the program that it starts.
fn is_graphwin_command() -> bool {
    cfg!(feature = "command")
        && env::current_exe().is_ok_and(|it| it.file_stem().is_some_and(|name| name == "graphwin"))
}

const UNDER: &str = "under ";

/// What a played program leaves in place of the numbers of its pipes. It names the script, so that
/// a program that it starts with another script still plays that.
fn mark_for_descendants(script: Option<&PathBuf>) -> OsString {
    let mut mark = OsString::from(UNDER);
    mark.extend(script.map(|path| path.as_os_str()));
    mark
}
