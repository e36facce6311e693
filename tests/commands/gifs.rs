//! `GRAPHWIN_GIF`, under a script.

use crate::animation::{Still, stills};
use crate::support::{Home, Outcome, example, run};

fn record(home: &Home, name: &str, script: &str) -> Outcome {
    let mut program = home.scripted(example("test-programs"), &["watched", name], script);
    run(program.env("GRAPHWIN_GIF", "run.gif"))
}

#[test]
fn windows_stand_side_by_side_and_move_at_their_true_pace() {
    let home = Home::new();
    record(&home, "slide", "wait 3000\nexpect exit").assert(0, &[]);
    let stills = stills(&home.path("run.gif"));
    assert!(stills.len() >= 50 && stills.iter().all(|still| still.length >= 20));
    // Each window has a border of one pixel, and there are ten between them.
    assert_eq!(stills[0].size(), (122 + 10 + 32, 42));
    for still in &stills {
        let left = (1..121).find(|x| still.pixel(*x, 10) == 0xff0000).unwrap() - 1;
        assert!(left.abs_diff((still.start / 20).min(100)) <= 1, "{left} at {}", still.start);
        assert!(left == 0 || still.pixel(left, 10) == 0xffffff);
        match still.start {
            ..=1000 => assert_eq!(still.pixel(140, 30), 0x0000ff),
            1300.. => assert_eq!(still.pixel(140, 30), 0xffffff),
            _ => {}
        }
    }
    assert_eq!(stills.last().unwrap().pixel(120, 10), 0xff0000);
}

#[test]
fn a_picture_lasts_for_the_scripts_wait_or_else_for_half_a_second() {
    let home = Home::new();
    record(&home, "blink", "click 5 5\nwait 2500\nclick 5 5\nwait 100\nclick 5 5\nwait 4000")
        .assert(0, &[]);
    let seen = |still: &Still| (still.pixel(9, 9), still.length);
    let seen: Vec<_> = stills(&home.path("run.gif")).iter().map(seen).collect();
    assert_eq!(seen, [(0xff0000, 500), (0x0000ff, 2500), (0xffff00, 100), (0xff0000, 4000)]);
}

#[test]
fn a_gif_ends_after_a_minute_and_the_run_goes_on() {
    let home = Home::new();
    let script = "repeat 10\nwait 7000\nclick 5 5\nend\nexpect pixel 9 9 \"blue\"";
    record(&home, "blink", script).assert(0, &["at its limit of 60 seconds", "\nok 1"]);
    assert_eq!(stills(&home.path("run.gif")).iter().map(|it| it.length).sum::<u32>(), 60_000);
}

#[test]
fn a_gif_that_cannot_be_written_is_named() {
    let home = Home::new();
    let mut program = home.scripted(example("test-programs"), &["watched", "blink"], "click 5 5");
    run(program.env("GRAPHWIN_GIF", "gone/run.gif")).assert(0, &["run.gif cannot be written"]);
}

#[test]
fn only_an_unchanged_recording_is_replaced() {
    let home = Home::new();
    for _ in 0..2 {
        record(&home, "blink", "click 5 5\nwait 1500").assert(0, &[]);
    }
    let mut edited = std::fs::read(home.path("run.gif")).unwrap();
    let middle = edited.len() / 2;
    edited[middle] ^= 1;
    for bytes in [&edited[..], b"GIF89a, a sprite"] {
        home.write("run.gif", bytes);
        record(&home, "blink", "click 5 5").assert(2, &["run.gif", "not an unchanged recording"]);
        assert_eq!(std::fs::read(home.path("run.gif")).unwrap(), bytes);
    }
}

#[test]
fn a_photo_keeps_its_colours_and_the_run_its_report() {
    let (home, script) = (Home::new(), "key n\nscreenshot last.png\nexpect windows 1");
    let photo = || home.scripted(example("photo_filter"), &[], script);
    assert_eq!(run(photo().env("GRAPHWIN_GIF", "run.gif")), run(&mut photo()));
    let last = stills(&home.path("run.gif")).pop().unwrap();
    let truth = image::open(home.path("last.png")).unwrap().into_rgb8();
    let error = |(x, y, pixel): (u32, u32, &image::Rgb<u8>)| {
        let shown = last.pixel(x + 1, y + 1).to_be_bytes();
        (0..3).map(|part| u32::from(pixel[part].abs_diff(shown[part + 1]))).max().unwrap()
    };
    assert!(truth.enumerate_pixels().map(error).sum::<u32>() < 4 * truth.width() * truth.height());
}

#[test]
fn a_program_that_the_recorded_one_starts_would_not_get_the_settings() {
    let (home, mut program) = (Home::new(), std::process::Command::new(example("test-programs")));
    program.arg("recording-settings").env("GRAPHWIN_GIF", home.path("run.gif"));
    assert_eq!(
        run(program.env("GRAPHWIN_RECORD", home.path("run.txt"))).out.trim(),
        "[None, None]"
    );
}
