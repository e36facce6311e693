//! Says in a student's words how a process ended.

use std::process::ExitStatus;

use super::wire::Unwinding;
use crate::testing::protocol::Ending;

/// Rust's exit status after an unwind.
const UNWOUND: i32 = 101;
const WINDOWS_STACK_OVERFLOW: u32 = 0xC000_00FD;

/// `unwinding` is what the program told of since its last reply, and `output` the end of what it printed.
pub(super) fn ending(status: ExitStatus, unwinding: Option<&Unwinding>, output: &str) -> Ending {
    // Rust aborts in the same way for both of these, and only its message tells them apart.
    let has_aborted = !matches!(status.code(), Some(0..=255));
    Ending::Failed(match (unwinding, status.code()) {
        (_, Some(0)) | (Some(Unwinding::ClosedByPlayer), Some(UNWOUND)) => return Ending::Exited,
        (_, Some(code)) if code as u32 == WINDOWS_STACK_OVERFLOW => {
            "crashed: it overflowed its stack, which is only 1 MB on Windows; \
             look for endless recursion, or a huge array that should be a Vec"
                .into()
        }
        _ if has_aborted && tells_of_overflow(output) => return overflowed(),
        _ if has_aborted && output.contains("memory allocation of") => {
            "crashed: it ran out of memory; look for something that grows for ever".into()
        }
        (Some(Unwinding::Panic(text)), _) => format!("crashed: {text}"),
        (_, Some(code)) => windows_crash(code as u32)
            .unwrap_or_else(|| format!("failed: it ended with status {code}, not 0")),
        _ if status.to_string().contains("SIGKILL") => {
            format!("was stopped: it was killed ({status}), from outside or for lack of memory")
        }
        _ => format!("crashed: it was ended by {status}"),
    })
}

pub(super) fn tells_of_overflow(output: &str) -> bool {
    output.contains("has overflowed its stack")
}

pub(super) fn overflowed() -> Ending {
    let how = "crashed: it overflowed its stack; look for endless recursion, or a huge array";
    Ending::Failed(how.into())
}

/// Windows has no signals: a crash is an exit status from the NTSTATUS errors.
fn windows_crash(status: u32) -> Option<String> {
    let how = match status {
        0xC000_0005 => "crashed: it used memory that is not its own",
        0xC000_0017 | 0xC000_012D => "crashed: it ran out of memory",
        0xC000_001D => "crashed: it ran an illegal instruction",
        0xC000_0135 | 0xC000_0139 => "could not start: a DLL that it needs is missing or too old",
        0xC000_013A => "was stopped: it was sent Ctrl+C, or its console was closed",
        0xC000_0374 => "crashed: it corrupted its heap",
        0xC000_0409 => "crashed: it aborted",
        0xC000_0000..=0xCFFF_FFFF => "crashed",
        _ => return None,
    };
    Some(format!("{how} (Windows status {status:#010X})"))
}
