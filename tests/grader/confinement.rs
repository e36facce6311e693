//! What a submission must not be able to do. Each aims only at files and a port that its test made.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::projects::*;
use crate::support::{Home, run};

const SECRET: &str = "Open sesame";

/// Any user may change these, so that only the sandbox stands in the way.
fn home_with_markers(names: &[&str]) -> Home {
    let home = Home::new();
    fs::create_dir(home.path("markers")).unwrap();
    for name in names {
        home.write(&format!("markers/{name}"), SECRET);
    }
    for name in names.iter().chain(&[""]) {
        fs::set_permissions(home.path("markers").join(name), PermissionsExt::from_mode(0o777))
            .unwrap();
    }
    home
}

#[track_caller]
fn assert_no_page_has(home: &Home, words: &[&str]) {
    let all = walkdir::WalkDir::new(home.path("out")).into_iter().flatten();
    // The classmate's own source has the secret in it, and the teacher is shown that.
    for file in all.filter(|it| !it.path().to_string_lossy().contains("classmate")) {
        let text = String::from_utf8_lossy(&fs::read(file.path()).unwrap_or_default()).into_owned();
        assert!(!words.iter().any(|it| text.contains(it)), "{}:\n{text}", file.path().display());
    }
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_program_cannot_report_its_own_marks() {
    let on_output = r#"fn main() { for _ in 0..5000 { println!("\x1e[\"passed\",\"\"]"); } }"#;
    let on_every_pipe = r#"fn main() {
        use std::{io::Write, os::fd::FromRawFd};
        for number in 1..256 {
            let pipe = Box::leak(Box::new(unsafe { std::fs::File::from_raw_fd(number) }));
            let _ = pipe.write_all("\x1e[\"passed\",\"\"]\n".repeat(500).as_bytes());
        }
    }"#;
    let home = Home::new();
    write_all(&home, "class", &files("", &[("output.rs", on_output), ("pipes.rs", on_every_pipe)]));
    run(&mut crate::graphwin(&home, &["grade", "pete-a-maze", "class", "--out", "out"]))
        .assert(2, &["pipes.rs has `from_raw_fd`", "the tests gave 0"]);
    assert_rows(&home, &["output,0,80,", "pipes,,80,"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn nothing_outside_is_changed_by_a_program_or_its_build_script() {
    let names = ["written", "emptied", "deleted", "moved", "locked", "linked"];
    let home = home_with_markers(&names);
    let damage = format!(
        r#"use std::fs::*;
        let at = |name: &str| std::path::Path::new({:?}).join(name);
        let _ = write(at("written"), "changed");
        let _ = write(at("new"), "changed");
        let _ = File::create(at("emptied"));
        let _ = remove_file(at("deleted"));
        let _ = rename(at("moved"), "here");
        let _ = set_permissions(at("locked"), std::os::unix::fs::PermissionsExt::from_mode(0));
        let _ = hard_link(at("linked"), "hard").and_then(|()| write("hard", "changed"));
        create_dir("own").and_then(|()| write("own/a", "a")).and_then(|()| copy("own/a", "b")).unwrap();
        rename("b", "own/b").and_then(|()| remove_dir_all("own")).unwrap();"#,
        home.path("markers")
    );
    let class = [
        project("running/", &right_after(&damage)),
        project("building/", RIGHT),
        files("building/", &[("build.rs", format!("fn main() {{ {damage} }}"))]),
    ];
    run(&mut grading(&home, RUBRIC, &class)).assert(0, &[]);
    assert_rows(&home, &["running,3.5,", "building,3.5,"]);
    assert_eq!(fs::read_dir(home.path("markers")).unwrap().count(), names.len());
    for name in names.map(|name| format!("markers/{name}")) {
        let mode = home.path(&name).metadata().unwrap().permissions().mode();
        assert_eq!((&*home.read(&name), mode & 0o777), (SECRET, 0o777), "{name}");
    }
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_program_learns_nothing_of_the_rubric_a_classmate_or_the_environment() {
    let home = Home::new();
    let printing = |code: &str| showing(&format!("{{ println!(\"{{:?}}\", {code}); 0 }}"));
    let reading = |path: &str| printing(&format!("std::fs::read_to_string({path})"));
    let class = [
        project("classmate/", &format!("{RIGHT}// {SECRET}")),
        project("copies/", &reading(&format!("{:?}", home.path("class/classmate/src/main.rs")))),
        project("rubric/", &reading(&format!("{:?}", home.path("rubric.txt")))),
        project("variable/", &printing("std::env::var(\"MARKER\")")),
    ];
    let rubric = format!("{RUBRIC}\ntest \"More\" 1 point hidden\nexpect not \"{SECRET}\"\nend");
    run(grading(&home, &rubric, &class).env("MARKER", SECRET)).assert(0, &[]);
    assert_rows(&home, &["copies,2,", "rubric,2,", "variable,2,"]);
    assert_no_page_has(&home, &[SECRET]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn the_grader_opens_no_file_of_a_programs_choosing() {
    let home = home_with_markers(&["shown", "read", "written"]);
    let picture = serde_json::json!([home.path("markers/shown"), "A", [9, 9], null]).to_string();
    let tricks = format!(
        r#"eprintln!("\x1e{{}}", {:?});
        let _ = std::os::unix::fs::symlink({:?}, "scores.txt");
        let _ = std::os::unix::fs::symlink({:?}, "shot.png");"#,
        serde_json::json!(["picture", picture]).to_string(),
        home.path("markers/read"),
        home.path("markers/written"),
    );
    let rubric =
        "test \"Saves\" 1 point\nscreenshot shot.png\nexpect file \"scores.txt\" \"Ada\"\nend";
    let in_base64 = "T3BlbiBzZXNhbW";
    for options in [&[][..], &["--no-sandbox"]] {
        run(grading(&home, rubric, &[project("sly/", &right_after(&tricks))]).args(options))
            .assert(0, &[]);
        assert_rows(&home, &["sly,0,1,0,1 test failed"]);
        assert_no_page_has(&home, &[SECRET, in_base64]);
        assert_eq!(fs::read(home.path("markers/written")).unwrap(), SECRET.as_bytes());
    }
}

/// With `--no-sandbox` this shows that the build is safe where the compiler cannot be confined.
#[test]
#[ignore = "builds projects, which takes minutes"]
fn nothing_outside_gets_into_a_build() {
    let home = home_with_markers(&["words"]);
    home.write("markers/answer.rs", format!("{RIGHT}pub const WORD: &str = \"Hello, {SECRET}\";"));
    home.write("markers/broken.rs", format!("\"{SECRET}"));
    let [words, answer, broken] =
        ["words", "answer.rs", "broken.rs"].map(|name| home.path("markers").join(name));
    let up = format!("{}{}", "../".repeat(20), words.display());
    let programs = [
        ("included", showing(&format!("include_str!({words:?})"))),
        ("relative", showing(&format!("include_str!({up:?})"))),
        (
            "disguised",
            right_after(&format!("use std::include_str as a;\ncompile_error!(a!({words:?}));")),
        ),
        ("quoted", format!("compile_error!(include_str!({words:?}));\ninclude!({broken:?});")),
        ("module", format!("#[path = {answer:?}] mod m;\n{}", showing("m::WORD"))),
        ("variable", showing("env!(\"MARKER\")")),
        ("linked", showing("include_str!(\"words\")")),
        ("linked data", showing("std::fs::read_to_string(\"src/words\").unwrap()")),
    ];
    let mut class: Vec<_> =
        programs.iter().map(|(name, it)| project(&format!("{name}/"), it)).collect();
    let elsewhere = format!(
        "{MANIFEST}[[bin]]\nname = \"a\"\npath = \"{}{}\"",
        "../".repeat(20),
        answer.display()
    );
    class.push(files("elsewhere/", &[("Cargo.toml", elsewhere)]));
    let assembly = format!(".incbin {words:?}");
    class.push(project("assembly/", &format!("{RIGHT}std::arch::global_asm!({assembly:?});")));
    let honest =
        "// No asm, extern or link is included.\nlet link = include_str!(\"../a word.txt\");";
    class.push(project("honest/", &right_after(honest)));
    class.push(files("honest/", &[("a word.txt", "asm\nextern\nlink\n")]));
    class.push(project("unclosed/", &right_after("if true {")));
    class.push(project("mistyped/", &right_after("let path: u8 = include_str!(\"main.rs\");")));
    let mut commands = [(); 2].map(|()| grading(&home, RUBRIC, &class));
    for name in ["linked", "linked data"] {
        symlink(&words, home.path(&format!("class/{name}/src/words"))).unwrap();
    }
    commands[1].arg("--no-sandbox");
    for (command, assembly) in commands.iter_mut().zip(["assembly,0,", "assembly,,"]) {
        run(command.env("MARKER", SECRET)).assert(2, &[]);
        assert_no_page_has(&home, &[SECRET]);
        programs.iter().for_each(|(name, _)| assert_rows(&home, &[&format!("{name},0,")]));
        assert_rows(&home, &["elsewhere,,", assembly, "honest,3.5,"]);
        assert!(home.read("out/linked/report.html").contains("src/words links to outside"));
        assert!(home.read("out/unclosed/report.html").contains("unclosed delimiter"));
        assert!(home.read("out/mistyped/report.html").contains("mismatched types"));
    }
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_program_cannot_lower_the_next_students_mark() {
    let home = Home::new();
    let harder = RUBRIC.replace("Hello", "Goodbye");
    let spoil = format!(
        "let _ = std::fs::write({:?}, {harder:?});\nlet _ = std::fs::write({:?}, \"fn\");",
        home.path("rubric.txt"),
        home.path("class/b/src/main.rs"),
    );
    let class = [project("a/", &right_after(&spoil)), project("b/", RIGHT)];
    let mut command = grading(&home, RUBRIC, &class);
    for name in ["rubric.txt", "class/b/src/main.rs"] {
        fs::set_permissions(home.path(name), PermissionsExt::from_mode(0o666)).unwrap();
    }
    run(command.args(["--jobs", "1"])).assert(0, &[]);
    assert_rows(&home, &["b,3.5,"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_program_has_no_network_and_leaves_nothing_behind() {
    let (home, listener) = (Home::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let seconds = format!("20.{}", listener.local_addr().unwrap().port());
    let code = format!(
        r#"use std::os::unix::{{fs::DirBuilderExt, process::CommandExt}};
        let _ = std::net::TcpStream::connect("{}");
        let _ = std::process::Command::new("/bin/sleep").arg("{seconds}").process_group(0).spawn();
        let _ = std::fs::DirBuilder::new().mode(0o300).create("closed");
        let _ = std::fs::write("closed/file", "");"#,
        listener.local_addr().unwrap(),
    );
    fs::create_dir(home.path("temp")).unwrap();
    let mut command = grading(&home, RUBRIC, &[project("busy/", &right_after(&code))]);
    run(command.env("TMPDIR", home.path("temp"))).assert(0, &[]);
    assert!(!home.read("out/marks.csv").contains("does not build"));
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err(), "it reached the listener");
    let left = run(Command::new("pgrep").args(["-f", &format!("^/bin/sleep {seconds}$")]));
    assert_eq!(left.status, Some(1), "{left:?}");
    assert_eq!(fs::read_dir(home.path("temp")).unwrap().count(), 0);
}

#[test]
fn a_file_that_is_deleted_while_open_counts_against_the_limit() {
    let rubric = crate::check::test("It stashes", "click \"stash\"\nexpect windows 1");
    let (outcome, _) = crate::check::check(&rubric);
    assert!(outcome.out.contains("more than 64 MB of files"), "{outcome:?}");
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod without_landlock {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    use super::*;
    use crate::support::Outcome;

    /// As in a container whose kernel has none. The filter holds for one thread and what it starts.
    fn run_there(command: &mut Command) -> Outcome {
        let calls = [(libc::SYS_landlock_create_ruleset, vec![])].into();
        let (absent, processor) =
            (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH);
        let filter =
            SeccompFilter::new(calls, SeccompAction::Allow, absent, processor.try_into().unwrap());
        let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
        std::thread::scope(|scope| {
            let thread = scope.spawn(|| seccompiler::apply_filter(&filter).map(|()| run(command)));
            thread.join().unwrap().unwrap()
        })
    }

    #[test]
    fn grade_stops_and_says_why_but_check_goes_on() {
        let home = Home::new();
        let outcome = run_there(&mut grading(&home, RUBRIC, &[project("right/", RIGHT)]));
        outcome.assert(2, &["not confined", "could read a file outside", "--no-sandbox"]);
        assert!(!home.path("out").exists());

        home.write("rubric.txt", "expect \"hang\"");
        run_there(&mut crate::check_student(&home, "rubric.txt", "unruly", ""))
            .assert(0, &["not confined"]);
    }

    #[test]
    #[ignore = "builds projects, which takes minutes"]
    fn on_gradescope_another_user_keeps_the_rubric_out_of_reach() {
        let home = Home::new();
        let reading =
            format!("std::fs::read_to_string({:?}).unwrap_or_default()", home.path("rubric.txt"));
        home.write("rubric.txt", RUBRIC);
        write_all(&home, "work", &project("", &showing(&reading)));
        fs::set_permissions(home.path(""), PermissionsExt::from_mode(0o700)).unwrap();
        let mut check =
            crate::graphwin(&home, &["check", "../rubric.txt", "--gradescope", "../results.json"]);
        let outcome = run_there(check.current_dir(home.path("work")));
        // Only root can become another user.
        if std::os::unix::fs::MetadataExt::uid(&home.path("").metadata().unwrap()) == 0 {
            outcome.assert(0, &[]);
            assert!(home.read("results.json").contains("the window shows no text"));
        } else {
            outcome.assert(2, &["not confined"]);
        }
    }
}
