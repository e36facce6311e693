//! Small programs that the tests run as processes of their own: `test-programs NAME [WORD]`.

mod advice;
mod lettering;
mod mistakes;
mod platforms;
mod threads;
mod watched;

use std::time::Duration;

use graphwin::*;

fn square(win: &GraphWin, color: &str) -> Rectangle {
    let square = Rectangle::new(Point::new(0, 0), Point::new(200, 200));
    square.set_fill(color);
    square.draw(win)
}

fn read_line() {
    std::io::stdin().read_line(&mut String::new()).unwrap();
}

/// Changes its window, and then stays out of the library.
fn absent() {
    let win = GraphWin::default();
    let square = square(&win, "red");
    read_line();
    square.set_fill("yellow");
    square.set_fill("blue");
    std::thread::sleep(Duration::from_secs(600));
}

/// After a click, slides a square across its window with no pause.
fn bare_loop() {
    let win = GraphWin::default();
    let square = square(&win, "red");
    win.get_mouse();
    for _ in 0..2000 {
        square.move_by(0.1, 0);
    }
    win.get_mouse();
}

/// Prints every click that it finds, from when a line of standard input comes.
fn thinking() {
    let win = GraphWin::default();
    win.check_mouse();
    read_line();
    loop {
        while let Some(click) = win.check_mouse() {
            println!("{}", click.x);
        }
        wait_for_input();
    }
}

/// A debugger stops here.
#[inline(never)]
fn breakpoint() {
    std::hint::black_box(());
}

/// Comes to the breakpoint straight after each change.
fn debugged() {
    let win = GraphWin::default();
    let square = square(&win, "red");
    breakpoint();
    square.set_fill("blue");
    breakpoint();
    win.set_background("white");
    square.move_by(150, 0);
    breakpoint();
    win.close();
    breakpoint();
}

/// With autoflush off, takes a step for each line of standard input.
fn unflushed() {
    let win = GraphWin::default();
    win.set_autoflush(false);
    let square = square(&win, "red");
    update();
    square.set_fill("blue");
    println!("changed");
    read_line();
    win.flush();
    println!("flushed");
    read_line();
}

/// Turns large triangles for three seconds, and pauses for this many milliseconds after each frame.
fn turning(count: i32, pause: u64) {
    let (win, began) = (GraphWin::new("Turning", 600, 600), std::time::Instant::now());
    win.set_autoflush(false);
    let triangle = |n| Polygon::new([Point::new(n, 0), Point::new(600, 99), Point::new(99, 600)]);
    let triangles: Vec<Polygon> = (0..count).map(|n| triangle(n).draw(&win)).collect();
    while began.elapsed().as_secs() < 3 {
        triangles.iter().for_each(|triangle| triangle.rotate(1));
        update();
        std::thread::sleep(Duration::from_millis(pause));
    }
}

/// Animates as quickly as it can for 50 clicks. Then it changes its title, and prints its picture.
fn rushing() {
    let win = GraphWin::default();
    win.set_autoflush(false);
    let disc = |n: i32| Circle::new(Point::new(n * 37 % 200, n * 91 % 200), 25).draw(&win);
    let discs: Vec<Circle> = (0..60).map(disc).collect();
    let (mut clicks, mut frame) = (0, 0);
    while clicks < 50 || frame < 100 {
        clicks += i32::from(win.check_mouse().is_some());
        frame += 1;
        for (n, disc) in (0..).zip(&discs) {
            disc.set_fill(color_rgb((frame + 40 * n) % 256, 4 * n, 0));
            disc.move_by(frame % 3 - 1, 0);
        }
        update();
    }
    win.set_title("Done");
    update();
    let picture = win.snapshot();
    let pixel = |at: i32| picture.get_pixel(at % 200, at / 200);
    let pixels = (0..200 * 200).map(pixel).map(|(r, g, b)| u32::from_be_bytes([0, r, g, b]));
    println!("{:?}", pixels.collect::<Vec<_>>());
    read_line();
}

/// Prints its two Entries at each Enter, and every other key that reaches the window.
fn form() {
    let win = GraphWin::default();
    win.set_key_repeat(false);
    let first = Entry::new(Point::new(100, 50), 15).draw(&win);
    let second = Entry::new(Point::new(100, 150), 15).draw(&win);
    first.focus();
    while win.is_open() {
        wait_for_input();
        match win.check_key() {
            Some(Key::Enter) => println!("{}|{}", first.get_text(), second.get_text()),
            Some(key) => println!("{key}"),
            None => {}
        }
    }
}

/// At each click, prints which of a few keys are down.
fn held() {
    let win = GraphWin::default();
    while win.try_get_mouse().is_ok() {
        let down = ["w", "ц", "Shift"].into_iter().filter(|key| win.is_key_down(*key));
        println!("{}", down.collect::<Vec<_>>().join(" "));
    }
}

/// Prints what the right button and the wheel do, and each change of the left button.
fn mouse() {
    let win = GraphWin::default();
    more::Button::new(win.get_center(), 90, 90, "").draw(&win).set_fill("#808080");
    let mut was_down = false;
    while win.is_open() {
        wait_for_input();
        if let Some(click) = win.check_right_mouse() {
            println!("right {} {}", click.x, click.y);
        }
        match win.check_wheel() {
            0 => {}
            notches => println!("wheel {notches}"),
        }
        if win.is_mouse_down() != was_down {
            was_down = !was_down;
            println!("{}", if was_down { "down" } else { "up" });
        }
    }
}

/// Prints each click, and moves 30 pixels right and down after it.
fn dodger() {
    let win = GraphWin::default();
    win.set_position(100, 100);
    square(&win, "red");
    while let Ok(click) = win.try_get_mouse() {
        let (x, y) = win.get_position().unwrap();
        win.set_position(x + 30, y + 30);
        win.flush();
        println!("{} {}", click.x, click.y);
    }
}

/// Opens and closes as many windows as each line of standard input says.
fn churn() {
    for count in std::io::stdin().lines() {
        for number in 0..count.unwrap().parse().unwrap() {
            let win = GraphWin::new(number, 300, 300);
            Text::new(Point::new(150, 150), number).draw(&win);
            win.flush();
        }
        update();
        println!("done");
    }
}

/// Prints what each frame sees, and then waits for a line of standard input. Escape ends it.
fn stepped(pace: &str) {
    let win = GraphWin::default();
    loop {
        let (held, pointer) = (win.is_key_down(Key::Left), win.get_pointer());
        let (key, click) = (win.check_key(), win.check_mouse());
        println!("{} {held} {pointer:?} {key:?} {click:?}", clock());
        if key == Some(Key::Escape) {
            return;
        }
        read_line();
        match pace {
            "frames" => update_at(60),
            _ => sleep(0.0003),
        }
    }
}

/// Says so if the program unwinds past it.
struct Farewell;

impl Drop for Farewell {
    fn drop(&mut self) {
        println!("dropped");
    }
}

fn until_closed(wait: impl Fn(&GraphWin)) {
    let _farewell = Farewell;
    let win = GraphWin::default();
    loop {
        wait(&win);
    }
}

fn recurse(depth: u64) -> u64 {
    if depth == u64::MAX { 0 } else { std::hint::black_box(recurse(depth + 1)) + 1 }
}

fn after_a_click(act: impl FnOnce(&GraphWin)) {
    let win = GraphWin::default();
    Text::new(Point::new(100, 100), randrange(0, 1_000_000)).draw(&win);
    win.get_mouse();
    act(&win);
}

/// Prints its process id, and polls at the pace of the standard sleep.
fn std_sleep() {
    let win = GraphWin::default();
    let frames = Text::new(Point::new(100, 100), "hi").draw(&win);
    for frame in 1.. {
        win.check_mouse();
        std::thread::sleep(Duration::from_millis(50));
        frames.set_text(format!("hi {frame}"));
        if frame == 10 {
            println!("{}", std::process::id());
        }
    }
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match words[0].as_str() {
        "threads" => threads::run(&words[1]),
        "platforms" => platforms::run(&words[1]),
        "watched" => watched::run(&words[1]),
        "lettering" => lettering::run(),
        "absent" => absent(),
        "debugged" => debugged(),
        "bare-loop" => bare_loop(),
        "thinking" => thinking(),
        "unflushed" => unflushed(),
        "rushing" => rushing(),
        "turning-many" => turning(300, 0),
        "turning-slowly" => turning(1, 300),
        "form" => form(),
        "held" => held(),
        "dodger" => dodger(),
        "churn" => churn(),
        "stepped" => stepped(&words[1]),
        "get-mouse" => until_closed(|win| _ = win.get_mouse()),
        "get-key" => until_closed(|win| _ = win.get_key()),
        "check-mouse" => until_closed(|win| _ = win.check_mouse()),
        "wait-for-input" => until_closed(|_| wait_for_input()),
        "closed-by-thread" => {
            let win = GraphWin::default();
            std::thread::scope(|scope| {
                scope.spawn(|| (read_line(), win.close()));
                println!("{}", win.try_get_mouse().unwrap_err());
            });
        }
        "twins" => {
            let twins = [GraphWin::default(), GraphWin::default()];
            twins[1].set_position(300, 0);
            loop {
                twins[0].get_mouse().draw(&twins[1]);
                twins[1].set_background("red");
            }
        }
        "try-new" => println!("{:?}", GraphWin::try_new("", 9, 9).unwrap_err().kind()),
        "overflow" => after_a_click(|_| println!("{}", recurse(0))),
        "big-array" => after_a_click(|_| _ = std::hint::black_box([[0.0; 400]; 400])),
        "greedy" => after_a_click(|_| drop(std::hint::black_box(vec![1_u8; 1 << 60]))),
        "abort" => after_a_click(|_| std::process::abort()),
        "noisy" => after_a_click(|win| {
            eprint!("a\u{1e}b\n\u{1e}c");
            win.get_mouse();
        }),
        "std-sleep" => std_sleep(),
        #[cfg(feature = "sound")]
        "beeps" => {
            for _ in 0..2 {
                more::beep(440, 0.1);
                sleep(0.5);
            }
            println!("finished");
        }
        "console" => {
            let win = GraphWin::default();
            win.set_autoflush(false);
            let square = square(&win, "red");
            loop {
                square.set_fill(more::input("Color?\n"));
            }
        }
        "mouse" => mouse(),
        "advice" => advice::run(&words[1]),
        "mistake" => mistakes::run(&words[1]),
        "launcher" => after_a_click(|win| {
            let mut child = std::process::Command::new(std::env::current_exe().unwrap());
            println!("{}", child.arg("get-mouse").status().unwrap().success());
            win.get_mouse();
        }),
        "recording-settings" => {
            println!("{:?}", ["GRAPHWIN_GIF", "GRAPHWIN_RECORD"].map(std::env::var_os))
        }
        "in-a-test" => println!("{}", testing::play("", || ()).unwrap_err()),
        "exit" => after_a_click(|_| std::process::exit(words[1].parse().unwrap())),
        "scribble" => after_a_click(|win| {
            loop {
                win.plot(1, 1, "red");
            }
        }),
        other => panic!("there is no program called {other}"),
    }
}
