//! The script language, and its pacing of every style of program.

use graphwin::testing::{headless, play};
use graphwin::*;

use crate::p;

#[track_caller]
fn passes(script: &str, program: impl FnOnce() + Send + 'static) {
    let report = play(script, program).unwrap();
    assert!(report.passed() && !report.to_string().contains("unread"), "{report}");
}

#[test]
fn every_style_of_loop_runs_under_a_script() {
    let styles: [fn(&GraphWin) -> Option<Point>; 7] = [
        |win| Some(win.get_mouse()),
        |win| win.check_mouse(),
        |win| (win.check_mouse(), sleep(0.1)).0,
        |win| (update_at(60), win.check_mouse()).1,
        |win| (wait_for_input(), win.check_mouse()).1,
        |win| (std::thread::sleep(std::time::Duration::from_micros(50)), win.check_mouse()).1,
        |win| (win.check_key(), sleep(0.5), Some(win.get_mouse())).2,
    ];
    for next_click in styles {
        let script = "click 1 1\nwait 200\nexpect exactly \"1\"\nclick 1 1\nclick 1 1\nexpect exit";
        passes(script, move || {
            let win = GraphWin::default();
            let count = Text::new(p(100, 100), 0).draw(&win);
            for clicks in 1..=3 {
                while next_click(&win).is_none() {}
                count.set_text(clicks);
            }
        });
    }
}

#[test]
fn a_click_brings_the_pointer_unless_a_hurried_move_has_just_placed_it() {
    let script = r#"
        move 5 6
        click 1 2
        expect exactly "1 with the pointer at 1"
        move 7 8 nowait
        click 3 4
        expect exactly "3 with the pointer at 7"
        click 9 9
        expect exactly "9 with the pointer at 9"
    "#;
    passes(script, || {
        let win = GraphWin::default();
        let text = Text::new(p(100, 100), "").draw(&win);
        loop {
            let (click, pointer) = (win.get_mouse(), win.get_pointer().unwrap());
            text.set_text(format!("{} with the pointer at {}", click.x, pointer.x));
        }
    });
}

#[test]
fn words_may_follow_a_kind_of_shape_directly() {
    passes(
        "expect Text \"Quit\" at 9 9\nexpect not Text \"Play\"\nexpect 0 Entry \"Quit\"",
        || {
            let win = GraphWin::default();
            Text::new(p(9, 9), "Quit").draw(&win);
            win.get_mouse();
        },
    );
}

#[test]
fn a_poll_of_another_window_is_not_enough() {
    passes("click 1 1\nexpect \"done\"", || {
        let (win, other) = (GraphWin::default(), GraphWin::new("Other", 9, 9));
        while win.check_mouse().is_none() {}
        (0..500).for_each(|_| _ = other.check_mouse());
        Text::new(p(100, 100), "done").draw(&win);
        while win.check_mouse().is_none() {}
    });
}

#[test]
fn waits_add_up_within_a_sleep_and_move_a_spinning_clock() {
    let naps: [fn(); 2] = [|| sleep(1), || while clock() < 1.0 {}];
    for nap in naps {
        passes(
            "key a\nwait 400\nwait 500\nexpect not \"up\"\nwait 150\nexpect \"up\"",
            move || {
                let win = GraphWin::default();
                win.get_key();
                sleep(0);
                nap();
                Text::new(p(100, 100), "up").draw(&win);
                win.get_key();
            },
        );
    }
}

#[test]
fn only_text_that_can_be_seen_counts() {
    let script = r#"
        expect "SCORE: 1"
        expect not exactly "SCORE: 1"
        expect not "hidden"
        expect 3 Text text "hidden"
        expect order "SCORE" "left" "right"
        expect not order "right" "left"
        click "twin"
        expect exactly "50"
    "#;
    passes(script, || {
        let win = GraphWin::default();
        let text = |x, y, words| Text::new(p(x, y), words).draw(&win);
        let score = text(100, 10, "SCORE: 19");
        for (x, y, words) in [
            (150, 30, "right"),
            (50, 32, "left"),
            (50, 60, "twin"),
            (150, 60, "twin"),
            (900, 9, "hidden"),
            (100, 170, "hidden"),
        ] {
            text(x, y, words);
        }
        text(100, 100, "hidden").set_text_color("#d9d9d9");
        Rectangle::new(p(0, 150), p(200, 200)).draw(&win).set_fill("gold");
        loop {
            score.set_text(win.get_mouse().x);
        }
    });
}

#[test]
fn branches_and_repeats_nest() {
    let script = "repeat 3\n repeat 2\n if \"4\"\n key b\n else\n key a\n end\n end\nend\nexpect exactly \"4 aaaabb\"";
    passes(script, || {
        let win = GraphWin::default();
        let (label, mut keys) = (Text::new(p(100, 100), "").draw(&win), String::new());
        loop {
            keys += &win.get_key().name();
            label.set_text(format!("{} {keys}", keys.matches('a').count()));
        }
    });
}

#[test]
fn words_count_only_once_they_are_flushed() {
    passes("expect \"old\"\nexpect not \"new\"\nwait 1000\nexpect \"new\"", || {
        let win = GraphWin::default();
        win.set_autoflush(false);
        let label = Text::new(p(100, 100), "old").draw(&win);
        update();
        label.set_text("new");
        sleep(1);
        win.get_key();
    });
}

#[test]
fn windows_that_share_a_title_are_told_apart_and_a_closed_one_shows_nothing() {
    let script = r#"
        window "Twin" 1
        expect size 10 10
        window "Twin"
        expect size 20 20
        window "Other"
        close
        if size 30 30
            expect exit
        end
    "#;
    passes(script, || {
        let windows = [("Twin", 10), ("Twin", 20), ("Other", 30)]
            .map(|(title, side)| GraphWin::new(title, side, side));
        windows[0].get_key();
    });
}

#[test]
fn a_handlers_click_is_dealt_with_in_a_loop_that_only_asks_is_open() {
    passes("click 1 1\nclick 1 1\nexpect exactly \"true\"", || {
        let win = GraphWin::default();
        let (label, mut last) = (Text::new(p(100, 100), "").draw(&win), f64::MIN);
        win.set_mouse_handler(move |_| {
            label.set_text(clock() - last < 0.1);
            last = clock();
        });
        while win.is_open() {}
    });
}

#[test]
fn only_the_end_that_was_asked_for_passes_expect_exit() {
    let forgets_to_stop = || {
        let win = GraphWin::default();
        win.get_mouse();
        win.close();
        win.get_mouse();
    };
    for program in [forgets_to_stop as fn(), || ()] {
        let report = play("click 1 1\nexpect exit", program).unwrap().to_string();
        assert!(report.contains("not ok 2 - line 2: expect exit"), "{report}");
    }
}

fn mistake_in(script: &str) -> String {
    play(script, || ()).unwrap_err().to_string()
}

#[test]
fn a_malformed_line_is_named_with_the_nearest_valid_form() {
    let cases = [
        ("\n\nexpct exit", "line 3: unknown command \"expct\"; did you mean \"expect\"?"),
        ("expect Rectangel", "did you mean \"Rectangle\"?"),
        ("expect Circle fil red", "did you mean \"fill\"?"),
        ("expect pixel 1 2 \"gild\"", "did you mean \"gold\"?"),
        ("key Retrun", "did you mean \"Return\"?"),
        ("click 5", "click X Y"),
        ("click NaN 5", "not a finite number"),
        ("type Ada", "must be in double quotes"),
        ("window \"Game", "no closing quote"),
        ("close now", "\"now\" is one word too many"),
        ("wait -1", "from 0 to"),
        ("close\nseed 1", "line 2: seed must come once"),
        ("close\nrepeat 2\nclose", "line 2: this has no end"),
        ("else", "has no if"),
        ("repeat 9999\nrepeat 9999\nclose\nend\nend", "line 5: the repeats come to more than"),
    ];
    for (script, expected) in cases {
        assert!(mistake_in(script).contains(expected), "{}", mistake_in(script));
    }
}

#[test]
fn random_and_mangled_scripts_never_upset_the_parser() {
    let sample: Vec<char> =
        include_str!("../../data/assignments/pete-a-maze/rubric.txt").chars().collect();
    let pieces = [
        "\"",
        "\\",
        "#",
        "\n",
        "\r",
        " ",
        "“",
        "”",
        "é",
        "-",
        "\0",
        "1e999",
        "18446744073709551615",
        "end\n",
        "else\n",
        "if ",
        "not ",
        "repeat ",
        "expect ",
        "key Shift-",
        "seed ",
        "9",
        "Circle ",
        "#fff ",
    ];
    headless(|| {
        for round in 0..3000 {
            let start = randrange(0, sample.len());
            let length = if round % 3 == 0 { 0 } else { randrange(0, 300) };
            let mut script: Vec<char> = sample[start..]
                .iter()
                .skip_while(|it| **it != '\n')
                .take(length)
                .copied()
                .collect();
            for _ in 0..randrange(1, 12) {
                let at = randrange(0, script.len() + 1);
                script.splice(
                    at..script.len().min(at + randrange(0, 3)),
                    pieces[randrange(0, pieces.len())].chars(),
                );
            }
            // The last line is always wrong, so every script is read but none is run.
            let mistake = mistake_in(&(String::from_iter(script) + "\n?"));
            assert!(mistake.starts_with("line "), "{mistake}");
        }
    });
}

#[test]
fn a_failure_quotes_the_programs_words_as_they_are_written() {
    let program = || {
        let win = GraphWin::new("สวัสดี", 200, 200);
        Text::new(Point::new(100, 50), "Jose\u{301} ❤\u{fe0f}").draw(&win);
        win.get_mouse();
    };
    for (script, words) in [("expect \"Ana\"", "Jose\u{301} ❤\u{fe0f}"), ("window \"Hi\"", "สวัสดี")]
    {
        let report = testing::play(script, program).unwrap().to_string();
        assert!(report.contains(&format!("\"{words}\"")), "{report}");
    }
}

#[test]
fn what_has_not_been_flushed_makes_no_text_visible_or_hidden() {
    let changes: [fn(&GraphWin, &Image); 3] = [
        |win, _| win.set_background("red"),
        |win, _| (0..200).for_each(|x| win.plot(x, 50, "red")),
        |_, image| (0..200).for_each(|x| image.set_pixel(x, 50, "red")),
    ];
    for change in changes {
        let program = move || {
            let win = GraphWin::default();
            win.set_autoflush(false);
            win.set_background("white");
            let image = Image::new(Point::new(100, 100), 200, 200).draw(&win);
            Text::new(Point::new(100, 50), "hidden").draw(&win).set_text_color("white");
            Text::new(Point::new(100, 150), "plain").draw(&win).set_text_color("red");
            update();
            change(&win, &image);
            sleep(9);
        };
        let report = testing::play("expect not \"hidden\"\nexpect \"plain\"", program).unwrap();
        assert!(report.passed(), "{report}");
    }
}

#[test]
fn a_second_thread_in_a_test_is_named_as_a_reason_for_doubt() {
    let program = || {
        let win = GraphWin::default();
        std::thread::scope(|scope| drop(scope.spawn(|| win.set_background("red"))));
        win.get_mouse();
    };
    let report = testing::play("expect pixel 1 1 red", program).unwrap();
    assert!(report.passed() && report.to_string().contains("a second thread"), "{report}");
}

#[test]
fn a_given_file_is_not_passed_over_where_nobody_would_write_it() {
    let error = play("given \"a.txt\" \"A\"\nexpect exit", || ()).unwrap_err().to_string();
    assert!(error.contains("given files") && error.contains("graphwin check"), "{error}");
}

#[test]
fn a_script_with_no_lines_is_an_error() {
    let error = graphwin::testing::play("# to do", || ()).unwrap_err();
    assert!(error.to_string().contains("no move, check or test"), "{error}");
}

#[test]
fn of_two_copies_in_one_place_the_top_one_is_visible() {
    let script = "expect 1 Entry visible\nexpect 1 Rectangle fill \"gold\" visible";
    passes(script, || {
        let win = GraphWin::new("Stacked", 300, 200);
        for _ in 0..2 {
            Entry::new(Point::new(150, 40), 10).draw(&win);
            Rectangle::new(Point::new(2, 102), Point::new(38, 138)).draw(&win).set_fill("gold");
        }
        win.get_mouse();
    });
}

#[test]
fn words_that_are_mostly_covered_are_not_visible() {
    let script = "expect not \"MMMM\"\nexpect not Text \"MMMMMMMM\" visible\nexpect \"WWWW\"";
    passes(script, || {
        let win = GraphWin::default();
        for (y, words, half_of_cover) in [(50, "MMMMMMMM", 40), (150, "WWWWWWWW", 10)] {
            Text::new(Point::new(100, y), words).draw(&win);
            let corner = |side: i32| Point::new(100 + side * half_of_cover, y + side * 20);
            Rectangle::new(corner(-1), corner(1)).draw(&win).set_fill("green");
        }
        win.get_mouse();
    });
}

#[test]
fn sometime_sees_each_shape_beside_the_others_of_its_moment() {
    let script = r#"click 50 50
        wait 2000
        expect sometime Circle fill "tan" at 30 0 from Circle fill "gold"
        expect sometime Circle fill "tan" at 30 100 from Circle fill "gold"
        expect not sometime Circle fill "tan" at 30 100 from Circle fill "black"
        "#;
    passes(script, || {
        let win = GraphWin::default();
        let [first, second] = [50, 80].map(|x| Circle::new(Point::new(x, 50), 15).draw(&win));
        first.set_fill("black");
        second.set_fill("tan");
        win.get_mouse();
        first.set_fill("gold");
        sleep(1);
        second.move_by(0, 100);
        win.get_mouse();
    });
}
