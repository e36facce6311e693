// Step 1: replace this with your name, the program's name, and what it does.
// handout.md describes each step. Change these functions' arguments and results as you need.

// Take this line out when all the functions are in use.
#![allow(unused)]

use graphwin::*;

fn main() {
    let controls = create_controls();
    while controls.win.is_open() {
        // The pause keeps this loop from using the whole processor.
        sleep(0.01);
        if let Some(click) = controls.win.check_mouse() {
            // Step 2: find which button was clicked.
        }
    }
}

/// Step 2: the window of controls. Add each object that you will need later.
struct Controls {
    win: GraphWin,
}

/// Step 2: opens the window of controls, and returns its objects.
fn create_controls() -> Controls {
    let win = GraphWin::new("Toss Controls", 260, 300);
    Text::new(Point::new(130, 150), "Begin with Step 2").draw(&win);
    Controls { win }
}

/// Step 3: opens the Lawn, and returns it with the bag.
fn create_lawn() -> (GraphWin, Circle) {
    todo!("Step 3")
}

/// Step 4: the number in an Entry, if it has one that is in range.
fn read_number(entry: &Entry, least: f64, most: f64) -> Option<f64> {
    todo!("Step 4")
}

/// Step 5: flies the bag and brings it back, and returns how far it went.
fn throw_bag(bag: &Circle, angle: f64, power: f64) -> f64 {
    todo!("Step 5")
}

/// Step 6: shows how the last throw went, and how the game stands.
fn show_result(controls: &Controls, distance: f64, thrown: i32, hits: i32) {
    todo!("Step 6")
}
