//! Autoflush off, redraws from a model, pauses with `std::thread::sleep`; Pete slides; extra counters and a HELP button.
use graphwin::*;
use std::collections::BTreeSet;
use std::time::Duration;

#[derive(Default, Clone, Copy, PartialEq)]
enum Screen {
    #[default]
    Menu,
    Name,
    Run,
    Done,
}

#[derive(Default)]
struct Model {
    screen: Screen,
    name: String,
    at: (i32, i32),
    steps: i32,
    trips: i32,
    help: bool,
    wires: BTreeSet<String>,
}

const GO: [i32; 4] = [195, 40, 295, 68];
const RESET: [i32; 4] = [195, 76, 295, 104];
const HELP: [i32; 4] = [195, 112, 295, 140];
const EXIT: [i32; 4] = [255, 4, 295, 28];

fn inside(b: [i32; 4], p: Point) -> bool {
    (b[0]..=b[2]).contains(&(p.x as i32)) && (b[1]..=b[3]).contains(&(p.y as i32))
}

fn words(win: &GraphWin, x: i32, y: i32, size: i32, color: &str, s: &str) -> Shape {
    let t = Text::new(Point::new(x, y), s);
    t.set_face("courier");
    t.set_size(size);
    t.set_text_color(color);
    t.draw(win).into()
}

fn slab(win: &GraphWin, x: f64, y: f64, w: f64, h: f64, fill: &str, edge: &str) -> Rectangle {
    let r =
        Rectangle::new(Point::new(x + w / 2.0, y + h / 2.0), Point::new(x - w / 2.0, y - h / 2.0));
    r.set_fill(fill);
    r.set_outline(edge);
    r.draw(win)
}

fn scores_in() -> Vec<(String, i32)> {
    let text = std::fs::read_to_string("top_scores.txt").unwrap_or_default();
    let mut all: Vec<(String, i32)> = text
        .lines()
        .filter_map(|l| l.rsplit_once(','))
        .filter_map(|(n, s)| Some((n.to_string(), s.trim().parse().ok()?)))
        .collect();
    all.sort_by_key(|it| it.1);
    all.truncate(4);
    all
}

// The newest game goes at the top of the file.
fn scores_out(name: &str, score: i32) {
    let old = std::fs::read_to_string("top_scores.txt").unwrap_or_default();
    std::fs::write("top_scores.txt", format!("{name},{score}\n{old}")).unwrap();
}

fn score(m: &Model) -> i32 {
    m.steps + 2 * m.trips
}

fn paint_panel(win: &GraphWin, m: &Model, drawn: &mut Vec<Shape>) {
    for old in drawn.drain(..) {
        old.undraw();
    }
    drawn.push(words(win, 120, 16, 16, "gold", "* Pete-a-Maze *"));
    let go = if m.screen == Screen::Name { "START!" } else { "NEW\nPLAYER" };
    let mut buttons = vec![(GO, go, "white"), (HELP, "HELP", "sky blue"), (EXIT, "EXIT", "salmon")];
    if matches!(m.screen, Screen::Run | Screen::Done) {
        buttons.push((RESET, "RESET", "yellow"));
    }
    for (b, caption, color) in buttons {
        let r = Rectangle::new(Point::new(b[0], b[1]), Point::new(b[2], b[3]));
        r.set_fill(color);
        drawn.push(r.draw(win).into());
        drawn.push(words(win, (b[0] + b[2]) / 2, (b[1] + b[3]) / 2, 9, "black", caption));
    }
    match m.screen {
        Screen::Menu | Screen::Done => {
            let mut table = format!("{:<12}{:>5}", "BEST", "PTS");
            for (name, points) in scores_in() {
                table += &format!("\n{name:<12}{points:>5}");
            }
            drawn.push(words(win, 95, 95, 11, "white", &table));
        }
        Screen::Name => drawn.push(words(win, 95, 65, 11, "white", "Player Name:")),
        Screen::Run => {
            drawn.push(words(win, 95, 50, 11, "white", &format!("Go, {}!", m.name)));
            drawn.push(words(win, 95, 80, 9, "white", &format!("Steps: {}", m.steps)));
            drawn.push(words(win, 95, 100, 9, "white", &format!("Alarms: {}", m.trips)));
            drawn.push(words(win, 95, 130, 11, "gold", &format!("Current score = {}", score(m))));
        }
    }
    let footer = if m.help { "Reach red. Orange costs 3." } else { "Purdue 150 years" };
    drawn.push(words(win, 150, 182, 9, "white", footer));
}

// Borders are named like "C3" (lying in column C) and "d2" (standing in row d).
fn border(first: u8, lane: i32, number: i32) -> String {
    format!("{}{number}", (first + lane as u8) as char)
}

fn open_field(m: &mut Model) -> (GraphWin, Rectangle) {
    let win = GraphWin::new(format!("{}'s maze", m.name), 400, 400);
    win.set_autoflush(false);
    win.set_background(color_rgb(255, 255, 255));
    for n in 0..100 {
        slab(&win, (n % 10 * 40 + 20) as f64, (n / 10 * 40 + 20) as f64, 40.0, 40.0, "", "gray80");
    }
    slab(&win, 20.0, 20.0, 40.0, 40.0, "green", "gray80");
    slab(&win, 380.0, 380.0, 40.0, 40.0, "red", "gray80");
    m.wires.clear();
    for lane in 0..10 {
        for number in 1..10 {
            let (mid, edge) = ((lane * 40 + 20) as f64, (number * 40) as f64);
            if random() >= 0.6 {
                slab(&win, mid, edge, 36.0, 5.0, "orange", "");
                m.wires.insert(border(b'A', lane, number));
            }
            if random() >= 0.6 {
                slab(&win, edge, mid, 5.0, 36.0, "orange", "");
                m.wires.insert(border(b'a', lane, number));
            }
        }
    }
    (m.at, m.steps, m.trips, m.screen) = ((0, 0), 0, 0, Screen::Run);
    let pete = slab(&win, 20.0, 20.0, 36.0, 36.0, "gold", "black");
    (win, pete)
}

fn walk(m: &mut Model, win: &GraphWin, pete: &mut Rectangle, click: Point) {
    let (x, y) = m.at;
    let (dx, dy) = ((click.x as i32 / 40 - x).signum(), (click.y as i32 / 40 - y).signum());
    let crossed = match (dx, dy) {
        (0, 0) => return,
        (0, _) => border(b'A', x, y.max(y + dy)),
        (_, 0) => border(b'a', y, x.max(x + dx)),
        _ => return,
    };
    for frame in 1..=8 {
        pete.undraw();
        let (px, py) = (x * 40 + 20 + dx * 5 * frame, y * 40 + 20 + dy * 5 * frame);
        *pete = slab(win, px as f64, py as f64, 36.0, 36.0, "gold", "black");
        update_at(40);
    }
    m.at = (x + dx, y + dy);
    m.steps += 1;
    m.trips += m.wires.contains(&crossed) as i32;
    if m.at == (9, 9) {
        slab(win, 200.0, 200.0, 320.0, 50.0, "white", "black");
        words(win, 200, 200, 14, "blue", "Finished!\nClick to Close");
        scores_out(&m.name, score(m));
        m.screen = Screen::Done;
    }
}

pub fn main() {
    let panel = GraphWin::new("Controls", 300, 200);
    panel.set_autoflush(false);
    panel.set_background("navy");
    let entry = Entry::new(Point::new(95, 95), 12);
    let mut m = Model::default();
    let mut drawn = Vec::new();
    let mut field: Option<(GraphWin, Rectangle)> = None;
    paint_panel(&panel, &m, &mut drawn);
    update();
    while panel.is_open() {
        if let Some(p) = panel.check_mouse() {
            if inside(EXIT, p) {
                return;
            } else if inside(HELP, p) {
                m.help = !m.help;
            } else if inside(GO, p) && m.screen != Screen::Name {
                field = None;
                m.screen = Screen::Name;
                entry.set_text("");
                entry.draw(&panel);
            } else if inside(GO, p) && !entry.get_text().trim().is_empty() {
                m.name = entry.get_text().trim().to_string();
                entry.undraw();
                field = Some(open_field(&mut m));
            } else if inside(RESET, p) && matches!(m.screen, Screen::Run | Screen::Done) {
                // The new window opens before the old one goes.
                field = Some(open_field(&mut m));
            }
            paint_panel(&panel, &m, &mut drawn);
            update();
        }
        if let Some((win, pete)) = &mut field
            && let Some(p) = win.check_mouse()
        {
            if m.screen == Screen::Done {
                field = None;
            } else {
                walk(&mut m, win, pete, p);
            }
            paint_panel(&panel, &m, &mut drawn);
            update();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}
