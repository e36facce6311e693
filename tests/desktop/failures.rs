//! The desktop lets the program down, without going away.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, WindowClass};

use crate::screen::{BLUE, Process, Screen, until};
use crate::support::example;

const TITLE: &str = "Graphics Window";
const DRIVERS: [&str; 2] = ["thread", "pump"];

fn start_with_file_limit(screen: &Screen, limit: u32, arguments: &str) -> Process {
    let command = format!("ulimit -n {limit}; exec \"$0\" {arguments}");
    screen.start("sh", &["-c", &command, example("test-programs").to_str().unwrap()])
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_window_that_cannot_open_spares_the_others() {
    for driver in DRIVERS {
        // On X11 a second window needs no file of its own.
        let mut screen = Screen::with_weston(1);
        screen.set("GRAPHWIN_DRIVER", driver);
        let program = start_with_file_limit(&screen, 64, "platforms out-of-files");
        let error = program.line();
        assert!(
            error.contains("Display") && error.contains("\"Second\": too many files"),
            "{error}"
        );
        screen.window_showing(BLUE, 1, 1).click(30, 40);
        assert_eq!(program.line(), "30");
        program.finish().assert(0, &[]);
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_lack_of_files_is_named_however_far_the_opening_got() {
    for driver in DRIVERS {
        let mut screen = Screen::bare();
        screen.set("GRAPHWIN_DRIVER", driver);
        let has_opened = (4..32).any(|limit| {
            let outcome = start_with_file_limit(&screen, limit, "platforms brief").finish();
            if outcome.status != Some(0) {
                outcome.assert_one_plain_line(&["too many files"]);
            }
            outcome.status == Some(0)
        });
        assert!(has_opened);
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_panic_in_winit_is_not_called_a_lost_display() {
    for driver in DRIVERS {
        let mut screen = Screen::bare();
        screen.set("GRAPHWIN_DRIVER", driver);
        screen.set("WINIT_X11_SCALE_FACTOR", "large");
        let outcome = screen.start(example("test-programs"), &["get-mouse"]).finish();
        outcome.assert_one_plain_line(&["WINIT_X11_SCALE_FACTOR", "large"]);
        assert!(!outcome.err.contains("lost"), "{outcome:?}");
    }
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_clipboard_owner_that_never_answers_stops_neither_the_program_nor_the_typing() {
    let screen = Screen::bare();
    let (x11, owner) = (&screen.x11, screen.x11.generate_id().unwrap());
    let look = CreateWindowAux::new();
    x11.create_window(0, owner, screen.root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &look)
        .unwrap();
    x11.set_selection_owner(owner, screen.atom("CLIPBOARD"), x11rb::CURRENT_TIME).unwrap();
    let mut program = screen.start(example("test-programs"), &["platforms", "pasting"]);
    screen.window(TITLE);
    screen.xdotool("key a ctrl+v b");
    until("the paste to ask", || {
        matches!(x11.poll_for_event().unwrap(), Some(Event::SelectionRequest(_)))
    });
    assert_eq!(program.ask(""), "a", "a frame is shown while the paste waits");
    until("the typing to go on", || program.ask("") == "ab");
}
