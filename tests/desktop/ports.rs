//! What a program that was ported from graphics.py relies on, in real windows and with both event loops.

use std::collections::HashSet;

use crate::screen::{BLUE, RED, Screen, WHITE, until};
use crate::support::example;

const TITLE: &str = "Graphics Window";

fn screens() -> impl Iterator<Item = Screen> {
    ["thread", "pump"].into_iter().map(|driver| {
        let mut screen = Screen::bare();
        screen.set("GRAPHWIN_DRIVER", driver);
        screen
    })
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_loop_with_no_pause_is_seen_to_move() {
    for screen in screens() {
        let _program = screen.start(example("test-programs"), &["bare-loop"]);
        let win = screen.window(TITLE);
        win.await_pixel(100, 100, RED);
        win.click(5, 5);
        let mut edges = HashSet::new();
        until("the square to leave", || {
            let edge = win.pixels(0, 100, 200, 1).iter().position(|pixel| *pixel == RED);
            edges.insert(edge);
            edge.is_none()
        });
        assert!(edges.len() >= 20, "{edges:?}");
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn clicks_during_an_absence_give_the_latest_and_those_during_a_wait_all_count() {
    for screen in screens() {
        let mut program = screen.start(example("test-programs"), &["thinking"]);
        let win = screen.window(TITLE);
        win.click_all([(10, 5), (30, 5), (50, 5)]);
        program.assert_comes_to_rest();
        assert_eq!(program.ask(""), "50");
        program.assert_comes_to_rest();
        win.click_all((1..=9).map(|n| (20 * n, 5)));
        (1..=9).for_each(|n| assert_eq!(program.line(), (20 * n).to_string()));
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn at_a_breakpoint_the_window_shows_what_is_drawn() {
    for screen in screens() {
        let program = example("test-programs");
        let mut gdb =
            screen.start("gdb", &["-q", "-nx", "--args", program.to_str().unwrap(), "debugged"]);
        gdb.tell("break test_programs::breakpoint");
        let mut stop_after = |command| {
            gdb.tell(command);
            while !gdb.line().contains("hit Breakpoint") {}
        };
        for (command, color) in [("run", RED), ("continue", BLUE), ("continue", WHITE)] {
            stop_after(command);
            assert_eq!((screen.titled(TITLE).len(), screen.pixel(100, 100)), (1, color));
        }
        stop_after("continue");
        until("the window to go", || screen.titled(TITLE).is_empty());
    }
}
