//! Running Cargo out of the user's sight.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io};

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::interruption;
use crate::shared::console;

pub const PAUSE: Duration = Duration::from_millis(10);
/// How Cargo begins the lines that it prints for each crate.
const COMPILING: &str = "   Compiling ";
const DOWNLOADED: &str = "  Downloaded ";

pub fn cargo(action: &str, package: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.arg(action).current_dir(package);
    cargo
}

pub fn no_cargo(cause: io::Error) -> String {
    format!("cannot run cargo, which comes with Rust: {cause}")
}

/// What Cargo prints, a value to a line. If it compiles anything, the user is told `what`.
pub fn json_from(mut cargo: Command, target: &Path, what: &str) -> io::Result<Vec<Value>> {
    cargo.arg("--color=never").env("CARGO_TARGET_DIR", target).env("CARGO_BUILD_BUILD_DIR", target);
    let folder = cargo.get_current_dir().unwrap_or(target);
    let (out, err) = (NamedTempFile::new_in(folder)?, NamedTempFile::new_in(folder)?);
    let text = |file| fs::read(file).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    cargo.stdin(Stdio::null()).stdout(out.reopen()?).stderr(err.reopen()?);
    let mut cargo = cargo.spawn().map_err(no_cargo).map_err(io::Error::other)?;
    // Its JSON tells of a crate only once that is built. The package that lists them is empty.
    let is_compiling = |line: &str| {
        let package = line.strip_prefix(COMPILING).and_then(|it| it.split_once(' '));
        package.is_some_and(|(name, _)| name != "graphwin-libraries")
    };
    let mut has_told = false;
    while cargo.try_wait()?.is_none() {
        interruption::check().inspect_err(|_| _ = cargo.kill().and_then(|()| cargo.wait()))?;
        if !has_told && text(&err).is_ok_and(|log| log.lines().any(is_compiling)) {
            console::warn(format!(
                "building {what}, once for this machine; it can take a few minutes"
            ));
            has_told = true;
        }
        std::thread::sleep(PAUSE);
    }
    if !cargo.wait()?.success() {
        let is_progress = |line: &str| line.starts_with(COMPILING) || line.starts_with(DOWNLOADED);
        let log: String = text(&err)?.split_inclusive('\n').filter(|it| !is_progress(it)).collect();
        let first_error = log.lines().find(|line| line.starts_with("error")).unwrap_or_default();
        return Err(io::Error::other(format!("{first_error}\n{log}")));
    }
    Ok(text(&out)?.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
}
