//! Pete-A-Maze, by the graphwin developers: a model answer for Purdue's CS 177.
//!
//! Step 1: the player walks Pete from the green corner to the red one. A move costs
//! 1, or 3 across an orange sensor, and the lowest score wins.

use std::{fs, io::Write};

use graphwin::*;

const LETTERS: [&str; 10] = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J"];
pub const SENSOR_CHANCE: f64 = 0.4;

/// Step 1: answers the Game Panel's controls until EXIT is clicked.
pub fn main() {
    let panel = create_panel(&top_scores());
    let mut control = String::new();
    while control != "EXIT" && panel.win.is_open() {
        if control == "NEW PLAYER" {
            update_panel(&panel, "naming", "Player Name:");
        }
        let name = panel.name_box.get_text().trim().to_string();
        if (control == "START!" || control == "RESET") && !name.is_empty() {
            control = play_game(&panel, &name);
        } else {
            control = check_panel(&panel);
        }
    }
    panel.win.close();
}

/// Step 2: the Game Panel. Its green control is NEW PLAYER and START! by turns.
pub struct Panel {
    pub win: GraphWin,
    pub info: Text,
    pub name_box: Entry,
    pub reset: Rectangle,
    reset_label: Text,
    pub green: Rectangle,
    green_label: Text,
    pub exit: Rectangle,
}

/// Step 2: opens the Game Panel, and returns the objects for all its states.
pub fn create_panel(words: &str) -> Panel {
    let win = GraphWin::new("Game Panel", 300, 200);
    win.set_position(80, 80);
    win.set_background("light grey");
    label(150, 24, "Pete-A-Maze", 22, "black").draw(&win);
    let info = label(150, 100, words, 12, "black").draw(&win);
    let name_box = Entry::new(Point::new(150, 130), 24);
    name_box.set_fill("white");
    let reset = rectangle(5, 165, 75, 30, "yellow", "black");
    let reset_label = label(42, 180, "RESET", 12, "black");
    let green = rectangle(88, 165, 124, 30, "green", "black").draw(&win);
    let green_label = label(150, 180, "NEW PLAYER", 12, "white").draw(&win);
    let exit = rectangle(220, 165, 75, 30, "red", "black").draw(&win);
    label(257, 180, "EXIT", 12, "white").draw(&win);
    Panel { win, info, name_box, reset, reset_label, green, green_label, exit }
}

/// Step 2: shows some words, and the objects for the state "naming" or "playing".
pub fn update_panel(panel: &Panel, state: &str, words: &str) {
    panel.info.set_text(words);
    panel.green_label.set_text(if state == "naming" { "START!" } else { "NEW PLAYER" });
    panel.name_box.undraw();
    panel.reset.undraw();
    panel.reset_label.undraw();
    if state == "naming" {
        panel.name_box.set_text("");
        panel.name_box.draw(&panel.win);
    } else if state == "playing" {
        panel.reset.draw(&panel.win);
        panel.reset_label.draw(&panel.win);
    }
}

/// Step 2: the label of the control that has been clicked, or "" for none.
fn check_panel(panel: &Panel) -> String {
    // The pause keeps the loops that call this from using the whole processor.
    sleep(0.01);
    if let Some(click) = panel.win.check_mouse() {
        return control_at(panel, click);
    }
    String::new()
}

/// Step 2: the label of the control that a click is on, or "" for none.
pub fn control_at(panel: &Panel, click: Point) -> String {
    if is_inside(&panel.exit, click) {
        return "EXIT".to_string();
    } else if is_inside(&panel.green, click) {
        return panel.green_label.get_text();
    } else if is_inside(&panel.reset, click) && panel.green_label.get_text() != "START!" {
        return "RESET".to_string();
    }
    String::new()
}

/// Step 2: whether a click is on a control.
fn is_inside(control: &Rectangle, click: Point) -> bool {
    let (p1, p2) = (control.get_p1(), control.get_p2());
    let (x, y) = (click.get_x(), click.get_y());
    p1.get_x() <= x && x <= p2.get_x() && p1.get_y() <= y && y <= p2.get_y()
}

/// Step 2: makes a Rectangle from its top-left corner, width and height.
pub fn rectangle(x: i32, y: i32, w: i32, h: i32, fill: &str, outline: &str) -> Rectangle {
    let shape = Rectangle::new(Point::new(x, y), Point::new(x + w, y + h));
    shape.set_fill(fill);
    shape.set_outline(outline);
    shape
}

/// Step 2: makes a bold Text.
pub fn label(x: i32, y: i32, words: &str, size: i32, color: &str) -> Text {
    let text = Text::new(Point::new(x, y), words);
    text.set_size(size);
    text.set_style("bold");
    text.set_text_color(color);
    text
}

/// Step 3: opens the Field at x, y, and returns it with Pete and the sensors.
pub fn create_field(x: i32, y: i32) -> (GraphWin, Rectangle, Vec<String>) {
    let field = GraphWin::new("The Field", 400, 400);
    field.set_position(x, y);
    field.set_background("white");
    for row in 0..10 {
        for column in 0..10 {
            rectangle(40 * column, 40 * row, 40, 40, "", "light grey").draw(&field);
        }
    }
    rectangle(0, 0, 40, 40, "green", "light grey").draw(&field);
    rectangle(360, 360, 40, 40, "red", "light grey").draw(&field);
    let sensors = create_sensors(&field);
    let pete = rectangle(2, 2, 36, 36, "gold", "black").draw(&field);
    (field, pete, sensors)
}

/// Step 4: moves Pete one cell toward a click, and returns what that costs.
pub fn move_pete(pete: &Rectangle, click: Point, sensors: &[String]) -> u64 {
    let (column, row) = cell_at(pete.get_center());
    let (click_column, click_row) = cell_at(click);
    let right = (click_column - column).clamp(-1, 1);
    let down = (click_row - row).clamp(-1, 1);
    // A click in his own cell gives no step, and one off his row and column two.
    if right.abs() + down.abs() != 1 {
        return 0;
    }
    pete.move_by(40 * right, 40 * down);
    let border = border_between((column, row), (column + right, row + down));
    move_cost(sensors.contains(&border))
}

/// Step 4: the column and the row that a point is in, each from 0 to 9.
pub fn cell_at(point: Point) -> (i32, i32) {
    (point.get_x() as i32 / 40, point.get_y() as i32 / 40)
}

/// Step 5: plays until the Field closes, and returns the last control, or "".
fn play_game(panel: &Panel, name: &str) -> String {
    let (field, pete, sensors) = create_field(400, 80);
    let message = label(200, 200, "Finished! Click to Close", 18, "black");
    let (mut control, mut score) = (String::new(), 0);
    update_panel(panel, "playing", &format!("{name}\nScore: {score}"));
    while control != "EXIT" && control != "NEW PLAYER" && panel.win.is_open() && field.is_open() {
        if let Some(click) = field.check_mouse() {
            if is_finished(&pete) {
                break;
            }
            score += move_pete(&pete, click, &sensors);
            panel.info.set_text(format!("{name}\nScore: {score}"));
            if is_finished(&pete) {
                message.draw(&field);
                scores_out(name, score);
                panel.info.set_text(top_scores());
            }
        }
        control = check_panel(panel);
        if control == "RESET" {
            let center = pete.get_center();
            pete.move_by(20.0 - center.get_x(), 20.0 - center.get_y());
            message.undraw();
            score = 0;
            panel.info.set_text(format!("{name}\nScore: {score}"));
        }
    }
    field.close();
    panel.info.set_text(top_scores());
    control
}

/// Step 5: whether Pete is on the red cell.
pub fn is_finished(pete: &Rectangle) -> bool {
    cell_at(pete.get_center()) == (9, 9)
}

/// Step 6: A1 is the first border down column A, and b1 the first along row b.
pub fn border_between(start: (i32, i32), end: (i32, i32)) -> String {
    if start.0 == end.0 {
        return format!("{}{}", LETTERS[start.0 as usize], start.1.max(end.1));
    }
    format!("{}{}", LETTERS[start.1 as usize].to_lowercase(), start.0.max(end.0))
}

/// Step 7: draws a sensor on about 40% of the borders, and returns those.
fn create_sensors(win: &GraphWin) -> Vec<String> {
    let mut sensors = Vec::new();
    for row in 0..10 {
        for column in 0..10 {
            // The border on the right of this cell, and then the one below it.
            if column < 9 && random() < SENSOR_CHANCE {
                rectangle(40 * column + 38, 40 * row + 2, 5, 36, "orange", "").draw(win);
                sensors.push(border_between((column, row), (column + 1, row)));
            }
            if row < 9 && random() < SENSOR_CHANCE {
                rectangle(40 * column + 2, 40 * row + 38, 36, 5, "orange", "").draw(win);
                sensors.push(border_between((column, row), (column, row + 1)));
            }
        }
    }
    sensors
}

/// Step 8: what a move adds to the score.
pub fn move_cost(crosses_sensor: bool) -> u64 {
    if crosses_sensor { 3 } else { 1 }
}

/// Step 9: adds one game to the end of top_scores.txt.
fn scores_out(name: &str, score: u64) {
    let old = read_score_file();
    // An editor may have left the last line without its ending.
    let start = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
    let result = match fs::File::options().append(true).create(true).open("top_scores.txt") {
        Ok(mut file) => writeln!(file, "{start}{name},{score}"),
        Err(error) => Err(error),
    };
    if let Err(error) = result {
        eprintln!("Cannot add {name},{score} to top_scores.txt: {error}");
    }
}

/// Step 9: reads top_scores.txt, and returns the four lowest scores.
fn scores_in() -> Vec<(String, u64)> {
    let mut scores = Vec::new();
    for line in read_score_file().split(['\r', '\n']) {
        let (name, number) = line.rsplit_once(',').unwrap_or(("", ""));
        if let Ok(score) = number.trim().parse() {
            scores.push((name.to_string(), score));
        } else if !line.trim().is_empty() {
            eprintln!("Not a name and a score in top_scores.txt: {line}");
        }
    }
    scores.sort_by_key(|game| game.1);
    scores.truncate(4);
    scores
}

/// Step 9: the text of top_scores.txt, or "" if there is none.
fn read_score_file() -> String {
    let bytes = fs::read("top_scores.txt").unwrap_or_default();
    String::from_utf8_lossy(&bytes).to_string()
}

/// Step 9: the top scores as the Game Panel lists them.
fn top_scores() -> String {
    let mut table = "TOP SCORES".to_string();
    for (name, score) in scores_in() {
        table += &format!("\n{name}    {score}");
    }
    table
}
