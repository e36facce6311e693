//! The inspector, and a GIF of real windows.

use crate::animation::stills;
use crate::screen::{BLUE, Process, RED, Screen, WHITE, until};
use crate::support::example;

const PANEL: &str = "graphwin inspector";
const TITLE: &str = "Graphics Window";

fn inspect(screen: &mut Screen, driver: &str, name: &str) -> Process {
    screen.set("GRAPHWIN_INSPECT", "1");
    screen.set("GRAPHWIN_DRIVER", driver);
    screen.start(example("test-programs"), &["watched", name])
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pause_hides_its_time_and_its_input_from_the_program() {
    for driver in ["thread", "pump"] {
        let mut screen = Screen::with_openbox();
        let program = inspect(&mut screen, driver, "ticks");
        let win = screen.whole_window(TITLE, 200);
        win.await_pixel(9, 9, BLUE);
        // No click is needed first, since the panel has not taken the focus.
        screen.xdotool("sleep 0.3 key a");
        assert_eq!(program.line(), "a after 0 clicks, steady: true");

        screen.xdotool("key F9 sleep 0.4");
        let frozen = win.pixel(9, 9);
        win.click(50, 50);
        for _ in 0..12 {
            screen.xdotool("key b sleep 0.15");
            assert_eq!(win.pixel(9, 9), frozen);
        }
        screen.xdotool("key F9 sleep 0.2 key c");
        assert_eq!(program.line(), "c after 0 clicks, steady: true");
        win.await_pixel(9, 9, RED + BLUE - frozen);

        screen.xdotool("key F9");
        screen.close(TITLE);
        assert_eq!(program.line(), "closed");
        program.finish().assert(0, &[]);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_program_that_ends_is_held_while_the_panel_follows_the_pointer() {
    for driver in ["thread", "pump"] {
        let mut screen = Screen::with_openbox();
        let program = inspect(&mut screen, driver, "lost");
        assert_eq!(program.line(), "ending");
        let (win, panel) = (screen.whole_window(TITLE, 200), screen.whole_window(PANEL, 440));
        assert!(panel.left > win.left + 200);
        screen.xdotool("sleep 1");
        let before = panel.pixels(0, 0, 440, 200);
        assert!(before.iter().any(|pixel| *pixel != WHITE) && win.pixel(9, 9) == RED);
        screen.xdotool(&win.point(50, 50));
        until("the panel to change", || panel.pixels(0, 0, 440, 200) != before);
        screen.xdotool("key F9");
        program.finish().assert(0, &[]);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_gif_of_real_windows_is_whole_after_exit_and_has_their_logical_size() {
    let mut screen = Screen::bare();
    screen.set("GRAPHWIN_GIF", "run.gif");
    screen.set("WINIT_X11_SCALE_FACTOR", "2");
    screen.start(example("test-programs"), &["watched", "slide"]).finish().assert(0, &[]);
    let stills = stills(&screen.home.path("run.gif"));
    let last = stills.last().unwrap();
    assert_eq!(last.size(), (122 + 10 + 32, 42));
    assert!(stills.iter().any(|still| still.pixel(140, 30) == BLUE && still.pixel(30, 10) == RED));
    assert!(last.pixel(110, 10) == RED && last.pixel(30, 10) == WHITE && last.start > 1500);
}
