// Step 1: replace this with your name, the program's name, and what it does.
// handout.md describes each step. Change these functions' arguments and results as you need.

// Take this line out when all the functions are in use.
#![allow(unused)]

use graphwin::*;

fn main() {
    let panel = create_panel("Begin with Step 2");
    while panel.win.is_open() {
        // The pause keeps this loop from using the whole processor.
        sleep(0.01);
        if let Some(click) = panel.win.check_mouse() {
            // Step 2: find which control was clicked, and change the state of the game.
        }
    }
}

/// Step 2: the Game Panel. Add each object that you will need later.
struct Panel {
    win: GraphWin,
}

/// Step 2: opens the Game Panel, and returns the objects for all its states.
fn create_panel(words: &str) -> Panel {
    let win = GraphWin::new("Game Panel", 300, 200);
    Text::new(Point::new(150, 100), words).draw(&win);
    Panel { win }
}

/// Step 3: opens the Field at x, y, and returns it with Pete and the sensors. See `set_position`.
fn create_field(x: i32, y: i32) -> (GraphWin, Rectangle, Vec<String>) {
    todo!("Step 3")
}

/// Step 4: moves Pete one cell toward a click, and returns what that costs.
fn move_pete(pete: &Rectangle, click: Point, sensors: &[String]) -> u64 {
    todo!("Step 4")
}

/// Step 5: plays one game, checking both windows for clicks. Returns the control that ended it.
fn play_game(panel: &Panel, name: &str) -> String {
    todo!("Step 5")
}

/// Step 6: names the border between two cells, each given as (column, row).
fn border_between(start: (i32, i32), end: (i32, i32)) -> String {
    todo!("Step 6")
}

/// Step 7: draws the sensors, and returns the borders that have one.
fn create_sensors(win: &GraphWin) -> Vec<String> {
    todo!("Step 7")
}

/// Step 8: what a move adds to the score.
fn move_cost(crosses_sensor: bool) -> u64 {
    todo!("Step 8")
}

/// Step 9: adds a game to top_scores.txt. See `std::fs::File::options`.
fn scores_out(name: &str, score: u64) {
    todo!("Step 9")
}

/// Step 9: returns the four lowest scores in top_scores.txt. See `std::fs::read_to_string`.
fn scores_in() -> Vec<(String, u64)> {
    todo!("Step 9")
}
