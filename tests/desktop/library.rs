//! The library's promises about real windows.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt, CreateGCAux, CreateWindowAux, Rectangle, WindowClass,
};

use crate::screen::{BLUE, Process, RED, Screen, WHITE, until};
use crate::support::{Home, example, run};

const TITLE: &str = "Graphics Window";

fn start(screen: &Screen, program: &str) -> Process {
    screen.start(example("test-programs"), &[program])
}

/// Puts a white window over the whole screen, and takes it away again.
fn cover_and_uncover(screen: &Screen) {
    let (x11, id) = (&screen.x11, screen.x11.generate_id().unwrap());
    let look = CreateWindowAux::new().background_pixel(WHITE).override_redirect(1);
    x11.create_window(0, id, screen.root, 0, 0, 2000, 2000, 0, WindowClass::INPUT_OUTPUT, 0, &look)
        .unwrap();
    x11.map_window(id).unwrap();
    assert_eq!(screen.pixel(100, 100), WHITE);
    x11.destroy_window(id).unwrap().check().unwrap();
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_window_lives_on_while_the_program_reads_or_sleeps() {
    let screen = Screen::bare();
    let mut program = start(&screen, "absent");
    let win = screen.window(TITLE);
    for color in [RED, BLUE] {
        win.await_pixel(100, 100, color);
        cover_and_uncover(&screen);
        win.await_pixel(100, 100, color);
        program.tell("");
    }
}

/// Painting over it stands for a repaint that Windows has cancelled: X11 asks for none either.
#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_window_that_is_moved_is_painted_whole() {
    let screen = Screen::with_openbox();
    let program = start(&screen, "absent");
    let win = screen.window(TITLE);
    win.await_pixel(100, 100, RED);
    program.assert_comes_to_rest();
    let (x11, brush) = (&screen.x11, screen.x11.generate_id().unwrap());
    x11.create_gc(brush, win.id, &CreateGCAux::new().foreground(WHITE)).unwrap();
    let all = Rectangle { x: 0, y: 0, width: 200, height: 200 };
    x11.poly_fill_rectangle(win.id, brush, &[all]).unwrap();
    win.await_pixel(100, 100, WHITE);
    screen.xdotool(&format!("windowmove --sync {} 300 200", win.id));
    until("the picture", || screen.window(TITLE).pixel(100, 100) == RED);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn with_autoflush_off_even_a_repaint_shows_the_old_frame_until_flush_returns() {
    let screen = Screen::bare();
    let mut program = start(&screen, "unflushed");
    assert_eq!((program.line(), screen.pixel(100, 100)), ("changed".into(), RED));
    cover_and_uncover(&screen);
    program.assert_comes_to_rest();
    assert_eq!(screen.pixel(100, 100), RED);
    program.tell("");
    assert_eq!((program.line(), screen.pixel(100, 100)), ("flushed".into(), BLUE));
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn an_animation_with_no_pause_loses_no_click_and_ends_on_its_true_picture() {
    let screen = Screen::bare();
    let program = start(&screen, "rushing");
    let win = screen.window(TITLE);
    win.click_all((0..50).map(|n| (3 * n, 100)));
    assert!(program.line() == format!("{:?}", win.pixels(0, 0, 200, 200)));
    until("the title changes", || screen.titled("Done").len() == 1);
    program.assert_comes_to_rest();
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn an_entry_types_selects_and_pastes() {
    let screen = Screen::bare();
    let program = start(&screen, "form");
    let win = screen.window(TITLE);
    let after = |moves: &str| {
        screen.xdotool(&format!("{moves} key Return"));
        program.line()
    };
    assert_eq!(after("key 0 1 2 space 4 5 6"), "012 456|");
    // The text starts at x = 33, and a digit is 9 pixels wide.
    assert_eq!(
        after(&format!("{} mousedown 1 {} mouseup 1 key x", win.point(42, 50), win.point(60, 50))),
        "0x 456|"
    );
    assert_eq!(
        after(&format!(
            "{} click --repeat 2 --delay 20 1 key ctrl+x Tab ctrl+v",
            win.point(70, 50)
        )),
        "0x |456"
    );
    assert_eq!(screen.start("xclip", &["-o", "-selection", "clipboard"]).line(), "456");

    let mut owner = screen.start("xclip", &["-quiet", "-selection", "clipboard"]);
    owner.tell("Zoë\nLin");
    owner.close_input();
    until("xclip to own the clipboard", || {
        screen.start("xclip", &["-o", "-selection", "clipboard"]).line() == "Zoë"
    });
    assert_eq!(after("key shift+Home ctrl+v"), "0x |Zoë Lin");

    screen.use_dead_keys();
    assert_eq!(after("key ctrl+a dead_acute e"), "0x |é");
    screen.xdotool("keydown Escape sleep 1 keyup Escape key F5");
    assert_eq!(
        [program.line(), program.line()],
        ["Escape", "F5"],
        "with repeat off, a held key comes once"
    );
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_held_key_repeats_only_as_fast_as_it_is_read() {
    let screen = Screen::bare();
    let mut program = screen.start(example("test-programs"), &["stepped", "frames"]);
    screen.window(TITLE);
    program.line();
    screen.xdotool("keydown Left");
    for _ in 0..3 {
        until("the key to come again", || {
            program.tell("");
            program.line().contains("Some(Left)")
        });
    }
    // After half a second only the latest key would be kept anyway.
    screen.xdotool("sleep 0.25 keyup Left sleep 0.1");
    program.close_input();
    screen.xdotool("sleep 0.2 key a a Escape");
    let rest = program.finish().out;
    assert_eq!((rest.matches("Some(Left)").count(), rest.matches("'a'").count()), (1, 2), "{rest}");
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn the_clipboard_works_on_wayland() {
    let screen = Screen::with_weston(1);
    let program = start(&screen, "form");
    // The focused Entry has a blue ring.
    screen.window_showing(0x2f65ca, 30, 38);
    screen.xdotool("key a b ctrl+a ctrl+c Return");
    assert_eq!(program.line(), "ab|");
    // The compositor takes a moment to offer what was copied.
    screen.xdotool("sleep 0.5 key Tab ctrl+v Return");
    assert_eq!(program.line(), "ab|ab");
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_click_is_placed_rightly_after_the_window_moves_under_a_still_pointer() {
    let screen = Screen::bare();
    let program = start(&screen, "dodger");
    screen.window(TITLE).click(150, 150);
    assert_eq!(program.line(), "150 150");
    program.assert_comes_to_rest();
    screen.xdotool("click 1");
    assert_eq!(program.line(), "120 120");
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_click_outside_the_window_is_none_even_while_another_button_is_held() {
    let screen = Screen::bare();
    let program = start(&screen, "dodger");
    let win = screen.window(TITLE);
    let (inside, outside) = (win.point(20, 30), win.point(-50, 250));
    screen.xdotool(&format!("{inside} mousedown 3 {outside} click 1 mouseup 3 {inside} click 1"));
    assert_eq!(program.line(), "20 30");
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn the_close_box_ends_a_waiting_program_with_one_line() {
    let screen = Screen::bare();
    for (name, words) in [
        ("get-mouse", "was closed"),
        ("check-mouse", "still checking"),
        ("wait-for-input", "no window"),
    ] {
        let program = start(&screen, name);
        screen.close(TITLE);
        let outcome = program.finish();
        outcome.assert_one_plain_line(&[words]);
        assert_eq!(outcome.out, "dropped\n");
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_close_from_another_thread_ends_the_wait() {
    let screen = Screen::bare();
    let mut program = start(&screen, "closed-by-thread");
    screen.window(TITLE);
    program.tell("");
    assert_eq!(program.line(), "the window \"Graphics Window\" was closed");
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_recording_tells_windows_with_one_title_apart() {
    let mut screen = Screen::bare();
    screen.set("GRAPHWIN_RECORD", "recording.txt");
    let program = start(&screen, "twins");
    until("both windows", || screen.titled(TITLE).len() == 2);
    program.assert_comes_to_rest();
    screen.xdotool("mousemove 30 40 click 1");
    until("the click to show", || screen.pixel(400, 100) == RED);
    assert!(
        screen.home.read("recording.txt").contains("window \"Graphics Window\" 1\nclick 30 40")
    );

    // A test has been made of it, which recording again would destroy.
    drop(program);
    let test = screen.home.read("recording.txt") + "expect windows 2\n";
    screen.home.write("recording.txt", &test);
    let mut again = std::process::Command::new(example("test-programs"));
    again.env("GRAPHWIN_RECORD", screen.home.path("recording.txt"));
    crate::support::run(&mut again).assert(2, &["not an unchanged recording"]);
    assert_eq!(screen.home.read("recording.txt"), test);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_replay_gives_each_input_in_the_frame_that_first_saw_it() {
    let mut screen = Screen::bare();
    screen.set("GRAPHWIN_RECORD", "recording.txt");
    for pace in ["frames", "short-sleeps"] {
        let mut program = screen.start(example("test-programs"), &["stepped", pace]);
        let win = screen.window(TITLE);
        let (here, there) = (win.point(9, 9), win.point(20, 30));
        let click_and_leave = format!("click 1 {here}");
        let moves = [
            (&*here, 3),
            ("key a", 1),
            ("click 1", 1),
            ("key b", 2),
            ("click 1", 3),
            ("keydown Left", 3),
            ("keyup Left", 4),
            (&*there, 1),
            ("key c click 1", 2),
            (&*click_and_leave, 2),
            ("key Escape", 0),
        ];
        let mut frames = program.line() + "\n";
        for (words, frames_after) in moves {
            // The pause keeps the input from landing between two polls of the next frame.
            screen.xdotool(&format!("{words} sleep 0.05"));
            for _ in 0..frames_after {
                program.tell("");
                frames += &(program.line() + "\n");
            }
        }
        program.close_input();
        frames += &program.finish().out;
        assert!(frames.contains("true") && frames.contains("Escape"), "{frames}");

        let script = screen.home.read("recording.txt");
        let replay =
            run(&mut Home::new().scripted(example("test-programs"), &["stepped", pace], &script));
        assert!(replay.out == frames, "{script}\nrecorded:\n{frames}\nreplayed:\n{}", replay.out);
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn five_hundred_windows_leak_nothing() {
    let screen = Screen::bare();
    let mut program = start(&screen, "churn");
    let windows = || screen.x11.query_tree(screen.root).unwrap().reply().unwrap().children.len();
    let mut churn = |count| {
        program.tell(count);
        assert_eq!(program.line(), "done");
        program.assert_comes_to_rest();
        (program.resources(), windows())
    };
    let (early, late) = (churn("20"), churn("500"));
    program.assert_no_growth_since(early.0);
    assert_eq!(late.1, early.1);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn the_right_button_the_wheel_and_a_drag_reach_the_program_and_a_button_lights() {
    const GREY: u32 = 0x808080;
    for driver in ["thread", "pump"] {
        let mut screen = Screen::bare();
        screen.set("GRAPHWIN_DRIVER", driver);
        let program = start(&screen, "mouse");
        let win = screen.window(TITLE);
        let after = |moves: &str| {
            screen.xdotool(moves);
            program.line()
        };
        assert_eq!(after(&format!("{} click 3", win.point(20, 30))), "right 20 30");
        assert_eq!([after("click 4"), after("click 5")], ["wheel 1", "wheel -1"]);
        win.await_pixel(70, 70, GREY);
        screen.xdotool(&win.point(100, 100));
        until("the button lights", || win.pixel(70, 70) > GREY);
        assert_eq!(after("mousedown 1"), "down");
        until("the button darkens", || win.pixel(70, 70) < GREY);
        assert_eq!(after(&format!("{} mouseup 1", win.point(300, 300))), "up");
        win.await_pixel(70, 70, GREY);
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_window_is_shown_and_lives_on_during_input() {
    for driver in ["thread", "pump"] {
        let mut screen = Screen::bare();
        screen.set("GRAPHWIN_DRIVER", driver);
        let mut program = start(&screen, "console");
        let win = screen.window(TITLE);
        for color in [RED, BLUE] {
            assert_eq!(program.line(), "Color?");
            win.await_pixel(100, 100, color);
            cover_and_uncover(&screen);
            win.await_pixel(100, 100, color);
            program.tell("blue");
        }
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn an_animation_that_the_build_makes_slow_gets_one_hint_with_the_lines_for_cargo() {
    let screen = Screen::bare();
    let err = start(&screen, "turning-many").finish().err;
    assert_eq!(err.matches("graphwin: hint:").count(), 1, "{err}");
    assert!(err.contains(include_str!("../../data/project/profile.toml")), "{err}");
    assert_eq!(start(&screen, "turning-slowly").finish().err, "");
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn keys_that_go_to_the_newer_window_get_a_hint_and_raise_brings_them_back() {
    let screen = Screen::with_openbox();
    let mistaken = screen.start(example("test-programs"), &["mistake", "unread-awaited"]);
    screen.window("Second");
    screen.xdotool("key --delay 200 Right Right");
    screen.close(TITLE);
    mistaken.finish().assert(101, &["the window \"Second\", which never reads any"]);

    let cured = screen.start(example("test-programs"), &["advice", "raised"]);
    until("the second window", || !screen.titled("Second").is_empty());
    screen.window(TITLE);
    screen.xdotool("key Right");
    assert_eq!(cured.finish().err, "");
}
