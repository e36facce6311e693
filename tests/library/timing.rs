//! A script's words for things that move, and for the Entry beside a label.

use graphwin::testing::play;
use graphwin::*;

use crate::p;

/// A click sends the ball right at 100 pixels a second, for 2 s, with no polling on the way.
fn ball() {
    let win = GraphWin::new("Ball", 300, 100);
    let ball = Circle::new(p(0, 50), 5).draw(&win);
    let words = Text::new(p(150, 20), "Time: 00").draw(&win);
    sleep(0.3);
    win.get_mouse();
    for _ in 0..100 {
        sleep(0.02);
        ball.move_by(2, 0);
    }
    ball.undraw();
    words.set_text("Time: 2.0");
    win.get_mouse();
}

#[test]
fn each_line_about_time_holds_only_when_it_should() {
    for (lines, holds) in [
        ("after 1000\nexpect Circle at 100 50\nafter 1500\nexpect Circle at 150 50", true),
        ("after 999\nexpect Circle at 100 50", false),
        ("after 1000\nafter 500\nexpect Circle", false),
        ("after 500\nremember\nafter 800\nexpect Circle has moved by 30 0", true),
        ("remember\nafter 800\nexpect Circle has moved by 70 0 within 9", false),
        ("wait until Circle at 60 50\nexpect Circle radius 5", true),
        ("expect Circle radius 6", false),
        ("wait until Circle at 250 50", false),
        ("expect never Circle at 100 50 or \"2.0\" for 990", true),
        ("expect never Circle at 100 50 for 1500", false),
        ("after 2000\nexpect number \"Time\" 1.5 to 2.5\nexpect loosely \"2.0\"", true),
        ("remember\nafter 2000\nexpect number changed by 3 to 4", false),
        ("expect loosely \"0.0\"", false),
        ("expect title \"Ball\"\nexpect loosely title \"ball!\"", true),
        ("expect title \"Bal\"", false),
    ] {
        let report = play(&format!("click 1 1\n{lines}"), ball).unwrap();
        assert_eq!(report.passed(), holds, "{lines}\n{report}");
    }
}

#[test]
fn fill_finds_a_labels_entry_on_any_side_of_it() {
    // From one Entry to the next, and from each to its label.
    let (down, across) = ((0, 50), (160, 0));
    let layouts = [
        (down, (-100, 0)),
        (down, (-110, 15)),
        (down, (100, 0)),
        (down, (0, -25)),
        (down, (0, 22)),
        (across, (-80, 0)),
        (across, (65, 0)),
        (across, (-10, -25)),
    ];
    for (step, offset) in layouts {
        let script = "fill \"power\" with \"15\"\nfill \"Wind\" with \"3\"\nfill \"Angle\" with \"40\"\n\
                      click 1 1\nexpect exactly \"40/15/3\"";
        let report = play(script, move || {
            let win = GraphWin::new("Boxes", 600, 300);
            let result = Text::new(p(150, 20), "Choose the power and the angle").draw(&win);
            let entries = [(0, "Angle:"), (1, "Power:"), (2, "Wind:")].map(|(place, label)| {
                let (x, y) = (150 + place * step.0, 80 + place * step.1);
                Text::new(p(x + offset.0, y + offset.1), label).draw(&win);
                let entry = Entry::new(p(x, y), 5).draw(&win);
                entry.set_text("0");
                entry
            });
            win.get_mouse();
            result.set_text(entries.map(|it| it.get_text()).join("/"));
            win.get_mouse();
        });
        let report = report.unwrap();
        assert!(report.passed(), "{step:?} {offset:?}\n{report}");
    }
}
