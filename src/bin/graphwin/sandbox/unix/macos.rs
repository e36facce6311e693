//! macOS: Seatbelt, through `sandbox-exec`.

use std::ffi::OsString;
use std::io;
use std::process::Command;

use crate::sandbox::{Launch, Purpose};

/// The last rule that matches counts. No network and no Mach service is allowed.
const PROFILE: &str = r#"
(version 1)
(deny default)
(deny process-info*)
(allow process-info* signal (target self))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.")
    (sysctl-name "kern.osversion" "kern.osrelease" "kern.ostype" "kern.osproductversion"
        "kern.osvariant_status" "kern.version" "kern.hostname" "kern.argmax" "kern.maxfilesperproc"
        "kern.usrstack64" "kern.secure_kernel" "kern.bootargs" "sysctl.proc_translated"))
(allow file-read-metadata)
(allow file-read* file-map-executable
    (subpath "/usr/lib") (subpath "/System/Library") (subpath "/System/Cryptexes")
    (subpath "/System/Volumes/Preboot/Cryptexes") (subpath "/private/var/db/dyld")
    (subpath "/Library/Apple"))
(allow file-read* (literal "/") (subpath "/usr/share") (subpath "/Library/Fonts")
    (literal "/dev/null") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-write-data (literal "/dev/null"))
(allow file-read* file-write* (subpath (param "HOME")))
(deny file-write-flags file-link)
(deny file-write-create (vnode-type SYMLINK) (vnode-type FIFO))
"#;
const FOR_COMPILING: &str = "(allow process-fork) (allow signal (target same-sandbox))";

pub(super) fn command(launch: &Launch) -> io::Result<Command> {
    let (mut command, mut profile) = (Command::new("/usr/bin/sandbox-exec"), PROFILE.to_string());
    // Paths are passed beside the profile, so that none needs quoting.
    let mut define = |name: &str, path: &std::path::Path| {
        let mut definition = OsString::from(format!("{name}="));
        definition.push(path.canonicalize().unwrap_or(path.into()));
        command.arg("-D").arg(definition);
    };
    define("HOME", &launch.home.0);
    for (number, path) in launch.readable.iter().enumerate() {
        define(&format!("READ{number}"), path);
        let rights = "file-read* file-map-executable process-exec";
        profile += &format!("(allow {rights} (subpath (param \"READ{number}\")))\n");
    }
    if launch.purpose == Purpose::Compile {
        profile += FOR_COMPILING;
    }
    command.arg("-p").arg(profile).arg(&launch.program);
    Ok(command)
}

pub(super) fn add_last_step(_: &mut Command, _: &Launch) -> io::Result<()> {
    Ok(())
}
