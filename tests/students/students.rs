//! A class of programs for the grader: `STUDENT` names one, and `STUDENT_FAULT` a fault to plant in it.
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

fn main() {
    match &*std::env::var("STUDENT").unwrap() {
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
