//! What may happen around a run, none of which may change a mark in silence.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use signal_hook::consts::SIGINT;

use crate::check_student;
use crate::projects::*;
use crate::support::{Home, Outcome, run};

/// It says that it has started, and then takes two real seconds.
fn slow_program() -> String {
    right_after(
        r#"std::fs::write("id", std::process::id().to_string()).unwrap();
        std::fs::rename("id", "started").unwrap();
        for _ in 0..40 {
            std::thread::park_timeout(std::time::Duration::from_millis(50));
            random();
        }"#,
    )
}

fn in_scratch(home: &Home, name: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(home.path("temp")).into_iter().flatten();
    entries.filter(|entry| entry.file_name() == name).map(|entry| entry.into_path()).collect()
}

/// In a group of its own, as a shell would start it.
fn start(home: &Home, command: &mut Command) -> Child {
    fs::create_dir_all(home.path("temp")).unwrap();
    command.env("TMPDIR", home.path("temp")).process_group(0);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Grades a slow student and then a quick one. `act` gets the ids of the grader and of the first.
fn during_a_run(home: &Home, rubric: &str, act: impl FnOnce(u32, &str)) -> std::process::Output {
    let class = [project("a/", &slow_program()), project("b/", RIGHT)];
    let mut grader = start(
        home,
        grading(home, rubric, &class).args(["--jobs", "1"]).env("GRAPHWIN_TIMEOUT", "3"),
    );
    let id = loop {
        match in_scratch(home, "started").first().map(fs::read_to_string) {
            Some(Ok(id)) => break id,
            _ => assert!(grader.try_wait().unwrap().is_none(), "{:?}", grader.wait_with_output()),
        }
        std::thread::sleep(Duration::from_millis(20));
    };
    act(grader.id(), &id);
    grader.wait_with_output().unwrap()
}

fn signal(name: &str, ids: &[&str]) {
    run(Command::new("kill").args([name, "--"]).args(ids)).assert(0, &[]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn saving_the_rubric_or_its_files_during_a_run_changes_no_mark() {
    let home = Home::new();
    home.write("word.txt", "Ada");
    let rubric = format!(
        "given \"word.txt\"\n{RUBRIC}\ntest \"Has\" 1 point\nexpect file \"word.txt\" \"Ada\"\nend"
    );
    let output = during_a_run(&home, &rubric, |_, _| {
        home.write("rubric.txt", rubric.replace("Hello", "Goodbye"));
        home.write("word.txt", "Bo");
    });
    Outcome::from(output).assert(0, &[]);
    assert_rows(&home, &["a,4.5,", "b,4.5,"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn ctrl_z_or_a_sleeping_laptop_changes_no_mark() {
    for stops_the_program_too in [false, true] {
        let home = Home::new();
        let output = during_a_run(&home, RUBRIC, |grader, program| {
            let ids = [&*format!("-{grader}"), program];
            signal("-STOP", &ids[..1 + usize::from(stops_the_program_too)]);
            std::thread::sleep(Duration::from_secs(12));
            signal("-CONT", &ids[..1 + usize::from(stops_the_program_too)]);
        });
        Outcome::from(output).assert(0, &[]);
        assert_rows(&home, &["a,3.5,", "b,3.5,"]);
    }
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn marks_that_are_saved_during_a_run_are_kept_and_so_are_the_new_ones() {
    let home = Home::new();
    let save = |_, _: &str| home.write("out/marks.csv", "submission,Style\na,2");
    Outcome::from(during_a_run(&home, RUBRIC, save)).assert(0, &[]);
    assert_eq!(columns(&home, &["submission", "points", "total"]), ["a|3.5|5.5", "b|3.5|"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_submission_that_is_moved_during_a_run_is_graded_from_its_copy() {
    let home = Home::new();
    let output = during_a_run(&home, RUBRIC, |_, _| {
        fs::rename(home.path("class/b"), home.path("b")).unwrap()
    });
    Outcome::from(output).assert(0, &[]);
    assert_rows(&home, &["a,3.5,", "b,3.5,"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn ctrl_c_leaves_no_folder_no_process_and_no_marks() {
    // Tests that are run in the background ignore Ctrl+C, and the grader would inherit that.
    // A handler is not inherited.
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
    for (name, number) in [("-INT", 2), ("-TERM", 15)] {
        let (home, mut program) = (Home::new(), String::new());
        let output = during_a_run(&home, RUBRIC, |grader, id| {
            program = id.to_string();
            signal(name, &[&format!("-{grader}")]);
        });
        assert_eq!(output.status.signal(), Some(number));
        assert_eq!(fs::read_dir(home.path("temp")).unwrap().count(), 0);
        assert!(!home.path("out/marks.csv").exists());
        assert!(!std::path::Path::new("/proc").join(program).exists());
    }
}

/// Stands in for Cargo, and does this to its command line.
fn cargo_that(home: &Home, does: &str) -> PathBuf {
    home.write("cargo", format!("#!/bin/sh\n{does}\nexec '{}' \"$@\"", env!("CARGO")));
    fs::set_permissions(home.path("cargo"), PermissionsExt::from_mode(0o755)).unwrap();
    home.path("cargo")
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn the_graders_own_trouble_is_no_students_zero() {
    let home = Home::new();
    let with_rand = format!("{MANIFEST}rand = \"0.8\"");
    let class = [
        files("dice/", &[("Cargo.toml", &*with_rand), ("src/main.rs", RIGHT)]),
        project("right/", RIGHT),
    ];
    let cargo =
        cargo_that(&home, "grep -q rand Cargo.toml && echo 'error: No space left' >&2 && exit 101");
    run(grading(&home, RUBRIC, &class).env("CARGO", cargo))
        .assert(2, &["\"dice\"", "No space left"]);
    assert_rows(&home, &["dice,,3.5,3,\"not graded, through no fault", "right,3.5,"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_students_words_cannot_blame_the_grader() {
    let home = Home::new();
    let class = [project("sly/", r#"compile_error!("No space left on device");"#)];
    run(&mut grading(&home, RUBRIC, &class)).assert(0, &[]);
    assert_rows(&home, &["sly,0,3.5,3,does not build"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_students_source_is_built_as_it_is() {
    let code = r#"let unchanged = include_str!("main.rs").matches("CARGO_MANIFEST_DIR").count() == 4;
        let first = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/word.txt"));
        // The word is included in the project.
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/word.txt");
        std::env::set_current_dir(std::env::temp_dir()).unwrap();
        assert!(unchanged && std::fs::read_to_string(path).unwrap() == first);
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/word.txt"), "saved").unwrap();"#;
    let rubric =
        format!("{RUBRIC}\ntest \"Saves\" 1 point\nexpect file \"word.txt\" \"saved\"\nend");
    let home = Home::new();
    let class = [project("a/", &right_after(code)), files("a/", &[("word.txt", "Hello")])];
    run(&mut grading(&home, &rubric, &class)).assert(0, &[]);
    assert_rows(&home, &["a,4.5,"]);
}

#[test]
fn on_gradescope_tests_take_turns_and_what_is_done_by_the_deadline_is_reported() {
    let home = Home::new();
    let test = |(name, line)| format!("test \"{name}\" 1 point\n{line}\nexpect windows 1\nend\n");
    let tests = [("done", ""), ("cut short", "click \"hang\""), ("not begun", "")];
    home.write("rubric.txt", tests.map(test).concat());
    let mut command = check_student(&home, "rubric.txt", "unruly", "");
    command
        .args(["--gradescope", "results.json", "--time-limit", "8"])
        .env("GRAPHWIN_TIMEOUT", "600");
    Outcome::from(start(&home, &mut command).wait_with_output().unwrap()).assert(0, &[]);

    let results: serde_json::Value = serde_json::from_str(&home.read("results.json")).unwrap();
    let tests = results["tests"].as_array().unwrap();
    assert!(
        tests.iter().map(|test| test["score"].as_f64().unwrap()).eq([1.0, 0.0, 0.0]),
        "{results}"
    );
    for part in [&results, &tests[1], &tests[2]] {
        assert!(
            part["output"].as_str().unwrap().contains("time for the whole run was used up"),
            "{results}"
        );
    }
}
