//! Programs to be recorded and inspected.

use graphwin::*;

pub fn run(name: &str) {
    match name {
        "slide" => slide(),
        "blink" => blink(),
        "ticks" => ticks(),
        "lost" => lost(),
        other => panic!("there is no program called {other}"),
    }
}

/// A square crosses a window in two seconds. A second window is there for the first of them.
fn slide() {
    let win = GraphWin::new("Slide", 120, 20);
    win.set_background("white");
    let square = Rectangle::new(Point::new(0, 0), Point::new(19, 19)).draw(&win);
    square.set_fill("red");
    square.set_outline("red");
    let side = GraphWin::new("Side", 30, 40);
    side.set_background("blue");
    update();
    for step in 0..100 {
        if step == 50 {
            side.close();
        }
        sleep(0.02);
        square.move_by(1, 0);
    }
    sleep(0.1);
    std::process::exit(0);
}

fn blink() {
    let win = GraphWin::new("Blink", 20, 20);
    for color in ["red", "blue", "yellow"].iter().cycle() {
        win.set_background(*color);
        win.get_mouse();
    }
}

/// Says what it can see, at each key.
fn ticks() {
    let win = GraphWin::default();
    win.set_position(0, 0);
    let (mut longest_step, mut clicks) = (0.0_f64, 0);
    while win.is_open() {
        let before = clock();
        win.set_background(if before % 0.2 < 0.1 { "red" } else { "blue" });
        clicks += usize::from(win.check_mouse().is_some());
        if let Some(key) = win.check_key() {
            println!("{key} after {clicks} clicks, steady: {}", longest_step < 1.5);
        }
        sleep(0.02);
        longest_step = longest_step.max(clock() - before);
    }
    println!("closed");
}

fn lost() {
    let win = GraphWin::default();
    win.set_position(0, 0);
    win.set_background("red");
    Circle::new(Point::new(5000, 50), 20).draw(&win);
    println!("ending");
}
