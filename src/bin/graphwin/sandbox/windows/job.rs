//! A job object holds a process and all that it starts, such as the linker's `mspdbsrv`, which
//! would otherwise linger and hold its folder.

use std::io;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use super::{checked, raw};
use crate::sandbox::{Launch, Purpose};

/// Behind the limit that is watched, for when the watcher is too late.
const MOST_MEMORY: usize = 2 << 30;
const TIME_TO_END: Duration = Duration::from_secs(5);

pub(super) struct Job(OwnedHandle);

impl Job {
    pub fn new(launch: &Launch) -> io::Result<Job> {
        // SAFETY: neither pointer is needed.
        let handle = unsafe { CreateJobObjectW(null(), null()) };
        checked((handle != 0).into())?;
        // SAFETY: it is open, and nothing else owns it.
        let job = Job(unsafe { OwnedHandle::from_raw_handle(handle as _) });

        // SAFETY: it holds only numbers.
        let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = unsafe { std::mem::zeroed() };
        let basic = &mut limits.BasicLimitInformation;
        basic.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        if launch.is_confined && launch.purpose == Purpose::Run {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_ACTIVE_PROCESS | JOB_OBJECT_LIMIT_JOB_MEMORY;
            basic.ActiveProcessLimit = 1;
            limits.JobMemoryLimit = MOST_MEMORY;
        }
        job.set(JobObjectExtendedLimitInformation, &limits)?;
        Ok(job)
    }

    fn set<T>(&self, class: JOBOBJECTINFOCLASS, value: &T) -> io::Result<()> {
        let (pointer, size) = (std::ptr::from_ref(value).cast(), size_of::<T>() as u32);
        // SAFETY: it reads no more than `size` bytes.
        checked(unsafe { SetInformationJobObject(raw(&self.0), class, pointer, size) })
    }

    /// From the clipboard, other programs' windows, the system's settings, and logging off.
    ///
    /// A job with these limits may not be able to nest in one that holds this command, as Cargo's
    /// does. So they come after `add`, and there the AppContainer's own limits may have to do.
    pub fn keep_from_desktop(&self) -> io::Result<()> {
        let all = JOBOBJECT_BASIC_UI_RESTRICTIONS { UIRestrictionsClass: 0xff };
        let mut is_nested = 0;
        // SAFETY: the handle is this process's own, and `is_nested` is there to be written.
        unsafe { IsProcessInJob(GetCurrentProcess(), 0, &mut is_nested) };
        let outcome = self.set(JobObjectBasicUIRestrictions, &all);
        if is_nested == 0 { outcome } else { Ok(()) }
    }

    pub fn add(&self, process: &OwnedHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(raw(&self.0), raw(process)) })
    }

    /// Returns when all its processes have gone.
    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(raw(&self.0), 1) };
        let began = Instant::now();
        while self.has_processes() && began.elapsed() < TIME_TO_END {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn has_processes(&self) -> bool {
        // SAFETY: it holds only numbers, and the call writes no more than its size.
        unsafe {
            let mut facts: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION = std::mem::zeroed();
            let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&facts) as u32);
            QueryInformationJobObject(
                raw(&self.0),
                class,
                (&raw mut facts).cast(),
                size,
                null_mut(),
            );
            facts.ActiveProcesses > 0
        }
    }
}
