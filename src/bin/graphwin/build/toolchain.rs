//! The compiler and the linker, found once, away from any submission.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sandbox::{Home, Launch, Purpose};

/// By these, rustc on Windows finds the linker and its libraries.
const FOR_WINDOWS_LINKER: [&str; 10] = [
    "PATH",
    "LIB",
    "LINK",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "SystemDrive",
    "VCINSTALLDIR",
    "VSCMD_ARG_TGT_ARCH",
    "VSINSTALLDIR",
];

pub struct Toolchain {
    sysroot: PathBuf,
    pub host: String,
    apple: Option<AppleTools>,
}

/// `cc` there is a stand-in that looks for these, and writes a cache outside the sandbox.
struct AppleTools {
    linker: PathBuf,
    sdk: PathBuf,
    folder: PathBuf,
}

pub fn output_of(command: &mut Command) -> Result<String, String> {
    let output = command.output().map_err(|why| why.to_string())?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_string();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

impl Toolchain {
    /// The one that Cargo uses in this folder. rustup's `rustc` only passes a call on to it.
    pub fn find(folder: &Path) -> Result<Toolchain, String> {
        let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
        let ask = |what| {
            output_of(Command::new(&rustc).args(["--print", what]).current_dir(folder))
                .map_err(|why| format!("cannot run rustc, which comes with Rust: {why}"))
        };
        let apple = || {
            let ask = |program: &str, arguments: &[&str]| {
                output_of(Command::new(program).args(arguments)).ok().map(PathBuf::from)
            };
            let developer = ask("xcode-select", &["--print-path"])?;
            // Xcode keeps some of its tools' libraries beside that folder.
            let folder =
                developer.ancestors().find(|it| it.ends_with("Contents")).unwrap_or(&developer);
            let (linker, sdk) =
                (ask("xcrun", &["--find", "clang"])?, ask("xcrun", &["--show-sdk-path"])?);
            Some(AppleTools { linker, sdk, folder: folder.into() })
        };
        let apple = cfg!(target_os = "macos").then(apple).flatten();
        Ok(Toolchain { sysroot: ask("sysroot")?.into(), host: ask("host-tuple")?, apple })
    }

    pub fn compiler(&self) -> PathBuf {
        self.sysroot.join("bin").join(format!("rustc{}", std::env::consts::EXE_SUFFIX))
    }

    pub fn rustc(&self, home: &Home, is_confined: bool) -> Launch {
        let mut launch = Launch::new(&self.compiler(), home, Purpose::Compile, is_confined);
        launch.readable.push(self.sysroot.join("lib"));
        if cfg!(windows) {
            FOR_WINDOWS_LINKER.iter().for_each(|name| launch.pass_variable(name));
        } else if let Some(AppleTools { linker, sdk, folder }) = &self.apple {
            launch.arguments.push(format!("-Clinker={}", linker.display()).into());
            launch.set_variable("SDKROOT", sdk);
            launch.readable.extend([sdk.clone(), folder.clone()]);
        } else if let Some(folder) = folder_of_linker() {
            launch.set_variable("PATH", format!("{}:/usr/bin:/bin", folder.display()));
        }
        launch
    }
}

/// Whether the compiler's value of this variable says anything of the machine's user.
pub fn is_users_variable(name: &str) -> bool {
    let mut names = FOR_WINDOWS_LINKER.iter().chain(&["LOCALAPPDATA"]);
    names.any(|it| it.eq_ignore_ascii_case(name))
}

/// Where `cc` is, if it is not in the usual place.
fn folder_of_linker() -> Option<PathBuf> {
    let path = std::env::var_os("PATH").filter(|_| !Path::new("/usr/bin/cc").exists())?;
    std::env::split_paths(&path).find(|folder| folder.join("cc").exists())
}
