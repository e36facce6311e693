//! What a course site hands over, and what Gradescope is given. These build real projects.

use std::fs;

use crate::graphwin;
use crate::projects::*;
use crate::support::{Home, run};

const READS_ITS_OWN_FILE: &str = r#"pub fn word() -> String {
    std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/word.txt")).unwrap()
}"#;

fn messy_class() -> Files {
    let clutter = [
        ("__MACOSX/hw/._main.rs", "\0\u{5}"),
        ("a/b/hw/target/debug/build/out/main.rs", "fn main() {}"),
    ];
    // It says that it holds 4 GB.
    let mut bomb = zipped(&files("", &[("main.rs", RIGHT)]));
    let size = bomb.windows(4).position(|it| it == b"PK\x01\x02").unwrap() + 24;
    bomb[size..size + 4].copy_from_slice(&0xf000_0000_u32.to_le_bytes());
    let with_library = RIGHT.replace("\"Hello\"", "hw::WORD");
    [
        project("j.plain/", RIGHT),
        project("Zoe\u{308} Nested/project 2/final/", RIGHT),
        project("wrong/", &RIGHT.replace("Hello", "Howdy")),
        project("unbuilt/", &RIGHT.replace("win.get", "win.<b>get")),
        project("spare/", RIGHT),
        files(
            "spare/",
            &[
                ("src/bin/old.rs", "not Rust"),
                ("rust-toolchain.toml", "[toolchain]\nchannel = '1.0'"),
            ],
        ),
        project("in bin/", "fn main() { println!(\"Hello, world!\"); }"),
        files("in bin/", &[("src/bin/project2.rs", RIGHT)]),
        project(
            "with data/",
            &RIGHT
                .replace("\"Hello\"", "target::word()")
                .replace("fn main", "mod target;\nfn main"),
        ),
        files("with data/", &[("src/target/mod.rs", READS_ITS_OWN_FILE), ("word.txt", "Hello")]),
        project("with lib/", &with_library),
        files("with lib/", &[("src/lib.rs", "pub const WORD: &str = \"Hello\";")]),
        files(
            "",
            &[
                ("=1+1.rs", RIGHT),
                ("twin.rs", RIGHT),
                ("essay.pdf", "%PDF"),
                ("cut.zip", "PK\x03\x04"),
                (".DS_Store", ""),
            ],
        ),
        files(
            "",
            &[
                ("Twin.zip", zipped(&[project("a/b/hw/", RIGHT), files("", &clutter)].concat())),
                (
                    "moodle_17_file_/work.zip",
                    zipped(&files(
                        "",
                        &[("hw\\Cargo.toml", MANIFEST), ("hw\\src\\main.rs", RIGHT)],
                    )),
                ),
                ("escape.zip", zipped(&files("", &[("../../../escaped.rs", RIGHT)]))),
                ("bomb.zip", bomb),
                ("__MACOSX/._twin.rs", vec![0]),
            ],
        ),
    ]
    .concat()
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_messy_download_gives_one_row_for_each_submission_however_it_is_graded() {
    let (home, class) = (Home::new(), messy_class());
    home.write("rubric.txt", RUBRIC);
    write_all(&home, "class", &class);
    home.write(
        "class.zip",
        zipped(
            &class
                .iter()
                .map(|(name, bytes)| (format!("Project 2/{name}"), bytes.clone()))
                .collect(),
        ),
    );
    run(&mut graphwin(&home, &["grade", "rubric.txt", "class", "--out", "one", "--jobs", "1"]))
        .assert(2, &["\"essay\" was not graded"]);
    run(&mut graphwin(
        &home,
        &["grade", "rubric.txt", "class.zip", "--out", "many", "--jobs", "5"],
    ))
    .assert(2, &[]);

    let table = home.read("one/marks.csv");
    assert_eq!(table, home.read("many/marks.csv"));
    let right = "3.5,3.5,3,all tests passed,2.5,1,";
    let rows = [
        ("\u{feff}submission", "points,out_of,manual,result,It greets,'=It ends,Style"),
        ("'=1+1", right),
        ("bomb", ",3.5,3,\"not graded: it is larger than the limit"),
        ("cut", ",3.5,3,not graded: its archive cannot be opened"),
        ("escape", ",3.5,3,not graded: its archive has a file that would land outside"),
        ("essay", ",3.5,3,\"not graded: it has no Rust program, but essay.pdf"),
        ("in bin", right),
        ("j.plain", right),
        ("moodle_17_file_", right),
        ("spare", right),
        ("Twin", right),
        ("twin (2)", right),
        ("unbuilt", "0,3.5,3,does not build,0,0,"),
        ("with data", right),
        ("with lib", right),
        ("wrong", "1,3.5,3,1 test failed,0,1,"),
        ("Zoë Nested", right),
    ];
    assert_eq!(table.lines().count(), rows.len(), "{table}");
    for (line, (name, start)) in table.lines().zip(rows) {
        assert!(line.starts_with(&format!("{name},{start}")), "{line}");
    }
    assert!(
        class
            .iter()
            .all(|(name, bytes)| fs::read(home.path("class").join(name)).unwrap() == *bytes)
    );
    assert_eq!(
        walkdir::WalkDir::new(home.path("class"))
            .into_iter()
            .flatten()
            .filter(|it| it.file_type().is_file())
            .count(),
        class.len()
    );
    assert!(home.read("one/unbuilt/report.html").contains("win.&lt;b&gt;get_mouse"));
    assert!(
        home.read("one/wrong/report.html").contains("Howdy")
            && !home.read("one/wrong/report.html").contains("It ends")
    );
    assert!(home.read("one/index.html").contains("href=\"Zo%C3%AB%20Nested/report.html\""));
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn damage_to_one_students_part_of_a_zip_costs_only_that_row() {
    let home = Home::new();
    home.write("rubric.txt", RUBRIC);
    let mut class = zipped(&files("", &[("damaged.rs", RIGHT), ("right.rs", RIGHT)]));
    // The signature of the first file's own header.
    class[..4].fill(0);
    home.write("class.zip", class);
    run(&mut graphwin(&home, &["grade", "rubric.txt", "class.zip", "--out", "out"])).assert(2, &[]);
    let table = home.read("out/marks.csv");
    assert!(table.contains("\ndamaged,,") && table.contains("\nright,3.5,"), "{table}");
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_plain_script_is_a_rubric_and_its_given_files_are_there_to_build_with() {
    let home = Home::new();
    let greeting = |words| RIGHT.replace("\"Hello\"", words);
    let class = [
        project("compiled/", &greeting(r#"include_str!("../word.txt")"#)),
        project("read/", &greeting(r#"std::fs::read_to_string("assets/a.txt").unwrap()"#)),
        project("wrong/", &greeting("\"Howdy\"")),
    ];
    write_all(&home, "class", &class.concat());
    write_all(&home, "", &files("", &[("word.txt", "Hello"), ("assets/a.txt", "Hello")]));
    let script = "given \"word.txt\"\ngiven \"assets/a.txt\"\nexpect windows 1\nexpect \"Hello\"";
    home.write("script.txt", script);
    run(&mut graphwin(&home, &["grade", "script.txt", "class", "--out", "out"])).assert(0, &[]);
    let table = home.read("out/marks.csv");
    for row in ["\ncompiled,2,2,", "\nread,2,2,", "\nwrong,1,2,"] {
        assert!(table.contains(row), "{table}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "builds projects, which takes minutes"]
fn the_gradescope_zip_grades_a_submission_where_gradescope_would_put_it() {
    let home = Home::new();
    home.write("rubric.txt", format!("given \"data.txt\"\n{RUBRIC}"));
    home.write("data.txt", "");
    run(&mut graphwin(&home, &["bundle", "rubric.txt", "--out", "grader.zip"])).assert(0, &[]);
    let mut zip = zip::ZipArchive::new(fs::File::open(home.path("grader.zip")).unwrap()).unwrap();
    zip.extract(home.path("autograder/source")).unwrap();
    fs::copy(home.path("autograder/source/run_autograder"), home.path("autograder/run_autograder"))
        .unwrap();
    let in_place = |program: &str| {
        let mut command = std::process::Command::new(home.path(program));
        // Optimising the library would take minutes, and show nothing more.
        run(command.env("RUSTFLAGS", "-Copt-level=0").current_dir(home.path("autograder")))
    };
    in_place("autograder/source/setup.sh").assert(0, &[]);

    let rubric = home.path("autograder/source/rubric/graphwin-rubric.txt");
    for (program, scores) in [
        (RIGHT.replace("Hello", "Howdy"), [0.0, 1.0]),
        (RIGHT.into(), [2.5, 1.0]),
        (right_after("rand::random::<u8>();"), [2.5, 1.0]),
        (showing(&format!("std::fs::read_to_string({rubric:?}).unwrap_or_default()")), [0.0, 1.0]),
        ("fn".into(), [0.0, 0.0]),
    ] {
        write_all(&home, "autograder/submission", &files("", &[("project2.rs", program)]));
        in_place("autograder/run_autograder").assert(0, &[]);
        let results: serde_json::Value =
            serde_json::from_str(&home.read("autograder/results/results.json")).unwrap();
        let tests = results["tests"].as_array().unwrap();
        assert!(tests.iter().map(|test| test["score"].as_f64().unwrap()).eq(scores), "{results}");
        assert!(
            results["output"].is_string() && tests.iter().all(|test| test["output"].is_string())
        );
    }
}
