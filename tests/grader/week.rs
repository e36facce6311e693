//! A teacher's week, from the download to the gradebook.

use std::process::Stdio;
use std::time::Instant;

use crate::graphwin;
use crate::projects::*;
use crate::support::{Home, run};

#[test]
#[ignore = "builds projects, which takes minutes"]
fn nothing_that_the_teacher_writes_is_lost() {
    let home = Home::new();
    let command = |arguments: &[&str]| {
        graphwin(&home, &[&["grade", "rubric.txt", "--out", "out"], arguments].concat())
    };
    let grade = |arguments: &[&str], tested: usize| {
        let outcome = run(&mut command(arguments));
        outcome.assert(0, &[]);
        assert!(outcome.out.contains(&format!("; {tested} needed testing")), "{outcome:?}");
    };
    let marks = || columns(&home, &["submission", "points", "Style", "adjust", "comment", "total"]);

    home.write("rubric.txt", RUBRIC);
    let (ada, bo) = ("quillada_101_9001_main.rs", "reedbo_102_9002_main.rs");
    home.write("class.zip", zipped(&files("", &[(ada, RIGHT), (bo, &showing("\"<Howdy>\""))])));
    grade(&["class.zip"], 2);
    assert_eq!(marks(), ["quillada|3.5||||", "reedbo|1||||"]);
    let page = home.read("out/for the teacher/reedbo.html");
    assert!(page.contains("&lt;Howdy&gt;&quot;).draw") && page.contains("Style"));

    write_marks(&home, "quillada", &[("Style", "3"), ("comment", "Tidy")]);
    write_marks(&home, "reedbo", &[("Style", "2"), ("adjust", "-0.5")]);
    grade(&["class.zip"], 0);
    assert_eq!(marks(), ["quillada|3.5|3||Tidy|6.5", "reedbo|1|2|-0.5||2.5"]);
    assert!(home.read("out/quillada/report.html").contains("6.5 of 6.5 points"));

    home.write("late.zip", zipped(&files("", &[("stonecy_LATE_103_9010_main.rs", RIGHT)])));
    grade(&["late.zip"], 1);
    write_marks(&home, "stonecy", &[("Style", "1")]);

    // A change of points alone tests that row again, and a change to a manual row tests nothing.
    home.write("rubric.txt", RUBRIC.replace("2.5 points", "4 points"));
    grade(&[], 3);
    home.write(
        "rubric.txt",
        RUBRIC.replace("2.5 points", "4 points").replace("3 points", "5 points"),
    );
    let began = Instant::now();
    grade(&["class.zip"], 0);
    let (time, expected) =
        (began.elapsed(), ["quillada|5|3||Tidy|8", "reedbo|1|2|-0.5||2.5", "stonecy|5|1|||6"]);
    assert_eq!(marks(), expected);

    // Each run has a new total to write, and is killed a little later than the last.
    for step in 0..25 {
        write_marks(&home, "stonecy", &[("adjust", &format!("{}", step % 2))]);
        let mut grader = command(&["class.zip"]);
        let mut grader = grader
            .env("TMPDIR", home.path(""))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(time * step / 20);
        grader.kill().and_then(|()| grader.wait()).unwrap();
        assert_eq!(marks()[..2], expected[..2]);
    }

    // Bo mails a better program, which the old download must not undo.
    write_all(&home, "mail", &files("", &[("reedbo.rs", RIGHT)]));
    grade(&["mail"], 1);
    let export = "Student,ID,Section,Lab (7)\nAda,101,A,\nBo,102,A,\nCy,103,A,\n";
    home.write("export.csv", export);
    grade(&["class.zip", "--gradebook", "export.csv"], 0);
    assert_eq!(
        home.read("out/gradebook.csv"),
        "Student,ID,Section,Lab (7)\nAda,101,A,8\nBo,102,A,6.5\nCy,103,A,6\n"
    );
    assert!(columns(&home, &["notes"])[1].contains("replaces work"));
}
