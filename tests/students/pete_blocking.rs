//! One function for each screen, blocking in `get_mouse` or `wait_for_input`; `set_coords`; hides things under covers.
use graphwin::*;

enum Next {
    AskName,
    Play,
    Leave,
}

struct Maze {
    win: GraphWin,
    pete: Rectangle,
    wires: Vec<[(i32, i32); 2]>,
}

fn block(win: &GraphWin, x1: f64, y1: f64, x2: f64, y2: f64, color: &str) -> Rectangle {
    let r = Rectangle::new(Point::new(x1, y1), Point::new(x2, y2));
    r.set_fill(color);
    r.set_outline(color);
    r.draw(win)
}

fn label(win: &GraphWin, x: f64, y: f64, words: &str) -> Text {
    let t = Text::new(Point::new(x, y), words);
    t.set_size(10);
    t.draw(win)
}

// The buttons are stacked down the left side: 0 is the top one.
fn button(win: &GraphWin, slot: i32, words: &str, color: &str) {
    let top = 76.0 - 25.0 * slot as f64;
    block(win, 2.0, top - 20.0, 36.0, top, color).set_outline("black");
    label(win, 19.0, top - 10.0, words);
}

fn slot_of(p: Point) -> Option<i32> {
    (0..3).find(|&slot| {
        let top = 76.0 - 25.0 * slot as f64;
        (2.0..=36.0).contains(&p.x) && (top - 20.0..=top).contains(&p.y)
    })
}

// Paints over the right side of the panel.
fn wipe(win: &GraphWin) {
    block(win, 38.0, 0.0, 100.0, 80.0, "white");
}

fn scores_in() -> Vec<(u32, String)> {
    let mut all = Vec::new();
    for line in std::fs::read_to_string("top_scores.txt").unwrap().lines() {
        let (name, number) = line.rsplit_once(',').unwrap();
        all.push((number.trim().parse().unwrap(), name.to_string()));
    }
    all.sort();
    all[..4].to_vec()
}

fn scores_out(name: &str, score: u32) {
    let old = std::fs::read_to_string("top_scores.txt").unwrap();
    std::fs::write("top_scores.txt", format!("{old}{name},{score}\n")).unwrap();
}

fn best_four(win: &GraphWin) {
    wipe(win);
    label(win, 69.0, 72.0, "Hall of Fame").set_style("bold");
    for (i, (score, name)) in scores_in().iter().enumerate() {
        let y = 57.0 - 15.0 * i as f64;
        label(win, 58.0, y, name);
        label(win, 88.0, y, &score.to_string());
    }
}

fn build_maze() -> Maze {
    let win = GraphWin::new("Maze", 400, 400);
    win.set_background("white");
    win.set_coords(0, 0, 10, 10);
    for i in 0..=10 {
        Line::new(Point::new(i, 0), Point::new(i, 10)).draw(&win).set_fill("light gray");
        Line::new(Point::new(0, i), Point::new(10, i)).draw(&win).set_fill("light gray");
    }
    block(&win, 0.0, 9.0, 1.0, 10.0, "green").set_outline("light gray");
    block(&win, 9.0, 0.0, 10.0, 1.0, "red").set_outline("light gray");
    let pete = block(&win, 0.05, 9.05, 0.95, 9.95, "gold");
    let mut wires = Vec::new();
    for a in 0..10 {
        for b in 1..10 {
            let (lane, edge) = (a as f64, b as f64);
            if randrange(0, 10) < 4 {
                block(&win, lane + 0.05, edge - 0.0625, lane + 0.95, edge + 0.0625, "orange");
                wires.push([(a, b - 1), (a, b)]);
            }
            if randrange(0, 10) < 4 {
                block(&win, edge - 0.0625, lane + 0.05, edge + 0.0625, lane + 0.95, "orange");
                wires.push([(b - 1, a), (b, a)]);
            }
        }
    }
    Maze { win, pete, wires }
}

fn ask_name(panel: &GraphWin) -> Option<String> {
    wipe(panel);
    block(panel, 1.0, 29.0, 37.0, 53.0, "white");
    button(panel, 0, "Start!", "pale green");
    label(panel, 69.0, 62.0, "Player name:");
    let entry = Entry::new(Point::new(69, 45), 12).draw(panel);
    let hint = label(panel, 69.0, 20.0, "");
    loop {
        match slot_of(panel.get_mouse()) {
            Some(0) => {
                let name = entry.get_text().trim().to_string();
                if name.is_empty() {
                    hint.set_text("Type something first");
                } else {
                    entry.undraw();
                    return Some(name);
                }
            }
            Some(2) => return None,
            _ => {}
        }
    }
}

fn choice(click: Point) -> Option<Next> {
    match slot_of(click)? {
        0 => Some(Next::AskName),
        1 => Some(Next::Play),
        _ => Some(Next::Leave),
    }
}

fn play(panel: &GraphWin, name: &str) -> Next {
    wipe(panel);
    button(panel, 0, "New Player", "pale green");
    button(panel, 1, "Reset", "yellow");
    label(panel, 52.0, 58.0, "Player");
    label(panel, 80.0, 58.0, name);
    label(panel, 52.0, 36.0, "Score");
    let number = label(panel, 80.0, 36.0, "0");
    let maze = build_maze();
    let mut here = (0, 9);
    let mut score = 0;
    while maze.win.is_open() && panel.is_open() {
        if let Some(click) = panel.check_mouse() {
            if let Some(next) = choice(click) {
                return next;
            }
        } else if let Some(click) = maze.win.check_mouse() {
            if here == (9, 0) {
                maze.win.close();
                break;
            }
            let dx = ((click.x as i32).min(9) - here.0).signum();
            let dy = ((click.y as i32).min(9) - here.1).signum();
            if dx.abs() + dy.abs() != 1 {
                continue;
            }
            let there = (here.0 + dx, here.1 + dy);
            score += if maze.wires.contains(&[here.min(there), here.max(there)]) { 3 } else { 1 };
            here = there;
            maze.pete.move_by(dx, dy);
            number.set_text(score);
            if here == (9, 0) {
                label(&maze.win, 5.0, 5.0, "Finished!Click to close").set_size(20);
                scores_out(name, score);
                best_four(panel);
            }
        } else {
            wait_for_input();
        }
    }
    // Only the panel is left, so it is safe to wait on it.
    while let Ok(click) = panel.try_get_mouse() {
        if let Some(next) = choice(click) {
            return next;
        }
    }
    Next::Leave
}

pub fn main() {
    let panel = GraphWin::new("Pete – A – Maze ", 300, 200);
    panel.set_background("white");
    panel.set_coords(0, 0, 100, 100);
    label(&panel, 50.0, 90.0, "Pete – A – Maze").set_size(18);
    button(&panel, 0, "New Player", "pale green");
    button(&panel, 2, "Exit", "pink");
    best_four(&panel);
    let mut next = loop {
        match slot_of(panel.get_mouse()) {
            Some(0) => break Next::AskName,
            Some(2) => break Next::Leave,
            _ => {}
        }
    };
    let mut name = String::new();
    loop {
        next = match next {
            Next::AskName => match ask_name(&panel) {
                Some(typed) => {
                    name = typed;
                    Next::Play
                }
                None => Next::Leave,
            },
            Next::Play => play(&panel, &name),
            Next::Leave => break,
        };
    }
    panel.close();
}
