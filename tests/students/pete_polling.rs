//! Tidy structs and small functions; polls both windows with `sleep`; draws and undraws each group.
use graphwin::*;
use std::io::Write;

const FILE: &str = "top_scores.txt";

fn fault(name: &str) -> bool {
    crate::planted_fault() == name
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Initial,
    Naming,
    Playing,
    Over,
}

struct Panel {
    win: GraphWin,
    main_box: Rectangle,
    main_label: Text,
    exit_box: Rectangle,
    reset_box: Rectangle,
    reset_label: Text,
    table: Text,
    prompt: Text,
    entry: Entry,
    under_entry: Entry,
    player: Text,
    score: Text,
}

struct Field {
    win: GraphWin,
    pete: Rectangle,
    col: i32,
    row: i32,
    sensors: Vec<(i32, i32)>,
}

fn rect(x1: i32, y1: i32, x2: i32, y2: i32, color: &str) -> Rectangle {
    let r = Rectangle::new(Point::new(x1, y1), Point::new(x2, y2));
    r.set_fill(color);
    r
}

fn scores_in() -> Vec<(String, i32)> {
    let mut text = std::fs::read_to_string(FILE).unwrap_or_default();
    if fault("never_read") {
        text = "Pete,24\nSam,31\nAlex,35\nKim,40\n".to_string();
    }
    let mut list = Vec::new();
    for line in text.lines() {
        if let Some((name, score)) = line.rsplit_once(',') {
            list.push((name.to_string(), score.trim().parse::<i32>().unwrap_or(999)));
        }
    }
    if fault("text_sort") {
        list.sort_by_key(|it| it.1.to_string());
    } else {
        list.sort_by_key(|it| it.1);
    }
    list.truncate(if fault("top_three") { 3 } else { 4 });
    list
}

fn scores_out(name: &str, score: i32) {
    if fault("overwrite") {
        std::fs::write(FILE, format!("{name},{score}\n")).unwrap();
        return;
    }
    let mut file = std::fs::OpenOptions::new().append(true).create(true).open(FILE).unwrap();
    writeln!(file, "{name},{score}").unwrap();
}

fn make_panel() -> Panel {
    let win = GraphWin::new("Game Panel", 300, 200);
    win.set_background("light grey");
    rect(0, 0, 300, 36, "black").draw(&win);
    let title = Text::new(
        Point::new(150, 18),
        if fault("other_title") { "Maze Runner" } else { "Pete-A-Maze" },
    )
    .draw(&win);
    title.set_size(18);
    title.set_text_color("gold");
    let main_box = rect(8, 162, 128, 192, "light green").draw(&win);
    let main_label = Text::new(main_box.get_center(), "NEW PLAYER").draw(&win);
    if fault("label_covered") {
        rect(22, 162, 114, 192, "light green").draw(&win);
    }
    let exit_box = rect(222, 162, 292, 192, "tomato").draw(&win);
    Text::new(exit_box.get_center(), if fault("exit_says_quit") { "QUIT" } else { "EXIT" })
        .draw(&win);
    let reset_box = rect(138, 162, 212, 192, "yellow");
    let reset_label = Text::new(reset_box.get_center(), "RESET");
    let table = Text::new(Point::new(150, 98), "");
    let prompt = Text::new(Point::new(70, 95), "Player Name:");
    let entry = Entry::new(Point::new(205, 95), 14);
    let player = Text::new(Point::new(150, 75), "");
    let score = Text::new(Point::new(150, 115), "");
    Panel {
        win,
        main_box,
        main_label,
        exit_box,
        reset_box,
        reset_label,
        table,
        prompt,
        under_entry: entry.clone(),
        entry,
        player,
        score,
    }
}

fn show(p: &Panel, state: State) {
    p.table.undraw();
    p.prompt.undraw();
    p.entry.undraw();
    p.under_entry.undraw();
    p.player.undraw();
    p.score.undraw();
    p.reset_box.undraw();
    p.reset_label.undraw();
    p.main_label.set_text(if state == State::Naming { "START!" } else { "NEW PLAYER" });
    if state == State::Initial
        || state == State::Over
        || (state == State::Naming && fault("scores_stay"))
    {
        let mut text = "TOP SCORES".to_string();
        for (name, score) in scores_in() {
            text += &format!("\n{name}   {score}");
        }
        p.table.set_text(text);
        p.table.draw(&p.win);
    }
    if state == State::Naming {
        p.prompt.draw(&p.win);
        if fault("entry_twice") {
            p.under_entry.draw(&p.win);
        }
        p.entry.set_text("");
        p.entry.draw(&p.win);
    }
    if state == State::Playing {
        p.player.draw(&p.win);
        if !fault("score_not_shown") {
            p.score.draw(&p.win);
        }
    }
    if state == State::Playing || (state == State::Over && !fault("no_reset_when_over")) {
        p.reset_box.draw(&p.win);
        p.reset_label.draw(&p.win);
    }
}

fn draw_sensor(win: &GraphWin, x: i32, y: i32, flat: bool) {
    let color = if fault("sensors_orange_red") { "orange red" } else { "orange" };
    let (before, after, fill) = if fault("sensors_outlined") { (0, 1, "") } else { (2, 3, color) };
    let sensor = match flat {
        true => rect(x - 18, y - before, x + 18, y + after, fill),
        false => rect(x - before, y - 18, x + after, y + 18, fill),
    };
    sensor.set_outline(color);
    if !fault("sensors_not_drawn") {
        sensor.draw(win);
    }
}

// A sensor is remembered by the pixel at the middle of its border.
fn make_sensors(win: &GraphWin) -> Vec<(i32, i32)> {
    if fault("same_maze") {
        seed(177);
    }
    let chance = if fault("sensors_60_percent") { 0.6 } else { 0.4 };
    let mut list = Vec::new();
    for lane in 0..10 {
        for border in 1..10 {
            let (mid, edge) = (lane * 40 + 20, border * 40);
            if random() < chance {
                draw_sensor(win, mid, edge, true);
                list.push((mid, edge));
            }
            if random() < chance {
                draw_sensor(win, edge, mid, false);
                list.push((edge, mid));
            }
        }
    }
    list
}

fn make_field() -> Field {
    let win = GraphWin::new("The Field", 400, 400);
    if !fault("field_not_white") {
        win.set_background("white");
    }
    for row in 0..10 {
        for col in 0..10 {
            let color = match (col, row) {
                (0, 0) => "green",
                (9, 9) => "red",
                _ => "",
            };
            rect(col * 40, row * 40, col * 40 + 40, row * 40 + 40, color)
                .draw(&win)
                .set_outline(if fault("grey_grid") { "grey" } else { "light grey" });
        }
    }
    let sensors = make_sensors(&win);
    let far = if fault("pete_32") { 34 } else { 38 };
    let pete =
        rect(2, 2, far, far, if fault("yellow_pete") { "yellow" } else { "gold" }).draw(&win);
    Field { win, pete, col: 0, row: 0, sensors }
}

// Gives back what the click cost.
fn move_pete(f: &mut Field, click: Point) -> i32 {
    let dx = ((click.x / 40.0) as i32 - f.col).signum();
    let dy = ((click.y / 40.0) as i32 - f.row).signum();
    if fault("first_ignored_click_crashes") && (f.col, f.row) == (0, 0) && dx != 0 && dy != 0 {
        panic!("no border has been crossed yet");
    }
    if dx == 0 && dy == 0 {
        return if fault("own_cell_costs") { 1 } else { 0 };
    }
    let slips = (fault("diagonal_down_right") && dx > 0 && dy > 0)
        || (fault("diagonal_up_left") && dx < 0 && dy < 0);
    if dx != 0 && dy != 0 && !slips {
        return 0;
    }
    if fault("cannot_go_up") && dy < 0
        || fault("cannot_go_left") && dx < 0
        || fault("cannot_go_down") && dy > 0
    {
        return 0;
    }
    let border = (f.col * 40 + 20 + dx * 20, f.row * 40 + 20 + dy * 20);
    f.col += dx;
    f.row += dy;
    if fault("leaves_a_trail") {
        f.pete = rect(2, 2, 38, 38, "gold").draw(&f.win);
        f.pete.move_by((f.col - dx) * 40, (f.row - dy) * 40);
    }
    if !fault("slides_while_polling") {
        f.pete.move_by(dx * 40, dy * 40);
    }
    if (fault("free_left") && dx < 0) || (fault("free_down") && dy > 0) {
        return 0;
    }
    let missed =
        (fault("sensor_ignored_left") && dx < 0) || (fault("sensor_ignored_down") && dy > 0);
    if f.sensors.contains(&border) && !missed {
        if fault("sensor_costs_four") { 4 } else { 3 }
    } else {
        1
    }
}

pub fn main() {
    let panel = make_panel();
    let mut state = State::Initial;
    let mut field: Option<Field> = None;
    let mut name = String::new();
    let mut score = 0;
    let mut old_sensors = Vec::new();
    show(&panel, state);
    while panel.win.is_open() {
        if let Some(click) = panel.win.check_mouse() {
            let mut begin = false;
            if panel.exit_box.contains(click) {
                let dead = match state {
                    State::Initial => fault("exit_dead_initial"),
                    State::Playing => fault("exit_dead_playing"),
                    State::Over => field.is_none() && fault("exit_dead_after_close"),
                    State::Naming => false,
                };
                if !dead {
                    break;
                }
            } else if panel.main_box.contains(click) {
                if state == State::Naming {
                    name = panel.entry.get_text().trim().to_string();
                    begin = !name.is_empty() || fault("empty_name_starts");
                } else if !(state == State::Playing && fault("new_player_dead_playing")
                    || state == State::Over
                        && field.is_none()
                        && fault("new_player_dead_after_close"))
                {
                    field = None;
                    state = State::Naming;
                    show(&panel, state);
                }
            } else if panel.reset_box.is_drawn() && panel.reset_box.contains(click) {
                begin = true;
            }
            if begin {
                if let Some(old) = field.take() {
                    old.win.close();
                }
                let mut new = make_field();
                if fault("old_sensors_count") {
                    new.sensors.extend(&old_sensors);
                    old_sensors = new.sensors.clone();
                }
                field = Some(new);
                if !(state == State::Playing && fault("reset_keeps_score")
                    || fault("only_text_is_reset"))
                {
                    score = 0;
                }
                state = State::Playing;
                panel.player.set_text(format!("Player: {name}"));
                panel.score.set_text(format!(
                    "Score: {}",
                    if fault("only_text_is_reset") { 0 } else { score }
                ));
                show(&panel, state);
            }
        }
        if let Some(f) = &mut field
            && let Some(click) = f.win.check_mouse()
        {
            if state == State::Over {
                f.win.close();
                field = None;
                if fault("swallows_a_click") {
                    panel.win.get_mouse();
                }
            } else {
                let before = score;
                score += move_pete(f, click);
                panel.score.set_text(format!(
                    "Score: {}",
                    if fault("score_one_behind") { before } else { score }
                ));
                if f.col == 9 && f.row == 9 && !fault("never_finishes") {
                    assert!(!fault("crashes_at_finish"));
                    let y = if fault("finish_at_top") { 60 } else { 200 };
                    Text::new(
                        Point::new(200, y),
                        if fault("other_message") {
                            "You made it!"
                        } else {
                            "Finished! Click to Close"
                        },
                    )
                    .draw(&f.win)
                    .set_size(18);
                    scores_out(&name, if fault("saves_before_last_move") { before } else { score });
                    state = State::Over;
                    show(&panel, state);
                }
            }
        }
        if let Some(f) = field.as_ref().filter(|_| fault("slides_while_polling")) {
            let at = f.pete.get_center();
            let step = |cell: i32, now: f64| (f64::from(cell * 40 + 20) - now).clamp(-8.0, 8.0);
            f.pete.move_by(step(f.col, at.x), step(f.row, at.y));
        }
        sleep(0.02);
    }
    if let Some(f) = field {
        f.win.close();
    }
    panel.win.close();
}
