//! Any script, written out and parsed again, is the same script.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::scene::{Form, Keystroke};
use crate::values::{Color, Key, Point};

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
        let clicks = self.pick(&[Clicks::Single, Clicks::Double, Clicks::Again]);
        match self.below(10) {
            0 => Input::Click(Place::Pixel(self.point()), clicks),
            1 => Input::Click(Place::Text(self.text()), clicks),
            2 => Input::Type(self.text()),
            3 => {
                let key = self.key();
                // Shift is part of a character already.
                let shift = !matches!(key, Key::Char(_)) && self.flag();
                Input::Key(Keystroke { key, shift, control: self.flag(), repeat: false })
            }
            4 => Input::Hold(self.key()),
            5 => Input::Release(self.key()),
            6 => Input::Move(self.point()),
            7 => Input::Select(self.below(9), self.below(9)),
            8 => Input::Focus(self.flag()),
            _ => Input::Close,
        }
    }

    fn condition(&mut self) -> Condition {
        let fact = match self.below(5) {
            0 => Fact::Text { words: self.text(), exactly: self.flag() },
            1 => Fact::Order((0..2 + self.below(3)).map(|_| self.text()).collect()),
            2 => Fact::Size(self.number(), self.number()),
            3 => Fact::Pixel(self.point(), self.color()),
            _ => Fact::Shapes(Shapes {
                count: self.maybe(|dice| dice.below(3)..=2 + dice.below(3)),
                kind: self.pick(&Form::KINDS),
                fill: self.maybe(Dice::color),
                outline: self.maybe(Dice::color),
                at: self.maybe(Dice::point),
                size: self.maybe(|dice| (dice.number(), dice.number())),
                text: self.maybe(Dice::text),
            }),
        };
        Condition { fact, negated: self.flag() }
    }

    fn command(&mut self, depth: usize) -> Command {
        match self.below(if depth < 3 { 16 } else { 14 }) {
            0 => Command::Window(self.text(), self.maybe(|dice| dice.below(3))),
            1 => Command::Wait(Duration::from_nanos(self.0.random_range(0..86_400_000_000_000))),
            2 => Command::WaitPolls(1 + self.below(99)),
            3 => Command::Screenshot(self.text()),
            4 => Command::Dump(self.text()),
            5 => Command::Expect(if self.flag() { Check::Closed } else { Check::Exit }),
            6 => Command::Expect(Check::Windows(self.below(3))),
            7..10 => Command::Expect(Check::Holds(self.condition())),
            10..14 => Command::Input { input: self.input(), nowait: self.flag() },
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
        let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
        let script = Script { seed: dice.maybe(|dice| dice.0.random()), body: dice.block(0) };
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
