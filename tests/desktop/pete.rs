//! Pete-A-Maze on every kind of desktop.

use crate::screen::{GOLD, ORANGE, Place, Process, RED, Screen, WHITE, YELLOW, until};
use crate::support::{PETE, run};

pub const SCORES: &str = "data/graphwin/top_scores.txt";

/// Gives the panel and the Field. They are found by EXIT's red and Pete's gold.
fn begin(screen: &Screen) -> (Process, Place<'_>, Place<'_>) {
    let game = screen.start(PETE, &[]);
    let panel = screen.window_showing(RED, 221, 166);
    panel.click(150, 180);
    panel.await_pixel(250, 115, WHITE);
    screen.xdotool("mousemove 0 0 key A d a Return");
    (game, panel, screen.window_showing(GOLD, 3, 3))
}

/// Walks a staircase to the goal, and gives the score that the sensors on the screen call for.
pub fn walk(field: &Place<'_>) -> u32 {
    let (mut x, mut y, mut score) = (20, 20, 0);
    for (dx, dy) in [(40, 0), (0, 40)].repeat(9) {
        score += if field.pixel(x + dx / 2, y + dy / 2) == ORANGE { 3 } else { 1 };
        (x, y) = (x + dx, y + dy);
        // Off centre, because weston draws its pointer into the picture.
        field.click(x + 12, y + 12);
        field.await_pixel(x, y, GOLD);
    }
    field.await_pixel(200, 187, 0);
    score
}

fn play_a_whole_game(screen: &Screen) {
    let (game, panel, field) = begin(screen);
    let score = walk(&field);
    assert_eq!(screen.home.read(SCORES), format!("Ada,{score}\n"));
    game.assert_comes_to_rest();
    // At any scale Pete's outline is one logical pixel of pure black.
    assert!(field.pixels(362, 370, 1, 1).iter().all(|pixel| *pixel == 0));
    assert!(field.pixels(363, 370, 1, 1).iter().all(|pixel| *pixel == GOLD));
    field.click(200, 100);
    screen.xdotool("mousemove 0 0");
    until("the Field to close", || field.pixel(380, 380) != GOLD);
    panel.await_pixel(225, 170, RED);
    panel.click(257, 180);
    let outcome = game.finish();
    assert_eq!((outcome.status, &*outcome.err), (Some(0), ""));
    assert_eq!(
        run(&mut screen.home.command(PETE, &["--top-scores"])).out,
        format!("{score}\tAda\n")
    );
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_whole_game_with_no_window_manager() {
    play_a_whole_game(&Screen::bare());
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_whole_game_with_a_window_manager_and_a_stale_wayland_display() {
    let mut screen = Screen::with_openbox();
    screen.set("WAYLAND_DISPLAY", "gone");
    play_a_whole_game(&screen);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_whole_game_at_scale_two() {
    let mut screen = Screen::with_openbox();
    screen.set("WINIT_X11_SCALE_FACTOR", "2");
    screen.scale = 2;
    play_a_whole_game(&screen);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_whole_game_on_wayland() {
    play_a_whole_game(&Screen::with_weston(1));
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_whole_game_on_wayland_at_scale_two() {
    play_a_whole_game(&Screen::with_weston(2));
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_whole_game_with_a_pumped_event_loop() {
    let mut screen = Screen::with_openbox();
    screen.set("GRAPHWIN_DRIVER", "pump");
    play_a_whole_game(&screen);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_hundred_rapid_clicks_all_count() {
    let screen = Screen::bare();
    let (game, panel, field) = begin(&screen);
    assert!(
        field.left > panel.left + 300 && field.top == panel.top,
        "the Field is beside the panel"
    );
    let cost = if field.pixel(40, 20) == ORANGE { 3 } else { 1 };
    field.click_all([(60, 20), (20, 20)].repeat(50).into_iter().chain([(20, 60)]));
    field.await_pixel(20, 60, GOLD);
    field.click(20, 20);
    field.await_pixel(20, 20, GOLD);
    // A sensor that has been crossed is covered while it flashes.
    game.assert_comes_to_rest();
    let detour = if field.pixel(20, 40) == ORANGE { 6 } else { 2 };
    let score = 100 * cost + detour + walk(&field);
    assert_eq!(screen.home.read(SCORES), format!("Ada,{score}\n"));
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn the_close_boxes_give_up_and_exit() {
    let screen = Screen::bare();
    let (game, panel, _) = begin(&screen);
    screen.close("The Field");
    until("the Field to close", || screen.titled("The Field").is_empty());
    panel.await_pixel(8, 168, YELLOW);
    panel.click(40, 180);
    screen.window("The Field");
    screen.close("The Field");
    until("the Field to close", || screen.titled("The Field").is_empty());
    panel.click(150, 20);
    // A held Enter is one press: Play, and no START! after it.
    screen.xdotool("key c");
    panel.await_pixel(250, 115, WHITE);
    panel.click(150, 149);
    until("the levels", || panel.pixel(250, 115) != WHITE);
    screen.xdotool("keydown Return sleep 1.2");
    assert!((0..20).all(|_| screen.titled("The Field").is_empty()));
    screen.xdotool("keyup Return");
    panel.await_pixel(250, 115, WHITE);
    screen.close("Game Panel");
    game.finish().assert(0, &[]);
    assert_eq!(screen.home.read(SCORES), "");
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn losing_the_display_ends_the_game_with_a_message_and_the_score_saved() {
    for (mut screen, driver) in
        [(Screen::bare(), "thread"), (Screen::bare(), "pump"), (Screen::with_weston(1), "thread")]
    {
        screen.set("GRAPHWIN_DRIVER", driver);
        let (game, _, field) = begin(&screen);
        let score = walk(&field);
        screen.lose_display();
        let outcome = game.finish();
        assert!(outcome.status != Some(0) && !outcome.err.contains("panic"), "{outcome:?}");
        assert!(outcome.err.contains("graphwin: lost the display"), "{outcome:?}");
        assert_eq!(screen.home.read(SCORES), format!("Ada,{score}\n"));
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_missing_keyboard_library_is_named_with_its_package() {
    let mut screen = Screen::bare();
    // The loader gives up at the first file of the right name, and these are empty.
    screen.home.write("libxkbcommon-x11.so.0", "");
    screen.home.write("libxkbcommon-x11.so", "");
    screen.set("LD_LIBRARY_PATH", ".");
    screen
        .start(PETE, &[])
        .finish()
        .assert_one_plain_line(&["libxkbcommon-x11", "apt install libxkbcommon-x11-0"]);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_recorded_game_replays_to_the_same_score_and_picture() {
    let mut screen = Screen::with_openbox();
    screen.use_dead_keys();
    screen.set("GRAPHWIN_RECORD", "recording.txt");
    let (game, panel, _) = begin(&screen);
    panel.click(150, 180);
    let panel = screen.window("Game Panel");
    panel.await_pixel(250, 115, WHITE);
    screen.xdotool("key ctrl+c End ctrl+v shift+Left dead_acute e Return");
    let field = screen.window_showing(GOLD, 3, 3);
    let score = walk(&field);
    screen.xdotool("key b");
    game.assert_comes_to_rest();
    let pictures = [panel.pixels(0, 0, 300, 200), field.pixels(0, 0, 400, 400)];
    drop(game);
    assert_eq!(screen.home.read(SCORES), format!("AdaAdé,{score}\n"));
    crate::assert_replays_to(&screen, PETE, &["Game Panel", "The Field"], &pictures);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_moved_field_stays_where_it_was_put() {
    let screen = Screen::with_openbox();
    let (game, panel, _) = begin(&screen);
    let first = screen.window("The Field");
    screen.xdotool(&format!("windowmove --sync {} 700 300", first.id));
    game.assert_comes_to_rest();
    let moved = screen.window("The Field");
    let assert_reopens_there = |old_id: u32| {
        until("a new Field", || matches!(screen.titled("The Field")[..], [id] if id != old_id));
        let field = screen.window("The Field");
        assert_eq!((field.left, field.top), (moved.left, moved.top));
        field.id
    };
    assert_ne!(moved.left, first.left);
    screen.xdotool("key n");
    let second = assert_reopens_there(first.id);
    screen.close("The Field");
    panel.click(40, 180);
    let third = assert_reopens_there(second);
    panel.click(150, 180);
    panel.await_pixel(250, 115, WHITE);
    screen.xdotool("key Return");
    assert_reopens_there(third);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn reset_brings_back_a_minimised_field() {
    for driver in ["thread", "pump"] {
        let mut screen = Screen::with_openbox();
        screen.set("GRAPHWIN_DRIVER", driver);
        let (_game, panel, field) = begin(&screen);
        field.click(300, 20);
        field.await_pixel(60, 20, GOLD);
        screen.xdotool(&format!("windowminimize --sync {}", screen.window("The Field").id));
        until("the Field to go", || screen.titled("The Field").is_empty());
        panel.click(40, 180);
        field.await_pixel(20, 20, GOLD);
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_click_that_waits_to_close_the_result_does_not_outlive_it() {
    let screen = Screen::bare();
    let (game, _, field) = begin(&screen);
    let finish_and_click = |then: &str| {
        let keys = format!("key --delay 1 {}", ["d", "s"].repeat(9).join(" "));
        screen.xdotool(&keys);
        field.await_pixel(200, 187, 0);
        screen.xdotool(&format!("{} click 1 {then}", field.point(300, 20)));
    };
    finish_and_click("key r");
    game.assert_comes_to_rest();
    assert_eq!(field.pixel(20, 20), GOLD, "the click was no move of the next run");
    finish_and_click("key b");
    game.assert_comes_to_rest();
    assert_eq!(screen.titled("The Field").len(), 1, "nor did it close the best route");
}
