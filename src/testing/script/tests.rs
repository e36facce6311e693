//! What each line of a script is read as.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::scene::{Event, Keystroke};
use crate::values::{Color, FontStyle, Key, Point};

/// What is most likely to upset a lexer.
const PIECES: [&str; 20] = [
    "\"", "\\", "#", "#add", "\n", "\r", "\t", " ", "“", "”", "n", "é", "漢", "\u{feff}", "\u{a0}",
    "-", "nowait", "end", "7", "Ada",
];

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, stop: usize) -> usize {
        self.0.random_range(0..stop)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn flag(&mut self) -> bool {
        self.0.random()
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Dice) -> T) -> Option<T> {
        self.flag().then(|| make(self))
    }

    fn text(&mut self) -> String {
        (0..self.below(5)).map(|_| self.pick(&PIECES)).collect()
    }

    fn number(&mut self) -> f64 {
        let fraction = self.0.random_range(-500.0..500.0);
        self.pick(&[0.0, 20.0, -1.0, 1e300, 1e-9, fraction])
    }

    fn point(&mut self) -> Point {
        Point { x: self.number(), y: self.number() }
    }

    fn key(&mut self) -> Key {
        let latin = char::from(self.0.random::<u8>());
        let odd = self.pick(&PIECES).chars().next().unwrap();
        self.pick(&[
            Key::Char(latin),
            Key::Char(odd),
            Key::Enter,
            Key::F(12),
            Key::Shift,
            Key::PageUp,
        ])
    }

    fn input(&mut self) -> Input {
        let clicks = self.pick(&[Clicks::Single, Clicks::Again, Clicks::Right]);
        match self.below(12) {
            0 | 1 => Input::Click(Place::Pixel(self.point()), clicks),
            2 => Input::Type(self.text()),
            3 => {
                let key = self.key();
                // Shift is part of a character already.
                let shift = !matches!(key, Key::Char(_)) && self.flag();
                Input::Key(Keystroke {
                    key,
                    shift,
                    control: self.flag(),
                    alt: self.flag(),
                    repeat: false,
                })
            }
            4 => Input::Event(Event::Hold(self.key())),
            5 => Input::Event(Event::LetGo(self.key())),
            6 => Input::Event(Event::Pointer(Some(self.point()))),
            7 => Input::Event(Event::Select(self.below(9), self.below(9))),
            8 => Input::Event(Event::Focus(self.flag())),
            9 => Input::Event(if self.flag() { Event::MouseDown } else { Event::Release }),
            10 => Input::Event(Event::Wheel(self.pick(&[-3, 1, i32::MIN]))),
            _ => Input::Event(Event::Close),
        }
    }

    fn command(&mut self) -> Command {
        match self.below(8) {
            0 => Command::Window(Role::Titled(self.text(), self.maybe(|dice| dice.below(3)))),
            1 => Command::Wait(Duration::from_nanos(self.0.random_range(0..86_400_000_000_000))),
            2 => Command::WaitPolls(1 + self.below(99)),
            3 => Command::Answer { line: self.text(), nowait: self.flag() },
            _ => Command::Input { input: self.input(), nowait: self.flag() },
        }
    }
}

#[test]
fn any_recorded_move_written_out_and_parsed_again_is_the_same_move() {
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(0));
    for _ in 0..20_000 {
        let command = dice.command();
        assert_eq!(command_in(&command.to_string()), command, "{command}");
    }
}

fn command_in(line: &str) -> Command {
    parse(line).unwrap_or_else(|why| panic!("{line}\n{why}")).body.remove(0).command
}

fn circle() -> Shapes {
    Shapes { kind: Kind::Class("Circle"), ..Shapes::default() }
}

#[test]
fn each_command_that_is_never_recorded_is_read() {
    let click =
        |place| Command::Input { input: Input::Click(place, Clicks::Single), nowait: false };
    let drag = Input::Drag(Place::Corner(circle().into()), Place::Text("a".into()));
    let pixel = |x, y| Place::Pixel(Point::new(x, y));
    let input = |input| Command::Input { input, nowait: false };
    for (line, command) in [
        ("double-click 1 2.5", input(Input::Click(pixel(1, 2.5), Clicks::Double))),
        ("press -1 2", input(Input::Click(pixel(-1, 2.0), Clicks::Held))),
        ("drag 1 2 to 3 4", input(Input::Drag(pixel(1, 2.0), pixel(3, 4.0)))),
        ("window first", Command::Window(Role::First)),
        ("window newest", Command::Window(Role::Newest)),
        ("window nearest 1 2", Command::Window(Role::Nearest(1.0, 2.0))),
        ("click center", click(Place::Center)),
        ("click Circle", click(Place::From(Point::new(0, 0), circle().into()))),
        ("click 1 -2 from Circle", click(Place::From(Point::new(1, -2), circle().into()))),
        ("drag corner of Circle to \"a\" nowait", Command::Input { input: drag, nowait: true }),
        ("wait until still", Command::WaitUntilStill),
        ("remember", Command::Remember(None)),
        ("remember number \"a\"", Command::Remember(Some("a".into()))),
        ("screenshot a.png", Command::Screenshot("a.png".into())),
        ("dump \"a b\"", Command::Dump("a b".into())),
        ("expect closed", Command::Expect(Check::Closed)),
        ("expect exit", Command::Expect(Check::Exit)),
    ] {
        assert_eq!(command_in(line), command, "{line}");
    }
}

#[test]
fn each_check_is_read_alone_or_beside_another() {
    let text = |exactly| Wording::Text { words: "a".into(), exactly };
    let both = || vec!["a".to_string(), "b".into()];
    let number = |label, is_change| Wording::Number { label, values: -2.5..=-2.5, is_change };
    let (at, color) = (Point::new(1, 2), Color::BLACK);
    let pixels = |count, every, within| Fact::Pixel(Pixels { count, at, color, every, within });
    for (check, fact) in [
        (r#""a""#, Fact::Shows(text(false))),
        (r#"exactly "a""#, Fact::Shows(text(true))),
        (r#"order "a" "b""#, Fact::Shows(Wording::Order(both()))),
        (r#"line "a" "b""#, Fact::Shows(Wording::Line(None, both()))),
        (r#"2-4 line "a" "b""#, Fact::Shows(Wording::Line(Some(2..=4), both()))),
        ("number -2.5", Fact::Shows(number(None, false))),
        (r#"number "a" changed by -2.5"#, Fact::Shows(number(Some("a".into()), true))),
        (r#"file "f""#, Fact::File("f".into(), None)),
        (r#"file "f" exactly "a""#, Fact::File("f".into(), Some(text(true)))),
        (r#"printed "a""#, Fact::Printed(text(false))),
        ("Shape", Fact::Shapes(Shapes::default())),
        ("Line", Fact::Shapes(Shapes { kind: Kind::Class("Line"), ..circle() })),
        ("5+ Circle", Fact::Shapes(Shapes { count: Some(5..=usize::MAX), ..circle() })),
        ("Circle has changed", Fact::Changed(circle())),
        ("sometime Circle", Fact::Sometime(circle(), None)),
        ("sometime Circle moving left", Fact::Sometime(circle(), Some(Direction::Left))),
        (r#"Circle spells "A_?""#, Fact::Spells(circle(), "A_?".into())),
        ("size 1 2", Fact::Size(1.0, 2.0)),
        ("pixel 1 2 black", pixels(None, None, None)),
        ("3 pixel 1 2 #000 every 40 within 5", pixels(Some(3..=3), Some(40.0), Some(5.0))),
        ("background black", Fact::Background(color)),
        ("windows 2", Fact::Windows(2)),
        ("sound", Fact::Sound(String::new())),
        (r#"sound "a""#, Fact::Sound("a".into())),
    ] {
        let line = format!("expect {check} or not loosely {check} or strictly {check} # why");
        let command = command_in(&line);
        let read = command.claims().iter().map(|it| (&it.fact, it.negated, it.is_loose));
        let wanted = [(&fact, false, None), (&fact, true, Some(true)), (&fact, false, Some(false))];
        assert_eq!(Vec::from_iter(read), wanted, "{line}");
    }
}

#[test]
fn each_quality_of_a_shape_is_read() {
    let line = r#"expect Circle exactly "a" fill black outline "" style "bold italic" width 1 angle 2
        opacity 0.5 at 3 4 every 5 size 6 7 within 8 in 1 2 3 4 visible new inside window inside Circle"#;
    let shapes = Shapes {
        text: Some("a".into()),
        is_whole_text: true,
        fill: Some(Color::BLACK),
        outline: Some(Color::NONE),
        style: Some(FontStyle::BoldItalic),
        width: Some(1.0),
        angle: Some(2.0),
        opacity: Some(0.5),
        at: Some(Point::new(3, 4)),
        every: Some(5.0),
        size: Some((6.0, 7.0)),
        within: Some(8.0),
        area: Some([Point::new(1, 2), Point::new(3, 4)]),
        is_visible: true,
        is_new: true,
        framing: Some(Framing::Inside),
        relation: Some((Relation::Inside, circle().into())),
        ..circle()
    };
    assert_eq!(command_in(&line.replace('\n', "")).claims()[0].fact, Fact::Shapes(shapes));
}

#[test]
fn each_part_of_a_rubric_is_read() {
    let text = r#"rubric "Lamp"
        seed 7
        name Étoile "star" Circle or Shape
        crate "my-crate" "0.4" "a" "b"
        given "all.txt"
        test "A" 2.5 points
            repeat 3 until windows 1
                if windows 2
                    close
                else
                    expect Étoile or lose 0.5 points # why
                end
            end
        end
        manual "B" 1 point # read it
        test "C" 0 points hidden
            needs "A"
            seeds 5
            given "own.txt" "x" 2 times
            expect Circle differs between seeds
            expect Circle on average
        end"#;
    let Script { title, seed, names, crates, givens, tests, .. } = parse(text).unwrap();
    assert_eq!((title.as_deref(), seed), (Some("Lamp"), Some(7)));
    assert_eq!(names[0].noun.as_deref(), Some("star"));
    assert_eq!(names[0].meanings, [circle(), Shapes::default()]);
    assert_eq!([&crates[0].name, &crates[0].version], ["my-crate", "0.4"]);
    assert_eq!(crates[0].features, ["a", "b"]);
    assert_eq!((&*givens[0].path, &givens[0].contents), ("all.txt", &None));

    let [a, b, c] = &tests[..] else { panic!("{tests:?}") };
    assert_eq!(a.row, Row { name: "A".into(), points: 2.5, ..Row::default() });
    assert!(matches!(a.body[0].command, Command::RepeatUntil(3, _)));
    let Line { body, otherwise, .. } = &a.body[0].body[0];
    assert_eq!(body[0].command, command_in("close"));
    assert_eq!((otherwise[0].cost, &*otherwise[0].advice), (Some(0.5), "why"));
    let star = Shapes { kind: Kind::Named(names[0].clone()), ..circle() };
    assert_eq!(otherwise[0].command.claims()[0].fact, Fact::Shapes(star));

    assert_eq!((&*b.row.advice, b.row.is_manual), ("read it", true));
    assert_eq!((&*c.row.needs, c.row.is_hidden), (&[0][..], true));
    assert_eq!(c.seeds.map(u8::from), Some(5));
    assert_eq!(c.givens[0].contents, Some(("x".into(), 2)));
    assert_eq!(c.body[0].command, Command::Expect(Check::Differs(circle().into())));
    assert_eq!(c.body[1].command, Command::Expect(Check::Average(circle().into())));
}

#[test]
fn a_hash_starts_a_comment_wherever_no_colour_is_wanted() {
    for command in
        ["click 5 5", "window \"A\"", "expect Circle", "expect Circle fill #add", "wait 5"]
    {
        let script = parse(&format!("{command} #add a label")).unwrap();
        assert_eq!(script.body[0].command, parse(command).unwrap().body[0].command);
        assert_eq!(script.body[0].advice, "add a label");
    }
}

#[test]
fn shared_steps_are_the_lines_that_they_stand_for() {
    let shared = "to step $x $xy\nclick $x $xy\nend\n\
                  to greet $who twice\nrepeat 2\ntype $who\ndo STEP 1 2\nend\nend\n\
                  do greet \"A $x\" twice";
    let [repeat] = &parse(shared).unwrap().body[..] else { panic!("it is one block") };
    assert_eq!(repeat.command, Command::Repeat(2));
    let commands = Vec::from_iter(repeat.body.iter().map(|line| &line.command));
    assert_eq!(commands, [&command_in("type \"A $x\""), &command_in("click 1 2")]);
}

#[test]
fn a_malformed_rubric_names_its_line() {
    let test = "test \"A\" 1 point\nexpect exit\nend\n";
    let cases = [
        (format!("{test}{test}"), "line 4: it needs a name that no other"),
        (format!("{test}click 1 1"), "line 4: this script has tests"),
        (format!("{test}test \"B\" 2\n"), "line 4: the word is missing"),
        (format!("{test}test \"B\" -2 points"), "line 4: the points must be"),
        (format!("{test}test \"B\" 2 points\nneeds \"a\""), "line 5: no test above is named \"a\""),
        (
            format!("{test}test \"B\" 2 points\nclick 1 1\nend"),
            "line 6: the test that begins in line 4",
        ),
        (format!("test \"B\" 2 points\n{test}"), "line 2: test cannot stand inside a block"),
        (format!("{test}test \"B\" 2 points"), "line 4: this has no end"),
        (format!("given \"../x\"\n{test}"), "line 1: \"../x\" must lie inside"),
        (format!("given \"x\" \"y\" 99999999 times\n{test}"), "line 1: the file would be larger"),
        ("to go\nclick 1\nend".into(), "line 2: a number is missing"),
        ("to go $x\nclick $x 1\nend\ndo go left".into(), "line 4: in line 2, which this uses"),
        ("to go on\nend\ndo go no".into(), "line 3: no `to` above says how to go no; did you mean"),
        (
            "to go\ndo go\ndo go\nend\ndo go".into(),
            "line 5: in line 2, which this uses: the shared",
        ),
        ("name Text Circle".into(), "line 1: Text means something already"),
        (
            "name Pete Circle\nexpect Peet".into(),
            "line 2: unknown check \"Peet\"; did you mean \"Pete\"",
        ),
        ("expect Circle differs between seeds".into(), "line 1: only a test"),
        ("expect Circle or lose 1 point".into(), "line 1: only a test has points"),
        ("seeds 3".into(), "line 1: it is not in a test"),
        ("test \"A\" 1 point\nseeds 0".into(), "line 2: \"0\" is not a count from 1"),
        ("wait until expect \"Over\"".into(), "line 1: leave out the word expect after until"),
        ("repeat 3 until exit".into(), "line 1: until can ask only"),
    ];
    for (script, start) in cases {
        let error = parse(&script).unwrap_err();
        assert!(error.starts_with(start), "{script}\n{error}");
    }
}
