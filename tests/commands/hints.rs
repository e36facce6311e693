//! Hints at run time, and what rustc says of a beginner's first draft.

use std::collections::BTreeSet;
use std::fs;

use crate::rustc;
use crate::support::{Home, Outcome, example, in_project, run};

fn mistake(name: &str, script: &str) -> Outcome {
    run(&mut Home::new().scripted(example("test-programs"), &["mistake", name], script))
}

fn hints(outcome: &Outcome) -> Vec<&str> {
    outcome.err.lines().filter(|line| line.starts_with("graphwin: hint: ")).collect()
}

/// A mistake, a script that brings out its hint, some words of the hint, and the function in
/// `advice.rs` that follows its advice.
const MISTAKES: &[[&str; 4]] = &[
    ["score", "click 1 1", "changes the Text that is not drawn", "handle"],
    ["score", "repeat 5\nclick 1 1\nend", "write `.handle()`", "handle"],
    ["drawn-copy", "wait 600", "changes the Circle that is not drawn", "handle"],
    ["kept-copy", "click 1 1\nwait 600", "changes the Circle that is not drawn", "handle"],
    ["argument", "click 1 1", "changes the Circle that is not drawn", "handle"],
    ["two-copies", "wait 0", "changes the Circle that is not drawn", "handle"],
    ["name", "type \"Ada\"\nclick 1 1", "reads the Entry that is not drawn", "handle"],
    ["compared", "click 1 1", "a Text is never equal to its clone", "handle"],
    ["compared-group", "click 1 1", "never equal to its clone", "handle"],
    ["cells", "click 1 1", "clone() on a list", "list"],
    ["removed-in-loop", "click 1 1", "clone() on a list", "list"],
    ["to-vec", "click 1 1", "or to_vec()", "list"],
    ["key", "key a\nkey b", r#"unknown key "Lfet"; did you mean "Left"?"#, "key_name"],
    ["flash", "expect exit", "closed at once", "last_click"],
    ["unflushed", "wait 1100", "autoflush is off", "frames"],
    ["unflushed-std", "wait 0", "autoflush is off", "frames"],
    ["unflushed-still", "wait 3000\nexpect exit", "autoflush is off", "frames"],
    ["busy-frames", "wait 3000", "many times in each frame", "frames"],
    ["caps-lock", "key W\nkey W", "the key was 'W'", "both_cases"],
    ["caps-lock-name", "key W", "tests only for 'w'", "both_cases"],
    ["closed", "close\nwait 3000", r#"the window "Graphics Window" is closed"#, "until_closed"],
    ["zero-sleep", "wait 0", "the whole number 0", "fraction"],
    ["unread-checked", KEY_TO_SECOND, r#"the window "Second", which never reads"#, "raised"],
    ["unread-awaited", KEY_TO_SECOND, r#"the window "Second", which never reads"#, "raised"],
    ["unread-held", KEY_TO_SECOND, r#"the window "Second", which never reads"#, "raised"],
];
const KEY_TO_SECOND: &str = "window \"Second\"\nkey Right\nkey Right\nwait 100";

#[test]
fn each_mistake_gets_one_hint_that_names_its_line_and_quotes_only_code_that_compiles() {
    let read = |name| fs::read_to_string(in_project("tests/programs").join(name)).unwrap();
    let (mistakes, advice) = (read("mistakes.rs"), read("advice.rs"));
    for &[name, script, words, cure] in MISTAKES {
        let mark =
            format!("// hint: {}", if name.starts_with("unflushed") { "unflushed" } else { name });
        let line = 1 + mistakes.lines().position(|it| it.ends_with(&mark)).unwrap();
        let outcome = mistake(name, script);
        let [hint] = hints(&outcome)[..] else { panic!("{name}: {}", outcome.err) };
        assert!(hint.contains(&format!("mistakes.rs:{line}: ")) && hint.contains(words), "{hint}");

        let function =
            advice.split("\nfn ").find(|it| it.starts_with(&format!("{cure}("))).unwrap();
        for code in hint.split('`').skip(1).step_by(2) {
            assert!(function.contains(code), "{cure} lacks {code}");
        }
    }
}

#[test]
fn a_program_that_follows_the_advice_runs_with_no_hint() {
    let cures: BTreeSet<&str> = MISTAKES.iter().map(|[.., cure]| *cure).collect();
    for cure in cures {
        let script = match cure {
            "both_cases" => "key W\nkey w\nkey W",
            "until_closed" => "close\nwait 6000\nexpect exit",
            "raised" => "window \"Graphics Window\"\nkey Right\nexpect exit",
            "key_name" => "key Left\nexpect exit",
            "frames" => "wait 3000\nexpect exit",
            _ => "wait 3000\nclick 1 1",
        };
        let outcome =
            run(&mut Home::new().scripted(example("test-programs"), &["advice", cure], script));
        assert!(outcome.status == Some(0) && hints(&outcome).is_empty(), "{cure}: {}", outcome.err);
    }
}

#[test]
fn right_programs_get_no_hint_and_a_variable_turns_hints_off() {
    let home = Home::new();
    let mut quiet = home.scripted(example("test-programs"), &["mistake", "key"], "key a");
    for outcome in [
        mistake("right-copies", "wait 1000\nkey a\nexpect exit"),
        mistake("picture-only", "expect exit"),
        mistake("flushed", "wait 20000\nexpect exit"),
        mistake("both-cases", "type \"WAwaWA\""),
        mistake("entry-only", "type \"g\"\nexpect 1 Text text \"g\"\ntype \"o\"\nexpect exit"),
        mistake("bare-loops", "repeat 12\nclick 1 1\nwait 100\nend"),
        mistake("both-windows", "close\nwait 3000"),
        mistake("both-windows", KEY_TO_SECOND),
        mistake("early-key", "window \"Second\"\nkey a\nclick 1 1\nkey b\nwait 100"),
        run(quiet.env("GRAPHWIN_HINTS", "0")),
    ] {
        assert!(outcome.status == Some(0) && hints(&outcome).is_empty(), "{}", outcome.err);
    }
}

#[test]
fn a_program_that_draws_or_polls_with_no_window_is_ended_but_one_that_is_finishing_is_not() {
    let script = "close\nexpect exit";
    for name in ["moves", "moves-with-no-pause", "reshaping", "words", "new-shapes", "slowly"] {
        mistake(&format!("endless-{name}"), script).assert(0, &["still drawing"]);
    }
    mistake("endless-reads", script).assert(0, &["still reading an Entry"]);
    mistake("endless-polls", script).assert(0, &["still checking for input"]);
    for name in ["few-moves", "long-work"] {
        assert_eq!(mistake(name, "close\nwait 60000\nexpect exit").out, "finished\n");
    }
}

#[test]
fn a_missing_picture_is_looked_for_nearby_and_beside_cargo_toml() {
    let (home, project) = (Home::new(), Home::new());
    home.write("Cat.gif.png", "");
    project.write("Cargo.toml", "");
    project.write("dog.png", "");
    std::fs::create_dir_all(home.path("img/pets")).unwrap();
    home.write("img/dot.png", "");
    home.write("img/pets/rabbit.png", "");
    let dog = project.path("dog.png").display().to_string().replace('\\', "/");
    let folder = home.path("").file_name().unwrap().to_string_lossy().into_owned();
    for (asked, meant) in [
        ("cat.gif", "\"Cat.gif.png\"?"),
        ("dog.png", &dog),
        ("dgo.png", &dog),
        ("dot.png", "\"img/dot.png\"?"),
        ("Rabbit.png", "\"img/pets/rabbit.png\"?"),
        (r"img\rabbit.png", "\"img/pets/rabbit.png\"?"),
    ] {
        let mut command = home.command(example("photo_filter"), &[asked]);
        let outcome =
            run(command.env("CARGO_MANIFEST_DIR", project.path("")).env("HOME", project.path("")));
        outcome.assert_one_plain_line(&[
            "no such file in the folder",
            &folder,
            "did you mean",
            meant,
        ]);
    }
}

#[test]
fn rustc_names_the_fix_for_a_first_draft() {
    for (draft, advice) in [
        ("update(30)", "update_at(30)"),
        (r#"Image::new(at, "a.gif")"#, "Image::open(anchor"),
        ("Polygon::new(at, at, at)", "Polygon::new([a, b, c])"),
        ("Rectangle::new(at, at).get_width()", "get_outline_width()"),
        ("Circle::new(at, 5).get_height()", "shape.get_bottom() - shape.get_top()"),
        (r#"Circle::new(at, "5")"#, "parse::<f64>()"),
        ("Circle::new(at, Entry::new(at, 3).get_text())", "parse::<f64>()"),
        ("Circle::new(at, 5).set_fill((255, 0, 0))", "color_rgb(red, green, blue)"),
        (r#"at.set_fill("red")"#, "let dot = point.draw(&win);"),
        ("at.undraw()", "`Dot`"),
        ("Circle::new(at, 5).overlaps(&at)", "shape.contains(point)"),
    ] {
        let source =
            format!("use graphwin::*; fn main() {{ let at = Point::new(0, 0); {draft}; }}");
        rustc::check(&source).assert(1, &[advice]);
    }
}
