//! Mistakes that compile, and right programs that look like them: `test-programs mistake NAME`.
//!
//! The line that a hint must name ends with a comment that says so.

use graphwin::*;

fn label(win: &GraphWin) -> Text {
    Text::new(Point::new(100, 20), 0).draw(win)
}

fn second_window() -> GraphWin {
    GraphWin::new("Second", 100, 100)
}

pub fn run(name: &str) {
    let win = GraphWin::default();
    match name {
        "score" => {
            let score = label(&win).clone();
            for points in 1.. {
                win.get_mouse();
                score.set_text(points); // hint: score
            }
        }
        "drawn-copy" => {
            let ball = Circle::new(Point::new(0, 0), 5);
            ball.clone().draw(&win);
            while win.is_open() {
                ball.move_by(1, 1); // hint: drawn-copy
                update_at(30);
            }
        }
        "cells" => {
            let cells = vec![Rectangle::new(Point::new(0, 0), Point::new(99, 99)).draw(&win)];
            let click = win.get_mouse();
            for cell in cells.clone().into_iter().filter(|cell| cell.contains(click)) {
                cell.set_fill("red"); // hint: cells
            }
        }
        "name" => {
            let name = Entry::new(Point::new(100, 100), 9).draw(&win).clone();
            win.get_mouse();
            println!("{}", name.get_text()); // hint: name
        }
        "key" => {
            while win.get_key() != "Lfet" {} // hint: key
        }
        "closed" => {
            let _second = second_window();
            loop {
                win.check_key(); // hint: closed
                update_at(30);
            }
        }
        "both-windows" => {
            let second = second_window();
            loop {
                second.check_key().or(win.check_key());
                update_at(30);
            }
        }
        "right-copies" => right_copies(&win),
        "endless-moves" | "endless-reshaping" | "rushed-moves" | "few-moves" | "endless-reads" => {
            unseen(&win, name)
        }
        _ => panic!("no mistake is named {name:?}"),
    }
}

fn right_copies(win: &GraphWin) {
    let (text, stamp) = (label(win), Circle::new(Point::new(0, 0), 5));
    let (ruler, later, spare) = (text.clone(), text.clone(), text.clone());
    spare.set_text("Paused");
    spare.move_by(0, 50);
    let walls: Vec<Line> = Vec::new();
    for word in ["a", "bb", "ccc", "dddd"] {
        ruler.set_text(word);
        assert!(ruler.get_width() > 0);
        later.set_fill("red");
        stamp.clone().draw(win);
        stamp.move_by(10, 0);
        let trial = text.clone();
        trial.move_by(1, 0);
        if !walls.iter().any(|wall| trial.overlaps(wall)) {
            text.move_by(1, 0);
        }
        sleep(0.1);
    }
    later.set_text("Done");
    assert!(win.get_key() != "");
    later.draw(win);
}

/// Goes on after the player has closed the window.
fn unseen(win: &GraphWin, name: &str) {
    let (text, entry) = (label(win), Entry::new(Point::new(100, 100), 9).draw(win));
    let hand = Line::new(Point::new(0, 0), Point::new(9, 9)).draw(win);
    while win.try_get_mouse().is_ok() {}
    while name == "endless-reads" && entry.get_text().is_empty() {}
    for step in 0..if name == "few-moves" { 90 } else { u64::MAX } {
        match name {
            "endless-reshaping" => hand.set_p2(Point::new(step % 200, 9)),
            _ => text.move_by(1, 0),
        }
        if name != "rushed-moves" {
            update_at(30);
        }
    }
    println!("finished");
}
