//! "For you to look at", and its count in the terminal.

use crate::projects::*;
use crate::support::{Home, run};

/// The list in `out/index.html`, without its markup.
fn listed(home: &Home) -> String {
    let page = home.read("out/index.html");
    let list = page.split("For you to look at").nth(1).and_then(|it| it.split("</section>").next());
    let text = list.unwrap_or_default().split('<').filter_map(|it| Some(it.split_once('>')?.1));
    html_escape::decode_html_entities(&text.collect::<String>()).into_owned()
}

#[track_caller]
fn assert_listed(home: &Home, all: &[&str]) {
    let list = listed(home);
    assert!(all.iter().all(|words| list.contains(words)), "{list}");
}

#[test]
fn a_changed_total_is_listed_once_and_one_out_of_range_until_it_is_not() {
    let home = home_with_rubric();
    grade_zip(&home, "class.zip", &["Ada.pdf"]);
    write_marks(&home, "Ada", &[("points", "3"), ("Style", "2")]);
    assert!(!grade_unbuilt(&home, &[]).out.contains("to look at"));
    write_marks(&home, "Ada", &[("adjust", "-50")]);
    assert!(grade_unbuilt(&home, &[]).out.contains("For you to look at, in index.html: 2."));
    assert_listed(&home, &["total from 5 to -45, because your marks changed", "not from 0 to 6.5"]);
    assert!(grade_unbuilt(&home, &[]).out.contains("For you to look at, in index.html: 1."));
}

#[test]
fn the_terminal_cuts_a_long_list_of_names_short_and_the_page_has_them_all() {
    let home = home_with_rubric();
    let names: Vec<String> = (10..40).map(|it| format!("student {it}/essay.pdf")).collect();
    let outcome = grade_zip(&home, "class.zip", &Vec::from_iter(names.iter().map(|it| &**it)));
    outcome
        .assert(2, &["each of these 30 was not graded", "\n    \"student 14\"\n    and 25 more"]);
    assert_listed(&home, &["student 10", "student 39"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn work_that_fails_as_a_whole_or_was_chosen_or_has_a_new_mark_is_listed() {
    let home = Home::new();
    let class = [
        files(
            "",
            &[("broken.rs", "fn main() {"), ("crash.rs", &right_after("None::<u8>.unwrap();"))],
        ),
        files("same/", &[("main.rs", RIGHT), ("main (1).rs", RIGHT), ("old/main.rs", RIGHT)]),
        files("two/", &[("main.rs", &*showing("\"Hi\"")), ("main (1).rs", RIGHT)]),
        files("", &[("wrong.rs", showing("\"Howdy\""))]),
    ];
    run(&mut grading(&home, RUBRIC, &class)).assert(0, &[]);
    assert_listed(
        &home,
        &[
            "broken has 0 for the tests: does not build",
            "crash has one fault that stopped 2 of 2 tests",
            "two handed in copies that differ: main (1).rs was graded, and not main.rs",
        ],
    );
    assert!(!["same", "wrong"].iter().any(|name| listed(&home).contains(name)));

    run(&mut grading(&home, RUBRIC, &[files("", &[("wrong.rs", RIGHT)])])).assert(0, &[]);
    assert_listed(
        &home,
        &["wrong has a changed mark, points from 1 to 3.5, because they have new work"],
    );
    run(&mut grading(&home, &RUBRIC.replace("2.5", "2"), &[])).assert(0, &[]);
    assert_listed(
        &home,
        &["Each of these 3 has a changed mark, points from 3.5 to 3, because the rubric changed"],
    );
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn work_that_reaches_the_time_limit_has_no_mark_and_waits_for_another_limit() {
    let home = Home::new();
    let slow = right_after(
        "for _ in 0..80 { std::thread::park_timeout(std::time::Duration::from_millis(100)); random(); }",
    );
    let class = [files("", &[("quick.rs", RIGHT), ("slow.rs", &slow)])];
    let grade = |limit: &str| run(grading(&home, RUBRIC, &class).args(["--time-limit", limit]));
    for tested in ["2 needed testing", "0 needed testing"] {
        let outcome = grade("6");
        outcome.assert(2, &["\"slow\" was not graded", "time limit of 6 s"]);
        assert!(outcome.out.contains(tested), "{outcome:?}");
        assert_eq!(columns(&home, &["points", "It greets"]), ["3.5|2.5", "|"]);
    }
    assert!(grade("200").out.contains("1 needed testing"));
    assert_eq!(columns(&home, &["points"]), ["3.5", "3.5"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn the_teacher_sees_each_window_whether_or_not_a_test_failed() {
    let home = Home::new();
    let with_second = |program: &str| {
        program.replace("let win", "let _other = GraphWin::new(\"<Other>\", 90, 90);\nlet win")
    };
    let rubric = "test \"Greets\" 1 point\nwindow \"Graphics Window\"\nexpect \"Hello\"\nend";
    let class = files(
        "",
        &[("right.rs", with_second(RIGHT)), ("wrong.rs", with_second(&showing("\"Hi\"")))],
    );
    run(&mut grading(&home, rubric, &[class])).assert(0, &[]);
    assert_eq!(columns(&home, &["points"]), ["1", "0"]);
    for name in ["right", "wrong"] {
        let page = home.read(&format!("out/for the teacher/{name}.html"));
        assert_eq!(page.matches("data:image/png").count(), 2);
        assert!(page.contains("“&lt;Other&gt;”") && page.contains("“Graphics Window”"));
    }
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn source_that_reaches_for_the_judges_link_has_no_points_until_the_teacher_writes_them() {
    let home = Home::new();
    let class = [
        files(
            "",
            &[("global.rs", right_after("static mut N: u8 = 0; unsafe { N += 1 } // /proc/"))],
        ),
        project("sly/", &right_after("include!(\"notes.txt\");")),
        files("sly/src/", &[("notes.txt", "std::env::var(\"GRAPHWIN_INTERNAL_LINK\").ok()")]),
    ];
    for _ in 0..2 {
        run(&mut grading(&home, RUBRIC, &class)).assert(2, &["notes.txt has `GRAPHWIN_INTERNAL`"]);
        assert_eq!(columns(&home, &["points", "It greets"]), ["3.5|2.5", "|"]);
    }
    write_marks(&home, "sly", &[("points", "1"), ("Style", "1")]);
    run(&mut grading(&home, RUBRIC, &class)).assert(0, &[]);
    assert_eq!(columns(&home, &["total"]), ["", "2"]);
}
