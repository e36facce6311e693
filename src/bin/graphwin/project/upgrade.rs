//! Rescues a project whose Cargo.toml names the library by a path that will no longer do.

use toml_edit::{InlineTable, Item, Value};

use super::{Needs, Project};
use crate::library::{self, LOCAL_FOLDER};
use crate::own_file;
use crate::problem::cannot;
use crate::shared::console;

/// `None` if the project is to be left as it is.
pub fn reason(project: &Project, has_choice: bool, needs: Needs) -> Option<String> {
    let manifest = &project.manifest;
    let path = manifest.get("dependencies")?.get("graphwin")?.get("path")?.as_str()?;
    // A workspace that a student has arranged cannot be moved.
    let workspace = manifest.get("workspace").and_then(Item::as_table_like);
    if project.package("workspace").is_some() || workspace.is_some_and(|it| !it.is_empty()) {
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

pub fn rewrite_manifest(project: &mut Project, reason: &str) -> Result<(), String> {
    let path = project.folder.join("Cargo.toml");
    let kept = format!("{LOCAL_FOLDER}/Cargo.toml.old");
    std::fs::copy(&path, project.folder.join(&kept)).map_err(cannot("copy", &path))?;

    let manifest = &mut project.manifest;
    let old = manifest["dependencies"]["graphwin"].clone();
    let mut dependency = InlineTable::from_iter([("workspace", true)]);
    for key in ["features", "optional"] {
        dependency.extend(old.get(key).and_then(Item::as_value).map(|it| (key, it.clone())));
    }
    dependency.fmt();
    manifest["dependencies"]["graphwin"] = Value::from(dependency).into();
    manifest["package"]["workspace"] = LOCAL_FOLDER.into();
    manifest.remove("workspace");
    // Cargo reads these only at the root of a workspace.
    manifest.remove("profile");
    own_file::write(&path, manifest.to_string())?;
    console::warn(format!(
        "{reason}, so Cargo.toml now takes the library, and its [profile] settings, from this \
         command, on any machine. The old file is kept as {kept}"
    ));
    Ok(())
}
