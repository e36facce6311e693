//! Changes a project of an earlier release to today's layout.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::{Needs, Project};
use crate::library::{self, FAST_PROFILE, LOCAL_FOLDER, pointer};
use crate::own_file;
use crate::problem::cannot;
use crate::shared::{console, text_file};

/// What version 0.2 put under `[build]` in `.cargo/config.toml`.
const OLD_SETTINGS: [(&str, &str); 2] =
    [("build-dir", "{cargo-cache-home}/graphwin-build"), ("target-dir", "target")];

/// `None` if the project is to be left as it is.
pub fn reason(project: &Project, has_choice: bool, needs: Needs) -> Option<String> {
    if project.package("workspace") == Some(LOCAL_FOLDER) {
        return Some("projects no longer share one build folder".into());
    }
    let path = project.library("path")?.as_str()?;
    if project.package("workspace").is_some() {
        return None;
    }
    let numbers = |version: &str| -> Vec<u32> { version.split('.').flat_map(str::parse).collect() };
    let is_older = |version: &str| numbers(version) < numbers(env!("CARGO_PKG_VERSION"));
    match library::version_in(&project.folder.join(path)) {
        _ if has_choice => Some("--library names another copy of graphwin".to_string()),
        None => Some(format!("there is no graphwin in {path} on this machine")),
        Some(version) if needs == Needs::ThisVersion && is_older(&version) => {
            Some(format!("the graphwin in {path} is too old for this"))
        }
        Some(_) => None,
    }
}

/// What `--library` named under version 0.2.
pub fn earlier_choice(project: &Path) -> Option<OsString> {
    let manifest = library::manifest_in(&project.join(LOCAL_FOLDER))?;
    pointer::choice_in(manifest.get("workspace")?.get("dependencies")?.get("graphwin")?)
}

/// The manifest is written last, so a run that is killed is taken up by the next.
pub fn run(project: &mut Project, reason: &str) -> Result<(), String> {
    let (path, local) = (project.folder.join("Cargo.toml"), project.folder.join(LOCAL_FOLDER));
    let mut copies = (1..).map(|number| format!("{LOCAL_FOLDER}/Cargo.toml.old-{number}"));
    let kept = copies.find(|it| !project.folder.join(it).exists()).unwrap_or_default();
    fs::copy(&path, project.folder.join(&kept)).map_err(cannot("copy", &path))?;
    if local.join("Cargo.lock").exists() {
        fs::rename(local.join("Cargo.lock"), project.folder.join("Cargo.lock"))
            .map_err(cannot("move the lock file from", &local))?;
    }
    remove_old_settings(&project.folder.join(".cargo/config.toml"))?;

    let mut dependency = InlineTable::from_iter([("path", pointer::FOLDER)]);
    for key in ["features", "optional"] {
        dependency
            .extend(project.library(key).and_then(Item::as_value).map(|it| (key, it.clone())));
    }
    dependency.fmt();
    let manifest = &mut project.manifest;
    manifest["dependencies"]["graphwin"] = Value::from(dependency).into();
    manifest["package"].as_table_like_mut().map(|it| it.remove("workspace"));
    add_profile(manifest);
    let workspace = manifest.entry("workspace").or_insert(Table::new().into());
    let excluded = workspace["exclude"].or_insert(Value::from(Array::new()).into());
    excluded.as_array_mut().into_iter().for_each(|it| it.push(LOCAL_FOLDER));
    own_file::write(&path, manifest.to_string())?;
    let _ = fs::remove_file(local.join("Cargo.toml"));
    console::warn(format!(
        "{reason}, so Cargo.toml now takes the library from this command, on any machine. Your \
         settings are kept, and the old file is {kept}"
    ));
    Ok(())
}

/// Adds the settings that the student has not made for themselves.
fn add_profile(manifest: &mut DocumentMut) {
    let packages = manifest
        .get_mut("profile")
        .and_then(|it| it.get_mut("dev")?.get_mut("package")?.as_table_like_mut());
    // Version 0.1 wrote these two, for the two crates that the library then was.
    if let Some(packages) = packages.filter(|it| it.contains_key("graphwin-paint")) {
        packages.remove("graphwin-paint");
        packages.remove("graphwin");
    }
    let ours: DocumentMut = FAST_PROFILE.parse().expect("it is TOML");
    add_missing(manifest.as_table_mut(), ours.as_table());
}

fn add_missing(theirs: &mut dyn TableLike, ours: &dyn TableLike) {
    for (key, item) in ours.iter() {
        match (theirs.get_mut(key).map(Item::as_table_like_mut), item.as_table_like()) {
            (None, _) => _ = theirs.insert(key, at_the_end(item)),
            (Some(Some(theirs)), Some(ours)) => add_missing(theirs, ours),
            _ => {}
        }
    }
}

/// A table remembers its place in the file that it came from.
fn at_the_end(item: &Item) -> Item {
    let mut item = item.clone();
    if let Some(table) = item.as_table_mut() {
        table.set_position(None);
        table.iter_mut().for_each(|(_, inner)| *inner = at_the_end(inner));
    }
    item
}

fn remove_old_settings(path: &Path) -> Result<(), String> {
    let Ok(text) = text_file::read(path) else { return Ok(()) };
    let mut config: DocumentMut = text.parse().map_err(cannot("read", path))?;
    let Some(build) = config.get_mut("build").and_then(Item::as_table_mut) else { return Ok(()) };
    build.retain(|key, value| !OLD_SETTINGS.contains(&(key, value.as_str().unwrap_or_default())));
    // Its comment was about those.
    build.decor_mut().clear();
    if build.is_empty() {
        config.remove("build");
    }
    if !config.to_string().trim().is_empty() {
        return own_file::write(path, config.to_string());
    }
    fs::remove_file(path).map_err(cannot("remove", path))?;
    let _ = path.parent().map(fs::remove_dir);
    Ok(())
}
