//! Typing in other languages: a real input method, and other keyboard layouts.

use x11rb::protocol::xproto::ConnectionExt;

use crate::pete::{SCORES, walk};
use crate::screen::{GOLD, Place, Process, RED, Screen, WHITE, until};
use crate::support::{PETE, example, run};

const TITLE: &str = "Graphics Window";

/// Starts uim, with Korean on from the first key.
fn korean_input(screen: &mut Screen) -> Process {
    screen
        .home
        .write(".uim", "(require \"byeoru.scm\") (define default-widget_byeoru_input_mode 'action_byeoru_hangulchar)");
    screen.set("LIBUIM_USER_SCM_FILE", screen.home.path(".uim").to_str().unwrap());
    // uim does not serve the C locale.
    screen
        .start("localedef", &["-i", "ko_KR", "-f", "UTF-8", "./ko_KR.UTF-8"])
        .finish()
        .assert(0, &[]);
    screen.set("LOCPATH", screen.home.path("").to_str().unwrap());
    screen.set("LC_ALL", "ko_KR.UTF-8");
    screen.set("XMODIFIERS", "@im=uim");
    let server = screen.start("uim-xim", &["--engine=byeoru"]);
    let owner = || screen.x11.get_selection_owner(screen.atom("@server=uim")).unwrap().reply();
    until("the input method", || owner().unwrap().owner != 0);
    server
}

/// Presses each key, and waits for it to change what an Entry at (150, 120) shows.
fn type_slowly(screen: &Screen, panel: &Place<'_>, keys: &str) {
    for key in keys.split(' ') {
        let before = panel.pixels(40, 109, 220, 22);
        screen.xdotool(&format!("key {key}"));
        until("the key to show", || panel.pixels(40, 109, 220, 22) != before);
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_korean_name_is_composed_saved_shown_again_and_replayed() {
    let mut screen = Screen::with_openbox();
    let _input_method = korean_input(&mut screen);
    screen.set("GRAPHWIN_RECORD", "recording.txt");
    let game = screen.start(PETE, &[]);
    let panel = screen.window_showing(RED, 221, 166);
    panel.click(150, 180);
    panel.await_pixel(250, 115, WHITE);
    game.assert_comes_to_rest();
    type_slowly(&screen, &panel, "r l a a l s w n s");
    // The last syllable is still being composed.
    panel.click(150, 180);
    let field = screen.window_showing(GOLD, 3, 3);
    let score = walk(&field);
    game.assert_comes_to_rest();
    let pictures = [panel.pixels(0, 0, 300, 200), field.pixels(0, 0, 400, 400)];
    drop(game);
    assert_eq!(screen.home.read(SCORES), format!("김민준,{score}\n"));
    crate::assert_replays_to(&screen, PETE, &["Game Panel", "The Field"], &pictures);

    let script = "expect \"김민준\"\nscreenshot \"next.png\"";
    run(&mut screen.home.scripted(PETE, &[], script)).assert(0, &[]);
    let expected = image::open(screen.home.path("next.png")).unwrap().into_rgb8();
    let expected: Vec<u32> =
        expected.pixels().map(|it| u32::from_be_bytes([0, it[0], it[1], it[2]])).collect();
    screen.xdotool("mousemove 0 0");
    until("the last game to close", || screen.titled("Game Panel").is_empty());
    let next_game = screen.start(PETE, &[]);
    let panel = screen.window("Game Panel");
    until("the top scores", || panel.pixels(0, 0, 300, 200) == expected);
    screen.close("Game Panel");
    assert_eq!(next_game.finish().err, "", "no character is a box");
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn an_input_method_edits_its_syllable_and_passes_on_enter_and_tab() {
    for driver in ["thread", "pump"] {
        let mut screen = Screen::with_openbox();
        let _input_method = korean_input(&mut screen);
        screen.set("GRAPHWIN_DRIVER", driver);
        let program = screen.start(example("test-programs"), &["form"]);
        let window = screen.window(TITLE);
        program.assert_comes_to_rest();
        screen.xdotool("key --delay 50 r l a Return");
        assert_eq!(program.line(), "김|");
        screen.xdotool("key --delay 50 Tab d l s BackSpace Return");
        assert_eq!(program.line(), "김|이");
        screen.xdotool("key --delay 50 t n");
        program.assert_comes_to_rest();
        window.click(160, 50);
        program.assert_comes_to_rest();
        screen.xdotool("key --delay 50 g k Return");
        assert_eq!(program.line(), "김하|이수");
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn shortcuts_and_held_keys_work_under_russian_and_greek_layouts() {
    // By X's key codes: 25 is W, 37 Ctrl, 38 A, 50 and 62 Shift, and 53 to 55 are X, C and V.
    for (layout, typed, held) in [("ru", "цф", "w ц"), ("gr", "ςα", "w")] {
        let screen = Screen::bare();
        screen.start("setxkbmap", &[layout]).finish().assert(0, &[]);
        let form = screen.start(example("test-programs"), &["form"]);
        screen.window(TITLE);
        screen.xdotool("key 25 38 37+38 37+54 Tab 37+55 37+38 37+53 37+55 37+55 Return");
        assert_eq!(form.line(), format!("{typed}|{typed}{typed}"));
        drop(form);
        until("the form to close", || screen.titled(TITLE).is_empty());

        let program = screen.start(example("test-programs"), &["held"]);
        let window = screen.window(TITLE);
        let down_after = |keys: &str| {
            screen.xdotool(keys);
            window.click(50, 50);
            program.line()
        };
        assert_eq!(down_after("keydown 25"), held);
        assert_eq!(down_after("keyup 25 keydown 50 keydown 62 keyup 50"), "Shift");
        assert_eq!(down_after("keyup 62"), "");
    }
}
