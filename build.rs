//! Tells the library whether this is a debug build that could be much quicker, which Rust's own
//! `cfg` does not say.

fn main() {
    let setting = |name| std::env::var(name).expect("Cargo sets it");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(slow_build)");
    if setting("PROFILE") == "debug" && !matches!(&*setting("OPT_LEVEL"), "2" | "3") {
        println!("cargo::rustc-cfg=slow_build");
    }
}
