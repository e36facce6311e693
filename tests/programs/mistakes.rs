//! Mistakes that compile, and right programs that look like them: `test-programs mistake NAME`.
//!
//! The line that a hint must name ends with a comment that says so.

use graphwin::more::*;

fn label(win: &GraphWin) -> Text {
    Text::new(Point::new(100, 20), 0).draw(win)
}

fn second_window() -> GraphWin {
    GraphWin::new("Second", 100, 100)
}

pub fn run(name: &str) {
    let win = GraphWin::default(); // hint: flash
    match name {
        "score" => {
            let score = label(&win).clone(); // hint: score
            for points in 1.. {
                win.get_mouse();
                score.set_text(points);
            }
        }
        "drawn-copy" => {
            let ball = Circle::new(Point::new(0, 0), 5);
            ball.clone().draw(&win); // hint: drawn-copy
            while win.is_open() {
                ball.move_by(1, 1);
                update_at(30);
            }
        }
        "kept-copy" => {
            let ball = Circle::new(Point::new(0, 0), 5);
            let kept = ball.clone(); // hint: kept-copy
            ball.draw(&win);
            loop {
                if win.check_mouse().is_some_and(|click| kept.contains(click)) {
                    kept.set_fill("gold");
                }
            }
        }
        "argument" => {
            let ball = Circle::new(Point::new(0, 0), 5).draw(&win);
            let bounce = |ball: Circle| {
                ball.move_by(1, 0);
                ball.get_center().x
            };
            while bounce(ball.clone()) < 200.0 && win.try_get_mouse().is_ok() {} // hint: argument
        }
        "two-copies" => {
            let ball = Circle::new(Point::new(0, 0), 5);
            ball.clone().draw(&win); // hint: two-copies
            ball.clone().set_fill("gold");
            win.get_mouse();
        }
        "cells" => {
            let cells = vec![Rectangle::new(Point::new(0, 0), Point::new(99, 99)).draw(&win)];
            let click = win.get_mouse();
            for cell in cells.clone().into_iter().filter(|cell| cell.contains(click)) {
                cell.set_fill("red"); // hint: cells
            }
            win.get_mouse();
        }
        "removed-in-loop" => {
            let mut labels = vec![label(&win)];
            for label in labels.clone() {
                label.undraw();
                labels.retain(|other| *other != label); // hint: removed-in-loop
            }
            win.get_mouse();
        }
        "to-vec" => {
            let labels = [label(&win)].to_vec();
            labels[0].undraw(); // hint: to-vec
            win.get_mouse();
        }
        "compared" => {
            let mut labels = vec![label(&win)];
            let hit = labels[0].clone(); // hint: compared
            labels[0].undraw();
            labels.retain(|other| *other != hit);
            win.get_mouse();
        }
        "compared-group" => {
            let group = Group::new();
            group.add(&label(&win));
            assert!(![group.clone()].contains(&group)); // hint: compared-group
            win.get_mouse();
        }
        "zero-sleep" => {
            let rate = 30;
            (0..60).for_each(|_| sleep(1 / rate)); // hint: zero-sleep
            win.get_mouse();
        }
        "unread-checked" | "unread-awaited" | "unread-held" => unread_keys(&win, name),
        "early-key" => {
            let second = second_window();
            second.get_mouse();
            loop {
                win.check_key().or(second.check_key());
                update_at(30);
            }
        }
        "name" => {
            let name = Entry::new(Point::new(100, 100), 9).draw(&win).clone(); // hint: name
            win.get_mouse();
            println!("{}", name.get_text());
            win.get_mouse();
        }
        "key" => {
            while win.get_key() != "Lfet" {} // hint: key
        }
        "flash" => drop(label(&win)),
        "picture-only" => win.snapshot().save("picture.png").unwrap(),
        "unflushed" | "unflushed-std" | "unflushed-still" | "flushed" => slide(&win, name),
        "caps-lock" => {
            while win.get_key() != 'w' {} // hint: caps-lock
        }
        "caps-lock-name" => {
            while win.get_key() != "w" {} // hint: caps-lock-name
        }
        "both-cases" => {
            while let Ok(key) = win.try_get_key() {
                println!("{} {} {}", key == 'w' || key == 'W', key == 'A', key == 'a');
            }
        }
        "entry-only" => {
            let (echo, entry) = (label(&win), Entry::new(Point::new(100, 100), 9).draw(&win));
            while entry.get_text() != "go" {
                echo.set_text(entry.get_text());
            }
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
        "busy-frames" => {
            let text = label(&win);
            loop {
                (0..50).for_each(|_| text.move_by(0.1, 0)); // hint: busy-frames
                update_at(30);
            }
        }
        "bare-loops" => {
            let text = label(&win);
            while win.try_get_mouse().is_ok() {
                (0..50).for_each(|_| text.move_by(0.1, 0));
            }
        }
        "few-moves" | "long-work" => unseen(&win, name),
        _ if name.starts_with("endless-") => unseen(&win, name),
        _ => panic!("no mistake is named {name:?}"),
    }
}

fn unread_keys(win: &GraphWin, name: &str) {
    let _second = second_window();
    loop {
        match name {
            "unread-checked" => _ = win.check_key(), // hint: unread-checked
            "unread-awaited" => _ = win.get_key(),   // hint: unread-awaited
            _ => _ = win.is_key_down(Key::Right),    // hint: unread-held
        }
        update_at(30);
    }
}

fn slide(win: &GraphWin, name: &str) {
    win.set_autoflush(false); // hint: unflushed
    let text = label(win);
    if name == "unflushed-still" {
        return sleep(3);
    }
    win.check_mouse();
    for _ in 0..30 {
        text.move_by(1, 0);
        match name {
            "unflushed-std" => std::thread::sleep(std::time::Duration::from_millis(60)),
            _ => sleep(0.5),
        }
        if name == "flushed" {
            win.update();
        }
    }
    text.move_by(1, 0);
    sleep(2);
}

fn right_copies(win: &GraphWin) {
    let (text, stamp) = (label(win), Circle::new(Point::new(0, 0), 5));
    let wall = Line::new(Point::new(0, 0), Point::new(0, 99));
    let (spare, later) = (stamp.clone(), text.clone());
    spare.move_by(0, 50);
    for word in ["a", "bb", "ccc", "dddd"] {
        let ruler = text.clone();
        ruler.set_text(word);
        assert!(ruler.get_width() > 0);
        stamp.clone().draw(win);
        stamp.move_by(10, 0);
        let trial = text.clone();
        trial.move_by(1, 0);
        if !trial.overlaps(&wall) {
            text.move_by(1, 0);
        }
        sleep(0.3);
        sleep(0.0);
    }
    later.set_text("Done");
    later.draw(win);
    assert!(later != text && spare != wall);
    let photo = Image::new(Point::new(0, 0), 2, 2).draw(win).clone();
    photo.set_pixel(0, 0, "red");
    photo.save("changed.png").unwrap();
    assert!(win.get_key() != "");
    spare.draw(win);
    let pair = Group::new();
    pair.add(&wall);
    pair.add(&pair.clone());
}

/// Goes on after the player has closed the window.
fn unseen(win: &GraphWin, name: &str) {
    let (text, entry) = (label(win), Entry::new(Point::new(100, 100), 9).draw(win));
    let hand = Line::new(Point::new(0, 0), Point::new(9, 9)).draw(win);
    while win.try_get_mouse().is_ok() {}
    let steps = match name {
        "few-moves" => 90,
        "long-work" => 3,
        _ => u64::MAX,
    };
    for step in 0..steps {
        match name {
            "endless-reshaping" => hand.set_p2(Point::new(step % 200, 9)),
            "endless-words" => text.set_text(step),
            "endless-new-shapes" => drop(label(win)),
            "endless-reads" => drop(entry.get_text()),
            "endless-polls" => drop(win.check_key()),
            _ => text.move_by(1, 0),
        }
        match name {
            "endless-moves-with-no-pause" | "endless-reads" | "endless-polls" => {}
            "endless-slowly" => sleep(1.4),
            "long-work" => sleep(10),
            _ => update_at(30),
        }
    }
    println!("finished");
}
