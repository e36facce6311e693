//! Plays each twin and its Rust by the same real clicks, and compares their windows after each.

use std::time::Duration;

use crate::likeness::{self, Picture, Verdict};
use crate::screen::{Process, Screen, WHITE, eventually, until};
use crate::support::{GUESS_MASTER, PETE, in_project};

const SEED: u64 = 177;
/// Python keeps only the latest click, so each one waits for the picture to be this still.
const STILL: Duration = Duration::from_millis(150);

#[derive(Clone, Copy)]
struct Window {
    title: &'static str,
    corner: (i32, i32),
    size: (i32, i32),
    rule: fn(&Picture, &Picture) -> Verdict,
}

/// One program on a screen of its own.
struct Side {
    program: Process,
    screen: Screen,
}

struct Twins {
    windows: [Window; 2],
    python: Side,
    rust: Side,
}

impl Side {
    /// Of each window that is open.
    fn pictures(&self, windows: &[Window; 2]) -> [Option<Picture>; 2] {
        windows.map(|Window { title, corner: (x, y), size: (width, height), .. }| {
            let split = |pixel: u32| ((pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8);
            let pixels = || self.screen.pixels(x, y, width, height).into_iter().map(split);
            self.screen.titled(title).first().map(|_| Picture { width, pixels: pixels().collect() })
        })
    }
}

impl Twins {
    fn start(game: &str, program: &str, windows: [Window; 2], (file, text): (&str, &str)) -> Twins {
        let python =
            std::env::var("PYTHON_WITH_GRAPHICS").expect("the Python that .ci/twins sets up");
        let [mut for_python, mut for_rust] = [(); 2].map(|_| Screen::sized(900, 700));
        for_python.home.write(file, text);
        for_rust.home.write(file, text);

        let fonts = in_project("tests/twins/fonts.conf").display().to_string();
        for_python.set("FONTCONFIG_FILE", &fonts);
        let scripts = ["tests/twins/with_numbers.py", &format!("src/bin/{game}/assignment.py")];
        let mut arguments = scripts.map(|path| in_project(path).display().to_string()).to_vec();
        graphwin::testing::headless(|| {
            graphwin::seed(SEED);
            arguments.extend((0..1000).map(|_| graphwin::random().to_string()));
        });
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        for_rust.set("GRAPHWIN_SEED", &SEED.to_string());

        let twins = Twins {
            windows,
            python: Side { program: for_python.start(python, &arguments), screen: for_python },
            rust: Side { program: for_rust.start(program, &["--handout"]), screen: for_rust },
        };
        twins.await_likeness("the start", &[None, None]);
        twins
    }

    fn send(&self, words: &str) {
        self.python.screen.xdotool(words);
        self.rust.screen.xdotool(words);
    }

    fn click_blindly(&self, window: usize, (x, y): (i32, i32)) {
        let (left, top) = self.windows[window].corner;
        self.send(&format!("mousemove {} {} click 1", left + x, top + y));
    }

    /// For a click that changes a picture.
    #[track_caller]
    fn click(&self, window: usize, place: (i32, i32)) {
        let before = self.python.pictures(&self.windows);
        self.click_blindly(window, place);
        self.await_likeness(&format!("a click at {place:?}"), &before);
    }

    /// Waits for Python's windows to change and come to rest, and for ours to look like them.
    #[track_caller]
    fn await_likeness(&self, after: &str, before: &[Option<Picture>; 2]) {
        let mut last_reason = String::new();
        eventually(&format!("the same pictures after {after}"), || {
            let theirs = self.python.pictures(&self.windows);
            let ours = self.rust.pictures(&self.windows);
            std::thread::sleep(STILL);
            let is_still = theirs == self.python.pictures(&self.windows)
                && ours == self.rust.pictures(&self.windows);
            if !is_still || theirs == *before {
                return None;
            }
            let verdict = self.compare(&ours, &theirs);
            if let Err(reason) = &verdict
                && *reason != last_reason
            {
                println!("after {after}: {reason}");
                last_reason = reason.clone();
            }
            verdict.ok()
        });
    }

    fn compare(&self, ours: &[Option<Picture>; 2], theirs: &[Option<Picture>; 2]) -> Verdict {
        for (window, pair) in self.windows.iter().zip(ours.iter().zip(theirs)) {
            match pair {
                (Some(ours), Some(theirs)) => (window.rule)(ours, theirs),
                (None, None) => Ok(()),
                _ => Err("it is open for only one of them".to_string()),
            }
            .map_err(|why| format!("{}: {why}", window.title))?;
        }
        Ok(())
    }

    /// Both end with no complaint. Gives what each left in a file.
    fn quit(self, place: (i32, i32), file: &str) -> [String; 2] {
        self.click_blindly(0, place);
        [self.python, self.rust].map(|side| {
            let outcome = side.program.finish();
            assert_eq!((outcome.status, outcome.err.as_str()), (Some(0), ""));
            side.screen.home.read(file)
        })
    }
}

#[test]
#[ignore = "needs graphics.py, which .ci/twins installs"]
fn pete_a_maze_looks_the_same_in_both_languages() {
    const PANEL: usize = 0;
    const FIELD: usize = 1;
    let (green, reset, exit) = ((150, 180), (40, 180), (257, 180));
    let rule = likeness::same_lettering;
    let windows = [
        Window { title: "Game Panel", corner: (80, 80), size: (300, 200), rule },
        Window { title: "The Field", corner: (400, 80), size: (400, 400), rule },
    ];
    let scores = "Tortle,104\nSnaily,75\nMosey,9\nAmbler,75\nPlodd,120";
    let twins = Twins::start("pete-a-maze", PETE, windows, ("top_scores.txt", scores));

    // An Entry with the focus has a ring here, and a blinking caret there.
    twins.click_blindly(PANEL, green);
    for side in [&twins.python, &twins.rust] {
        until("the Entry", || side.screen.pixel(330, 210) == WHITE);
    }
    twins.click_blindly(PANEL, (150, 130));
    twins.send("sleep 0.3 key A d a sleep 0.3");
    twins.click(PANEL, green);

    twins.click(FIELD, (390, 30));
    twins.click(FIELD, (70, 390));
    twins.click(PANEL, reset);
    let (right, down) = ((395, 5), (395, 395));
    let there_and_back = [(5, 395), (395, 45), (5, 45), (5, 5)];
    for place in there_and_back.into_iter().chain([right; 9]).chain([down; 9]) {
        twins.click(FIELD, place);
    }
    twins.click(FIELD, (100, 300));
    twins.click(PANEL, reset);

    let [pythons, ours] = twins.quit(exit, "top_scores.txt");
    assert!(pythons.starts_with(&format!("{scores}\nAda,")), "{pythons}");
    assert_eq!(ours, pythons);
}

#[test]
#[ignore = "needs graphics.py, which .ci/twins installs"]
fn guess_master_looks_the_same_in_both_languages() {
    const CONTROL: usize = 0;
    const GAME: usize = 1;
    let (new, quit) = ((70, 80), (230, 80));
    let windows = [
        Window {
            title: "Welcome to:",
            corner: (80, 80),
            size: (300, 250),
            rule: likeness::same_lettering,
        },
        Window {
            title: "Save the Block P",
            corner: (400, 80),
            size: (400, 500),
            rule: likeness::all_but_edges,
        },
    ];
    let twins = Twins::start("guess-master", GUESS_MASTER, windows, ("words.txt", "settle\n"));

    twins.click(CONTROL, new);
    for round in ["ATSQEL", "EABCDFGHIJK"] {
        for place in round.bytes().map(|letter| i32::from(letter - b'A')) {
            twins.click(GAME, (20 + 30 * (place % 13), 440 + 32 * (place / 13)));
        }
        twins.click(GAME, (200, 200));
    }
    assert!(twins.rust.screen.titled(windows[GAME].title).is_empty());
    twins.click(CONTROL, new);
    twins.quit(quit, "words.txt");
}
