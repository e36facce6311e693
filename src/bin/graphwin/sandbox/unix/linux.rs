//! Linux: Landlock for files, seccomp for the rest, and another user in place of root.

#[path = "seccomp.rs"]
mod seccomp;

use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, PathBeneath, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, make_bitflags, path_beneath_rules,
};

use super::checked;
use crate::sandbox::{Launch, Purpose};

/// An older kernel enforces as much of it as it knows, and seccomp closes the rest.
const VERSION: ABI = ABI::V6;
const NOBODY: u32 = 65534;

const LIBRARIES: [&str; 7] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/nix/store",
    "/etc/ld.so.cache",
];
const FOR_RUNNING: [&str; 3] = ["/usr/share/fonts", "/usr/local/share/fonts", "/dev/urandom"];
const FOR_COMPILING: [&str; 4] = ["/bin", "/usr/bin", "/usr/libexec", "/dev/urandom"];

pub(super) fn command(launch: &Launch) -> io::Result<Command> {
    let mut command = Command::new(&launch.program);
    // SAFETY: this only reads a number.
    let is_root = unsafe { libc::geteuid() } == 0;
    // A toolchain in root's home is out of any other user's reach.
    let mut needed = launch.readable.iter().map(|path| &**path).chain(launch.home.0.parent());
    if is_root && needed.all(is_open_to_all) && give_away(&launch.home.0).is_ok() {
        command.uid(NOBODY).gid(NOBODY);
    }
    Ok(command)
}

fn is_open_to_all(path: &Path) -> bool {
    let allows_others = |part: &Path| {
        part.metadata()
            .is_ok_and(|it| it.permissions().mode() & if it.is_dir() { 1 } else { 4 } != 0)
    };
    path.canonicalize().is_ok_and(|path| path.ancestors().all(allows_others))
}

/// This fails in a container that has only the one user.
fn give_away(home: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(home) {
        std::os::unix::fs::lchown(entry?.path(), Some(NOBODY), Some(NOBODY))?;
    }
    Ok(())
}

pub(super) fn add_last_step(command: &mut Command, launch: &Launch) -> io::Result<()> {
    let mut rules = Some(file_rules(launch).map_err(io::Error::other)?);
    let mut filters = seccomp::filters(launch.purpose);
    let confine = move || {
        // SAFETY: this touches no memory. It comes after the change of user, which would undo it.
        checked(unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) })?;
        rules.take().map_or(Ok(()), enforce)?;
        seccomp::enforce(&mut filters)
    };
    // SAFETY: all is made ready above, so that it only makes system calls.
    unsafe { command.pre_exec(confine) };
    Ok(())
}

fn file_rules(launch: &Launch) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(VERSION);
    let write = make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate});
    // No link, pipe or device, which the judge might later open.
    let own = write
        | make_bitflags!(AccessFs::{ReadDir | MakeDir | MakeReg | RemoveDir | RemoveFile | Refer});
    let of_system = match launch.purpose {
        Purpose::Run => &FOR_RUNNING[..],
        Purpose::Compile => &FOR_COMPILING[..],
    };
    Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(LIBRARIES.iter().chain(of_system), read))?
        .add_rules(path_beneath_rules(&launch.readable, read))?
        .add_rules(path_beneath_rules(["/dev/null"], write))?
        .add_rules(path_beneath_rules([&launch.home.0], own))
}

fn enforce(mut rules: RulesetCreated) -> io::Result<()> {
    let failed = |_| io::Error::last_os_error();
    // The library reads the states of its threads here. The folder is kept open, since the rule
    // would be lost if the kernel forgot it.
    // SAFETY: the path ends in a zero.
    let own_facts = unsafe { libc::open(c"/proc/self".as_ptr(), libc::O_PATH) };
    if own_facts >= 0 {
        // SAFETY: it is open, and is never closed.
        let folder = unsafe { BorrowedFd::borrow_raw(own_facts) };
        let rule = PathBeneath::new(folder, AccessFs::ReadFile | AccessFs::ReadDir);
        rules = rules.add_rule(rule).map_err(failed)?;
    }
    // With no Landlock this does nothing, which the probe then finds.
    rules.restrict_self().map(drop).map_err(failed)
}
