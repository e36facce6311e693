//! A project's `Cargo.lock`. With the library's own versions of other crates, one build of them
//! serves every project.

use std::path::Path;

use toml::{Table, Value};

use crate::library::Library;
use crate::own_file;

fn packages_of(lock_file: &Table) -> &[Value] {
    lock_file.get("package").and_then(Value::as_array).map_or(&[], |it| it)
}

fn text<'a>(package: &'a Value, key: &str) -> &'a str {
    package.get(key).and_then(Value::as_str).unwrap_or_default()
}

/// Cargo takes one version of a crate from each series, such as 0.9 or 1.
fn series_of(package: &Value) -> (&str, Vec<&str>) {
    let version = text(package, "version");
    let length = if version.starts_with("0.") { 2 } else { 1 };
    (text(package, "name"), version.split('.').take(length).collect())
}

/// Leaves it alone if it is for this version of the library, and keeps the versions of the
/// student's other crates if not. Says whether it wrote.
pub fn update(project: &Path, library: &Library) -> Result<bool, String> {
    let path = project.join("Cargo.lock");
    let parse = |bytes: Option<Vec<u8>>| String::from_utf8(bytes?).ok()?.parse::<Table>().ok();
    let Some(mut lock_file) = parse(library.lock_file()) else { return Ok(false) };
    // One that cannot be read may be in the middle of a merge, which Cargo will point out.
    let Some(old) = parse(std::fs::read(&path).ok().or(Some(Vec::new()))) else { return Ok(false) };
    let (ours, theirs) = (packages_of(&lock_file), packages_of(&old));
    let is_same =
        |one, other| ["name", "version"].iter().all(|it| text(one, it) == text(other, it));
    let mut libraries = ours.iter().filter(|it| text(it, "name") == "graphwin");
    if libraries.all(|our| theirs.iter().any(|it| is_same(our, it))) {
        return Ok(false);
    }
    let is_their_own = |it: &&Value| {
        it.get("source").is_some() && ours.iter().all(|our| series_of(our) != series_of(it))
    };
    let all: Vec<Value> = ours.iter().chain(theirs.iter().filter(is_their_own)).cloned().collect();
    lock_file.insert("package".into(), all.into());
    own_file::write(&path, lock_file.to_string()).map(|()| true)
}
