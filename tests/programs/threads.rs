//! Programs with more than one thread. Each ends up showing the order in which things happened.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use graphwin::*;

fn append(label: &Text, words: impl std::fmt::Display) {
    label.set_text(format!("{}{words} ", label.get_text()));
}

fn count_seconds(label: Text, pause: fn()) {
    thread::spawn(move || {
        for second in 1.. {
            pause();
            label.set_text(format!("t={second}"));
        }
    });
}

/// Each of four threads moves a ball for 30 frames at 30 a second.
fn animate(win: &GraphWin, label: &Text) {
    thread::scope(|scope| {
        for row in 0..4 {
            scope.spawn(move || {
                let ball = Circle::new(Point::new(10, 20 + 20 * row), 8).draw(win);
                for _ in 0..30 {
                    ball.move_by(randrange(0, 5), 0);
                    update_at(30);
                }
                append(label, format!("{row}:{}", ball.get_center().x));
            });
        }
    });
    append(label, format!("in {:.1} s", clock()));
}

/// A worker answers each click half a second later, while the main thread polls and never sleeps.
fn delegate(win: &GraphWin, label: &Text) {
    let (ask, questions) = mpsc::channel();
    let (answer, answers) = mpsc::channel();
    thread::spawn(move || {
        for x in questions {
            sleep(0.5);
            answer.send(2.0 * x).unwrap();
        }
    });
    loop {
        win.check_mouse().inspect(|click| ask.send(click.x).unwrap());
        answers.try_iter().for_each(|twice| append(label, format!("{twice} at {:.2}", clock())));
    }
}

pub fn run(name: &str) {
    let win = GraphWin::default();
    let label = Text::new(Point::new(100, 100), "").draw(&win);
    match name {
        "timer" => count_seconds(label, || sleep(1)),
        "real-timer" => count_seconds(label, || thread::sleep(Duration::from_millis(20))),
        "animators" => animate(&win, &label),
        "worker" => delegate(&win, &label),
        "busy" => drop(thread::spawn(|| {
            loop {
                std::hint::spin_loop()
            }
        })),
        other => panic!("there is no program called {other}"),
    }
    loop {
        win.get_mouse();
    }
}
