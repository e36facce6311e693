// Part 1: replace this with your name, the program's name, and what it does.
// handout.md describes each part. Change these functions' arguments and results as you need.

// Take this line out when all the functions are in use.
#![allow(unused)]

use graphwin::*;

/// Part 2: the control panel. Add each object that you will need later.
struct ControlPanel {
    win: GraphWin,
}

/// Part 2: opens the control panel, and returns its objects.
fn create_control_panel() -> ControlPanel {
    let win = GraphWin::new("Welcome to:", 300, 250);
    Text::new(Point::new(150, 125), "Begin with Part 2").draw(&win);
    ControlPanel { win }
}

/// Part 3: the game panel. Add its objects, and what you need to know of its round.
struct GamePanel {
    win: GraphWin,
}

/// Part 3: opens a game panel, and returns it with a secret word. See `randrange`.
fn create_game_panel(words: &[String], score_so_far: u64) -> (GamePanel, String) {
    todo!("Part 3")
}

/// Part 3: the words in words.txt. See `std::fs::read_to_string`.
fn read_words() -> Vec<String> {
    todo!("Part 3")
}

/// Part 4: turns a piece red, and lets it fall out of the window.
fn drop_piece(piece: &Polygon) {
    todo!("Part 4")
}

/// Part 5: opens the control panel, and plays a game for each NEW until QUIT.
fn main() {
    let control = create_control_panel();
    while control.win.is_open() {
        // The pause keeps this loop from using the whole processor.
        sleep(0.01);
        if let Some(click) = control.win.check_mouse() {
            // Part 5: find which control was clicked.
        }
    }
}

/// Part 6: plays rounds, checking both windows for clicks. Returns the control that ended the game.
fn play_game(control: &ControlPanel, words: &[String]) -> String {
    todo!("Part 6")
}

/// Part 7: shows that the round is won.
fn win_round(panel: &GamePanel) {
    todo!("Part 7")
}

/// Part 8: shows that the game is over.
fn lose_round(panel: &GamePanel, word: &str) {
    todo!("Part 8")
}
