//! Mocks of the course sites' downloads, and students' habits. None is a real export.

use std::io::Write;

use crate::graphwin;
use crate::projects::*;
use crate::support::{Home, in_project, run};

const COLORS: &str = "pub const WORD: &str = \"Hello\";";

fn old() -> String {
    showing("\"Howdy\"")
}

fn with_module() -> String {
    format!("mod colors;\n{}", showing("colors::WORD"))
}

fn tarred(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&tar.into_inner().unwrap()).unwrap();
    gzip.finish().unwrap()
}

fn grade(download: &Files, headings: &[&str]) -> Vec<String> {
    let home = Home::new();
    home.write("rubric.txt", RUBRIC);
    write_all(&home, "Downloads", &files("", &[("class.zip", zipped(download))]));
    run(&mut graphwin(&home, &["grade", "rubric.txt", "Downloads", "--out", "out"])).assert(0, &[]);
    columns(&home, headings)
}

const WHO: [&str; 4] = ["name", "id", "late", "points"];

#[test]
#[ignore = "builds projects, which takes minutes"]
fn canvas_gives_one_row_for_each_student() {
    let download = [
        files("quillada_101_9001_", &[("main-1.rs", RIGHT)]),
        files(
            "reedbo_LATE_102_",
            &[
                ("9002_main.rs", &*with_module()),
                ("9003_colors-2.rs", COLORS),
                ("9004_Cargo.toml", MANIFEST),
            ],
        ),
        files("stonecy_103_9005_", &[("hw.tar.gz", tarred(&project("hw/", RIGHT)))]),
        files("thorndi_104_", &[("9006_main.rs.txt", RIGHT), ("text.html", "<p>Sorry</p>")]),
    ];
    let rows = ["quillada|101||3.5", "reedbo|102|late|3.5", "stonecy|103||3.5", "thorndi|104||3.5"];
    assert_eq!(grade(&download.concat(), &WHO), rows);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn on_blackboard_and_brightspace_the_newest_attempt_counts_and_the_row_says_so() {
    let receipt = "Name: Ada Quill (a_quill)\n";
    let blackboard = [
        files(
            "Lab_1_a_quill_attempt_2026-10-02-09-00-00",
            &[(".txt", receipt), ("_main.rs", RIGHT)],
        ),
        files(
            "Lab_1_a_quill_attempt_2026-10-01-10-00-00",
            &[(".txt", receipt), ("_main.rs", &old())],
        ),
        files(
            "Lab_1_b_reed_attempt_2026-10-01-11-00-00",
            &[("_hw.zip", zipped(&project("hw/", RIGHT)))],
        ),
    ];
    let note = "The attempt of 2026-10-02 09:00:00 was graded, as the newest, and not 2026-10-01 10:00:00.";
    let rows = [format!("Ada Quill|a_quill|3.5|{note}"), "b_reed|b_reed|3.5|".into()];
    assert_eq!(grade(&blackboard.concat(), &["name", "id", "points", "notes"]), rows);

    let brightspace = [
        files("101-55 - Ada Quill - Oct 2, 2026 100 PM/", &[("main.rs", RIGHT)]),
        files("101-55 - Ada Quill - Oct 2, 2026 900 AM/", &[("main.rs", old())]),
        files(
            "101-55 - Ada Quill - Nov 1, 2026 900 AM/",
            &[("pictures.zip", zipped(&files("", &[("a.png", "")])))],
        ),
        files(
            "",
            &[("index.html", "<html>"), ("102-55 - Bo Reed - 3 March 2026 2105 - a - b.rs", RIGHT)],
        ),
    ];
    assert_eq!(grade(&brightspace.concat(), &WHO), ["Ada Quill|101||3.5", "Bo Reed|102||3.5"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn on_brightspace_later_loose_files_are_laid_over_the_earlier_work() {
    let (main, wrong) = (with_module(), COLORS.replace("Hello", "Howdy"));
    let whole = [project("hw/", &main), files("hw/src/", &[("colors.rs", &wrong)])].concat();
    let download = [
        files(
            "1-9 - Apart - Oct 1, 2026 ",
            &[("1149 AM - main.rs", &*main), ("1150 AM - colors.rs", COLORS)],
        ),
        files("2-9 - Fixed - Oct 1, 2026 100 PM - ", &[("main.rs", &main), ("colors.rs", &wrong)]),
        files("2-9 - Fixed - Oct 2, 2026 900 AM - ", &[("colors.rs", COLORS)]),
        files(
            "3-9 - Renamed - Oct ",
            &[("1, 2026 900 AM/main.rs", &*old()), ("2, 2026 900 AM/maze.rs", RIGHT)],
        ),
        files("4-9 - Zip first - Oct 1, 2026 900 AM - ", &[("hw.zip", zipped(&whole))]),
        files("4-9 - Zip first - Oct 2, 2026 900 AM - ", &[("colors.rs", COLORS)]),
        files("5-9 - Zip last - Oct 1, 2026 900 AM - ", &[("hw.zip", zipped(&whole))]),
        files("5-9 - Zip last - Oct 2, 2026 900 AM - ", &[("a.zip", zipped(&project("", RIGHT)))]),
    ];
    assert_eq!(grade(&download.concat(), &["points"]), ["3.5"; 5]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn moodle_and_gradescope_give_one_row_for_each_student() {
    let moodle = [
        files(
            "Ada Quill_201_assignsubmission_file/",
            &[("main.rs", &*with_module()), ("colors.rs", COLORS)],
        ),
        files("Ada Quill_201_assignsubmission_onlinetext/", &[("onlinetext.html", "<p>")]),
        files("Bo Reed_202_assignsubmission_file_", &[("my_work.rs", RIGHT)]),
    ];
    assert_eq!(grade(&moodle.concat(), &WHO), ["Ada Quill|201||3.5", "Bo Reed|202||3.5"]);

    let metadata = "---\nsubmission_11:\n  :submitters:\n  - :name: Ada Quill\n    :sid: '0042'\n  - :name: Bo Reed\n    \
                    :sid: ''\n    :email: bo@example.edu\n  :created_at: 2026-10-01 10:00:00.0 Z\n";
    let export = files(
        "assignment_1_export/",
        &[("submission_metadata.yml", metadata), ("submission_11/main.rs", RIGHT)],
    );
    assert_eq!(grade(&export, &WHO), ["Ada Quill|'0042||3.5", "Bo Reed|bo@example.edu||3.5"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn habits_cost_nothing_and_a_choice_between_copies_is_told() {
    let zip = |name: &str, inside: &[Files]| files("", &[(name, zipped(&inside.concat()))]);
    let member = MANIFEST.replace("edition = \"2021\"", "edition.workspace = true")
        + "words = { path = \"../words\" }";
    let workspace = files(
        "",
        &[
            (
                "Cargo.toml",
                "[workspace]\nmembers = [\"hw\", \"words\"]\n[workspace.package]\nedition = \"2021\"",
            ),
            ("hw/Cargo.toml", &member),
            ("hw/src/main.rs", &showing("{ let gen = words::WORD; gen }")),
            ("words/Cargo.toml", "[package]\nname = \"words\"\nedition = \"2024\""),
            ("words/src/lib.rs", COLORS),
        ],
    );
    let utf_16: Vec<u8> =
        format!("\u{feff}{RIGHT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut odd_name = zipped(&files("", &[("Jos?/main.rs", RIGHT)]));
    for at in 0..odd_name.len() - 4 {
        if odd_name[at..].starts_with(b"Jos?") {
            odd_name[at + 3] = 0x82;
        }
    }
    let class = [
        zip("backup/work.zip", &[project("hw/", RIGHT), project("backup/", &old())]),
        zip(
            "case/work.zip",
            &[project("", &with_module()), files("", &[("src/Colors.rs", COLORS)])],
        ),
        files(
            "",
            &[("deflate64.zip", std::fs::read(in_project("tests/data/deflate64.zip")).unwrap())],
        ),
        files("", &[("names.zip", odd_name), ("utf-16.rs", utf_16)]),
        zip("stray/hw.zip", &[project("", RIGHT)]),
        files("stray/", &[("colors.rs", COLORS)]),
        files("two files/", &[("main.rs", &*old()), ("main-1.rs", RIGHT)]),
        zip("two zips/b.zip", &[project("", &old())]),
        zip("two zips/a.zip", &[project("", RIGHT)]),
        files("", &[("windows-1252.rs", [b"// Jos\xe9\n", RIGHT.as_bytes()].concat())]),
        zip("workspace.zip", &[workspace]),
    ];
    let rows = [
        "backup|3.5|work.zip/hw/src/main.rs was graded, and not work.zip/backup/src/main.rs.",
        "case|3.5|Colors.rs was taken for colors.rs. On Linux the letter case must match.",
        "deflate64|3.5|",
        "names|3.5|",
        "stray|3.5|",
        "two files|3.5|main-1.rs was graded, and not main.rs.",
        "two zips|3.5|a.zip/src/main.rs was graded, and not b.zip/src/main.rs.",
        "utf-16|3.5|",
        "windows-1252|3.5|",
        "workspace|3.5|",
    ];
    assert_eq!(grade(&class.concat(), &["submission", "points", "notes"]), rows);
}

#[test]
fn work_that_cannot_be_opened_has_no_mark_and_is_listed() {
    let home = Home::new();
    home.write("rubric.txt", RUBRIC);
    let names = [
        "quillada_101_9001_hw.rar",
        "reedbo_102_9002_hw.pdf",
        "stonecy_103_9003_hw.zip",
        "thorndi_104_link.html",
    ];
    write_all(&home, "class", &files("", &names.map(|name| (name, "?"))));
    let outcome = grade_unbuilt(&home, &["class"]);
    outcome
        .assert(2, &["\"quillada\" was not graded", "hw.pdf", "cannot be opened", "\"thorndi\""]);
    assert_eq!(columns(&home, &["id", "points", "total"]), ["101||", "102||", "103||", "104||"]);
    assert!(home.read("out/index.html").contains("For you to look at"));
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn check_warns_of_what_works_only_on_windows() {
    let home = Home::new();
    let program = right_after(r#"let _ = std::fs::read("data\\words.txt");"#);
    write_all(&home, "", &files("", &[("rubric.txt", RUBRIC), ("main.rs", &program)]));
    let outcome = run(&mut graphwin(&home, &["check"]));
    assert!(
        outcome.out.contains(r#"main.rs, line 3: the backslash in "data\words.txt""#),
        "{outcome:?}"
    );
}

#[test]
fn odd_names_are_still_one_student_each() {
    let canvas =
        ["lab_1_4418_902114_a.pdf", "quillada_101_9001_20261001_a.pdf", "team_1_4417_902113_a.pdf"];
    let moodle = ["Ada Quill_701/a.pdf", "Bo Reed_702/a.pdf", "Sukarno_703/a.pdf"];
    for (names, rows) in [
        (canvas, ["lab_1|4418", "quillada|101", "team_1|4417"]),
        (moodle, ["Ada Quill|701", "Bo Reed|702", "Sukarno|703"]),
    ] {
        let home = Home::new();
        home.write("rubric.txt", RUBRIC);
        write_all(&home, "class", &files("", &names.map(|name| (name, ""))));
        grade_unbuilt(&home, &["class"]);
        assert_eq!(columns(&home, &["name", "id"]), rows);
    }
}

#[test]
fn later_downloads_replace_only_their_own_students_older_work() {
    let home = Home::new();
    home.write("rubric.txt", RUBRIC);
    let grade = |zip: &str, file: &str| {
        home.write(zip, zipped(&files("", &[(file, "")])));
        grade_unbuilt(&home, &[zip])
    };
    let of_ada = |file| format!("Ada Quill_201_assignsubmission_file/{file}");
    grade("first.zip", &of_ada("old.pdf"));
    grade("second.zip", &of_ada("new.pdf")).assert(2, &["replaces the old"]);
    grade("first.zip", &of_ada("old.pdf")).assert(2, &["has newer work", "new.pdf"]);
    grade("ada quill.zip", "maze/mailed.pdf").assert(2, &["\"Ada Quill\" has new work"]);
    grade("late.zip", "bo/bo.pdf");
    grade("late.zip", "cy/cy.pdf");
    let rows = columns(&home, &["id", "result"]);
    let expected = [("201|", "mailed.pdf"), ("|", "bo.pdf"), ("|", "cy.pdf")];
    assert!(
        rows.len() == 3
            && rows
                .iter()
                .zip(expected)
                .all(|(row, (id, file))| row.starts_with(id) && row.contains(file)),
        "{rows:?}"
    );
}

#[test]
fn feedback_has_each_report_under_the_name_that_its_site_takes_back() {
    for (names, expected) in [
        (&["ann_101_9001_a.pdf", "ann_101_9002_b.pdf"][..], "ann_101_9002_report.html"),
        (&["team_7_4419_902115_a.pdf"], "team7_4419_902115_report.html"),
        (&["LATE_anon_x1Yz_9001_a.pdf"], "anon_x1Yz_9001_report.html"),
        (
            &["Ada Quill_70312_assignsubmission_file/a.pdf"],
            "Ada Quill_70312_assignsubmission_file/report.html",
        ),
        (
            &["Ada Quill_70312_assignsubmission_file_/a.pdf"],
            "Ada Quill_70312_assignsubmission_file_/report.html",
        ),
        (
            &["11-90 - Ada - Oct 1, 2026 905 PM - a.pdf"],
            "11-90 - Ada - Oct 1, 2026 905 PM - report.html",
        ),
        (
            &["11-90 - Ada - Oct 1, 2026 905 PM/a.pdf"],
            "11-90 - Ada - Oct 1, 2026 905 PM/report.html",
        ),
        (&["Lab_aquill_attempt_2026-10-01-10-00-00_a.pdf"], "aquill.html"),
        (&["Zoë.pdf"], "Zoë.html"),
    ] {
        let home = home_with_rubric();
        grade_zip(&home, "class.zip", names);
        // Work by mail does not change where the report goes.
        let row = &columns(&home, &["submission"])[0];
        grade_zip(&home, "mail.zip", &[&format!("{row}.docx")]);
        let file = std::fs::File::open(home.path("out/feedback.zip")).unwrap();
        let mut zip = zip::ZipArchive::new(file).unwrap();
        let report = std::io::read_to_string(zip.by_name(expected).expect(expected)).unwrap();
        assert_eq!((zip.len(), report), (1, home.read(&format!("out/{row}/report.html"))));
    }
}
