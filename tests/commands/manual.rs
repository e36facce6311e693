//! The manual's code does what the manual says.

use crate::pairs::{self, VARIABLES, blocks, first_code, page, rows};
use crate::rustc;
use crate::support::{Home, run};

/// What the code in a table takes for granted.
const SETTING: &str = "
    let win = GraphWin::default();
    let (click, mut due) = (Point::new(0, 0), 0.5);
    let (ball, mut balls) = (Circle::new(click, 5), vec![Circle::new(click, 5)]);
    let mut ages = std::collections::BTreeMap::from([(name.clone(), 19)]);
    let (on_click, on_move, on_key, tick) = (|_: Point| {}, |_: Point| {}, |_: Key| {}, || {});
";

/// A program with a function for each piece of code.
fn program<'a>(import: &str, pieces: impl IntoIterator<Item = &'a str>) -> String {
    let function =
        |(number, code)| format!("fn piece_{number}() {{ {VARIABLES} {SETTING} {code}; }}\n");
    let functions: String = pieces.into_iter().enumerate().map(function).collect();
    format!("#![allow(unused)] use {import}::*; fn main() {{}}\n{functions}")
}

#[test]
fn rustc_builds_each_pair_and_it_prints_what_the_page_says() {
    let (pairs, home) = (pairs::all(), Home::new());
    // Linking is slow, so they are modules of one program.
    let (mut modules, mut calls) = (String::new(), String::new());
    for (number, pair) in pairs.iter().enumerate() {
        modules += &format!("mod pair_{number} {{ {} pub fn run() {{ main() }} }}\n", pair.rust);
        calls += &format!("pair_{number}::run();");
    }
    let program = rustc::build(&format!("{modules} fn main() {{ {calls} }}"), &home);
    // They end with no click, which gets a hint.
    let outcome = run(home.scripted(program, &[], "expect exit").env("GRAPHWIN_HINTS", "0"));
    outcome.assert(0, &[]);
    assert_eq!(outcome.out, String::from_iter(pairs.into_iter().map(|pair| pair.output)));
}

#[test]
fn rustc_gives_each_listed_error_and_accepts_its_fix() {
    let rows = rows(&page("from-python.md"), "What the compiler says");
    assert!(rows.len() > 10);
    for row in &rows {
        let outcome = rustc::check(&program("graphwin", [first_code(&row[1])]));
        let numbers = row[0].split('`').filter(|it| it.starts_with("E0"));
        let errors = numbers.map(|number| format!("error[{number}]"));
        // Some messages have no number.
        let mut errors = errors.chain([format!("error: {}", first_code(&row[0]))]);
        assert!(errors.any(|it| outcome.err.contains(&it)), "{row:?}: {}", outcome.err);
    }
    rustc::check(&program("graphwin", rows.iter().map(|row| first_code(&row[2])))).assert(0, &[]);
}

#[test]
fn rustc_builds_each_listed_panic_and_its_fix_runs() {
    let (rows, home) = (rows(&page("from-python.md"), "Why a program stops"), Home::new());
    assert!(rows.len() > 5);
    let mut arms = String::new();
    for (number, cell) in rows.iter().flat_map(|row| &row[1..]).enumerate() {
        arms += &format!("\"{number}\" => {{ {}; }}", first_code(cell));
    }
    let source = format!(
        "#![allow(unused, arithmetic_overflow, unconditional_panic)]
        fn main() {{ {VARIABLES} match &*std::env::args().last().unwrap() {{ {arms} _ => {{}} }} }}"
    );
    let program = rustc::build(&source, &home);
    let run_piece = |number: usize| run(&mut home.command(&program, &[&number.to_string()]));
    for (number, row) in rows.iter().enumerate() {
        run_piece(2 * number).assert(101, &[first_code(&row[0])]);
        run_piece(2 * number + 1).assert(0, &[]);
    }
}

#[test]
fn rustc_accepts_each_statement() {
    let rows = rows(&page("from-python.md"), "Statements");
    assert!(rows.len() > 20);
    rustc::check(&program("graphwin", rows.iter().map(|row| first_code(&row[1])))).assert(0, &[]);
}

#[test]
fn rustc_accepts_what_stands_for_tk() {
    let rows = rows(&page("porting.md"), "Tk");
    assert!(rows.len() >= 7);
    let source = program("graphwin::more", rows.iter().map(|row| first_code(&row[1])));
    rustc::check(&source).assert(0, &[]);
}

#[test]
fn rustc_builds_the_tutorials_game_with_keys_and_it_can_be_won() {
    let games = blocks(&page("tutorial.md"), "rust");
    let (game, home) = (games.iter().find(|it| it.contains("Eat the dots")).unwrap(), Home::new());
    let script = "
        key Up
        expect 2 Circle
        repeat 2
            key Left
        end
        repeat 4
            key Right
        end
        expect \"All eaten!\"
    ";
    run(&mut home.scripted(rustc::build(game, &home), &[], script)).assert(0, &["ok 2"]);
}
