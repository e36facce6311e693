//! Builds the `std` that submissions are given, in which time goes by the library's clock.

use std::process::Command;

use super::Builder;
use super::compiler::extern_options;
use super::libraries::{BuiltCrate, Libraries};
use super::toolchain::output_of;
use crate::own_file;

pub const NAME: &str = "std";
const SOURCE: &str = include_str!("../../../../data/one_clock.rs");

/// Each build of the library needs its own, with its own `suffix`.
pub fn build(builder: &Builder, graphwin: &Libraries, suffix: &str) -> Result<BuiltCrate, String> {
    let store = builder.store.path();
    own_file::write(&store.join("one_clock.rs"), SOURCE)?;
    let file = format!("libone_clock-{suffix}.rlib");
    let mut rustc = Command::new(builder.toolchain.compiler());
    rustc.args(["one_clock.rs", "-o", &file]);
    rustc.args(["--crate-type=rlib", "--edition=2021", "-Ldependency=."]);
    rustc.args(graphwin.target.iter().map(|target| format!("--target={target}")));
    rustc.args(graphwin.crates.values().flat_map(extern_options));
    output_of(rustc.current_dir(store))?;
    Ok(BuiltCrate { name: NAME.into(), files: vec![store.join(file)] })
}
