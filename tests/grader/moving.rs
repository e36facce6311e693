//! Programs that move: one clock, the words for time, and `audit`.

use crate::check::test;
use crate::graphwin;
use crate::projects::*;
use crate::support::{Home, run};

const TOSS: &str = include_str!("../../data/assignments/bean-bag/solution.rs");

/// A click sends a ball right at 100 pixels a second, for 2 s, with no polling on the way.
const BALL: &str = r#"use graphwin::*;
fn main() {
    let win = GraphWin::new("Ball", 300, 100);
    win.set_background("white");
    win.get_mouse();
    let ball = Circle::new(Point::new(0, 50), 5).draw(&win);
    for _ in 0..100 {
        sleep(0.02);
        ball.move_by(2, 0);
    }
    ball.undraw();
    loop { win.get_mouse(); }
}"#;

fn changed(program: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(program.to_string(), |program, (old, new)| {
        assert!(program.contains(old), "{old}");
        program.replace(old, new)
    })
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn right_tosses_in_any_style_get_every_point_and_one_mistake_costs_a_little() {
    let by_instant = [
        ("while time < landing {", "let began = std::time::Instant::now(); while time < landing {"),
        ("time += 0.02", "time = began.elapsed().as_secs_f64()"),
    ];
    let std_sleep = ("sleep(0.02)", "std::thread::sleep(std::time::Duration::from_millis(20))");
    let label = "Point::new(70, y), label";
    let class = [
        ("right above.rs", changed(TOSS, &[(label, "Point::new(170, y - 20), label")])),
        ("right below.rs", changed(TOSS, &[(label, "Point::new(170, y + 19), label")])),
        ("right by instant.rs", changed(TOSS, &by_instant)),
        ("right by std.rs", changed(TOSS, &[std_sleep])),
        ("wrong limit.rs", changed(TOSS, &[("20.0, 100.0", "20.0, 1e9")])),
        ("wrong radius.rs", changed(TOSS, &[("START_Y), 8)", "START_Y), 9)")])),
        ("wrong sixth bag.rs", changed(TOSS, &[("thrown < BAGS", "thrown <= BAGS")])),
        ("wrong speed.rs", changed(TOSS, &[("sleep(0.02)", "sleep(0.04)")])),
    ];
    let home = Home::new();
    write_all(&home, "class", &files("", &class));
    run(&mut graphwin(&home, &["grade", "bean-bag", "class", "--out", "out"])).assert(0, &[]);
    let rows = table_of(&home);
    assert_eq!(rows.len(), class.len());
    for row in rows {
        let fair = if row["submission"].starts_with("right") { 50.0..=50.0 } else { 40.0..=49.5 };
        assert!(fair.contains(&row["points"].parse::<f64>().unwrap()), "{row:?}");
    }
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn std_goes_by_the_tests_clock_and_what_needs_the_real_one_is_still_marked() {
    let hour = right_after(
        "use std::time::*; let (began, date) = (Instant::now(), SystemTime::now());
        std::thread::spawn(|| std::thread::sleep(Duration::from_secs(3600))).join().unwrap();
        assert_eq!([began.elapsed(), date.elapsed().unwrap()].map(|it| it.as_secs()), [3600; 2]);",
    );
    let dice = showing("std::time::UNIX_EPOCH.elapsed().unwrap().subsec_nanos()");
    let real = right_after(
        "let _ = std::fs::metadata(\".\").unwrap().modified().unwrap() < std::time::UNIX_EPOCH;",
    );
    let broken = right_after("let _: u8 = std::time::Instant::now();");
    let rubric = "test \"Greets\" 1 point\nwait 3600000\nexpect \"Hello\"\nend\n\
                  test \"Varies\" 2 points\nexpect Text differs between seeds\nend";
    let class = [("broken.rs", broken), ("dice.rs", dice), ("hour.rs", hour), ("real.rs", real)];
    let home = Home::new();
    run(&mut grading(&home, rubric, &[files("", &class)])).assert(0, &[]);
    assert_rows(&home, &["broken,0,", "dice,2,", "hour,1,", "real,1,"]);
    assert!(home.read("out/real/report.html").contains("only with the real std"));
    assert!(!home.read("out/hour/report.html").contains("real std"));
    assert!(!home.read("out/broken/report.html").contains("one_clock"));
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn a_check_after_a_wait_looks_once_and_a_watch_begins_with_the_move() {
    let polling = changed(BALL, &[("sleep(0.02);", "sleep(0.02); win.check_mouse();")]);
    let class = [
        ("polling.rs", polling.clone()),
        ("slow.rs", changed(&polling, &[("0.02", "0.04")])),
        ("unpolled.rs", BALL.to_string()),
    ];
    let tests = [
        "wait 1000\nexpect Circle at 100 50 within 12",
        "wait 200\nexpect not Circle",
        "window first\nexpect never Circle for 500",
        "wait until Circle at 50 50",
        "if Circle\nafter 1000\nend\nexpect Circle at 100 50 within 3",
    ];
    let rubric = String::from_iter(
        tests
            .iter()
            .zip("abcde".chars())
            .map(|(it, name)| test(&name.to_string(), &format!("click 5 5\n{it}"))),
    );
    let home = Home::new();
    run(&mut grading(&home, &rubric, &[files("", &class)])).assert(0, &[]);
    assert_eq!(columns(&home, &["a", "b", "c", "d", "e"]), ["1|0|0|1|1", "0|0|0|1|0", "0|1|0|1|1"]);
}

#[test]
#[ignore = "builds projects, which takes minutes"]
fn audit_lists_free_and_dear_changes_and_an_answer_that_loses_points_stops_the_rest() {
    let home = Home::new();
    let rubric =
        "test \"Rolls\" 1 point\nclick 5 5\nafter 1000\nexpect Circle at 100 50 within 3\nend";
    let all = [("rubric.txt", rubric), ("starter.rs", RIGHT), ("solution.rs", BALL)];
    write_all(&home, "ball", &files("", &all));
    let outcome = run(&mut graphwin(&home, &["audit", "ball"]));
    let (free, dear) = outcome.out.split_once("over 20%").unwrap_or_else(|| panic!("{outcome:?}"));
    for words in ["The starter gets 0.", ":4: \"white\" to \"blue\"", ":6: 5 to 6", ":11: dropped"]
    {
        assert!(free.contains(words), "{words}: {outcome:?}");
    }
    assert!(dear.contains(":9: 2 to 3, costs 100%") && !free.contains(":9: 2 to"), "{outcome:?}");

    home.write("ball/rubric.txt", rubric.replace("after", "wait"));
    write_all(&home, "class", &files("", &[("ada.rs", BALL)]));
    for line in ["handout ball --out ball.zip", "grade ball class --out out"] {
        let mut command = graphwin(&home, &Vec::from_iter(line.split(' ')));
        run(&mut command).assert(2, &["gets only 0 of 1", "says `after`", "--ignore-answer"]);
        assert!(!home.path("ball.zip").is_file() || line.starts_with("grade"));
        assert!(!home.path("out/marks.csv").exists());
        run(command.arg("--ignore-answer")).assert(0, &[]);
    }
}
