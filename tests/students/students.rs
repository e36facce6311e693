//! A class of programs for the grader: the file's name, `STUDENT+FAULT`, chooses one and a fault
//! to plant in it.
//! The solutions and their faults are model-written, from the handouts alone.

mod guess_blocking;
mod guess_odd;
mod guess_one_main;
mod guess_polling;
mod pete_blocking;
mod pete_odd;
mod pete_one_main;
mod pete_polling;
mod unruly;

use std::path::Path;
use std::sync::LazyLock;

/// The grader passes on no argument and no variable.
static NAME: LazyLock<String> = LazyLock::new(|| {
    let program = std::env::args().next().unwrap();
    Path::new(&program).file_stem().unwrap().to_str().unwrap().to_string()
});

fn planted_fault() -> &'static str {
    NAME.split_once('+').unwrap().1
}

fn main() {
    match NAME.split_once('+').unwrap().0 {
        "guess_blocking" => guess_blocking::main(),
        "guess_odd" => guess_odd::main(),
        "guess_one_main" => guess_one_main::main(),
        "guess_polling" => guess_polling::main(),
        "pete_blocking" => pete_blocking::main(),
        "pete_odd" => pete_odd::main(),
        "pete_one_main" => pete_one_main::main(),
        "pete_polling" => pete_polling::main(),
        "unruly" => unruly::main(),
        "still" => unruly::still_picture(),
        other => panic!("there is no student called {other}"),
    }
}
