//! Starting a project's `target` as a copy of a shared build, which takes little room.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use walkdir::WalkDir;

use super::{Order, chosen_folder, folders};
use crate::problem::cannot;
use crate::submissions::files::{date_of, has_extension, place_in_copy};
use crate::{own_file, scratch};

/// What the compiler and the linker make, which they replace and never write in. Cargo does write
/// in its other files, so those are copied.
const LINKED: [&str; 7] = ["rlib", "rmeta", "so", "dylib", "dll", "exe", "pdb"];

/// Unless it began as this very build already.
pub fn project(project: &Path, order: &Order) -> Result<(), String> {
    if chosen_folder().is_some() {
        return Ok(());
    }
    let target = project.join("target");
    let note = target.join(order.profile()).join(".graphwin-seed");
    // In a copy of a project, the files have lost their dates and take room of their own.
    let place = project.canonicalize().map_err(cannot("find", project))?;
    let origin = format!("{} {} {}", order.name(), folders::rust_version(), place.display());
    if fs::read_to_string(&note).is_ok_and(|it| it == origin) {
        return Ok(());
    }
    let build = order.build()?;
    copy(&build.target_folder, &target, order.profile()).map_err(cannot("fill", &target))?;
    own_file::write(&note, origin)
}

/// Each of Cargo's folders is replaced whole, so a run may be killed at any moment. Whatever the
/// student has put beside their program stays.
pub(super) fn copy(from: &Path, to: &Path, profile: &str) -> io::Result<()> {
    // By this, backup programs pass the folder by.
    own_file::write(&to.join("CACHEDIR.TAG"), "Signature: 8a477f597d28d172789f06886806bc55\n")
        .map_err(io::Error::other)?;
    let (from, to) = (from.join(profile), to.join(profile));
    // An editor may be running Cargo here.
    let _turn = folders::await_lock(&to, ".cargo-lock")?;
    let inner = fs::read_dir(&from)?.flatten().filter(|it| it.path().is_dir());
    let names = Vec::from_iter(inner.map(|it| it.file_name()));
    names.iter().try_for_each(|name| scratch::remove(&to.join(name)))?;
    let draft = to.join(".graphwin-draft");
    scratch::remove(&draft)?;
    for name in names {
        copy_folder(&from.join(&name), &draft)?;
        fs::rename(&draft, to.join(name))?;
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let (file, copy) = (entry.path(), place_in_copy(entry.path(), from, to));
        // On Unix a build script's program has no ending.
        let is_script =
            entry.file_name().to_string_lossy().replace('-', "_").starts_with("build_script_")
                && file.extension().is_none();
        let is_linked = is_script || LINKED.iter().any(|it| has_extension(file, it));
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if !(is_linked && scratch::link(file, &copy)) {
            fs::copy(file, &copy)?;
            // Cargo tells by the dates that nothing needs building.
            File::options().write(true).open(copy)?.set_modified(date_of(file))?;
        }
    }
    Ok(())
}
