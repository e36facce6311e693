//! Windows: a job object for every program, and an AppContainer for one that is confined.

#![allow(unsafe_code, reason = "std's Command cannot give a process either of these")]

mod container;
mod job;
mod process;

use std::io::{self, PipeWriter};
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::ExitStatusExt;
use std::process::ExitStatus;

use container::Container;
use graphwin::testing::grading::Pipes;
use job::Job;
use windows_sys::Win32::Foundation::{BOOL, HANDLE, WAIT_OBJECT_0};
use windows_sys::Win32::System::Threading::{
    GetExitCodeProcess, GetProcessId, WaitForSingleObject,
};

use super::{Launch, Purpose};

fn checked(result: BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn raw(handle: &impl AsRawHandle) -> HANDLE {
    handle.as_raw_handle() as HANDLE
}

/// With a zero at its end.
fn wide(text: impl AsRef<std::ffi::OsStr>) -> Vec<u16> {
    std::os::windows::ffi::OsStrExt::encode_wide(text.as_ref()).chain([0]).collect()
}

pub(super) fn set_basic_variables(launch: &mut Launch) {
    // Windows starts no AppContainer without these.
    launch.pass_variable("SystemRoot");
    launch.pass_variable("LOCALAPPDATA");
    launch.set_variable("USERPROFILE", launch.home.0.clone());
    launch.set_variable("TEMP", launch.home.temp());
    launch.set_variable("TMP", launch.home.temp());
}

/// All that it prints goes to `output`.
pub fn start(launch: &Launch, output: &PipeWriter, link: Option<&Pipes>) -> io::Result<Child> {
    let container = match (launch.is_confined, launch.purpose) {
        (false, _) => None,
        (true, Purpose::Run) => Some(Container::new(launch)?),
        // That would mean changing the rights on the teacher's Rust and Visual Studio for good.
        (true, Purpose::Compile) => {
            return Err(io::Error::other("the compiler cannot be confined"));
        }
    };
    let job = Job::new(launch)?;
    let process = process::create(launch, output, link, &job, container.as_ref())?;
    Ok(Child { process, job, container })
}

/// Dropping it kills it, and all that it started.
pub struct Child {
    process: OwnedHandle,
    job: Job,
    container: Option<Container>,
}

impl Child {
    /// No other process gets it while the handle is open.
    pub fn id(&self) -> Option<u32> {
        // SAFETY: the handle is open.
        Some(unsafe { GetProcessId(raw(&self.process)) })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let mut status = 0;
        // SAFETY: the handle is open, and `status` is there to be written.
        unsafe {
            if WaitForSingleObject(raw(&self.process), 0) != WAIT_OBJECT_0 {
                return Ok(None);
            }
            checked(GetExitCodeProcess(raw(&self.process), &mut status))?;
        }
        self.job.end();
        Ok(Some(ExitStatus::from_raw(status)))
    }

    /// In files that it has written, and that a look at its home would miss.
    pub fn bytes_outside_home(&self) -> u64 {
        let folder = self.container.as_ref().and_then(Container::own_folder);
        folder.and_then(|it| super::limits::bytes_in(&it)).unwrap_or(0)
    }

    /// Windows gives a starved thread a turn of its own accord.
    pub fn slow_down_if_crowded(&self) {}
}

impl Drop for Child {
    fn drop(&mut self) {
        self.job.end();
        // SAFETY: the handle is open. Until the process has gone, it holds its folder.
        unsafe { WaitForSingleObject(raw(&self.process), 5000) };
    }
}
