//! What Linux and macOS share: a session for each program, so that all of it can be killed.

#![allow(unsafe_code, reason = "std does not offer these system calls")]

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "linux.rs"
)]
mod confinement;
mod deleted_files;

use std::io::{self, PipeWriter};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::LazyLock;

use graphwin::testing::grading::Pipes;

use super::{Launch, Purpose};

/// Behind the limits that are watched, for when the watcher is stopped or too late.
const MOST_FILE_BYTES: libc::rlim_t = 1 << 30;
const MOST_DATA_BYTES: libc::rlim_t = 2 << 30;
const MOST_OPEN_FILES: libc::rlim_t = 256;

/// Each test takes three pipes, and macOS allows only 256 files at first.
static OWN_OPEN_FILES: LazyLock<libc::c_int> = LazyLock::new(|| {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls are given a valid `rlimit`.
    unsafe {
        libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit);
        limit.rlim_cur = limit.rlim_cur.max(limit.rlim_max.min(4096));
        libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
    }
    limit.rlim_cur.min(1 << 16) as libc::c_int
});

pub(super) fn set_basic_variables(launch: &mut Launch) {
    launch.set_variable("HOME", launch.home.0.clone());
    launch.set_variable("TMPDIR", launch.home.temp());
    launch.set_variable("PATH", "/usr/bin:/bin");
}

/// All that it prints goes to `output`.
pub fn start(launch: &Launch, output: &PipeWriter, link: Option<&Pipes>) -> io::Result<Child> {
    let mut command = match launch.is_confined {
        true => confinement::command(launch)?,
        false => Command::new(&launch.program),
    };
    command.args(&launch.arguments).current_dir(launch.home.work());
    command.env_clear().envs(launch.environment.iter().cloned());
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?);
    let (purpose, open_files) = (launch.purpose, *OWN_OPEN_FILES);
    // SAFETY: it makes only system calls that are allowed between fork and exec.
    unsafe { command.pre_exec(move || detach(purpose, open_files)) };
    if let Some(pipes) = link {
        pipes.hand_to(&mut command)?;
    }
    if launch.is_confined {
        confinement::add_last_step(&mut command, launch)?;
    }
    Ok(Child { process: command.spawn()?, status: None })
}

fn checked(result: impl Into<i64>) -> io::Result<()> {
    if result.into() == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Leaves the terminal, and every file that this process had open.
fn detach(purpose: Purpose, open_files: libc::c_int) -> io::Result<()> {
    // SAFETY: none of these touches memory, except to read a valid `rlimit`.
    unsafe {
        checked(libc::setsid())?;
        // Only a recent Linux has one call for all the files.
        #[cfg(target_os = "linux")]
        let is_done =
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) == 0;
        #[cfg(not(target_os = "linux"))]
        let is_done = false;
        if !is_done {
            (3..open_files).for_each(|file| _ = libc::fcntl(file, libc::F_SETFD, libc::FD_CLOEXEC));
        }
        // One that is lower already stays so.
        let lower = |resource, limit| {
            libc::setrlimit(resource, &libc::rlimit { rlim_cur: limit, rlim_max: limit })
        };
        lower(libc::RLIMIT_CORE, 0);
        lower(libc::RLIMIT_FSIZE, MOST_FILE_BYTES);
        if purpose == Purpose::Run {
            lower(libc::RLIMIT_NOFILE, MOST_OPEN_FILES);
            // macOS would count the address space of its own libraries.
            if cfg!(target_os = "linux") {
                lower(libc::RLIMIT_DATA, MOST_DATA_BYTES);
            }
        }
    }
    Ok(())
}

/// Dropping it kills it, and all that it started.
pub struct Child {
    process: std::process::Child,
    status: Option<ExitStatus>,
}

impl Child {
    /// `None` once it has ended, and the id may be another's.
    pub fn id(&self) -> Option<u32> {
        self.status.is_none().then(|| self.process.id())
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() && self.has_exited()? {
            self.kill_group()?;
        }
        Ok(self.status)
    }

    /// In files that it has written, and that a look at its home would miss.
    pub fn bytes_outside_home(&self) -> u64 {
        self.id().map_or(0, deleted_files::bytes_held_by)
    }

    /// Hundreds of busy threads would leave the other programs no time.
    pub fn slow_down_if_crowded(&self) {
        const MOST_THREADS: usize = 32;
        let Some(id) = self.id() else { return };
        if std::fs::read_dir(format!("/proc/{id}/task")).is_ok_and(|it| it.count() > MOST_THREADS) {
            // SAFETY: this touches no memory.
            unsafe { libc::setpriority(libc::PRIO_PGRP, id as _, 19) };
        }
    }

    /// It is left unreaped, so that no other process can get its id.
    fn has_exited(&self) -> io::Result<bool> {
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: zeroes are a valid `siginfo_t`, which the call fills in.
        unsafe {
            let mut facts: libc::siginfo_t = std::mem::zeroed();
            checked(libc::waitid(libc::P_PID, self.process.id() as _, &mut facts, options))?;
            Ok(facts.si_signo != 0)
        }
    }

    fn kill_group(&mut self) -> io::Result<()> {
        // SAFETY: this touches no memory, and the group is that of a child that is not reaped yet.
        unsafe { libc::killpg(self.process.id() as libc::pid_t, libc::SIGKILL) };
        self.status = Some(self.process.wait()?);
        Ok(())
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.status.is_none() {
            let _ = self.kill_group();
        }
    }
}
