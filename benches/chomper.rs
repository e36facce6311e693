//! Watches Chomper's pixels in a real window.

use std::time::{Duration, Instant};

use crate::report;
use crate::screen::{Place, Screen, YELLOW};
use crate::support::CHOMPER;

/// The first game cannot end before the two have closed 300 world pixels, which takes 1.18 s.
const WATCH: Duration = Duration::from_millis(700);

/// The chomper's leftmost yellow pixel.
fn left_edge(win: &Place<'_>) -> f64 {
    let rows = win.pixels(0, 81, 960, 45);
    let lefts = rows.chunks(960).filter_map(|row| row.iter().position(|pixel| *pixel == YELLOW));
    lefts.min().unwrap_or(0) as f64
}

/// Waits for the chomper to be somewhere else, and says when and where.
fn next_frame(win: &Place<'_>, from: f64) -> (Instant, f64) {
    loop {
        let x = left_edge(win);
        if x != from {
            return (Instant::now(), x);
        }
        std::thread::sleep(Duration::from_micros(500));
    }
}

fn one_run(screen: &Screen) -> [f64; 5] {
    let game = screen.start(CHOMPER, &[]);
    let win = screen.window("1D Chomper");
    screen.xdotool("key --delay 0 space");
    let (start, first_x) = next_frame(&win, left_edge(&win));
    let (mut now, mut x, mut frames, cpu_before) = (start, first_x, 0.0, game.cpu_time());
    while now - start < WATCH {
        (now, x) = next_frame(&win, x);
        frames += 1.0;
    }
    let seconds = (now - start).as_secs_f64();
    let (speed, cpu) = ((x - first_x) / seconds, (game.cpu_time() - cpu_before).as_secs_f64());

    // Counted from when xdotool has delivered the press.
    screen.xdotool("key --delay 0 space");
    let (mut turn_frames, mut farthest) = (0.0, 0.0);
    x = left_edge(&win);
    while x > farthest {
        (farthest, x) = (x, next_frame(&win, x).1);
        turn_frames += 1.0;
    }

    screen.xdotool("key p sleep 0.2");
    let before = game.cpu_time();
    std::thread::sleep(Duration::from_secs(1));
    let paused = (game.cpu_time() - before).as_secs_f64();
    [speed, frames / seconds, 100.0 * cpu / seconds, turn_frames, 100.0 * paused]
}

pub fn measure() {
    let runs: Vec<[f64; 5]> = (0..9).map(|_| one_run(&Screen::bare())).collect();
    let names = [
        "Chomper's speed, screen pixels a second",
        "Chomper's frames a second",
        "Chomper's CPU in play, % of a core",
        "frames from a press to the turn",
        "Chomper's CPU when paused, % of a core",
    ];
    for (index, name) in names.into_iter().enumerate() {
        report(name, runs.iter().map(|run| run[index]).collect());
    }
}
