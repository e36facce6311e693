//! A teacher's own assignment, and the students' copy of it.

use std::fs::File;

use crate::graphwin;
use crate::projects::*;
use crate::support::{Home, run};

const OWN_RUBRIC: &str = r#"rubric "Greeting"
name Greeting Text "Hello"
name Trick Circle

# The secret is to go twice.
to do the secret
    click Trick
end

test "It greets" 2 points
    expect Greeting
end

# Nobody thinks of the secret.

test "It keeps a secret" 1 point hidden
    given "case.txt"
    if Trick
        do do the secret
    end
    expect file "case.txt"
end
"#;

const STARTER: &str = "// Write your solution. The word is in data/word.txt.\nfn main() {}";

fn teachers_folder() -> Home {
    let home = Home::new();
    let answer =
        format!("// secret\n{}", showing("std::fs::read_to_string(\"data/word.txt\").unwrap()"));
    let all = [
        ("rubric.txt", OWN_RUBRIC),
        ("starter.rs", STARTER),
        ("handout.md", "Greet."),
        ("data/word.txt", "Hello"),
        ("solution.rs", &answer),
        ("solution", "\u{7f}ELF\0secret"),
        ("word.txt", "a secret draft"),
        ("solution.py", "secret"),
        ("old.txt", OWN_RUBRIC),
        ("case.txt", "a secret case"),
        ("copy of case.txt", "a secret case"),
        ("export.csv", "Student,ID,Lab (7)\nsecret,1,\n"),
        ("marks/marks.csv", "submission,points\nsecret,1\n"),
        ("marks/secret/report.html", "secret"),
        ("submissions.zip", "secret"),
        ("class/ada_1_901_main.rs", "secret"),
        ("class/ada_1_902_essay.pdf", "secret"),
    ];
    write_all(&home, "greeting", &files("", &all));
    home
}

#[test]
fn students_get_no_hidden_test_no_answer_and_no_marks() {
    let home = teachers_folder();
    let outcome =
        run(&mut graphwin(&home, &["handout", "greeting", "--out", "lab.zip", "--ignore-answer"]));
    assert!(outcome.out.contains("solution.rs: your answer"), "{outcome:?}");
    zip::ZipArchive::new(File::open(home.path("lab.zip")).unwrap())
        .unwrap()
        .extract(home.path("unzipped"))
        .unwrap();

    for (folder, assignment) in [("a", "lab.zip"), ("b", "unzipped"), ("c", "greeting")] {
        run(&mut graphwin(&home, &["new", folder, "--assignment", assignment])).assert(0, &[]);
        let read = |file: &str| home.read(&format!("{folder}/{file}"));
        assert_eq!(
            [read("src/main.rs"), read("handout.md"), read("data/word.txt")],
            [STARTER, "Greet.", "Hello"]
        );
        let rubric = "rubric \"Greeting\"\nname Greeting Text \"Hello\"\n\ntest \"It greets\" 2 points\n    expect Greeting\nend\n\n\
                      manual \"Tests that only your teacher runs\" 1 points\n";
        assert_eq!(read("rubric.txt"), rubric);
        for entry in walkdir::WalkDir::new(home.path(folder)).into_iter().flatten() {
            let text = std::fs::read_to_string(entry.path()).unwrap_or_default();
            assert!(!text.contains("secret"), "{entry:?}");
        }
    }
    run(&mut graphwin(&home, &["new", "d", "--assignment", "lab.zip", "--solution"]))
        .assert(2, &["no solution.rs"]);
}

/// Gives the names in the zip, and what was printed.
fn hand_out(home: &Home, all: &[(&str, &str)]) -> (Vec<String>, String) {
    write_all(home, "lab", &files("", &[("rubric.txt", "expect windows 1"), ("starter.rs", "")]));
    write_all(home, "lab", &files("", all));
    let outcome =
        run(&mut graphwin(home, &["handout", "lab", "--out", "lab.zip", "--ignore-answer"]));
    outcome.assert(0, &[]);
    let zip = zip::ZipArchive::new(File::open(home.path("lab.zip")).unwrap()).unwrap();
    let names = zip.file_names().map(|it| it.unwrap().to_string());
    (names.filter(|it| !["rubric.txt", "starter.rs"].contains(&&**it)).collect(), outcome.out)
}

#[test]
fn a_file_is_sent_only_if_it_is_linked_named_in_full_or_for_students() {
    let handout = "See key.pdf. ![A](./pictures/a%20b.png \"A\") [B](<b (1).pdf>) [C][c]\n\n\
                   [c]: c.md#top\n<img src='d.png'> <!-- [Key](key.pdf) --> [E](https://x.org/e.txt)";
    let starter = r#"mod board; // Reads words.txt.
        fn main() { ("./maps/1.map", "maps\\2.map", "old_notes.txt", "log.txt.bak", "answer") }"#;
    let rubric = "# Compare with marks.txt.\ntest \"A\" 1 point\ngiven \"input\"\n\
                  expect file \"scores.txt\"\nexpect \"answer\"\nend";
    let sent = "b (1).pdf|board/cell.rs|board/mod.rs|c.md|d.png|for students/tips|handout.md|input|\
                maps/1.map|maps/2.map|pictures/a b.png|scores.txt|tile.png|words.txt";
    let kept =
        "key.pdf|e.txt|1.map|maps/3.map|notes.txt|log.txt|answer|marks.txt|cell.rs|handout.zip";
    let mut all = Vec::from_iter(sent.split('|').chain(kept.split('|')).map(|name| (name, "")));
    all.extend([("handout.md", handout), ("starter.rs", starter), ("rubric.txt", rubric)]);
    all.extend([("board/mod.rs", "pub mod cell;"), ("board/cell.rs", "// tile.png")]);
    let (names, printed) = hand_out(&Home::new(), &all);
    assert_eq!(names.join("|"), sent);
    let (holds, left_out) = printed.split_once("Left out:").unwrap();
    for (list, names) in [(holds, sent), (left_out, kept)] {
        assert!(names.split('|').all(|it| list.contains(&format!("  {it}\n"))), "{printed}");
    }
}

#[test]
fn a_hidden_tests_file_is_not_sent_though_the_program_opens_it() {
    let rubric = "test \"A\" 1 point\ngiven \"level.txt\" \"easy\"\nexpect exit\nend\n\
                  test \"B\" 1 point hidden\ngiven \"level.txt\"\nexpect exit\nend";
    let all = [("rubric.txt", rubric), ("starter.rs", "// level.txt"), ("level.txt", "secret")];
    let (names, printed) = hand_out(&Home::new(), &all);
    assert!(names.is_empty() && printed.contains("level.txt: only hidden tests"), "{printed}");
}

#[test]
fn a_module_that_the_answer_uses_is_sent_only_from_the_students_folder() {
    let home = Home::new();
    let all = [
        ("starter.rs", "mod board; mod given; mod rules; // Not solution.rs"),
        ("solution.rs", "mod board; #[path = \"rules.rs\"] mod laws;"),
        ("board.rs", "// secret"),
        ("rules.rs", "// secret"),
        ("given.rs", ""),
    ];
    let (names, printed) = hand_out(&home, &all);
    assert!(names == ["given.rs"] && printed.contains("board.rs: the starter needs"), "{printed}");

    hand_out(&home, &[all[0], ("for students/board.rs", "// To do"), ("for students/a/b", "B")]);
    let mut zip = zip::ZipArchive::new(File::open(home.path("lab.zip")).unwrap()).unwrap();
    zip.extract(home.path("unzipped")).unwrap();
    for (options, board) in [
        (&["a", "--assignment", "lab"][..], "// To do"),
        (&["b", "--assignment", "lab.zip"], "// To do"),
        (&["c", "--assignment", "unzipped"], "// To do"),
        (&["d", "--assignment", "lab", "--solution"], "// secret"),
    ] {
        run(graphwin(&home, &["new"]).args(options)).assert(0, &[]);
        let read = |file: &str| home.read(&format!("{}/{file}", options[0]));
        assert_eq!([read("src/board.rs"), read("a/b")], [board, "B"], "{options:?}");
    }
}

#[test]
fn a_long_list_of_what_is_left_out_is_shortened() {
    let reports = (0..300).map(|it| format!("marks/{it}/report.html"));
    let names = Vec::from_iter(reports.chain((0..99).map(|it| format!("work {it}.rs"))));
    let mut all = Vec::from_iter(names.iter().map(|name| (&**name, "")));
    all.push(("solution.rs", ""));
    let (_, printed) = hand_out(&Home::new(), &all);
    let parts = ["solution.rs: your answer", "marks/ (300 files)", "and 80 more"];
    assert!(
        parts.iter().all(|it| printed.contains(it)) && printed.lines().count() < 30,
        "{printed}"
    );
}

/// Version 0.1.1 sent files that nothing names.
#[test]
fn a_zip_that_was_handed_out_opens_whole_unless_the_answer_was_added() {
    let home = Home::new();
    let all =
        [("rubric.txt", "expect exit"), ("starter.rs", ""), ("tips", "A"), ("solution.rs", "")];
    for (folder, count, tips) in [("old", 3, "A"), ("added", 4, "")] {
        let mut bytes = std::io::Cursor::new(zipped(&files("", &all[..count])));
        let mut zip = zip::ZipWriter::new_append(&mut bytes).unwrap();
        zip.set_comment("An assignment, written by graphwin.").unwrap();
        zip.finish().unwrap();
        home.write("lab.zip", bytes.into_inner());
        run(&mut graphwin(&home, &["new", folder, "--assignment", "lab.zip"])).assert(0, &[]);
        assert_eq!(home.read(&format!("{folder}/tips")), tips);
    }
}

#[test]
fn submissions_are_lent_only_what_students_get_and_the_teacher_is_told_what_the_answer_lacks() {
    let home = Home::new();
    let rubric = "test \"A\" 1 point\nexpect file \"lent\"\nexpect not file \"kept\"\nend";
    let all = [("rubric.txt", rubric), ("for students/lent", ""), ("kept", ""), ("a.txt", "")];
    hand_out(&home, &[&all[..], &[("solution.rs", "// a.txt")]].concat());
    run(&mut crate::check_student(&home, "lab", "unruly", ""))
        .assert(0, &["only your answer names a.txt"]);
}

#[test]
fn a_built_in_assignment_is_handed_out_whole() {
    let home = Home::new();
    run(&mut graphwin(&home, &["handout", "guess-master", "--out", "lab.zip"])).assert(0, &[]);
    let zip = zip::ZipArchive::new(File::open(home.path("lab.zip")).unwrap()).unwrap();
    let names = [
        "handout.md",
        "pictures/control.png",
        "pictures/game.png",
        "rubric.txt",
        "starter.rs",
        "words-LICENSE.txt",
        "words.txt",
    ];
    assert!(
        zip.len() == names.len() && names.iter().all(|name| zip.index_for_name(name).is_some())
    );
    run(&mut graphwin(&home, &["new", "maze", "--assignment", "pete-a-maze"])).assert(0, &[]);
    assert!(home.path("maze/top_scores.txt").is_file());
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_folder_serves_wherever_a_name_does_and_lends_its_data() {
    let home = teachers_folder();
    run(&mut graphwin(&home, &["new", "answer", "--assignment", "greeting", "--solution"]))
        .assert(0, &[]);
    run(graphwin(&home, &["check", "../greeting"]).current_dir(home.path("answer"))).assert(0, &[]);
    write_all(&home, "class", &files("", &[("ada.rs", home.read("greeting/solution.rs"))]));
    run(&mut graphwin(&home, &["grade", "greeting", "class", "--out", "out"])).assert(0, &[]);
    assert_eq!(columns(&home, &["submission", "total"]), ["ada|3"]);

    run(&mut graphwin(&home, &["bundle", "greeting", "--out", "grader.zip"])).assert(0, &[]);
    zip::ZipArchive::new(File::open(home.path("grader.zip")).unwrap())
        .unwrap()
        .extract(home.path("source"))
        .unwrap();
    run(&mut graphwin(
        &home,
        &["grade", "source/rubric/graphwin-rubric.txt", "--out", "out", "--retest"],
    ))
    .assert(0, &[]);
    assert_eq!(columns(&home, &["total"]), ["3"]);
}
