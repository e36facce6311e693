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

fn teachers_folder() -> Home {
    let home = Home::new();
    let answer =
        format!("// secret\n{}", showing("std::fs::read_to_string(\"data/word.txt\").unwrap()"));
    let all = [
        ("rubric.txt", OWN_RUBRIC),
        ("starter.rs", "fn main() {}"),
        ("handout.md", "Greet."),
        ("data/word.txt", "Hello"),
        ("solution.rs", &answer),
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
    let outcome = run(&mut graphwin(&home, &["handout", "greeting", "--out", "lab.zip"]));
    assert!(outcome.out.contains("solution.rs: it may be the answer"), "{outcome:?}");
    zip::ZipArchive::new(File::open(home.path("lab.zip")).unwrap())
        .unwrap()
        .extract(home.path("unzipped"))
        .unwrap();

    for (folder, assignment) in [("a", "lab.zip"), ("b", "unzipped"), ("c", "greeting")] {
        run(&mut graphwin(&home, &["new", folder, "--assignment", assignment])).assert(0, &[]);
        let read = |file: &str| home.read(&format!("{folder}/{file}"));
        assert_eq!(
            [read("src/main.rs"), read("handout.md"), read("data/word.txt")],
            ["fn main() {}", "Greet.", "Hello"]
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
