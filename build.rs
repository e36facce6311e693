//! Tells the library whether it is optimised, which Rust's own `cfg` does not say.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let level = std::env::var("OPT_LEVEL").expect("Cargo sets it");
    println!("cargo::rustc-env=GRAPHWIN_OPT_LEVEL={level}");
}
