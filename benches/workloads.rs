//! The workloads of the side-by-side benchmark: `workloads NAME [N [on|off]]`.
//!
//! The first seven do what their graphics.py twins do. The rest measure graphwin alone.

use std::time::{Duration, Instant};

use graphwin::*;

const RED: &str = "#ff0000";
const GREEN: &str = "#00ff00";
const BLUE: &str = "#0000ff";

fn window(autoflush: bool, (width, height): (i32, i32), x: i32) -> GraphWin {
    let win = GraphWin::new("field", width, height);
    win.set_autoflush(autoflush);
    win.set_position(x, 0);
    win
}

fn field(autoflush: bool) -> GraphWin {
    window(autoflush, (400, 400), 0)
}

fn spot(i: usize) -> (usize, usize) {
    (i * 37 % 380, i * 91 % 373)
}

fn filled(shape: impl Into<Shape>, color: &str, win: &GraphWin) -> Shape {
    let shape = shape.into();
    shape.set_fill(color);
    shape.draw(win)
}

fn cover(win: &GraphWin, color: &str) -> Shape {
    let square = filled(Rectangle::new(Point::new(0, 0), Point::new(400, 400)), color, win);
    Text::new(Point::new(200, 20), "Score: 0").draw(win);
    square
}

fn squares(win: &GraphWin, n: usize) -> Vec<Shape> {
    let square = |(x, y)| Rectangle::new(Point::new(x, y), Point::new(x + 20, y + 20));
    (0..n).map(|i| filled(square(spot(i)), RED, win)).collect()
}

fn print_ms(work: impl FnOnce()) {
    update();
    std::thread::sleep(Duration::from_millis(100));
    update();
    let start = Instant::now();
    work();
    update();
    println!("{}", start.elapsed().as_secs_f64() * 1e3);
}

fn print_fps(shapes: &[Shape]) {
    update();
    let (start, mut frames) = (Instant::now(), 0);
    while start.elapsed() < Duration::from_secs(1) {
        let step = if frames / 10 % 2 == 1 { -1 } else { 1 };
        for shape in shapes {
            shape.move_by(step, 0);
        }
        update();
        frames += 1;
    }
    println!("{}", f64::from(frames) / start.elapsed().as_secs_f64());
}

fn toggle() {
    let win = field(true);
    let square = cover(&win, RED);
    println!("ready");
    for clicks in 1u64.. {
        win.get_mouse();
        square.set_fill(if clicks % 2 == 1 { BLUE } else { RED });
        println!("click");
    }
}

fn poll(pause_ms: usize) {
    let wins = [field(true), window(true, (300, 200), 420)];
    cover(&wins[0], RED);
    cover(&wins[1], GREEN);
    println!("ready");
    loop {
        for win in &wins {
            if win.check_mouse().is_some() {
                println!("click");
            }
        }
        if pause_ms > 0 {
            std::thread::sleep(Duration::from_millis(pause_ms as u64));
        }
    }
}

fn rects(n: usize, autoflush: bool) {
    let win = field(autoflush);
    print_ms(|| drop(squares(&win, n)));
}

fn move1(n: usize) {
    let win = field(false);
    squares(&win, n);
    print_fps(&[filled(Circle::new(Point::new(200, 200), 10), BLUE, &win)]);
}

fn moveall(n: usize) {
    let win = field(false);
    let circle = |(x, y)| Circle::new(Point::new(x + 10, y + 10), 10);
    print_fps(&(0..n).map(|i| filled(circle(spot(i)), BLUE, &win)).collect::<Vec<_>>());
}

/// One circle moves in a corner that the `n` other shapes leave empty.
fn corner(n: usize) {
    let win = window(false, (500, 500), 0);
    squares(&win, n);
    print_fps(&[filled(Circle::new(Point::new(450, 450), 10), BLUE, &win)]);
}

/// Prints the milliseconds to open `photo.jpg`, and to save a window that shows it as a GIF.
fn photo() {
    let win = window(false, (800, 600), 0);
    let mut photo = None;
    print_ms(|| photo = Some(Image::open(Point::new(400, 300), "photo.jpg").unwrap()));
    photo.unwrap().draw(&win);
    print_ms(|| win.snapshot().save("screenshot.gif").unwrap());
}

/// Prints the megabytes that it adds to draw `n` clones of a backdrop, one in each frame.
fn clones(n: usize) {
    let win = window(false, (800, 600), 0);
    let backdrop = win.snapshot();
    update();
    let before = peak_megabytes();
    for _ in 0..n {
        backdrop.clone().draw(&win);
        update();
    }
    println!("{}", peak_megabytes() - before);
}

fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
    line.trim_end_matches("kB").trim().parse().unwrap_or(f64::NAN) / 1024.0
}

/// Beyond 250,000 it goes over the same pixels again.
fn each_pixel(n: usize, put: impl Fn(usize, usize, &str)) {
    for i in 0..n {
        // Hidden from the optimiser, so that the colour is read each time, as it is in Python.
        put(i % 500, i / 500 % 500, std::hint::black_box(RED));
    }
}

fn plot(n: usize, autoflush: bool) {
    let win = window(autoflush, (500, 500), 0);
    print_ms(|| each_pixel(n, |x, y, color| win.plot(x, y, color)));
}

fn setpixel(n: usize, autoflush: bool) {
    let win = window(autoflush, (500, 500), 0);
    let image = Image::new(Point::new(250, 250), 500, 500).draw(&win);
    print_ms(|| each_pixel(n, |x, y, color| image.set_pixel(x, y, color)));
}

/// Prints the milliseconds to undraw `n` shapes oldest first, newest first, and at random.
fn undraw(n: usize, autoflush: bool) {
    let win = field(autoflush);
    for order in ["oldest", "newest", "random"] {
        let mut shapes = squares(&win, n);
        match order {
            "newest" => shapes.reverse(),
            "random" => (1..n).for_each(|i| shapes.swap(i, randrange(0, i + 1))),
            _ => {}
        }
        print_ms(|| shapes.iter().for_each(Shape::undraw));
    }
}

/// Prints the microseconds that an empty poll takes on average.
fn emptypoll(n: usize) {
    let win = field(true);
    cover(&win, RED);
    update();
    let start = Instant::now();
    for _ in 0..n {
        win.check_mouse();
    }
    println!("{}", start.elapsed().as_secs_f64() * 1e6 / n as f64);
}

/// Prints the milliseconds from the start of `main` until a window with text is on the screen.
fn first(start: Instant) {
    let win = field(true);
    cover(&win, RED);
    update();
    println!("{}", start.elapsed().as_secs_f64() * 1e3);
}

/// Prints the milliseconds until the first Chinese text is on the screen, and the megabytes it adds.
fn chinese() {
    let win = field(true);
    cover(&win, RED);
    update();
    let before = peak_megabytes();
    print_ms(|| drop(Text::new(Point::new(200, 200), "王小明").draw(&win)));
    println!("{}", peak_megabytes() - before);
}

/// Prints the milliseconds to draw one line of `n` characters, in five scripts and never the same.
fn long_line(n: usize) {
    let words = ["Zoe\u{308}", "王小明", "محمد", "प्रिया", "김민준", "😀♞"].into_iter().cycle();
    let numbered = words.zip(0..).map(|(word, number)| format!("{word} {number} "));
    let line: String = numbered.take(n).collect::<String>().chars().take(n).collect();
    let win = field(true);
    print_ms(|| drop(Text::new(Point::new(200, 200), line).draw(&win)));
}

fn main() {
    let start = Instant::now();
    let words: Vec<String> = std::env::args().skip(1).collect();
    let word = |index: usize| words.get(index).map(String::as_str);
    let autoflush = word(2) != Some("off");
    match (word(0), word(1).unwrap_or("0").parse()) {
        (Some("toggle"), _) => toggle(),
        (Some("poll"), Ok(n)) => poll(n),
        (Some("rects"), Ok(n)) => rects(n, autoflush),
        (Some("move1"), Ok(n)) => move1(n),
        (Some("moveall"), Ok(n)) => moveall(n),
        (Some("corner"), Ok(n)) => corner(n),
        (Some("photo"), _) => photo(),
        (Some("clones"), Ok(n)) => clones(n),
        (Some("plot"), Ok(n)) => plot(n, autoflush),
        (Some("setpixel"), Ok(n)) => setpixel(n, autoflush),
        (Some("undraw"), Ok(n)) => undraw(n, autoflush),
        (Some("emptypoll"), Ok(n)) => emptypoll(n),
        (Some("chinese"), _) => chinese(),
        (Some("longline"), Ok(n)) => long_line(n),
        (Some("first"), _) => first(start),
        _ => {
            eprintln!("Usage: workloads NAME [N [on|off]]");
            eprintln!("NAME: toggle poll rects move1 moveall plot setpixel undraw emptypoll first");
            eprintln!("      chinese longline corner photo clones");
            std::process::exit(2);
        }
    }
}
