//! Hands a program two pipes beside its standard ones, which stay its own.

#![allow(unsafe_code, reason = "std has no way to pass on, or take up, another open file")]

use std::io::{self, PipeReader, PipeWriter};
use std::process::Command;

/// Holds the numbers of the two pipes. That is how a program knows that it is played.
pub(crate) const VARIABLE: &str = "GRAPHWIN_INTERNAL_LINK";

/// The program's ends of the pipes.
pub struct Pipes {
    pub requests: PipeReader,
    pub replies: PipeWriter,
    /// For what it prints.
    pub output: PipeWriter,
}

impl Pipes {
    /// The environment variable that the program must be given.
    pub fn variable(&self) -> (&'static str, String) {
        let [requests, replies] = self.numbers();
        (VARIABLE, format!("{requests} {replies}"))
    }
}

/// Takes up the pipes that `VARIABLE` names. Programs that this one starts will not get them.
pub(super) fn take(variable: &str) -> io::Result<(PipeReader, PipeWriter)> {
    let take_one = |number: &str| system::take(number.parse().map_err(io::Error::other)?);
    let (requests, replies) = variable.split_once(' ').unwrap_or_default();
    Ok((take_one(requests)?.into(), take_one(replies)?.into()))
}

#[cfg(unix)]
mod system {
    use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
    use std::os::unix::process::CommandExt;

    use super::*;

    impl Pipes {
        pub fn numbers(&self) -> [RawFd; 2] {
            [self.requests.as_raw_fd(), self.replies.as_raw_fd()]
        }

        /// They must stay open until the command has been started.
        pub fn hand_to(&self, command: &mut Command) -> io::Result<()> {
            let (numbers, (name, value)) = (self.numbers(), self.variable());
            // SAFETY: `fcntl` may be called between fork and exec.
            unsafe {
                command.pre_exec(move || numbers.into_iter().try_for_each(|it| set_flags(it, 0)))
            };
            command.env(name, value);
            Ok(())
        }
    }

    fn set_flags(number: RawFd, flags: libc::c_int) -> io::Result<()> {
        // SAFETY: this touches no memory, and fails if the number is not that of an open file.
        match unsafe { libc::fcntl(number, libc::F_SETFD, flags) } {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }

    pub fn take(number: RawFd) -> io::Result<OwnedFd> {
        set_flags(number, libc::FD_CLOEXEC)?;
        // SAFETY: it is open, and `main` has not begun, so nothing else owns it.
        Ok(unsafe { OwnedFd::from_raw_fd(number) })
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};

    use windows_sys::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};

    use super::*;

    impl Pipes {
        pub fn numbers(&self) -> [HANDLE; 2] {
            [self.requests.as_raw_handle() as HANDLE, self.replies.as_raw_handle() as HANDLE]
        }

        /// They must stay open until the command has been started, and no other may be meanwhile.
        pub fn hand_to(&self, command: &mut Command) -> io::Result<()> {
            let (name, value) = self.variable();
            command.env(name, value);
            self.numbers().into_iter().try_for_each(|it| set_flags(it, HANDLE_FLAG_INHERIT))
        }
    }

    fn set_flags(handle: HANDLE, flags: u32) -> io::Result<()> {
        // SAFETY: this touches no memory, and fails if the number is not that of an open handle.
        match unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, flags) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }

    pub fn take(handle: HANDLE) -> io::Result<OwnedHandle> {
        set_flags(handle, 0)?;
        // SAFETY: it is open, and `main` has not begun, so nothing else owns it.
        Ok(unsafe { OwnedHandle::from_raw_handle(handle as _) })
    }
}
