//! Pete-A-Maze as a student might write it, polling two windows, with one fault to be caught.

use std::fs;

use graphwin::*;

fn top_four(fault: &str) -> String {
    let file = fs::read_to_string("top_scores.txt").unwrap();
    let mut rows: Vec<(&str, &str)> =
        file.lines().filter_map(|line| line.split_once(',')).collect();
    if fault == "text-sort" {
        rows.sort_by_key(|row| row.1);
    } else {
        rows.sort_by_key(|row| row.1.parse::<i32>().unwrap());
    }
    let count = if fault == "few-scores" { 4 } else { rows.len().min(4) };
    let lines: Vec<String> =
        rows[..count].iter().map(|row| format!("{} {}", row.0, row.1)).collect();
    format!("TOP SCORES\n{}", lines.join("\n"))
}

fn rectangle(
    win: &GraphWin,
    (x, y): (i32, i32),
    (width, height): (i32, i32),
    fill: &str,
) -> Rectangle {
    let shape = Rectangle::new(Point::new(x, y), Point::new(x + width, y + height));
    shape.set_fill(fill);
    shape.draw(win)
}

struct Field {
    win: GraphWin,
    sensors: Vec<Rectangle>,
    pete: Rectangle,
}

fn open_field(maze: u64) -> Field {
    seed(maze);
    let win = GraphWin::new("The Field", 400, 400);
    win.set_background("white");
    let corners = || (0..100).map(|cell| (cell % 10 * 40, cell / 10 * 40));
    for (x, y) in corners() {
        let fill = if x + y == 0 {
            "green"
        } else if x + y == 720 {
            "red"
        } else {
            ""
        };
        rectangle(&win, (x, y), (40, 40), fill).set_outline("light grey");
    }
    let mut sensors = Vec::new();
    for (x, y) in corners() {
        if x > 0 && random() < 0.4 {
            sensors.push(rectangle(&win, (x - 2, y + 2), (5, 36), "orange"));
        }
        if y > 0 && random() < 0.4 {
            sensors.push(rectangle(&win, (x + 2, y - 2), (36, 5), "orange"));
        }
    }
    Field { pete: rectangle(&win, (2, 2), (36, 36), "gold"), sensors, win }
}

/// Moves Pete, and gives the cost.
fn step(field: &Field, click: Point, fault: &str) -> i32 {
    let at = field.pete.get_center();
    let toward = |click: f64, at: f64| (click as i32 / 40 - at as i32 / 40).signum();
    let (right, down) = (toward(click.x, at.x), toward(click.y, at.y));
    if right == 0 && down == 0 || right != 0 && down != 0 && fault != "diagonal" {
        return 0;
    }
    field.pete.move_by(40 * right, 40 * down);
    let border = Point::new(at.x as i32 + 20 * right, at.y as i32 + 20 * down);
    if fault != "free-sensors" && field.sensors.iter().any(|sensor| sensor.contains(border)) {
        3
    } else {
        1
    }
}

pub fn play(fault: &str) {
    let top = top_four(fault);
    let panel = GraphWin::new("Game Panel", 300, 200);
    let text = |x, y, words: &str| Text::new(Point::new(x, y), words).draw(&panel);
    let (middle, status) = (text(150, 95, &top), text(150, 150, ""));
    let (reset, green) = (text(42, 180, ""), text(150, 180, "NEW PLAYER"));
    let (_title, exit) = (text(150, 20, "Pete-A-Maze"), text(257, 180, "EXIT"));
    let entry = Entry::new(Point::new(150, 125), 20);
    let (mut field, mut name, mut score, mut maze) = (None::<Field>, String::new(), 0, get_seed());
    loop {
        if let Some(click) = panel.check_mouse() {
            let starts = green.contains(click) && entry.is_drawn() && !entry.get_text().is_empty();
            if exit.contains(click) && !(fault == "dead-exit" && field.is_some()) {
                return;
            } else if starts || reset.contains(click) {
                (name, score, field) = (entry.get_text(), 0, Some(open_field(maze)));
                entry.undraw();
                for (label, words) in [
                    (&middle, &*name),
                    (&status, "Score: 0"),
                    (&reset, "RESET"),
                    (&green, "NEW PLAYER"),
                ] {
                    label.set_text(words);
                }
            } else if green.contains(click) && !entry.is_drawn() {
                (field, maze) = (None, maze + 1);
                entry.draw(&panel).set_text("");
                middle.set_text("Player Name:");
                green.set_text("START!");
            }
        }
        let Some(open) = &field else { continue };
        let Some(click) = open.win.check_mouse() else { continue };
        score += step(open, click, fault);
        status.set_text(format!("Score: {score}"));
        if open.pete.get_center() == Point::new(380, 380) {
            while std::hint::black_box(fault) == "endless-loop" {
                std::hint::spin_loop();
            }
            let before = fs::read_to_string("top_scores.txt").unwrap();
            fs::write("top_scores.txt", format!("{before}{name},{score}\n")).unwrap();
            middle.set_text(top_four(fault));
            status.set_text("");
            Text::new(Point::new(200, 200), "Finished! Click to Close").draw(&open.win);
            open.win.get_mouse();
            field = None;
        }
    }
}
