//! Tells a lost display from the other ways in which the window system can fail.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::system;
use crate::engine::open_windows::OpenWindows;
use crate::values::{Error, ErrorKind};

/// A failed attempt has given back the files that it did open, so having a few to spare shows nothing.
const FILES_FOR_AN_ATTEMPT: usize = 8;
/// ENFILE and EMFILE.
const TOO_MANY_FILES: [i32; 2] = [23, 24];

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// The message and the place of the panic that is being caught.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// winit panics when the desktop lets it down. That is no fault of the program's, so the panic
/// becomes a plain cause.
pub(super) fn catch<T>(act: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    if !std::thread::panicking() {
        HOOK.call_once(install_hook);
    }
    let was_catching = IS_CATCHING.replace(cfg!(panic = "unwind"));
    let result = panic::catch_unwind(AssertUnwindSafe(act));
    IS_CATCHING.set(was_catching);
    result.map_err(|_| CAUGHT.take().unwrap_or("no cause given".into()))
}

fn install_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_CATCHING.get() {
            return usual(panic);
        }
        let cause = panic.payload_as_str().unwrap_or("no cause given");
        let place = panic.location().map(|at| format!(" (at {}:{})", at.file(), at.line()));
        CAUGHT.set(Some(cause.replace('\n', " ") + &place.unwrap_or_default()));
    }));
}

/// Runs the event loop or a part of it. `None` if no window can go on, as after a panic there.
pub(super) fn guard<T>(open_windows: &OpenWindows, act: impl FnOnce() -> T) -> Option<T> {
    match open_windows.lost().is_none().then(|| catch(act))? {
        Ok(result) => return Some(result),
        Err(cause) if is_display_lost() => open_windows.lose_display(&cause),
        Err(cause) => open_windows.fail(explain("the windows have stopped working", &cause)),
    }
    None
}

pub(super) fn is_display_lost() -> bool {
    !is_short_of_files() && !system::display_answers()
}

/// A lack of file descriptors shows up as all sorts of other failures, so it is named instead.
pub(super) fn explain(what_failed: &str, cause: &str) -> Error {
    let cause = if is_short_of_files() {
        "too many files are open; close those that the program has finished with, or raise `ulimit -n`"
    } else {
        cause
    };
    Error::new(ErrorKind::Display, format!("{what_failed}: {cause}"))
}

pub(super) fn is_short_of_files() -> bool {
    let open = || (0..FILES_FOR_AN_ATTEMPT).map(|_| File::open("/dev/null")).collect();
    let refusal = |files: std::io::Result<Vec<File>>| files.err()?.raw_os_error();
    cfg!(unix) && refusal(open()).is_some_and(|code| TOO_MANY_FILES.contains(&code))
}
