//! Whatever bytes a program sends, its judge neither panics, hangs nor passes it.

use std::io::{self, Write};
use std::process::ExitStatus;
use std::thread::JoinHandle;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::output::Echo;
use super::pipes::Pipes;
use super::process::{Process, ProcessLink};
use super::wire::{self, GREETING, Message};
use crate::engine::paint::Canvas;
use crate::engine::scene::Form;
use crate::testing::judge::executor::{Executor, setup_for};
use crate::testing::judge::folder::Folder;
use crate::testing::judge::interpreter::Interpreter;
use crate::testing::judge::report::Report;
use crate::testing::judge::rules::Rules;
use crate::testing::protocol::*;
use crate::testing::script;
use crate::values::{Color, Point};

/// It makes every kind of request. No program here shows the last line's words.
const SCRIPT: &str = r#"
    remember number "score"
    click corner of Shape
    click 3 3 from Shape visible
    click "1"
    drag "score" to center
    wait until still
    expect Shape new inside Shape above Shape
    expect Shape at 1 1 every 7 from Shape fill red
    expect loosely order "score" "1"
    expect loosely line "score"
    expect number "score" changed by 1
    expect Shape has changed
    expect Shape spells "1?"
    expect sometime Shape moving down
    expect pixel 0 0 red
    expect 9 pixel 0 0 red every 2 within 3
    expect background red
    expect sound "beep"
    screenshot picture.png
    dump windows.json
    window nearest 9 9
    expect closed
    window "score"
    expect "the right answer"
"#;

/// Stands in for a process, and has the usual limit on its time.
struct Impostor {
    thread: JoinHandle<io::Result<()>>,
    checks_left: u32,
}

impl Process for Impostor {
    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        Ok(self.thread.is_finished().then(ExitStatus::default))
    }

    fn reason_to_stop(&mut self) -> Option<String> {
        self.checks_left = self.checks_left.saturating_sub(1);
        (self.checks_left == 0).then(|| "out of time".to_string())
    }
}

fn judge(script: &str, behave: impl FnOnce(Pipes) -> io::Result<()> + Send + 'static) -> Report {
    let (lines, folder) = (script::parse(script).unwrap().body, tempfile::tempdir().unwrap());
    let folder = Folder::Own { path: folder.path().into(), kept: vec![] };
    let rules = Rules { folder, ..Rules::of_script(vec![]) };
    let setup = setup_for(&lines, 0, Duration::from_secs(10));
    let link = ProcessLink::start(setup, &Default::default(), Echo::Off, |pipes| {
        Ok(Box::new(Impostor { thread: std::thread::spawn(|| behave(pipes)), checks_left: 100 }))
    });
    let mut interpreter = Interpreter::new(&lines, &rules);
    let (mut executor, started) = Executor::start(link.unwrap(), setup, &rules);
    interpreter.record(started);
    while let Some(line) = interpreter.line() {
        interpreter.record(executor.perform(&line.command));
    }
    Report::new(&interpreter.steps, &executor.program.caveats())
}

/// Sends a frame for each request, as the library would.
fn answer(mut pipes: Pipes, mut reply: impl FnMut(Request) -> Vec<u8>) -> io::Result<()> {
    pipes.replies.write_all(GREETING)?;
    let _: Result<Setup, _> = wire::read(&mut pipes.requests, || usize::MAX);
    while let Ok(request) = wire::read(&mut pipes.requests, || usize::MAX) {
        pipes.replies.write_all(&reply(request))?;
    }
    Ok(())
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    fn some<T>(&mut self, most: usize, mut make: impl FnMut(&mut Dice) -> T) -> Vec<T> {
        (0..self.0.random_range(0..=most)).map(|_| make(self)).collect()
    }

    fn number(&mut self) -> f64 {
        self.pick(&[0.0, 1.0, 2.5, 7.0, -3.0, 1e300, f64::MIN, f64::INFINITY, f64::NAN])
    }

    fn point(&mut self) -> Point {
        Point { x: self.number(), y: self.number() }
    }

    fn text(&mut self) -> String {
        let parts = ["score", "1", "-", "\n", " ", "é", "٣", "\0", "9.9.", "\nok 1", "../x", "İ"];
        self.some(4, |dice| dice.pick(&parts)).concat()
    }

    fn shape(&mut self) -> Shape {
        Shape {
            kind: self.pick(&Form::KINDS),
            center: self.point(),
            points: self.some(3, Dice::point),
            fill: Color::from_pixel(self.0.random()),
            outline: Color::NONE,
            width: self.0.random(),
            text: self.some(1, Dice::text).pop(),
            angle: self.number(),
            opacity: self.number(),
            depth: self.0.random(),
            style: None,
            size: (self.number(), self.number()),
            low: self.point(),
            high: self.point(),
        }
    }

    fn window(&mut self) -> WindowInfo {
        let (id, size) = (self.pick(&[0, 1, u64::MAX]), (self.pick(&[1, 9]), self.pick(&[1, 9])));
        let is_open = self.0.random_bool(0.9);
        WindowInfo { id, title: self.text(), size, background: Color::NONE, is_open }
    }

    /// Of the right kind, but with any values at all.
    fn reply(&mut self, request: Request) -> Reply {
        match request {
            Request::Move(_) => {
                let windows = [vec![self.window()], self.some(2, Dice::window)].concat();
                Reply::Status(Status { was_read: self.0.random(), windows, ..Status::default() })
            }
            Request::Shapes(_) => Reply::Shapes(self.some(3, Dice::shape)),
            Request::Texts(_) => Reply::Texts(self.some(6, |dice| VisibleText {
                text: dice.text(),
                center: dice.point(),
                height: dice.number(),
            })),
            Request::IsVisible(..) => Reply::IsVisible(self.0.random()),
            Request::Picture(_) => {
                let (width, height) = (self.pick(&[1, 4, 9]), self.pick(&[1, 4, 9]));
                let pixels = (0..width * height).map(|_| self.0.random()).collect();
                Reply::Picture(Some(Picture(Canvas { width, height, pixels })))
            }
            Request::History(_) => {
                let frame = |dice: &mut Dice| dice.pick(&[0, 1, 2, usize::MAX]);
                let state = |dice: &mut Dice| ShapeState {
                    shape: dice.shape(),
                    frames: frame(dice)..frame(dice),
                };
                Reply::History(self.some(12, state))
            }
            Request::Sounds => Reply::Sounds(self.some(3, Dice::text)),
            Request::Dump => Reply::Dump(self.text()),
        }
    }
}

#[test]
fn noise_passes_no_check() {
    for seed in 0..200 {
        let mut dice = Dice::new(seed);
        let noise = dice.some(300, |dice| dice.pick(&[0, 0, 0, 1, 2, 9, 0x1e, 0x80, 0xff]));
        let bytes = [dice.pick(&[GREETING, b"", b"\x1e[\"passed\",\"\"]\n"]), &noise].concat();
        let report = judge("expect windows 1\nexpect not \"wrong\"", move |mut pipes| {
            pipes.replies.write_all(&bytes)
        });
        assert!(!report.passed() && !report.to_string().contains("\nok "), "{seed}: {report}");
    }
}

#[test]
fn wild_or_damaged_replies_do_not_pass() {
    for seed in 0..300 {
        let (mut dice, damage) = (Dice::new(seed), [0.0, 0.0, 0.05][seed as usize % 3]);
        let report = judge(SCRIPT, move |pipes| {
            answer(pipes, |request| {
                let mut frame = wire::frame(&Message::Reply(dice.reply(request)));
                if dice.0.random_bool(damage) {
                    let at = dice.0.random_range(4..frame.len());
                    frame[at] = dice.0.random();
                }
                frame
            })
        });
        assert!(!report.passed(), "{seed}: {report}");
        let text = report.to_string();
        assert!(text.lines().all(|line| line != "ok 1"), "{seed}: {text}");
        assert!(damage > 0.0 || text.contains("the right answer"), "{seed}: {text}");
    }
}

#[test]
fn a_reply_that_is_too_long_is_refused_unread() {
    let report =
        judge("expect windows 1", |pipes| answer(pipes, |_| u32::MAX.to_le_bytes().into()));
    assert!(report.to_string().contains("more than can be judged"), "{report}");
}

#[test]
fn a_program_that_only_says_that_it_has_exited_is_not_believed() {
    let status = || Status { ending: Some(Ending::Exited), ..Status::default() };
    let lie = move |_| wire::frame(&Message::Reply(Reply::Status(status())));
    assert!(!judge("expect exit", move |pipes| answer(pipes, lie)).passed());
}

#[test]
fn a_program_that_stalls_the_judge_runs_out_of_time() {
    let never_replies = |mut pipes: Pipes| {
        pipes.replies.write_all(GREETING)?;
        loop {
            pipes.replies.write_all(&wire::frame(&Message::Heartbeat))?;
        }
    };
    let never_reads = |mut pipes: Pipes| {
        pipes.replies.write_all(GREETING)?;
        let reply = wire::frame(&Message::Reply(Dice::new(1).reply(Request::Move(Move::Start))));
        pipes.replies.write_all(&reply)?;
        loop {
            pipes.replies.write_all(&wire::frame(&Message::Heartbeat))?;
        }
    };
    // Relating each of these to each other would take minutes.
    let shows_a_crowd = |pipes| {
        let window = WindowInfo { is_open: true, ..Dice::new(0).window() };
        let far = Point { x: 1e9, y: 1e9 };
        let crowd =
            (0..60_000).map(|depth| Shape { depth, low: far, high: far, ..Dice::new(0).shape() });
        let crowd = wire::frame(&Message::Reply(Reply::Shapes(crowd.collect())));
        let status = Status { windows: vec![window], ..Status::default() };
        let status = wire::frame(&Message::Reply(Reply::Status(status)));
        answer(pipes, |request| {
            if let Request::Move(_) = request { &status } else { &crowd }.clone()
        })
    };
    for report in [
        judge("expect windows 1", never_replies),
        judge(&format!("answer \"{}\"\nexpect exit", "a".repeat(1 << 20)), never_reads),
        judge("expect Shape inside Shape", shows_a_crowd),
    ] {
        assert!(
            report.to_string().contains("was stopped: out of time"),
            "{}",
            &report.to_string()[..200]
        );
    }
}
