//! What the environment says about a scripted run.

use std::path::PathBuf;
use std::time::Duration;

use super::judge::folder::is_same_file;
use super::script::{self, Script};
use crate::engine::rng::Rng;
use crate::testing::text_file;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) const NEEDS_GRADER: &str = "the script has named tests or given files, which need a run and a \
    folder of their own; play it with the command `graphwin check`";

pub(super) struct Settings {
    pub script: Script,
    pub script_path: PathBuf,
    /// `None` is standard error.
    pub report_path: Option<PathBuf>,
    pub seed: u64,
    pub timeout: Duration,
}

pub(super) fn path_setting(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The real time after which a silent program counts as hung.
pub(super) fn timeout() -> Result<Duration, String> {
    let setting = std::env::var_os("GRAPHWIN_TIMEOUT").unwrap_or_default();
    match setting.to_string_lossy().trim() {
        "" => Ok(DEFAULT_TIMEOUT),
        text => (text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
            .filter(|time| !time.is_zero())
            .ok_or(format!(
                "GRAPHWIN_TIMEOUT is {text:?}, but must be a number of seconds above 0"
            )),
    }
}

impl Settings {
    pub fn read(script_path: PathBuf) -> Result<Settings, String> {
        let name = script_path.display();
        let text = text_file::read(&script_path)
            .map_err(|cause| format!("cannot read the script {name}: {cause}"))?;
        let script = script::parse(&text).map_err(|why| format!("{name}, {why}"))?;
        if script.needs_grader() {
            return Err(format!("{name}: {NEEDS_GRADER}"));
        }
        let report_path = path_setting("GRAPHWIN_REPORT");
        if report_path.as_ref().is_some_and(|path| is_same_file(path, &script_path)) {
            return Err(format!("GRAPHWIN_REPORT names the script, {name}; choose another file"));
        }
        let seed = Rng::seed_from_environment()?.or(script.seed).unwrap_or(0);
        Ok(Settings { script, script_path, report_path, seed, timeout: timeout()? })
    }
}
