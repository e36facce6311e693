//! Whether a debugger is attached. It stops every thread at a breakpoint, so no frame can be put off.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::engine::lock;

/// One may be attached at any time, but asking for each frame would be a waste.
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Debugger {
    was_attached: AtomicBool,
    last_look: Mutex<Option<Instant>>,
}

impl Debugger {
    #[inline]
    pub fn was_attached(&self) -> bool {
        self.was_attached.load(Relaxed)
    }

    pub fn look_again(&self) {
        let mut last_look = lock(&self.last_look);
        if last_look.is_none_or(|then| then.elapsed() >= BETWEEN_LOOKS) {
            self.was_attached.store(is_attached(), Relaxed);
            *last_look = Some(Instant::now());
        }
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
fn is_attached() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().filter_map(|line| line.strip_prefix("TracerPid:")).any(|id| id.trim() != "0")
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "std does not tell of a debugger")]
fn is_attached() -> bool {
    // SAFETY: it takes nothing, and only reads a flag of this process.
    unsafe { windows_sys::Win32::System::Diagnostics::Debug::IsDebuggerPresent() != 0 }
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code, reason = "std does not tell of a debugger")]
fn is_attached() -> bool {
    /// From `sys/proc_info.h`.
    const PROC_FLAG_TRACED: u32 = 2;
    let (id, size) = (std::process::id() as i32, size_of::<libc::proc_bsdinfo>() as i32);
    // SAFETY: the struct is all numbers, so zeros are valid, and the call is told its size.
    unsafe {
        let mut info: libc::proc_bsdinfo = std::mem::zeroed();
        libc::proc_pidinfo(id, libc::PROC_PIDTBSDINFO, 0, (&raw mut info).cast(), size);
        info.pbi_flags & PROC_FLAG_TRACED != 0
    }
}
