//! An AppContainer with no capabilities: it has no network, and reaches only the system's own files
//! and those that are granted to it.

use std::ffi::{CStr, c_void};
use std::io;
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use windows_sys::Win32::Foundation::{LocalFree, PSID};
use windows_sys::Win32::Security::Authorization::*;
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, FreeSid, SECURITY_CAPABILITIES, SUB_CONTAINERS_AND_OBJECTS_INHERIT,
};
use windows_sys::Win32::Storage::FileSystem::{
    DELETE, FILE_GENERIC_EXECUTE, FILE_GENERIC_READ, FILE_GENERIC_WRITE,
};
use windows_sys::Win32::System::LibraryLoader::{
    GetProcAddress, LOAD_LIBRARY_SEARCH_SYSTEM32, LoadLibraryExW,
};

use super::wide;
use crate::sandbox::Launch;

type Text = *const u16;
type Create = unsafe extern "system" fn(Text, Text, Text, *const c_void, u32, *mut PSID) -> i32;
type Delete = unsafe extern "system" fn(Text) -> i32;
type AnyFunction = unsafe extern "system" fn() -> isize;

/// These are looked up, since Wine lacks them.
fn function(name: &CStr) -> io::Result<AnyFunction> {
    // SAFETY: both names end in a zero.
    let function = unsafe {
        let library = LoadLibraryExW(wide("userenv.dll").as_ptr(), 0, LOAD_LIBRARY_SEARCH_SYSTEM32);
        GetProcAddress(library, name.as_ptr().cast())
    };
    function.ok_or(io::Error::other("this Windows has no AppContainer"))
}

pub(super) struct Container {
    name: String,
    identity: PSID,
}

// SAFETY: `identity` points to memory that is only read, and that any thread may free.
unsafe impl Send for Container {}

impl Container {
    pub fn new(launch: &Launch) -> io::Result<Container> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let time = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let name = format!("graphwin-{}-{time}-{}", std::process::id(), COUNT.fetch_add(1, SeqCst));
        let text = wide(&name);
        let (create, mut identity) = (function(c"CreateAppContainerProfile")?, null_mut());
        // SAFETY: that is the function's type, and the name ends in a zero.
        let result = unsafe {
            let create = std::mem::transmute::<AnyFunction, Create>(create);
            create(text.as_ptr(), text.as_ptr(), text.as_ptr(), null(), 0, &mut identity)
        };
        if result < 0 || identity.is_null() {
            return Err(io::Error::other(format!("Windows made no AppContainer ({result:#X})")));
        }
        let container = Container { name, identity };
        container.grant(
            &launch.home.0,
            FILE_GENERIC_READ | FILE_GENERIC_EXECUTE | FILE_GENERIC_WRITE | DELETE,
        )?;
        // A folder of fonts is the teacher's, whose rights are left alone.
        container.grant(&launch.program, FILE_GENERIC_READ | FILE_GENERIC_EXECUTE)?;
        Ok(container)
    }

    /// Windows makes it, lets the program write there, and points `TEMP` and `TMP` into it.
    pub fn own_folder(&self) -> Option<PathBuf> {
        Some(dirs::data_local_dir()?.join("Packages").join(&self.name))
    }

    pub fn capabilities(&self) -> SECURITY_CAPABILITIES {
        SECURITY_CAPABILITIES {
            AppContainerSid: self.identity,
            Capabilities: null_mut(),
            CapabilityCount: 0,
            Reserved: 0,
        }
    }

    fn grant(&self, path: &Path, rights: u32) -> io::Result<()> {
        // Tests that run at once add to the list of the same program.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock();
        let entry = EXPLICIT_ACCESS_W {
            grfAccessPermissions: rights,
            grfAccessMode: GRANT_ACCESS,
            grfInheritance: SUB_CONTAINERS_AND_OBJECTS_INHERIT,
            Trustee: TRUSTEE_W {
                pMultipleTrustee: null_mut(),
                MultipleTrusteeOperation: NO_MULTIPLE_TRUSTEE,
                TrusteeForm: TRUSTEE_IS_SID,
                TrusteeType: TRUSTEE_IS_UNKNOWN,
                ptstrName: self.identity.cast(),
            },
        };
        let checked = |error: u32| match error {
            0 => Ok(()),
            _ => Err(io::Error::from_raw_os_error(error as i32)),
        };
        let (name, kind, part) = (wide(path), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION);
        let (mut descriptor, mut old, mut new) = (null_mut(), null_mut(), null_mut());
        // SAFETY: the name ends in a zero, and the lists are Windows' own, each freed once.
        unsafe {
            let (name, none) = (name.as_ptr(), null_mut());
            checked(GetNamedSecurityInfoW(
                name,
                kind,
                part,
                none,
                none,
                &mut old,
                null_mut(),
                &mut descriptor,
            ))?;
            let outcome = checked(SetEntriesInAclW(1, &entry, old, &mut new)).and_then(|()| {
                checked(SetNamedSecurityInfoW(
                    name,
                    kind,
                    part,
                    null_mut(),
                    null_mut(),
                    new,
                    null(),
                ))
            });
            LocalFree(new.cast());
            LocalFree(descriptor);
            outcome
        }
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        // SAFETY: that is the function's type, the name ends in a zero, and `identity` is freed once.
        unsafe {
            if let Ok(delete) = function(c"DeleteAppContainerProfile") {
                std::mem::transmute::<AnyFunction, Delete>(delete)(wide(&self.name).as_ptr());
            }
            FreeSid(self.identity);
        }
    }
}
