//! The crates that submissions may use, taken from the shared builds. No student's file goes into
//! those, so they are not confined.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::cache::Order;
use crate::problem::cannot;
use crate::scratch;
use crate::submissions::files::{is_same_file, name_of};

/// What one run of Cargo has built.
#[derive(Clone, Default)]
pub struct Libraries {
    /// Those that were asked for, by their packages' names.
    pub crates: BTreeMap<String, BuiltCrate>,
    /// Folders in which build scripts say that the linker must look, in rustc's form for `-L`.
    pub linked_paths: Vec<String>,
    /// The system that they are for, if Cargo was told one.
    pub target: Option<String>,
}

#[derive(Clone)]
pub struct BuiltCrate {
    /// What a program calls it.
    pub name: String,
    /// Its code, and any file that holds its metadata apart from that.
    pub files: Vec<PathBuf>,
}

impl Libraries {
    /// What is built is put in `store` too. Submissions are compiled against that, so they can read
    /// nothing else of the target folder, and another build in it cannot change their marks.
    pub fn build(order: &Order, store: &Path) -> Result<Libraries, String> {
        let build = order.build()?;
        let messages = &build.messages;
        let root = messages.iter().rfind(|it| it["target"]["name"] == "graphwin_libraries");
        let root = root.and_then(|it| it["filenames"][0].as_str()).map(Path::new);
        // It is in TARGET_FOLDER/debug, or in TARGET_FOLDER/TARGET/debug.
        let built_in = root.and_then(Path::parent).ok_or("Cargo did not say what it built")?;
        let target =
            built_in.parent().filter(|it| !is_same_file(it, &build.target_folder)).map(name_of);

        let paths = messages.iter().filter_map(|it| it["linked_paths"].as_array()).flatten();
        let linked_paths = paths.filter_map(Value::as_str).map(String::from).collect();
        let mut libraries = Libraries { crates: BTreeMap::new(), linked_paths, target };
        let asked_for = build.dependencies().ok_or("cannot list the crates")?;
        for message in messages {
            // The others are for build scripts and macros, which have been linked already.
            let is_needed = |file: &&Path| {
                let is_in = |target: &str| file.iter().any(|folder| folder == target);
                is_macro(message) || libraries.target.as_deref().is_none_or(is_in)
            };
            let keep = |file| keep_in(store, file).map_err(cannot("copy", file));
            let files = library_in(message).filter(is_needed).map(keep);
            let files = files.collect::<Result<Vec<_>, _>>()?;
            let name = message["target"]["name"].as_str().unwrap_or_default();
            let package = package_among(&asked_for, message);
            if let Some(package) = package.filter(|_| !files.is_empty()) {
                libraries.crates.insert(package.into(), BuiltCrate { name: name.into(), files });
            }
        }
        Ok(libraries)
    }
}

fn keep_in(store: &Path, file: &Path) -> io::Result<PathBuf> {
    let copy = store.join(file.file_name().unwrap_or_default());
    if !copy.exists() {
        scratch::link_or_copy(file, &copy)?;
    }
    Ok(copy)
}

fn is_macro(message: &Value) -> bool {
    message["target"]["kind"][0] == "proc-macro"
}

/// The files that rustc needs, of those in one of Cargo's messages. Cargo may leave a crate's
/// metadata out of its `.rlib`.
fn library_in(message: &Value) -> impl Iterator<Item = &Path> {
    let endings: &[&str] =
        if is_macro(message) { &[std::env::consts::DLL_SUFFIX] } else { &[".rlib", ".rmeta"] };
    let files = message["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str);
    files.filter(|file| endings.iter().any(|it| file.ends_with(it))).map(Path::new)
}

/// The name of a message's package, if it is one of these from a lock file.
fn package_among<'a>(listed: &[String], message: &'a Value) -> Option<&'a str> {
    let (url, last) = message["package_id"].as_str()?.rsplit_once('#')?;
    // Cargo leaves out a name that is the last part of the URL's path.
    let from_url = || Some((url.split('?').next()?.rsplit('/').next()?, last));
    let (name, version) = last.split_once('@').or_else(from_url)?;
    // A lock file adds the version, and then the source, only where it needs them.
    let is_it = |entry: &String| entry.split(' ').zip([name, version]).all(|(a, b)| a == b);
    listed.iter().any(is_it).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_package_is_known_by_each_form_of_its_id() {
        let listed = ["rand 0.9.2 (git+file:///crates/rand)", "chrono"].map(String::from);
        for (id, name) in [
            ("registry+file:///index#chrono@0.4.1", Some("chrono")),
            ("path+file:///crates/chrono#0.4.1", Some("chrono")),
            ("git+file:///crates/rand?branch=a/b#0.9.2", Some("rand")),
            ("registry+file:///index#rand@0.8.5", None),
            ("registry+file:///index#rand_core@0.9.2", None),
        ] {
            assert_eq!(package_among(&listed, &serde_json::json!({ "package_id": id })), name);
        }
    }
}
