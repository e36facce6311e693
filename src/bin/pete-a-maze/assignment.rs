//! Pete-A-Maze, by the graphwin developers: a model answer to the Purdue CS177 project.
//!
//! The Game Panel takes the player's name and shows the scores. In the Field the player walks Pete
//! from the green corner to the red one. A move costs 1, or 3 across an orange sensor, and the
//! lowest score wins. The scores are kept in `top_scores.txt`, one `name,score` a line.
//!
//! Step N below is the handout's TODO #N. This header and `main` are Step 1.

use std::fs::{self, OpenOptions};
use std::io::Write;

use graphwin::*;

/// The middle of the first row of top scores, and the distance to the next, in pixels.
pub const TABLE_TOP: i32 = 69;
pub const ROW_HEIGHT: i32 = 16;

/// Step 1: runs the game until EXIT is clicked or the panel is closed.
pub fn main() {
    let mut panel = create_panel();
    let mut open_field: Option<Field> = None;
    let mut maze_number = 0;
    update_panel(&mut panel, State::Initial, &scores_in());

    while panel.win.is_open() {
        wait_for_input();
        if let Some(click) = panel.win.check_mouse() {
            if clicked(&panel.exit, click) {
                // The windows close when `main` ends.
                return;
            } else if clicked_green(&panel, click) && panel.state != State::Naming {
                // NEW PLAYER closes any Field, and asks for a name.
                open_field = None;
                update_panel(&mut panel, State::Naming, &[]);
            } else if clicked_green(&panel, click) && accept_name(&mut panel) {
                // START! deals a new maze.
                maze_number = randrange(0, 1_000_000);
                open_field = Some(start_game(&mut panel, maze_number));
            } else if clicked(&panel.reset, click) {
                open_field = Some(start_game(&mut panel, maze_number));
            }
        }

        let Some(field) = &mut open_field else { continue };
        if let Some(click) = field.win.check_mouse() {
            move_pete(field, &panel, click);
        }
        if panel.state == State::Playing && is_finished(field) {
            scores_out(&panel.name, field.score);
            update_panel(&mut panel, State::Over, &scores_in());
        } else if field.win.is_closed() {
            // Closing the Field before the finish is giving up, so no score is saved here.
            open_field = None;
            update_panel(&mut panel, State::Over, &scores_in());
        }
    }
}

/// Step 1: starts a game. One number always gives the same sensors, so RESET can keep the maze.
fn start_game(panel: &mut Panel, maze_number: u64) -> Field {
    update_panel(panel, State::Playing, &[]);
    seed(maze_number);
    create_field(400, 80)
}

/// The four states of the Game Panel.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Initial,
    Naming,
    Playing,
    Over,
}

/// The Game Panel and its objects. The green control is NEW PLAYER and START! by turns.
pub struct Panel {
    pub win: GraphWin,
    pub state: State,
    pub name: String,
    title_bar: Rectangle,
    title: Text,
    pub reset: Rectangle,
    reset_label: Text,
    pub green: Rectangle,
    green_label: Text,
    pub exit: Rectangle,
    exit_label: Text,
    name_prompt: Text,
    pub name_box: Entry,
    pub name_warning: Text,
    player: Text,
    score: Text,
}

/// Step 2: opens the Game Panel, and makes and returns the objects for all of its states.
pub fn create_panel() -> Panel {
    let win = GraphWin::new("Game Panel", 300, 200);
    win.set_position(80, 80);
    win.set_background("light grey");
    // Changes now show when the program next checks for input, so none is seen half done.
    win.set_autoflush(false);

    let name_box = Entry::new(Point::new(150, 97), 24);
    name_box.set_fill("white");
    name_box.set_max_length(20);
    Panel {
        win,
        state: State::Initial,
        name: String::new(),
        title_bar: rectangle(0, 0, 300, 40, "white", ""),
        title: label(150, 20, "Pete-A-Maze", 22, "bold", "black"),
        reset: rectangle(5, 165, 75, 30, "yellow", "black"),
        reset_label: label(42, 180, "RESET", 12, "bold", "black"),
        green: rectangle(88, 165, 124, 30, "green", "black"),
        green_label: label(150, 180, "NEW PLAYER", 12, "bold", "white"),
        exit: rectangle(220, 165, 75, 30, "red", "black"),
        exit_label: label(257, 180, "EXIT", 12, "bold", "white"),
        name_prompt: label(150, 68, "Player Name:", 13, "bold", "black"),
        name_box,
        name_warning: label(150, 119, "A name cannot be blank.", 10, "bold", "red4"),
        player: label(150, 56, "", 13, "normal", "black"),
        score: label(150, 80, "", 18, "bold", "black"),
    }
}

/// Step 2: undraws the panel's objects, and draws those that belong to a state.
pub fn update_panel(panel: &mut Panel, state: State, top_scores: &[(String, u64)]) {
    panel.state = state;
    let win = &panel.win;
    win.clear();
    panel.title_bar.draw(win);
    panel.title.draw(win);
    panel.exit.draw(win);
    panel.exit_label.draw(win);
    panel.green.draw(win);
    panel.green_label.set_text(if state == State::Naming { "START!" } else { "NEW PLAYER" });
    panel.green_label.draw(win);
    if state == State::Playing || state == State::Over {
        panel.reset.draw(win);
        panel.reset_label.draw(win);
    }

    if state == State::Naming {
        panel.name_prompt.draw(win);
        // The last name is selected, so that typing replaces it.
        panel.name_box.set_text(&panel.name);
        panel.name_box.select_all();
        panel.name_box.draw(win);
    } else if state == State::Playing {
        set_text_to_fit(&panel.player, &panel.name, 290);
        panel.player.draw(win);
        panel.score.set_text("Score: 0");
        panel.score.draw(win);
    } else {
        draw_top_scores(win, top_scores);
    }
}

/// Step 2: whether a click is on a control. One that is not drawn takes no clicks.
pub fn clicked(control: &Rectangle, click: Point) -> bool {
    control.is_drawn() && control.contains(click)
}

/// Step 2: a double click counts once here, or it would press both NEW PLAYER and START!.
pub fn clicked_green(panel: &Panel, click: Point) -> bool {
    clicked(&panel.green, click) && !panel.win.was_double_click()
}

/// Step 2: takes the player's name from the Entry. If it is blank, says so and returns false.
pub fn accept_name(panel: &mut Panel) -> bool {
    let name = panel.name_box.get_text().trim().to_string();
    if name.is_empty() {
        panel.name_warning.undraw();
        panel.name_warning.draw(&panel.win);
        return false;
    }
    panel.name = name;
    true
}

/// The Field and its objects. Borders are kept by name: see Step 6.
pub struct Field {
    pub win: GraphWin,
    pub pete: Rectangle,
    pub sensors: Vec<String>,
    /// One border for each move so far.
    pub crossed: Vec<String>,
    pub score: u64,
    pub message_plate: Rectangle,
    pub message: Text,
}

/// Step 3: opens the Field at a place on the screen, and returns it with Pete.
pub fn create_field(screen_x: i32, screen_y: i32) -> Field {
    let win = GraphWin::new("The Field", 400, 400);
    win.set_position(screen_x, screen_y);
    win.set_background("white");
    win.set_autoflush(false);

    for row in 0..10 {
        for column in 0..10 {
            let fill = match (column, row) {
                (0, 0) => "green",
                (9, 9) => "red",
                _ => "",
            };
            rectangle(40 * column, 40 * row, 40, 40, fill, "light grey").draw(&win);
        }
    }
    let sensors = create_sensors(&win);
    let pete = rectangle(2, 2, 36, 36, "gold", "black").draw(&win);

    // These two are drawn in Step 5.
    let message_plate = rectangle(104, 187, 192, 26, "white", "black");
    let message = label(200, 200, "Finished! Click to Close", 12, "normal", "black");
    Field { win, pete, sensors, crossed: Vec::new(), score: 0, message_plate, message }
}

/// Step 4: moves Pete one cell toward a click in his row or column.
pub fn move_pete(field: &mut Field, panel: &Panel, click: Point) {
    // Step 5: after the finish a click closes the Field, unless it is half of a double click.
    if is_finished(field) {
        if !field.win.was_double_click() {
            field.win.close();
        }
        return;
    }

    let (column, row) = cell_at(field.pete.get_center());
    let (click_column, click_row) = cell_at(click);
    // `signum` gives -1, 0 or 1.
    let right = (click_column - column).signum();
    let down = (click_row - row).signum();
    let is_own_cell = right == 0 && down == 0;
    let is_diagonal = right != 0 && down != 0;
    if is_own_cell || is_diagonal {
        return;
    }
    field.pete.move_by(40 * right, 40 * down);

    // Steps 6 and 8: note the border that he crossed, and score it.
    let border = border_between((column, row), (column + right, row + down));
    field.score += move_cost(&border, &field.sensors);
    field.crossed.push(border);
    panel.score.set_text(format!("Score: {}", field.score));

    // Step 5: that move may have ended the game.
    if is_finished(field) {
        field.message_plate.draw(&field.win);
        field.message.draw(&field.win);
        // Clicks that are still waiting were not meant for the message.
        field.win.clear_input();
    }
}

/// Step 4: the column and the row that a point is in, each from 0 to 9.
pub fn cell_at(point: Point) -> (i32, i32) {
    ((point.x as i32 / 40).clamp(0, 9), (point.y as i32 / 40).clamp(0, 9))
}

/// Step 5: whether Pete is on the red cell.
pub fn is_finished(field: &Field) -> bool {
    cell_at(field.pete.get_center()) == (9, 9)
}

/// Step 6: names the border between two neighbouring cells. Going down column A the borders are
/// A1, A2 and so on; going along row b they are b1, b2 and so on.
pub fn border_between(from: (i32, i32), to: (i32, i32)) -> String {
    let (column, row) = from;
    let (next_column, next_row) = to;
    if column == next_column {
        format!("{}{}", (b'A' + column as u8) as char, row.max(next_row))
    } else {
        format!("{}{}", (b'a' + row as u8) as char, column.max(next_column))
    }
}

/// Step 7: draws a sensor on each border with a chance of 40%, and returns those borders.
pub fn create_sensors(win: &GraphWin) -> Vec<String> {
    let mut sensors = Vec::new();
    for row in 0..10 {
        for column in 0..10 {
            let (x, y) = (40 * column, 40 * row);
            // Along each row: a vertical sensor on this cell's right, unless that is the edge.
            if column < 9 && random() < 0.4 {
                rectangle(x + 38, y + 2, 5, 36, "orange", "").draw(win);
                sensors.push(border_between((column, row), (column + 1, row)));
            }
            // Down each column: a horizontal sensor under this cell, unless that is the edge.
            if row < 9 && random() < 0.4 {
                rectangle(x + 2, y + 38, 36, 5, "orange", "").draw(win);
                sensors.push(border_between((column, row), (column, row + 1)));
            }
        }
    }
    sensors
}

/// Step 8: what a move across a border costs.
pub fn move_cost(border: &String, sensors: &[String]) -> u64 {
    if sensors.contains(border) { 3 } else { 1 }
}

/// Step 9: adds one game to the end of `top_scores.txt`.
fn scores_out(name: &str, score: u64) {
    let mut line = format!("{name},{score}\n");
    // An editor may have left the last line without its ending.
    let old = fs::read("top_scores.txt").unwrap_or_default();
    if !old.is_empty() && !old.ends_with(b"\n") {
        line.insert(0, '\n');
    }
    let file = OpenOptions::new().append(true).create(true).open("top_scores.txt");
    if let Err(error) = file.and_then(|mut file| file.write_all(line.as_bytes())) {
        eprintln!("Cannot add {name},{score} to top_scores.txt: {error}");
    }
}

/// Step 9: reads `top_scores.txt` into a list of names and scores, and returns the lowest four.
fn scores_in() -> Vec<(String, u64)> {
    let mut scores = Vec::new();
    let bytes = fs::read("top_scores.txt").unwrap_or_else(|error| {
        eprintln!("No scores were read from top_scores.txt: {error}");
        Vec::new()
    });
    // Notepad may start a file with the invisible mark U+FEFF.
    let text = String::from_utf8_lossy(&bytes).replace('\u{feff}', "");
    for line in text.split(['\r', '\n']) {
        // The score is after the last comma, since a name may have one too.
        let (name, number) = line.rsplit_once(',').unwrap_or((line, ""));
        if let Ok(score) = number.trim().parse() {
            scores.push((name.trim().to_string(), score));
        } else if !line.trim().is_empty() {
            eprintln!("Skipped {line:?} in top_scores.txt: it is not a name, a comma and a score");
        }
    }
    lowest_four(scores)
}

/// Step 9: the four lowest scores, lowest first. Equal scores stay in order of play.
pub fn lowest_four(mut scores: Vec<(String, u64)>) -> Vec<(String, u64)> {
    scores.sort_by_key(|(_name, score)| *score);
    scores.truncate(4);
    scores
}

/// Step 9: lists the top scores in the Game Panel, with a dash for each empty place.
fn draw_top_scores(win: &GraphWin, top_scores: &[(String, u64)]) {
    label(150, 53, "TOP SCORES", 10, "bold", "black").draw(win);
    for place in 0..4 {
        let y = TABLE_TOP + ROW_HEIGHT * place as i32;
        label(48, y, &format!("{}.", place + 1), 10, "normal", "black").draw(win);
        let name = label(60, y, "-", 10, "normal", "black").draw(win);
        if let Some((player, score)) = top_scores.get(place) {
            let points = label(258, y, "", 10, "bold", "black").draw(win);
            set_text_to_fit(&points, &score.to_string(), 80);
            set_text_to_fit(&name, player, 190 - points.get_width());
            // A Text is centred, so moving it by half its width lines up its edge.
            points.move_by(-points.get_width() / 2, 0);
        }
        name.move_by(name.get_width() / 2, 0);
    }
}

/// Makes an undrawn Rectangle from its top-left corner and its size. The colour `""` is none.
pub fn rectangle(x: i32, y: i32, width: i32, height: i32, fill: &str, outline: &str) -> Rectangle {
    let rectangle = Rectangle::new(Point::new(x, y), Point::new(x + width, y + height));
    rectangle.set_fill(fill);
    rectangle.set_outline(outline);
    rectangle
}

/// Makes an undrawn Text.
pub fn label(x: i32, y: i32, words: &str, size: i32, style: &str, color: &str) -> Text {
    let text = Text::new(Point::new(x, y), words);
    text.set_size(size);
    text.set_style(style);
    text.set_text_color(color);
    text
}

/// Sets the words of a Text, and cuts them short if they are wider than `room` pixels.
pub fn set_text_to_fit(text: &Text, words: &str, room: i32) {
    // No letter is narrower than a pixel, so there is no use in trying more than this.
    let mut words: String = words.chars().take(room as usize).collect();
    text.set_text(&words);
    while text.get_width() > room && words.pop().is_some() {
        text.set_text(format!("{words}…"));
    }
}
