//! Whatever a person does, the replay of a recording gives the program the same answers.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Recorder;
use crate::engine::driver::{Activity, Driver, Source};
use crate::engine::lock;
use crate::engine::open_windows::OpenWindows;
use crate::engine::render::Threads;
use crate::engine::rng::Rng;
use crate::engine::runtime::Runtime;
use crate::engine::scene::Event;
use crate::engine::window_state::{SharedWindow, WindowId};
use crate::values::Error;
use crate::*;

/// A desktop on which somebody very quick presses, clicks and switches windows at random.
struct Fidget {
    open_windows: Arc<OpenWindows>,
    rng: Mutex<Rng>,
    now: Mutex<Duration>,
}

impl Fidget {
    fn below(&self, count: usize) -> usize {
        lock(&self.rng).below(count as u128) as usize
    }

    fn act(&self) {
        let windows = self.open_windows.list();
        let window = &windows[self.below(windows.len())];
        let key = [Key::Left, Key::Char('a'), Key::Char('é')][self.below(3)];
        let at = Point::new(self.below(3), 5);
        let events = match self.below(12) {
            8 | 9 => vec![Event::Release],
            10 => vec![Event::RightClick(at)],
            11 => vec![Event::Wheel(at.x as i32 * 3 - 2)],
            0 => vec![Event::Focus(false)],
            1 => vec![Event::Focus(true)],
            2 => vec![Event::Focus(true), Event::Hold(key), Event::key(key)],
            3 => vec![Event::key(key)],
            4 => vec![Event::LetGo(key)],
            5 => vec![Event::Pointer((at.x > 0.0).then_some(at))],
            _ => vec![Event::Press { at, count: 1, extend: false }],
        };
        for event in events {
            if event == Event::Focus(true) {
                for other in windows.iter().filter(|other| other.id != window.id) {
                    self.open_windows.deliver(other, Event::Focus(false), &mut String::new());
                }
            }
            self.open_windows.deliver(window, event, &mut String::new());
        }
    }
}

impl Driver for Fidget {
    fn open(&self, window: &Arc<SharedWindow>) -> Result<(), Error> {
        window.lock().set_scale(1.0, Threads::One);
        Ok(())
    }

    fn collect_input(&self) {
        while !self.now().is_zero() && self.below(4) == 0 {
            self.act();
        }
    }

    fn protected_input(&self, _: WindowId, _: Source) -> usize {
        0
    }

    fn observe(&self, _: Activity<'_>) {}

    fn read_line(&self) -> Option<String> {
        self.block_until(0, None);
        Some(format!("\"{}\" é", self.below(99)))
    }

    fn now(&self) -> Duration {
        *lock(&self.now)
    }

    fn block_until(&self, _: u64, until: Option<Duration>) {
        if until.is_none() || self.below(3) == 0 {
            *lock(&self.now) += Duration::from_micros(self.below(3000) as u64);
            return self.act();
        }
        let end = until.unwrap_or_default().max(self.now());
        *lock(&self.now) = end;
    }
}

/// Asks its two windows a mix of questions that `style` chooses, and notes each answer.
fn inquirer(style: u64, answers: &Mutex<Vec<String>>) {
    let windows = [GraphWin::new("One", 9, 9), GraphWin::new("Two", 9, 9)];
    let mut rng = Rng::new(style);
    let questions: Vec<_> = (0..=rng.below(7)).map(|_| (rng.below(2), rng.below(12))).collect();
    let ball = Circle::new(Point::new(0, 0), 1).draw(&windows[0]);
    for frame in 0..40 {
        match style % 3 {
            0 => update_at(60),
            1 => sleep(0.0003),
            _ if frame % 4 == 3 => lock(answers).push(format!("{:?}", windows[0].get_mouse())),
            _ => sleep(20),
        }
        for &(window, question) in &questions {
            let win = &windows[window as usize];
            let answer = match question {
                0 => format!("{:?}", win.check_mouse()),
                1 => format!("{:?}", win.check_key()),
                2 => format!("{:?}", std::iter::from_fn(|| win.check_key()).collect::<Vec<_>>()),
                3 => format!("focus {}", win.has_focus()),
                4 => format!("pointer {:?}", win.get_pointer()),
                5 => format!("left {}", win.is_key_down(Key::Left)),
                6 => format!("right {:?}", win.check_right_mouse()),
                7 => format!("button {}", win.is_mouse_down()),
                8 => format!("wheel {}", win.check_wheel()),
                9 if frame % 8 == 0 => more::input(""),
                10 => format!("moved {}", (0..frame * 3).map(|_| ball.move_by(0, 0)).count()),
                _ => format!("a {}", win.is_key_down('a')),
            };
            lock(answers).push(format!("{:.6} {window}: {answer}", clock()));
        }
    }
}

/// Moves its shapes with no pause, and checks for a click after each move or after each round.
fn loop_with_no_pause(style: u64, answers: &Mutex<Vec<String>>) {
    let win = GraphWin::new("One", 9, 9);
    let balls: Vec<_> = (0..=style).map(|_| Point::new(0, 0).draw(&win)).collect();
    sleep(0.5);
    for round in 0..20 {
        for (number, ball) in balls.iter().enumerate() {
            ball.move_by(0, 1);
            if style.is_multiple_of(2) || number == 0 {
                lock(answers).push(format!("{round} {:?} {:.6}", win.check_mouse(), clock()));
            }
        }
    }
}

/// In some frames it polls more often than the virtual clock allows for free.
fn bursts_of_polls(style: u64, answers: &Mutex<Vec<String>>) {
    let win = GraphWin::new("One", 9, 9);
    for frame in 0..12 {
        update_at(60);
        for _ in 0..if frame % 3 == 0 { 33 + style } else { 1 } {
            lock(answers).push(format!("{:?} {:.6}", win.check_mouse(), clock()));
        }
    }
}

/// Gives the recording.
fn assert_replays(seed: u64, program: fn(u64, &Mutex<Vec<String>>)) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("recording.txt");
    let (recorded, replayed) = (Mutex::default(), Arc::new(Mutex::default()));
    let open_windows = Arc::new(OpenWindows::default());
    let rng = Mutex::new(Rng::new(seed));
    let desktop = Fidget { open_windows: open_windows.clone(), rng, now: Mutex::default() };
    let recorder = Recorder::new(Arc::new(desktop), open_windows.clone(), path.clone(), 0);
    Runtime::new(open_windows, Arc::new(recorder), 0).serve(|| program(seed, &recorded));

    let script = std::fs::read_to_string(&path).unwrap() + "wait 900000\nexpect exit";
    let answers = replayed.clone();
    let report = testing::play(&script, move || program(seed, &answers)).unwrap();
    let (recorded, replayed) = (lock(&recorded), lock(&replayed));
    let difference = recorded.iter().zip(replayed.iter()).find(|(a, b)| a != b);
    assert_eq!(difference, None, "seed {seed}:\n{script}");
    assert!(report.passed() && recorded.len() == replayed.len(), "{script}\n{report}");
    script
}

#[test]
fn a_replay_gives_the_answers_that_were_recorded() {
    let scripts: String = (0..250).map(|seed| assert_replays(seed, inquirer)).collect();
    let words = "click,key,hold,release,move,focus,blur,nowait,polls,right-click,hold mouse,release mouse,wheel -,answer";
    for word in words.split(',') {
        assert!(scripts.contains(word), "no recording needed {word}");
    }
}

#[test]
fn a_loop_with_no_pause_replays_exactly() {
    let scripts: String = (0..30).map(|seed| assert_replays(seed, loop_with_no_pause)).collect();
    assert!(scripts.contains("click"));
}

#[test]
fn a_burst_of_polls_between_pauses_replays_exactly() {
    let scripts: String = (0..30).map(|seed| assert_replays(seed, bursts_of_polls)).collect();
    assert!(scripts.contains("click"));
}
