//! Programs that show how one desktop, or one way of running the event loop, differs from another.

use std::thread;
use std::time::Duration;

use graphwin::*;

use crate::{read_line, square};

/// Answers each line of standard input.
fn obey() {
    let mut windows = vec![GraphWin::default()];
    square(&windows[0], "red");
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let words: Vec<&str> = line.split_whitespace().collect();
        let number = |index: usize| words[index].parse::<i32>().unwrap();
        let win = windows.last().unwrap();
        match words[0] {
            "position" => println!("{:?}", win.get_position()),
            "held" => println!("{}", win.is_key_down(Key::Shift)),
            "click" => println!("{:?}", win.check_mouse().map(|click| (click.x, click.y))),
            "move" => win.set_position(number(1), number(2)),
            "open" => {
                windows.push(GraphWin::new(words[1], number(2), number(3)));
                windows.last().unwrap().set_background("blue");
            }
            // Two changes within one frame's time, so that the second waits for a timer.
            "paint" => {
                square(win, "yellow");
                thread::sleep(Duration::from_millis(3));
                square(win, words[1]);
            }
            "update" => {
                update();
                println!("updated");
            }
            other => panic!("there is no command called {other}"),
        }
    }
}

/// Draws far more than one frame's worth, and then reads the console.
fn chart() {
    let win = GraphWin::default();
    for y in 0..200 {
        Text::new(Point::new(100, y), y).draw(&win).undraw();
        (0..200).for_each(|x| win.plot(x, y, "blue"));
    }
    println!("drawn");
    read_line();
}

/// Opens each window while a frame of the first is still owed.
fn second_windows() {
    let first = GraphWin::default();
    for round in 0..60 {
        let worker = first.handle();
        thread::spawn(move || square(&worker, ["red", "blue"][round % 2])).join().unwrap();
        thread::sleep(Duration::from_millis(round as u64 % 10));
        let second = GraphWin::new("Second", 100, 100);
        assert!(second.is_open());
        second.close();
    }
    first.close();
}

/// Does `work` on another thread, while the main one only waits for that.
fn on_a_worker(work: impl FnOnce(&GraphWin) + Send) {
    let win = GraphWin::default();
    let has_finished = thread::scope(|scope| scope.spawn(|| work(&win)).join().is_ok());
    println!("finished: {has_finished}");
}

fn every_call_that_waits(win: &GraphWin) {
    square(win, "red");
    win.flush();
    read_line();
    win.set_autoflush(false);
    square(win, "blue");
    update_at(60);
    sleep(0.01);
    println!("{}", win.get_position().is_some());
    read_line();
    win.close();
}

/// A worker takes a click, while the main thread waits in the library.
fn served_worker() {
    let win = GraphWin::default();
    thread::scope(|scope| {
        scope.spawn(|| {
            square(&win, "red");
            println!("{}", win.get_mouse().x);
            win.close();
        });
        win.try_get_key().unwrap_err();
    });
}

fn opened_by_worker() {
    let attempt = || thread::spawn(|| GraphWin::try_new("", 9, 9).map(drop)).join().unwrap();
    println!("{:?}", attempt());
    let win = GraphWin::default();
    println!("{:?}", attempt());
    win.close();
}

/// Opens a second window when the process can open no more files.
fn out_of_files() {
    let first = GraphWin::default();
    let square = square(&first, "red");
    update();
    let files: Vec<_> = std::iter::from_fn(|| std::fs::File::open(".").ok()).collect();
    let second = GraphWin::try_new("Second", 200, 200);
    let error = second.and_then(|second| second.try_get_mouse()).unwrap_err();
    drop(files);
    println!("{:?}: {error}", error.kind());
    square.set_fill("blue");
    println!("{}", first.get_mouse().x);
}

/// Prints its Entry's text for each line of standard input, after a frame.
fn pasting() {
    let win = GraphWin::default();
    let entry = Entry::new(Point::new(100, 150), 15).draw(&win);
    entry.focus();
    for _ in std::io::stdin().lines() {
        update();
        println!("{}", entry.get_text());
    }
}

pub fn run(name: &str) {
    match name {
        "obey" => obey(),
        "brief" => GraphWin::default().flush(),
        "second-windows" => second_windows(),
        "chart" => chart(),
        "joined-worker" => on_a_worker(every_call_that_waits),
        "waiting-worker" => on_a_worker(|win| _ = win.get_mouse()),
        "polling-worker" => on_a_worker(|win| {
            while win.is_open() {
                update_at(30);
            }
        }),
        "served-worker" => served_worker(),
        "opened-by-worker" => opened_by_worker(),
        "out-of-files" => out_of_files(),
        "pasting" => pasting(),
        other => panic!("there is no program called {other}"),
    }
}
