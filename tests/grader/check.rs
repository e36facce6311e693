//! Rubrics and reports, on programs that are built already.

use crate::support::{Home, Outcome, run};
use crate::{check_student, graphwin};

/// Gives what was printed, and the report.
pub fn check(rubric: &str) -> (Outcome, String) {
    let home = Home::new();
    home.write("rubric.txt", rubric);
    (
        run(check_student(&home, "rubric.txt", "unruly", "").env("GRAPHWIN_TIMEOUT", "3")),
        home.read("report.html"),
    )
}

pub fn test(name: &str, lines: &str) -> String {
    format!("test \"{name}\" 1 point\n{lines}\nend\n")
}

#[test]
fn a_program_that_runs_wild_costs_only_its_own_test() {
    let cases = [
        ("hang", "did not call the library"),
        ("flood", "did not call the library"),
        ("eat", "more than 512 MB of memory"),
        ("fill", "more than 64 MB of files"),
        ("crash", "crashed: <b>oops</b>"),
        ("leave", "had ended"),
    ];
    for (label, cause) in cases {
        let wild = test("wild", &format!("click \"{label}\"\nexpect windows 1"));
        let (outcome, report) = check(&(wild + &test("tame", "expect \"hang\"")));
        assert!(
            outcome.out.contains(cause) && outcome.out.contains("\n1 of 2 points"),
            "{outcome:?}"
        );
        assert!(report.contains("data:image/png") && report.contains("class=\"click\""), "{label}");
        assert!(report.len() < 100_000 && outcome.status == Some(1));
    }
}

#[test]
fn each_test_has_a_fresh_folder_with_its_given_files() {
    let home = Home::new();
    home.write("beside.txt", "from the teacher");
    let rubric = [
        "given \"notes.txt\" \"old\\n\" 2 times\n".to_string(),
        test(
            "first",
            "click \"save\"\nclick \"leave\"\nexpect exit\nexpect file \"notes.txt\" \"saved\"",
        ),
        test(
            "second",
            "needs \"first\"\nexpect file \"notes.txt\" 2 line \"old\"\nexpect not file \"beside.txt\"",
        ),
        test("third", "given \"beside.txt\"\nexpect file \"beside.txt\" \"the teacher\""),
    ];
    home.write("rubric.txt", rubric.concat());
    let outcome = run(&mut check_student(&home, "rubric.txt", "unruly", ""));
    assert!(outcome.status == Some(0) && !home.path("notes.txt").exists(), "{outcome:?}");
}

#[test]
fn a_cause_is_given_once_and_a_test_that_needs_a_failed_one_is_not_run() {
    let crash = "click \"crash\"\nexpect exit";
    let (outcome, report) = check(
        &[test("one", crash), test("two", crash), test("three", "needs \"two\"\nexpect exit")]
            .concat(),
    );
    assert!(
        outcome.out.contains("not run       0/1  three")
            && outcome.out.matches("oops").count() == 1,
        "{outcome:?}"
    );
    assert_eq!(report.matches("<section").count(), 1);
    assert!(
        report.contains("Same cause as above")
            && report.contains(">two</a>”")
            && report.contains("stopped 2 other tests")
    );
}

#[test]
fn a_programs_words_stay_text() {
    let (_, report) = check(
        &(test("<u>one</u>", "expect \"absent\"") + &test("two", "click \"crash\"\nexpect exit")),
    );
    for tag in ["script", "i", "b", "u"] {
        assert!(
            report.contains(&format!("&lt;{tag}&gt;")) && !report.contains(&format!("<{tag}>")),
            "{tag}"
        );
    }
}

#[test]
fn a_student_sees_no_hidden_test_and_gradescope_keeps_them_back() {
    let home = Home::new();
    let hidden =
        |name, points| format!("test \"{name}\" {points} points hidden\nexpect \"absent\"\nend\n");
    let rubric = test("open", "expect \"hang\"")
        + &hidden("secret", 2)
        + &hidden("unscored", 0)
        + "manual \"style\" 4 points";
    let (outcome, report) = check(&rubric);
    assert!(
        outcome.status == Some(0)
            && outcome.out.contains("1 of 1 points")
            && outcome.out.contains("marks 4 more")
    );
    assert!(!(outcome.out + &report).contains("secret") && report.contains("style"));

    home.write("rubric.txt", rubric);
    run(check_student(&home, "rubric.txt", "unruly", "").args(["--gradescope", "results.json"]))
        .assert(0, &[]);
    let results: serde_json::Value = serde_json::from_str(&home.read("results.json")).unwrap();
    let fields = |test: &serde_json::Value| {
        ["name", "score", "max_score", "visibility"].map(|it| test[it].to_string()).join(" ")
    };
    let tests: Vec<_> = results["tests"].as_array().unwrap().iter().map(fields).collect();
    assert_eq!(
        tests,
        [
            r#""open" 1.0 1.0 "visible""#,
            r#""secret" 0.0 2.0 "after_published""#,
            r#""unscored" 0.0 0.0 "hidden""#
        ]
    );
}

#[test]
fn a_script_with_no_tests_gives_a_point_for_each_check() {
    let (outcome, _) = check("expect \"hang\"\nexpect \"HANG\"\nclick \"leave\"\nexpect exit");
    assert!(outcome.out.contains("\n2 of 3 points"), "{outcome:?}");
}

#[test]
fn a_malformed_rubric_names_its_line_before_anything_is_built() {
    let home = Home::new();
    home.write("main.rs", "fn main() {}");
    for (rubric, words) in [
        (test("a", "expct 1"), "line 2: unknown command"),
        (test("a", "given \"x\"\nexpect exit"), "line 2: there is no file"),
    ] {
        home.write("rubric.txt", rubric);
        let commands: [&[&str]; 3] = [
            &["check"],
            &["grade", "rubric.txt", ".", "--out", "out"],
            &["bundle", "rubric.txt", "--out", "out"],
        ];
        for arguments in commands {
            run(graphwin(&home, arguments).env("CARGO_TARGET_DIR", home.path("out")))
                .assert_one_plain_line(&[words]);
            assert!(!home.path("out").exists());
        }
    }
}

#[test]
fn only_the_commands_own_results_are_replaced() {
    let home = Home::new();
    home.write("rubric.txt", test("a", "expect \"hang\""));
    for _ in 0..2 {
        run(&mut check_student(&home, "rubric.txt", "unruly", "")).assert(0, &[]);
        run(&mut graphwin(
            &home,
            &["bundle", "rubric.txt", "--out", "a.zip", "--library", "file:///gone"],
        ))
        .assert(0, &[]);
    }
    std::fs::create_dir(home.path("out")).unwrap();
    for name in ["report.html", "a.zip", "out/marks.csv"] {
        home.write(name, "mine");
    }
    run(&mut check_student(&home, "rubric.txt", "unruly", ""))
        .assert(2, &["report.html is there already"]);
    run(&mut graphwin(&home, &["bundle", "rubric.txt", "--out", "a.zip"]))
        .assert(2, &["a.zip is there already"]);
    run(&mut graphwin(&home, &["grade", "rubric.txt", ".", "--out", "out"]))
        .assert(2, &["marks.csv is there already"]);
    assert!(["report.html", "a.zip", "out/marks.csv"].iter().all(|name| home.read(name) == "mine"));
}

#[test]
fn a_move_that_finds_no_shape_says_which_move_it_was() {
    for (line, expected) in [
        ("click corner of Sector", "it is possible to click"),
        ("drag \"nothing\" to center", "it is possible to press the mouse button"),
    ] {
        let (outcome, _) = check(&test("moves", &format!("{line}\nexpect windows 1")));
        assert!(outcome.out.contains(&format!("Expected: {expected}")), "{outcome:?}");
    }
}
