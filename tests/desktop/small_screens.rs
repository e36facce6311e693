//! Laptop screens, where a window may have to move or shrink to be seen whole.

use x11rb::protocol::xproto::{AtomEnum, PropMode};
use x11rb::wrapper::ConnectionExt;

use crate::screen::{BLACK, BLUE, GOLD, HEIGHT, RED, Screen, YELLOW, until};
use crate::support::{CHOMPER, GUESS_MASTER, PETE, example};
use crate::whole_game;

fn laptop(width: i32, height: i32, scale: &str) -> Screen {
    let mut screen = Screen::sized(width, height).under_openbox();
    screen.set("WINIT_X11_SCALE_FACTOR", scale);
    screen
}

fn play_guess_master(screen: &Screen) {
    screen.home.write("words.txt", "RAIN");
    let game = screen.start(GUESS_MASTER, &[]);
    let control = screen.whole_window("Welcome to:", 300);
    control.click(70, 80);
    let panel = screen.whole_window("Save the Block P", 400);
    // A, M, N and Z are the corners of the alphabet. Between them are L and Y.
    for (x, y) in [(20, 440), (380, 440), (20, 472), (380, 472)] {
        assert_eq!(panel.pixel(x - 9, y), BLACK);
        panel.click(x, y);
        panel.await_pixel(x - 9, y, GOLD);
    }
    assert!([440, 472].iter().all(|y| panel.pixel(339, *y) == BLACK));
    control.raise();
    control.click(230, 80);
    game.finish().assert(0, &[]);
}

fn play_chomper(screen: &Screen) {
    let game = screen.start(CHOMPER, &[]);
    let win = screen.whole_window("1D Chomper", 960);
    win.await_pixel(12, 100, YELLOW);
    win.click(950, 230);
    until("the chomper to set off", || win.pixels(100, 100, 800, 1).contains(&YELLOW));
    screen.xdotool("key Escape");
    game.finish().assert(0, &[]);
}

fn play_every_game(mut screen: Screen) {
    for driver in ["thread", "pump"] {
        screen.set("GRAPHWIN_DRIVER", driver);
        screen.home.write("scores.txt", "");
        whole_game::play(&screen, screen.start(PETE, whole_game::ARGUMENTS));
        play_guess_master(&screen);
        play_chomper(&screen);
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn every_game_fits_1366_by_768() {
    play_every_game(laptop(1366, 768, "1"));
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn every_game_fits_1366_by_768_at_150_percent() {
    play_every_game(laptop(1366, 768, "1.5"));
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn every_game_fits_1366_by_768_at_200_percent() {
    play_every_game(laptop(1366, 768, "2"));
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn every_game_fits_1920_by_1080_at_200_percent() {
    play_every_game(laptop(1920, 1080, "2"));
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_window_placed_over_an_edge_or_a_task_bar_is_moved_back() {
    let screen = laptop(1366, 768, "1");
    let (name, area) = (screen.atom("_NET_WORKAREA"), [0, 0, 1366, 700]);
    let request = screen.x11.change_property32(
        PropMode::REPLACE,
        screen.root,
        name,
        AtomEnum::CARDINAL,
        &area,
    );
    request.unwrap().check().unwrap();
    let mut program = screen.start(example("test-programs"), &["platforms", "obey"]);
    program.ask("update");
    for (wanted, given) in [("-50 -50", "Some((0, 0))"), ("300 200", "Some((300, 200))")] {
        program.tell(&format!("move {wanted}"));
        until(given, || program.ask("position") == given);
    }
    program.tell("move 1300 690");
    program.ask("update");
    let win = screen.whole_window("Graphics Window", 200);
    assert!((1156..=1166).contains(&win.left) && (490..=500).contains(&win.top));
    win.await_pixel(198, 198, RED);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_huge_window_shrinks_and_keeps_its_coordinates() {
    let screen = laptop(1366, 768, "1");
    let mut program = screen.start(example("test-programs"), &["platforms", "obey"]);
    program.tell("open Huge 2400 1400");
    let win = screen.whole_window("Huge", 2400);
    assert_eq!(win.scale, 0.5);
    win.raise();
    win.click(2398, 1398);
    until("the click", || program.ask("click") == "Some((2398.0, 1398.0))");
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_tall_window_shrinks_on_wayland_too() {
    let screen = Screen::with_weston(2);
    let mut program = screen.start(example("test-programs"), &["platforms", "obey"]);
    program.tell("open Tall 200 800");
    let win = screen.window_showing(BLUE, 0, 0);
    let column = screen.pixels(win.left + 100, 0, 1, HEIGHT);
    let height = column.iter().filter(|pixel| **pixel == BLUE).count() as i32;
    assert_eq!(height, 900, "1.125 is the largest step that leaves room for the bars");
    screen.xdotool(&format!("mousemove {} {} click 1", win.left + 90, win.top + 882));
    until("the click", || {
        let click = program.ask("click");
        ["Some((79.0, 78", "Some((80.0, 78", "Some((81.0, 78"]
            .iter()
            .any(|near| click.starts_with(near))
    });
}
