//! What the environment says about a scripted run.

use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) const NEEDS_GRADER: &str = "the script has named tests or given files, which need a run and a \
    folder of their own; play it with the command `graphwin check`";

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
