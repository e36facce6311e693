// Part 1: replace this with your name, the program's name, and what it does.
// handout.md describes each part. Change these functions' arguments and results as you need.

// Take this line out when all the functions are in use.
#![allow(unused)]

use graphwin::*;

/// Part 5: opens the control panel, and waits for NEW or QUIT.
fn main() {
    let control = create_control_panel();
    while control.is_open() {
        // This sleeps until something happens in any window.
        wait_for_input();
        if let Some(click) = control.check_mouse() {
            // Part 5: find which control was clicked.
        }
    }
}

/// Part 2: opens the control panel, and returns it with its objects.
fn create_control_panel() -> GraphWin {
    let control = GraphWin::new("Welcome to:", 300, 250);
    Text::new(Point::new(150, 125), "Begin with Part 2").draw(&control);
    control
}

/// Part 3: opens the game panel, and returns it with its objects and the secret word.
/// See `std::fs::read_to_string` and `randrange`.
fn create_game_panel() -> (GraphWin, String) {
    todo!("Part 3")
}

/// Part 4: turns a piece red, and lets it fall out of the window.
fn drop_piece(piece: &Polygon) {
    todo!("Part 4")
}

/// Part 6: plays rounds until the game ends, checking both windows for clicks.
fn play_game(control: &GraphWin) {
    todo!("Part 6")
}

/// Part 7: shows that the round is won.
fn win_round(game: &GraphWin) {
    todo!("Part 7")
}

/// Part 8: shows that the game is over.
fn lose_round(game: &GraphWin) {
    todo!("Part 8")
}
