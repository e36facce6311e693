//! How the library is built, shown on a stand-in for it that takes a moment.

use std::process::Command;

use crate::projects::*;
use crate::support::{Home, run};

/// Enough to build a new project's program, which then opens no window.
const STAND_IN: &str = "pub struct Thing;
pub enum Circle {}
pub enum GraphWin {}
pub enum Point {}
pub enum Text {}
impl Circle { pub fn new(_: Thing, _: i32) -> Thing { Thing } }
impl GraphWin { pub fn new(_: &str, _: i32, _: i32) -> Thing { Thing } }
impl Point { pub fn new(_: i32, _: i32) -> Thing { Thing } }
impl Text { pub fn new(_: Thing, _: &str) -> Thing { Thing } }
impl Thing {
    pub fn draw(self, _: &Thing) -> Thing { self }
    pub fn set_background(&self, _: &str) {}
    pub fn set_fill(&self, _: &str) {}
    pub fn move_to(&self, _: Thing) {}
    pub fn try_get_mouse(&self) -> Result<Thing, ()> { Err(()) }
}";
/// What is said once a program has been built with it.
const WAS_BUILT: &str = "even a right program fails";

fn checking(home: &Home) -> Command {
    let mut command = crate::graphwin(home, &["check", "../rubric.txt", "--library", "../library"]);
    command.current_dir(home.path("work")).env("CARGO_TARGET_DIR", home.path("built"));
    command
}

fn home_with_stand_in() -> Home {
    let home = Home::new();
    let manifest = "[package]\nname = \"graphwin\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\
                    [features]\nsilent-sound = []";
    write_all(&home, "library", &files("", &[("Cargo.toml", manifest), ("src/lib.rs", STAND_IN)]));
    write_all(&home, "work", &project("", RIGHT));
    home.write("rubric.txt", RUBRIC);
    home
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn it_is_said_to_be_built_only_when_it_is() {
    let home = home_with_stand_in();
    let times_said = || {
        let outcome = run(&mut checking(&home));
        outcome.assert(2, &[WAS_BUILT]);
        outcome.err.matches("building").count()
    };
    assert_eq!([times_said(), times_said()], [1, 0]);

    home.write("library/src/lib.rs", "fn");
    let outcome = run(&mut checking(&home));
    outcome.assert(2, &["cannot build the library: error"]);
    assert!(!outcome.err.contains("Compiling"), "{outcome:?}");
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn its_metadata_may_lie_in_a_file_of_its_own() {
    let home = home_with_stand_in();
    let as_on_nightly = [("RUSTC_BOOTSTRAP", "1"), ("CARGO_UNSTABLE_NO_EMBED_METADATA", "true")];
    run(checking(&home).envs(as_on_nightly)).assert(2, &[WAS_BUILT]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn it_is_built_for_this_machine_whatever_target_cargo_is_set_to() {
    let host = run(Command::new("rustc").args(["--print", "host-tuple"])).out;
    for target in [host.trim(), "thumbv7em-none-eabi"] {
        let home = home_with_stand_in();
        run(checking(&home).env("CARGO_BUILD_TARGET", target)).assert(2, &[WAS_BUILT]);
    }
}
