//! Measures the games: `cargo bench --bench games`. It needs Linux, Xvfb and xdotool.

#[cfg(target_os = "linux")]
mod chomper;
#[cfg(target_os = "linux")]
#[path = "../tests/support/screen.rs"]
mod screen;
#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use support::{Home, PETE, run, whole_game};

/// Prints a row of a table: the median, the least and the greatest.
fn report(name: &str, mut values: Vec<f64>) {
    values.sort_by(f64::total_cmp);
    let (median, most) = (values[values.len() / 2], values[values.len() - 1]);
    println!("| {name} | {} | {median:.1} ({:.1}-{most:.1}) |", values.len(), values[0]);
}

fn scripted_game() -> f64 {
    let home = Home::new();
    let mut command = home.scripted(PETE, &[], &whole_game("Ada"));
    let start = Instant::now();
    run(&mut command).assert(0, &[]);
    start.elapsed().as_secs_f64() * 1e3
}

fn main() {
    println!("| measure | runs | median (least-most) |\n|---|---|---|");
    report("a whole scripted game of Pete-A-Maze, ms", (0..21).map(|_| scripted_game()).collect());
    #[cfg(target_os = "linux")]
    chomper::measure();
}
