//! The Windows build in real windows, under Wine. `.ci/wine` builds the programs and runs this.
#![cfg(target_os = "linux")]

#[path = "support/screen.rs"]
mod screen;
mod support;
#[path = "support/term.rs"]
mod term;
#[path = "support/whole_game.rs"]
mod whole_game;

use std::process::Command;
use std::sync::{Mutex, PoisonError};

use screen::{BLUE, Process, RED, Screen, until};

const TITLE: &str = "Graphics Window";

/// Programs that run together share one Wine desktop, and with it a display, so tests take turns.
fn under_wine(screen: fn() -> Screen, test: impl FnOnce(&Screen)) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    assert!(Command::new("wineserver").arg("--wait").status().unwrap().success());
    test(&screen());
}

fn setting(name: &str) -> String {
    std::env::var(name).expect("to be run by .ci/wine")
}

fn built(program: &str) -> String {
    format!("{}/{program}.exe", setting("WINDOWS_PROGRAMS"))
}

/// What is built there serves the next run too.
fn kept_folder(name: &str) -> String {
    format!("Z:{}/{name}", setting("WINDOWS_PROGRAMS"))
}

/// The command, with a Cargo and a compiler that run on Windows.
fn graphwin(home: &support::Home, arguments: &[&str]) -> Command {
    let mut command = with_rust(&built("graphwin"));
    command.args(arguments).current_dir(home.path(""));
    command
}

fn with_rust(program: &str) -> Command {
    let mut wine = Command::new("wine");
    wine.arg(program).env_remove("CARGO").env_remove("RUSTC");
    wine.env("WINEPATH", setting("WINDOWS_RUST_PATH")).env("LINK", setting("WINDOWS_LINK"));
    wine.env("CARGO_HOME", setting("WINDOWS_CARGO_HOME")).env("CARGO_NET_OFFLINE", "true");
    wine.env("GRAPHWIN_DATA_DIR", kept_folder("data"));
    wine
}

fn start(screen: &Screen, program: &str, arguments: &[&str]) -> Process {
    screen.start("wine", &[&[built(program).as_str()], arguments].concat())
}

fn obedient(screen: &Screen) -> Process {
    start(screen, "examples/test-programs", &["platforms", "obey"])
}

#[test]
#[ignore = "needs the Windows build, which .ci/wine makes"]
fn pete_a_maze_is_played_through_on_a_small_screen() {
    under_wine(
        || Screen::sized(640, 400).under_openbox(),
        |screen| whole_game::play(screen, start(screen, "pete-a-maze", whole_game::ARGUMENTS)),
    );
}

#[test]
#[ignore = "needs the Windows build, which .ci/wine makes"]
fn a_new_window_is_known_to_have_appeared() {
    under_wine(Screen::with_openbox, |screen| {
        let mut program = obedient(screen);
        for _ in 0..3 {
            // Only a window that has appeared has a position; `update` waits a second for any other.
            assert!(program.ask("position").starts_with("Some"));
            program.tell("open Another 100 100");
        }
    });
}

#[test]
#[ignore = "needs the Windows build, which .ci/wine makes"]
fn a_minimised_window_keeps_its_position() {
    under_wine(Screen::with_openbox, |screen| {
        let mut program = obedient(screen);
        let win = screen.whole_window(TITLE, 200);
        program.tell("move 300 200");
        until("the move", || program.ask("position") == "Some((300, 200))");
        screen.xdotool(&format!("sleep 0.5 windowminimize --sync {} sleep 2", win.id));
        assert_eq!(program.ask("position"), "Some((300, 200))");
    });
}

#[test]
#[ignore = "needs the Windows build, which .ci/wine makes"]
fn windows_go_on_while_a_title_bar_is_held() {
    under_wine(Screen::bare, |screen| {
        // A program of this name gets Wine's own title bar, and the loop that Windows runs for one.
        let key = r"HKCU\Software\Wine\AppDefaults\unmanaged.exe\X11 Driver";
        screen.start("wine", &["reg", "add", key, "/v", "Managed", "/d", "N", "/f"]).line();
        std::fs::copy(built("examples/test-programs"), screen.home.path("unmanaged.exe")).unwrap();
        let mut program = screen.start("wine", &["unmanaged.exe", "platforms", "obey"]);
        program.tell("move 100 100");
        until("the window", || screen.pixel(200, 200) == RED);
        screen.xdotool(
            "mousemove 200 110 mousedown 1 sleep 0.3 mousemove 220 110 sleep 0.3 mousemove 350 110",
        );
        until("the window to be dragged", || screen.pixel(400, 200) == RED);
        for (name, color) in [("blue", BLUE), ("red", RED)].repeat(5) {
            program.tell(&format!("paint {name}"));
            until(name, || screen.pixel(400, 200) == color);
        }
        assert_eq!(program.ask("update"), "updated");
        screen.xdotool("mouseup 1");
    });
}

#[test]
#[ignore = "needs the Windows build, which .ci/wine makes"]
fn a_key_that_was_down_before_the_focus_came_is_let_go() {
    under_wine(Screen::with_openbox, |screen| {
        let mut program = obedient(screen);
        program.tell("move 100 100");
        let first = screen.whole_window(TITLE, 200);
        program.tell("open Second 200 200");
        program.tell("move 500 100");
        let second = screen.whole_window("Second", 200);
        first.click(100, 100);
        screen.window(TITLE);
        screen.xdotool("sleep 0.5 keydown Shift_L sleep 0.5");
        second.click(100, 100);
        until("the key to be down", || program.ask("held") == "true");
        screen.xdotool("keyup Shift_L");
        until("the key to be up", || program.ask("held") == "false");
    });
}

#[test]
#[ignore = "needs the Windows build, which .ci/wine makes"]
fn the_probe_finds_wine_unconfined_and_no_sandbox_grades() {
    let home = support::Home::new();
    let right = include_str!("../data/project/main.rs");
    std::fs::create_dir(home.path("class")).unwrap();
    home.write("class/right one.rs", right);
    home.write("class/crashes.rs", right.replace("fn main() {", "fn main() { panic!();"));
    home.write("class/unbuilt.rs", "fn main() {");
    home.write(
        "class/includes.rs",
        right.replace(
            "fn main() {",
            &format!("fn main() {{ include_str!(\"Z:{}\");", home.path("rubric.txt").display()),
        ),
    );
    home.write("rubric.txt", "test \"Opens\" 2 points\nexpect windows 1\nend");
    let grade = |options: &[&str]| {
        let mut grade = graphwin(&home, &["grade", "rubric.txt", "class", "--out", "out"]);
        // Optimising the library would take minutes, and show nothing more.
        grade.env("RUSTFLAGS", "-Copt-level=0");
        support::run(grade.args(options).env("CARGO_TARGET_DIR", kept_folder("students")))
    };
    under_wine(Screen::bare, |_| {
        grade(&[]).assert(2, &["not confined", "--no-sandbox"]);
        grade(&["--no-sandbox"]).assert(0, &[]);
    });
    let table = home.read("out/marks.csv");
    for row in [
        "\nright one,2,",
        "\ncrashes,0,2,0,1 test failed",
        "\nunbuilt,0,2,0,does not build",
        "\nincludes,0,",
    ] {
        assert!(table.contains(row), "{table}");
    }
    assert!(home.read("out/unbuilt/report.html").contains("unclosed delimiter"));
    assert!(home.read("out/includes/report.html").contains("outside the submission"));
}

#[test]
#[ignore = "needs the Windows build, which .ci/wine makes"]
fn each_project_runs_its_own_code_on_one_build_of_the_library() {
    let home = support::Home::new();
    let program = |name: &str| with_rust(&if name == "cargo" { name.into() } else { built(name) });
    under_wine(Screen::bare, |_| term::Machine::new(&home, "Z:", &program).go_through_a_term());
}

#[test]
#[ignore = "needs the Windows build, which .ci/wine makes"]
fn a_clone_is_run_and_shared() {
    let (home, friend) = (support::Home::new(), support::Home::new());
    let in_project = |arguments: &[&str]| {
        let mut command = graphwin(&home, arguments);
        command.current_dir(home.path("my game"));
        // Optimising would take minutes, and show nothing more.
        support::run(command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"))
    };
    under_wine(Screen::bare, |_| {
        support::run(&mut graphwin(&home, &["new", "my game"])).assert(0, &[]);
        std::fs::remove_dir_all(home.path("my game/.graphwin")).unwrap();
        let picture = "Image::open(Point::new(9, 9), \"dot.ppm\").unwrap().draw(&win);\n// This";
        home.write(
            "my game/src/main.rs",
            home.read("my game/src/main.rs").replace("// This", picture),
        );
        home.write("my game/dot.ppm", "P3 1 1 255 10 20 30\n");
        home.write("script.txt", "expect pixel 9 9 #0a141e");
        in_project(&["run", "--script", "..\\script.txt", "--gif", "..\\run.gif"])
            .assert(0, &["ok 1"]);
        let gif = image::open(home.path("run.gif")).unwrap().into_rgb8();
        assert_eq!(gif.get_pixel(10, 10).0, [10, 20, 30]);

        in_project(&["share"]).assert(0, &[]);
        let zip = std::fs::File::open(home.path("my game/my-game.zip")).unwrap();
        zip::ZipArchive::new(zip).unwrap().extract(friend.path("games")).unwrap();
        let mut program = Command::new("wine");
        program.arg("games/my-game/my-game.exe").current_dir(friend.path(""));
        program.env("GRAPHWIN_SCRIPT", format!("Z:{}", home.path("script.txt").display()));
        support::run(&mut program).assert(0, &["ok 1"]);
    });
}
