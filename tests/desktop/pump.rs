//! The event loop that macOS needs, which runs only inside the main thread's library calls.

use crate::screen::{BLUE, Process, RED, Screen, until};
use crate::support::example;

const TITLE: &str = "Graphics Window";

fn start(screen: &mut Screen, program: &str) -> Process {
    screen.set("GRAPHWIN_DRIVER", "pump");
    screen.start(example("test-programs"), &["platforms", program])
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_rush_of_drawing_shows_whole_while_the_program_reads_the_console() {
    let mut screen = Screen::with_openbox();
    let program = start(&mut screen, "chart");
    assert_eq!(program.line(), "drawn");
    let win = screen.window(TITLE);
    until("every pixel", || win.pixels(0, 0, 200, 200).iter().all(|pixel| *pixel == BLUE));
    program.assert_comes_to_rest();
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_worker_draws_flushes_and_closes_while_the_main_thread_joins_it() {
    let mut screen = Screen::bare();
    let mut program = start(&mut screen, "joined-worker");
    let win = screen.window(TITLE);
    win.await_pixel(100, 100, RED);
    assert_eq!(program.ask(""), "true");
    win.await_pixel(100, 100, BLUE);
    assert_eq!(program.ask(""), "finished: true");
    program.finish().assert(0, &[]);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_worker_gets_input_while_the_main_thread_waits_in_the_library() {
    let mut screen = Screen::bare();
    let program = start(&mut screen, "served-worker");
    let win = screen.window(TITLE);
    win.await_pixel(100, 100, RED);
    // Longer than a worker may go unserved.
    screen.xdotool("sleep 12");
    win.click(30, 40);
    assert_eq!(program.line(), "30");
    program.finish().assert(0, &[]);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_worker_that_asks_for_input_which_cannot_come_is_told_so() {
    let mut screen = Screen::bare();
    for program in ["waiting-worker", "polling-worker"].map(|name| start(&mut screen, name)) {
        let outcome = program.finish();
        outcome.assert(0, &["input that cannot come", "is_finished"]);
        assert_eq!((&*outcome.out, outcome.err.lines().count()), ("finished: false\n", 1));
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn only_the_main_thread_opens_windows() {
    let mut screen = Screen::bare();
    let outcome = start(&mut screen, "opened-by-worker").finish();
    assert_eq!((outcome.status, &*outcome.err), (Some(0), ""));
    assert_eq!(outcome.out.matches("Err(cannot open a window on this thread").count(), 2);
}

/// On macOS it would wait for the main thread, and that for the painter. Here it is refused.
#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn the_painter_leaves_a_window_that_is_opening_to_the_main_thread() {
    let mut screen = Screen::with_openbox();
    let outcome = start(&mut screen, "second-windows").finish();
    assert_eq!((outcome.status, &*outcome.err), (Some(0), ""));
}
