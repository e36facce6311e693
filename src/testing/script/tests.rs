//! Any script, written out and parsed again, is the same script.

use std::sync::Arc;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::scene::{Form, Keystroke};
use crate::values::{Color, FontStyle, Key, Point};

/// What is most likely to upset a lexer.
const PIECES: [&str; 20] = [
    "\"", "\\", "#", "#add", "\n", "\r", "\t", " ", "“", "”", "n", "é", "漢", "\u{feff}", "\u{a0}",
    "-", "nowait", "end", "7", "Ada",
];

struct Dice(Xoshiro256PlusPlus, Vec<Arc<Name>>);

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

    fn color(&mut self) -> Color {
        let any = Color::from_pixel(self.0.random());
        self.pick(&[any, Color::NONE, Color::BLACK, Color::from_pixel(0xd3d3d3)])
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
        let clicks = self.pick(&[
            Clicks::Single,
            Clicks::Double,
            Clicks::Again,
            Clicks::Held,
            Clicks::Right,
        ]);
        match self.below(16) {
            13 => Input::Drag(Place::Corner(Box::new(self.shapes())), Place::Pixel(self.point())),
            14 => Input::MouseButton(self.flag()),
            15 => Input::Wheel(self.pick(&[-3, 1, i32::MIN])),
            10 => Input::Click(Place::Center, clicks),
            11 => Input::Click(Place::From(self.point(), Box::new(self.shapes())), clicks),
            12 => Input::Click(Place::Corner(Box::new(self.shapes())), clicks),
            0 => Input::Click(Place::Pixel(self.point()), clicks),
            1 => Input::Click(Place::Text(self.text()), clicks),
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
            4 => Input::Hold(self.key()),
            5 => Input::Release(self.key()),
            6 => Input::Move(self.point()),
            7 => Input::Select(self.below(9), self.below(9)),
            8 => Input::Focus(self.flag()),
            _ => Input::Close,
        }
    }

    fn count(&mut self) -> Count {
        self.maybe(|dice| dice.below(3)..=dice.pick(&[2, 4, usize::MAX]))
    }

    fn texts(&mut self) -> Vec<String> {
        (0..2 + self.below(3)).map(|_| self.text()).collect()
    }

    fn shapes(&mut self) -> Shapes {
        let other = (self.below(4) == 0).then(|| Box::new(self.plain_shapes()));
        Shapes {
            relation: other.map(|other| (self.pick(Relation::ALL), other)),
            ..self.plain_shapes()
        }
    }

    fn plain_shapes(&mut self) -> Shapes {
        let text = self.maybe(Dice::text);
        Shapes {
            count: None,
            kind: match (self.below(4), self.1.last()) {
                (0, Some(name)) => Kind::Named(name.clone()),
                (1, _) => Kind::Any,
                _ => Kind::Class(self.pick(&Form::KINDS)),
            },
            fill: self.maybe(Dice::color),
            outline: self.maybe(Dice::color),
            at: self.maybe(Dice::point),
            every: self.maybe(|dice| 1.0 + dice.number().abs()),
            size: self.maybe(|dice| (dice.number(), dice.number())),
            within: self.maybe(Dice::number),
            is_whole_text: text.is_some() && self.flag(),
            text,
            style: self.maybe(|dice| dice.pick(&[FontStyle::Bold, FontStyle::BoldItalic])),
            width: self.maybe(Dice::number),
            angle: self.maybe(Dice::number),
            opacity: self.maybe(Dice::number),
            area: self.maybe(|dice| [dice.point(), dice.point()]),
            is_visible: self.flag(),
            is_new: self.flag(),
            framing: self.maybe(|dice| dice.pick(Framing::ALL)),
            relation: None,
        }
    }

    fn wording(&mut self) -> Wording {
        match self.below(4) {
            0 => Wording::Text { words: self.text(), exactly: self.flag() },
            1 => Wording::Order(self.texts()),
            2 => Wording::Line(self.count(), self.texts()),
            _ => Wording::Number {
                label: self.maybe(Dice::text),
                value: self.number(),
                is_change: self.flag(),
            },
        }
    }

    fn claim(&mut self) -> Claim {
        let fact = match self.below(10) {
            0 => Fact::Shows(self.wording()),
            1 if self.flag() => Fact::Printed(self.wording()),
            1 => Fact::File(self.text(), self.maybe(Dice::wording)),
            2 => Fact::Size(self.number(), self.number()),
            3 => Fact::Pixel(Pixels {
                count: self.count(),
                at: self.point(),
                color: self.color(),
                every: self.maybe(|_| 40.0),
                within: self.maybe(Dice::number),
            }),
            4 => Fact::Changed(self.shapes()),
            5 => Fact::Sometime(self.shapes(), self.maybe(|dice| dice.pick(Direction::ALL))),
            6 => Fact::Spells(self.shapes(), self.text()),
            7 => Fact::Background(self.color()),
            8 if self.flag() => Fact::Sound(self.text()),
            8 => Fact::Windows(self.below(3)),
            _ => Fact::Shapes(Shapes { count: self.count(), ..self.shapes() }),
        };
        Claim { fact, negated: self.flag(), is_loose: self.maybe(Dice::flag) }
    }

    fn condition(&mut self) -> Condition {
        (0..=self.below(3)).map(|_| self.claim()).collect()
    }

    fn givens(&mut self) -> Vec<Given> {
        let given = |dice: &mut Dice| Given {
            line_number: 0,
            path: format!("a{}", dice.text().replace('\\', "")),
            contents: dice.maybe(|dice| (dice.text(), dice.below(3))),
        };
        (0..self.below(3)).map(|_| given(self)).collect()
    }

    fn test(&mut self, place: usize) -> Test {
        let (name, points) = (format!("{place}{}", self.text()), self.pick(&[0.0, 2.5, 10.0]));
        if place == 1 {
            return Test {
                name,
                points,
                marking: Marking::Manual,
                advice: "read it".into(),
                ..Test::default()
            };
        }
        let mut body = self.block(0);
        let last = if self.flag() {
            Check::Differs(self.shapes().into())
        } else {
            Check::Average(self.shapes().into())
        };
        for check in [Check::Holds(self.condition()), last] {
            body.push(Line { cost: self.maybe(|_| 0.5), ..Command::Expect(check).into() });
        }
        let marking = if place == 2 { Marking::Hidden } else { Marking::Automatic };
        let needs = vec![0; place.min(self.below(2))];
        let (seeds, givens) = (std::num::NonZeroU8::new(self.pick(&[0, 5])), self.givens());
        Test { name, points, marking, advice: String::new(), needs, seeds, givens, body }
    }

    fn script(&mut self) -> Script {
        for word in &["Pete", "Étoile"][..self.below(3)] {
            let meanings = (0..=self.below(2)).map(|_| self.shapes()).collect();
            let noun = self.maybe(Dice::text);
            self.1.push(Arc::new(Name { word: word.to_string(), noun, meanings }));
        }
        let start = Script {
            seed: self.maybe(|dice| dice.0.random()),
            names: self.1.clone(),
            ..Script::default()
        };
        if self.flag() {
            let first = Line::from(self.command(0));
            return Script { body: [first].into_iter().chain(self.block(0)).collect(), ..start };
        }
        let tests = (0..=self.below(4)).map(|place| self.test(place)).collect();
        let crates = (0..self.below(3)).map(|number| Crate {
            name: format!("my-crate_{number}"),
            version: self.text(),
            features: (0..self.below(3)).map(|_| self.text()).collect(),
        });
        let crates = crates.collect();
        Script { title: self.maybe(Dice::text), crates, givens: self.givens(), tests, ..start }
    }

    fn command(&mut self, depth: usize) -> Command {
        match self.below(if depth < 3 { 16 } else { 14 }) {
            0 => Command::Window(match self.below(4) {
                0 => Role::Titled(self.text(), self.maybe(|dice| dice.below(3))),
                1 => Role::Nearest(self.number(), self.number()),
                2 => Role::First,
                _ => Role::Newest,
            }),
            1 => Command::Wait(Duration::from_nanos(self.0.random_range(0..86_400_000_000_000))),
            2 => Command::WaitPolls(1 + self.below(99)),
            3 => Command::Screenshot(self.text()),
            4 if self.flag() => Command::Answer { line: self.text(), nowait: self.flag() },
            4 => Command::Dump(self.text()),
            5 => Command::Expect(if self.flag() { Check::Closed } else { Check::Exit }),
            6 if self.flag() => Command::WaitUntilStill,
            6 => Command::Remember(self.maybe(Dice::text)),
            7..10 => Command::Expect(Check::Holds(self.condition())),
            10..14 => Command::Input { input: self.input(), nowait: self.flag() },
            14 if self.flag() => Command::RepeatUntil {
                most_times: self.below(4),
                condition: self.condition(),
                body: self.block(depth + 1),
            },
            14 => Command::Repeat(self.below(4), self.block(depth + 1)),
            _ => Command::If {
                condition: self.condition(),
                then: self.block(depth + 1),
                otherwise: self.block(depth + 1),
            },
        }
    }

    fn block(&mut self, depth: usize) -> Vec<Line> {
        let advice = ["", "", "add a \"label", "fff # is no colour here"];
        let lines = 0..self.below(8);
        lines
            .map(|_| Line { advice: self.pick(&advice).into(), ..self.command(depth).into() })
            .collect()
    }
}

#[test]
fn any_script_written_out_and_parsed_again_is_the_same_script() {
    for seed in 0..1000 {
        let script = Dice(Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new()).script();
        let text = script.to_string();
        assert_eq!(parse(&text), Ok(script), "seed {seed}:\n{text}");
    }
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
    assert_eq!(parse(shared), parse("repeat 2\ntype \"A $x\"\nclick 1 2\nend"));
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
        ("repeat 3 until exit".into(), "line 1: until can ask only"),
    ];
    for (script, start) in cases {
        let error = parse(&script).unwrap_err();
        assert!(error.starts_with(start), "{script}\n{error}");
    }
}
