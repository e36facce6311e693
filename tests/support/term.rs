//! What Cargo promises of any project, shown on a stand-in for the library that builds in a moment.
//! It is run on Linux, and with the MSVC build under Wine.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, UNIX_EPOCH};

use crate::support::{Home, Outcome, run};

const MANIFEST: &str = "[package]\nname = \"graphwin\"\nversion = \"9.0.0\"\nedition = \"2024\"\n";
/// Counts its runs, and takes as long as the file `hold` is there.
const BUILD_SCRIPT: &str = r#"fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let runs = std::fs::read_to_string("../runs").unwrap_or_default();
    std::fs::write("../runs", runs + "x").unwrap();
    while std::path::Path::new("../hold").exists() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/word.txt", "Hello").unwrap();
}"#;
const SOURCE: &str =
    r#"pub const WORD: &str = include_str!(concat!(env!("OUT_DIR"), "/word.txt"));"#;

pub struct Machine<'a> {
    home: &'a Home,
    /// Gives the command for "graphwin" or "cargo".
    program: &'a dyn Fn(&str) -> Command,
    /// What comes before a path of the home, for those.
    drive: &'a str,
}

impl<'a> Machine<'a> {
    pub fn new(
        home: &'a Home,
        drive: &'a str,
        program: &'a dyn Fn(&str) -> Command,
    ) -> Machine<'a> {
        fs::create_dir_all(home.path("library/src")).unwrap();
        home.write("library/Cargo.toml", MANIFEST);
        home.write("library/build.rs", BUILD_SCRIPT);
        home.write("library/src/lib.rs", SOURCE);
        Machine { home, program, drive }
    }

    fn command(&self, folder: &str, words: &[&str]) -> Command {
        let mut command = (self.program)(words[0]);
        command
            .args(&words[1..])
            .current_dir(self.home.path(folder))
            .env_remove("CARGO_TARGET_DIR");
        command.env(
            "GRAPHWIN_DATA_DIR",
            format!("{}{}", self.drive, self.home.path("data").display()),
        );
        command
    }

    #[track_caller]
    fn run(&self, folder: &str, words: &[&str]) -> Outcome {
        let outcome = run(&mut self.command(folder, words));
        outcome.assert(0, &[]);
        outcome
    }

    fn begin_new(&self, folder: &str) -> Child {
        let mut command = self.command("", &["graphwin", "new", folder, "--library", "library"]);
        command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// With an old date, as after unzipping.
    fn write_program(&self, folder: &str, name: &str) {
        let path = format!("{folder}/src/main.rs");
        let picture = "std::fs::read_to_string(\"picture.txt\").unwrap()";
        self.home.write(
            &path,
            format!("fn main() {{ print!(\"{{}} {name} {{}}\", graphwin::WORD, {picture}); }}"),
        );
        self.home.write(&format!("{folder}/picture.txt"), "here");
        let file = fs::File::options().write(true).open(self.home.path(&path)).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(1_700_000_000)).unwrap();
    }

    /// And nothing but the project itself is compiled.
    #[track_caller]
    fn assert_runs(&self, folder: &str, name: &str) {
        let outcome = self.run(folder, &["cargo", "run"]);
        assert_eq!(outcome.out, format!("Hello {name} here"));
        assert!(!outcome.err.contains("Compiling graphwin"), "{outcome:?}");
    }

    fn await_builds(&self, count: usize) {
        for _ in 0..6000 {
            if self.home.read("runs").len() >= count {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("the library's build did not begin");
    }

    pub fn go_through_a_term(&self) {
        // A first build is killed. Two more begin at once, and one of them builds the library.
        self.home.write("hold", "");
        let mut killed = self.begin_new("killed/maze");
        self.await_builds(1);
        run(Command::new("kill").args(["-KILL", "--", &format!("-{}", killed.id())]))
            .assert(0, &[]);
        killed.wait().unwrap();
        let both = ["ann/maze", "bob/maze"].map(|folder| self.begin_new(folder));
        std::thread::sleep(Duration::from_secs(1));
        fs::remove_file(self.home.path("hold")).unwrap();
        both.into_iter().for_each(|mut it| assert!(it.wait().unwrap().success()));
        let builds = self.home.read("runs").len();
        assert!(builds <= 2, "{builds}");
        self.write_program("killed/maze", "Kim");
        assert_eq!(self.run("killed/maze", &["graphwin", "run"]).out, "Hello Kim here");

        // Two projects of one name, by turns.
        self.write_program("ann/maze", "Ann");
        self.write_program("bob/maze", "Bob");
        for _ in 0..2 {
            self.assert_runs("ann/maze", "Ann");
            self.assert_runs("bob/maze", "Bob");
        }

        // An older project in another's place.
        fs::remove_dir_all(self.home.path("ann/maze")).unwrap();
        self.run("", &["graphwin", "new", "ann/maze", "--library", "library"]);
        self.write_program("ann/maze", "Cy");
        self.assert_runs("ann/maze", "Cy");

        // An editor starts a program in the root of its workspace.
        let facts =
            self.run("ann/maze/src", &["cargo", "metadata", "--format-version=1", "--no-deps"]).out;
        let facts: serde_json::Value = serde_json::from_str(&facts).unwrap();
        let root = facts["workspace_root"].as_str().unwrap().replace('\\', "/");
        self.assert_runs(root.strip_prefix(self.drive).unwrap(), "Cy");

        self.run("ann/maze", &["cargo", "clean"]);
        self.write_program("bob/maze", "Bob");
        self.assert_runs("bob/maze", "Bob");
        assert_eq!(self.run("ann/maze", &["graphwin", "run"]).out, "Hello Cy here");
        assert_eq!(self.home.read("runs").len(), builds);

        // A partner's clone.
        fs::remove_dir_all(self.home.path("bob/maze/.graphwin")).unwrap();
        run(&mut self.command("bob/maze", &["cargo", "run"]))
            .assert(101, &["made by `graphwin run`"]);
    }
}
