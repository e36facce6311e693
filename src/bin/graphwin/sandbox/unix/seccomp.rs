//! The system calls that a confined program may make on Linux. Any other fails as if the kernel did
//! not have it, which makes the C library fall back on an older one.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::sandbox::Purpose;

/// Stands for the program's own id, which is known only once it has been forked.
const OWN_ID: u32 = 0x7fed_cba9;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files. Landlock says which.
    SYS_openat, SYS_close, SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64,
    SYS_lseek, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock, SYS_fstat, SYS_newfstatat,
    SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_readlinkat, SYS_getdents64, SYS_getcwd,
    SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_umask,
    SYS_dup, SYS_dup3, SYS_pipe2,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_msync,
    // Threads, and waiting.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_nanosleep, SYS_clock_nanosleep, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_restart_syscall,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack,
    // Questions.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_getrandom, SYS_getpid, SYS_gettid,
    SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getrusage, SYS_times,
    SYS_uname, SYS_sysinfo,
    // Beginning and ending.
    SYS_seccomp, SYS_execve, SYS_exit, SYS_exit_group,
];
/// `fs::copy` and linkers set a file's mode and times. Landlock would let them do so to any file,
/// so these succeed and do nothing.
const IGNORED: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// Older forms of the above.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_ALLOWED: &[c_long] = &[
    SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink,
    SYS_rename, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_time, SYS_arch_prctl,
];

/// Each call with its rules, of which one must hold. One with no rules always matches.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;

fn always(calls: &[c_long]) -> Calls {
    calls.iter().map(|call| (*call, Vec::new())).collect()
}

fn rule(argument: u8, comparison: SeccompCmpOp, value: u64, size: SeccompCmpArgLen) -> SeccompRule {
    let condition = SeccompCondition::new(argument, size, comparison, value);
    condition.and_then(|it| SeccompRule::new(vec![it])).expect("the rule is well formed")
}

fn one_of(argument: u8, values: &[c_int]) -> Vec<SeccompRule> {
    masked(argument, !0, values)
}

fn masked(argument: u8, mask: c_int, values: &[c_int]) -> Vec<SeccompRule> {
    let is = |value: &c_int| {
        rule(argument, SeccompCmpOp::MaskedEq(mask as u64), *value as u64, SeccompCmpArgLen::Dword)
    };
    values.iter().map(is).collect()
}

fn allowed(purpose: Purpose) -> Calls {
    let mut calls = always(ALLOWED);
    #[cfg(target_arch = "x86_64")]
    calls.extend(always(OLDER_ALLOWED));
    let namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC;
    calls.extend([
        (SYS_clone, masked(0, namespaces | CLONE_PARENT, &[0])),
        (SYS_tgkill, one_of(0, &[OWN_ID as c_int])),
        (SYS_fcntl, one_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])),
        (SYS_ioctl, one_of(1, &[TCGETS as c_int, FIONBIO as c_int, FIOCLEX as c_int])),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS])),
        (SYS_madvise, one_of(2, &[MADV_DONTNEED, MADV_FREE, MADV_WILLNEED, MADV_HUGEPAGE])),
        // A limit may be read, but not set.
        (SYS_prlimit64, vec![rule(2, SeccompCmpOp::Eq, 0, SeccompCmpArgLen::Qword)]),
    ]);
    if purpose == Purpose::Compile {
        calls.extend(always(&[SYS_wait4, SYS_waitid, SYS_recvfrom]));
        // Rust starts a program with such a pair.
        calls.insert(SYS_socketpair, masked(1, 0xf, &[SOCK_SEQPACKET]));
        #[cfg(target_arch = "x86_64")]
        calls.extend(always(&[SYS_fork, SYS_vfork]));
    }
    calls
}

/// These fail as "not permitted", which tells a student more.
fn refused(purpose: Purpose) -> Calls {
    let mut calls = always(&[SYS_socket]);
    // Before Linux 6.2, Landlock let any file that could be read be emptied in this way.
    let truncating = |flags| masked(flags, O_ACCMODE | O_TRUNC, &[O_TRUNC, O_ACCMODE | O_TRUNC]);
    calls.insert(SYS_openat, truncating(2));
    #[cfg(target_arch = "x86_64")]
    calls.insert(SYS_open, truncating(1));
    if purpose == Purpose::Run {
        calls.insert(SYS_clone, masked(0, CLONE_THREAD, &[0]));
        calls.insert(SYS_socketpair, Vec::new());
        // Shared memory is outside the limit on a program's data.
        let shared = MAP_SHARED | MAP_ANONYMOUS;
        calls.insert(SYS_mmap, masked(3, shared, &[shared]));
    }
    calls
}

/// Where two give an error, that of the later one counts.
pub(super) fn filters(purpose: Purpose) -> [BpfProgram; 3] {
    let error = |number: c_int| SeccompAction::Errno(number as u32);
    let filters = [
        (allowed(purpose), error(ENOSYS), SeccompAction::Allow),
        (refused(purpose), SeccompAction::Allow, error(EPERM)),
        (always(IGNORED), SeccompAction::Allow, error(0)),
    ];
    filters.map(|(calls, otherwise, on_match)| {
        let processor = std::env::consts::ARCH.try_into().expect("seccompiler knows it");
        let filter = SeccompFilter::new(calls, otherwise, on_match, processor);
        filter.and_then(BpfProgram::try_from).expect("the filter is well formed")
    })
}

pub(super) fn enforce(filters: &mut [BpfProgram]) -> io::Result<()> {
    for step in filters.iter_mut().flatten().filter(|step| step.k == OWN_ID) {
        step.k = std::process::id();
    }
    let apply = |filter: &BpfProgram| seccompiler::apply_filter(filter);
    filters.iter().try_for_each(apply).map_err(|_| io::Error::last_os_error())
}
