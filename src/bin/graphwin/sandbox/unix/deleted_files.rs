//! The files that a process has deleted and still has open. They take room, but are in no folder.

use std::collections::BTreeMap;

/// By their inodes, since one may be open twice.
type Sizes = BTreeMap<u64, u64>;

/// 0 if the system does not say.
pub(super) fn bytes_held_by(id: u32) -> u64 {
    sizes(id).values().sum()
}

#[cfg(target_os = "linux")]
fn sizes(id: u32) -> Sizes {
    use std::os::unix::fs::MetadataExt;
    use std::{fs, io};

    let folder = format!("/proc/{id}/fd");
    let look = || {
        let mut sizes = Sizes::new();
        for entry in fs::read_dir(&folder)? {
            match fs::metadata(entry?.path()) {
                Ok(it) if it.is_file() && it.nlink() == 0 => _ = sizes.insert(it.ino(), it.len()),
                Err(why) if why.kind() == io::ErrorKind::PermissionDenied => return Err(why),
                _ => {}
            }
        }
        Ok(sizes)
    };
    // Docker does not let root look into another user's process, but that user may.
    let look_as_owner = |_| {
        let owner = fs::metadata(&folder)?;
        // SAFETY: these touch no memory, and hold only for this thread.
        let (group, user) = unsafe { (libc::setfsgid(owner.gid()), libc::setfsuid(owner.uid())) };
        let sizes = look();
        // SAFETY: as above.
        unsafe { (libc::setfsuid(user as _), libc::setfsgid(group as _)) };
        sizes
    };
    look().or_else(look_as_owner).unwrap_or_default()
}

#[cfg(target_os = "macos")]
fn sizes(id: u32) -> Sizes {
    /// These two are in `sys/proc_info.h`, but not in the libc crate.
    const PROC_PIDFDVNODEINFO: libc::c_int = 1;
    #[repr(C)]
    struct VnodeFdInfo {
        proc_fileinfo: [u64; 3],
        vnode: libc::vnode_info,
    }

    let size_if_deleted = |number: libc::rlim_t| {
        let size = size_of::<VnodeFdInfo>() as libc::c_int;
        // SAFETY: it holds only numbers, and the call writes no more than its size.
        let (written, facts) = unsafe {
            let mut facts: VnodeFdInfo = std::mem::zeroed();
            let (kind, to) = (PROC_PIDFDVNODEINFO, (&raw mut facts).cast());
            (libc::proc_pidfdinfo(id as _, number as _, kind, to, size), facts.vnode.vi_stat)
        };
        let is_file = written == size && facts.vst_mode & libc::S_IFMT == libc::S_IFREG;
        (is_file && facts.vst_nlink == 0).then_some((facts.vst_ino, facts.vst_size as u64))
    };
    (0..super::MOST_OPEN_FILES).filter_map(size_if_deleted).collect()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn sizes(_: u32) -> Sizes {
    Sizes::new()
}
