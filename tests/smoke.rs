//! Opens real windows on this machine's own desktop, animates them and closes them, with no outside
//! tool: `cargo test --test smoke`. It has no test harness, since macOS needs the main thread.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use graphwin::*;

/// A check that takes this long has hung.
const PATIENCE: Duration = Duration::from_secs(60);
/// Other work on the machine can only slow a check down, so the best of this many tries counts.
const TRIES: usize = 5;
/// macOS lets timers run late to save power, and most of all in a virtual machine. Even with this
/// allowance, an animation at half its pace fails.
const LATENESS: f64 = if cfg!(target_os = "macos") { 1.5 } else { 1.0 };

/// `Ok` says what was measured.
type Outcome = Result<String, String>;

fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

fn lasts(least: f64, most: f64, work: impl Fn()) -> Outcome {
    let (most, mut best) = (most * LATENESS, f64::INFINITY);
    for _ in 0..TRIES {
        best = best.min(seconds(&work));
        if best <= most {
            break;
        }
    }
    let words = format!("{best:.3} s; from {least} to {most:.2} is right");
    if (least..=most).contains(&best) { Ok(words) } else { Err(words) }
}

fn window(title: &str) -> GraphWin {
    let win = GraphWin::new(title, 320, 200);
    win.set_background("white");
    Text::new(Point::new(160, 20), "Please leave the mouse alone").draw(&win);
    win
}

fn roll_a_ball(win: &GraphWin, y: i32, frames: i32) {
    let ball = Circle::new(Point::new(10, y), 8).draw(win);
    ball.set_fill("gold");
    for _ in 0..frames {
        ball.move_by(300 / frames, 0);
        update_at(frames);
    }
}

fn a_window_opens_and_closes_at_once() -> Outcome {
    lasts(0.0, 0.5, || {
        let win = window("Opening");
        update();
        assert!(win.is_open());
        win.close();
        assert!(win.is_closed() && win.try_get_mouse().is_err());
    })
}

fn two_windows_animate_at_their_pace() -> Outcome {
    let windows = [window("Left"), window("Right")];
    windows[0].set_position(80, 120);
    windows[1].set_position(420, 120);
    update();
    lasts(0.95, 1.15, || roll_a_ball(&windows[1], 100, 60))
}

fn a_window_goes_where_it_is_put() -> Outcome {
    let win = window("Placed");
    let mut places = Vec::new();
    for (x, y) in [(150, 140), (260, 180)] {
        win.set_position(x, y);
        sleep(0.5);
        places.push(win.get_position());
    }
    match places[..] {
        [Some((150, 140)), Some((260, 180))] => Ok("twice".into()),
        [None, None] if std::env::var_os("WAYLAND_DISPLAY").is_some() => {
            Ok("nowhere, as Wayland requires".into())
        }
        _ => Err(format!("{places:?}")),
    }
}

fn frames_do_not_wait_for_input() -> Outcome {
    let win = window("Still");
    lasts(0.0, 1.5, || {
        for _ in 0..20 {
            update();
            win.flush();
            win.get_position();
        }
    })
}

fn short_sleeps_are_short() -> Outcome {
    let _win = window("Sleeping");
    update();
    lasts(0.1, 0.6, || (0..100).for_each(|_| sleep(0.001)))
}

fn four_threads_each_keep_the_pace() -> Outcome {
    let win = &window("Threads");
    update();
    lasts(0.95, 1.25, || {
        thread::scope(|scope| {
            for row in 0..4 {
                scope.spawn(move || roll_a_ball(win, 60 + 30 * row, 30));
            }
        });
    })
}

fn a_close_from_another_thread_ends_a_wait() -> Outcome {
    lasts(0.3, 0.8, || {
        let win = window("Waiting");
        thread::scope(|scope| {
            scope.spawn(|| (sleep(0.3), win.close()));
            while win.try_get_key().is_ok() {}
        });
    })
}

/// Ends the process if nothing is sent for too long, and names what was sent last.
fn watchdog() -> mpsc::Sender<&'static str> {
    let (sender, names) = mpsc::channel();
    thread::spawn(move || {
        let mut last = "the start";
        while let Ok(name) = names.recv_timeout(PATIENCE) {
            last = name;
        }
        println!("HUNG: {last}");
        std::process::exit(1);
    });
    sender
}

fn main() {
    macro_rules! named {
        ($($check:ident),*) => { [$((stringify!($check), $check as fn() -> Outcome)),*] };
    }
    let checks = named![
        a_window_opens_and_closes_at_once,
        two_windows_animate_at_their_pace,
        a_window_goes_where_it_is_put,
        frames_do_not_wait_for_input,
        short_sleeps_are_short,
        four_threads_each_keep_the_pace,
        a_close_from_another_thread_ends_a_wait
    ];
    let (watchdog, mut failed) = (watchdog(), 0);
    for (name, check) in checks {
        watchdog.send(name).unwrap();
        match check() {
            Ok(words) => println!("ok: {name} ({words})"),
            Err(words) => {
                println!("FAILED: {name} ({words})");
                failed += 1;
            }
        }
    }
    println!("{} passed, {failed} failed", checks.len() - failed);
    std::process::exit(i32::from(failed > 0));
}
