//! Builds the `std` that submissions are given, in which time goes by the library's clock.

use std::path::Path;
use std::process::Command;

use super::compiler::extern_options;
use super::libraries::{BuiltCrate, Libraries};
use super::toolchain::{Toolchain, output_of};
use crate::own_file;

pub const NAME: &str = "std";
const SOURCE: &str = include_str!("../../../../data/one_clock.rs");

/// Each build of the library needs its own, with its own `suffix`. `store` holds them all.
pub fn build(
    toolchain: &Toolchain,
    graphwin: &Libraries,
    store: &Path,
    suffix: &str,
) -> Result<BuiltCrate, String> {
    own_file::write(&store.join("one_clock.rs"), SOURCE)?;
    let file = format!("libone_clock-{suffix}.rlib");
    let mut rustc = Command::new(toolchain.compiler());
    rustc.args([
        "one_clock.rs",
        "--crate-type=rlib",
        "--edition=2021",
        "-Ldependency=.",
        "-o",
        &file,
    ]);
    rustc.args(graphwin.target.iter().map(|target| format!("--target={target}")));
    rustc.args(graphwin.crates.values().flat_map(extern_options));
    output_of(rustc.current_dir(store))?;
    Ok(BuiltCrate { name: NAME.into(), files: vec![store.join(file)] })
}
