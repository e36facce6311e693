//! Ctrl+C and its like. The command then stops its programs and clears up before it ends.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::*;

/// The number of the signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn listen() -> io::Result<()> {
    #[cfg(unix)]
    let signals = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|number| !is_ignored(*number));
    #[cfg(windows)]
    let signals = [SIGINT, SIGTERM, SIGBREAK];
    for number in signals {
        signal_hook::flag::register_usize(number, SIGNAL.clone(), number as usize)?;
    }
    Ok(())
}

/// As under `nohup`.
#[cfg(unix)]
#[allow(unsafe_code, reason = "signal-hook does not tell")]
fn is_ignored(number: libc::c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(number, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn check() -> io::Result<()> {
    match SIGNAL.load(SeqCst) {
        0 => Ok(()),
        _ => Err(io::Error::other("it was interrupted before it wrote any marks")),
    }
}

/// A shell stops its own script only if this process dies of the signal.
pub fn die_of_any() {
    if let number @ 1.. = SIGNAL.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(number as i32);
    }
}
