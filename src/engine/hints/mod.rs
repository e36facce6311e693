//! Hints: a line on standard error about a mistake that compiles, and would pass in silence.
//!
//! The rest of the library says what has happened. Only this folder decides what is a mistake.

pub(crate) mod busy_frames;
mod copies;
mod fonts;
mod keys;
mod slow_build;
mod windows;

use std::panic::Location;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

pub(crate) use copies::CopyWatch;
pub(crate) use fonts::note_missing_font;
pub(crate) use keys::note_key_test;
use rustc_hash::{FxBuildHasher, FxHashSet};
pub(crate) use slow_build::FrameWatch;
pub(crate) use windows::{WindowWatch, note_polling_closed};

use super::{console, lock};

/// A place in the program's own code.
pub(crate) type Caller = &'static Location<'static>;
/// A topic, or else a place.
type Subject = (&'static str, Option<Caller>);

/// Such as `src/main.rs:12`. Cargo gives the compiler a project's full path, which is left out.
pub(crate) fn place_of(caller: Caller) -> String {
    let (file, project) = (Path::new(caller.file()), std::env::var_os("CARGO_MANIFEST_DIR"));
    let inside = project.and_then(|project| file.strip_prefix(project).ok());
    format!("{}:{}", inside.unwrap_or(file).display(), caller.line())
}

/// Gives the hints that wait to see what the program does next. `time` says when, on its clock, it
/// will next do anything.
pub(crate) fn give_due(time: impl Fn() -> Duration) {
    copies::review(time);
    keys::review();
}

#[track_caller]
pub(crate) fn note_sleep_of_integer_zero() {
    let advice = "sleep was given the whole number 0, so it does not pause. Whole numbers divide to \
                  whole numbers, and 1 / 30 is 0; write decimal points, as in `sleep(1.0 / 30.0)`";
    hint(Location::caller(), || advice.to_string());
}

/// Speaks once for each place.
fn hint(caller: Caller, message: impl FnOnce() -> String) {
    say_once(("", Some(caller)), || format!("{}: {}", place_of(caller), message()));
}

/// Like `hint`, for what comes to light outside any call. It speaks once for each topic.
fn hint_about(topic: &'static str, message: impl FnOnce() -> String) {
    say_once((topic, None), message);
}

#[cold]
fn say_once(subject: Subject, message: impl FnOnce() -> String) {
    static GIVEN: Mutex<FxHashSet<Subject>> = Mutex::new(FxHashSet::with_hasher(FxBuildHasher));
    let is_wanted = || std::env::var("GRAPHWIN_HINTS").map_or(true, |it| it.trim() != "0");
    if lock(&GIVEN).insert(subject) && is_wanted() {
        console::report(format!("hint: {}", message()));
    }
}
