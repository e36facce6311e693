//! A class of programs for the grader: `STUDENT` names one, and `STUDENT_FAULT` a fault to plant in it.

mod unruly;

fn main() {
    match &*std::env::var("STUDENT").unwrap() {
        "unruly" => unruly::main(),
        "still" => unruly::still_picture(),
        other => panic!("there is no student called {other}"),
    }
}
