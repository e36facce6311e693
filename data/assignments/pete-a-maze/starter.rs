// Step 1: replace this with your name, the program's name, and what it does.
// handout.md describes each step. Change these functions' arguments and results as you need.

// Take this line out when all the functions are in use.
#![allow(unused)]

use graphwin::*;

fn main() {
    let panel = create_panel();
    while panel.is_open() {
        // This sleeps until something happens in any window.
        wait_for_input();
        if let Some(click) = panel.check_mouse() {
            // Step 2: find which control was clicked, and change the state of the game.
        }
        // Steps 4 and 5: if the Field is open, check it for a click too.
    }
}

/// Step 2: opens the Game Panel, and returns it with its objects.
fn create_panel() -> GraphWin {
    let panel = GraphWin::new("Game Panel", 300, 200);
    Text::new(Point::new(150, 100), "Begin with Step 2").draw(&panel);
    panel
}

/// Step 3: opens the Field, and returns it with Pete.
fn create_field() -> (GraphWin, Rectangle) {
    todo!("Step 3")
}

/// Step 4: moves Pete for a click. Step 5 adds the finish, and Step 8 the score.
fn move_pete(field: &GraphWin, pete: &Rectangle, click: Point) {
    todo!("Step 4")
}

/// Step 6: names the border between two cells, each given as (column, row).
fn border_between(from: (i32, i32), to: (i32, i32)) -> String {
    todo!("Step 6")
}

/// Step 7: draws the sensors, and returns the borders that have one.
fn create_sensors(field: &GraphWin) -> Vec<String> {
    todo!("Step 7")
}

/// Step 9: adds a game to top_scores.txt. See `std::fs::OpenOptions`.
fn scores_out(name: &str, score: u32) {
    todo!("Step 9")
}

/// Step 9: returns the four lowest scores in top_scores.txt. See `std::fs::read_to_string`.
fn scores_in() -> Vec<(String, u32)> {
    todo!("Step 9")
}
