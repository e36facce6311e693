//! The panel's view for choosing a level, the daily maze, or a maze by its number.

use graphwin::more::*;

use super::dealer::Choice;
use super::lettering::{plain_label, small_button};
use super::level::Level;

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Choice(Choice),
    Number(u64),
    Back,
}

pub struct Chooser {
    /// One for each of `Choice::ALL`.
    buttons: Vec<Button>,
    /// The place of the one that Enter takes.
    selected: usize,
    description: Text,
    number_box: Entry,
    /// What was in that box when it was last refused.
    refused: Option<String>,
    play: Button,
    back: Button,
}

fn description(choice: Choice) -> &'static str {
    match choice {
        Choice::Any => "Mazes as they come.",
        Choice::Level(Level::Easy) => {
            "Go right and down, cross no sensor\nunless you must, and you make par."
        }
        Choice::Level(Level::Medium) => "Look ahead: always taking\nthe free step misses par.",
        Choice::Level(Level::Hard) => "Par needs a step back, left or up.",
        Choice::Daily => "Today's maze, the same for everyone.",
    }
}

impl Chooser {
    pub fn draw(win: &GraphWin, current: Choice) -> Chooser {
        let button = |(place, choice): (i32, Choice)| {
            let (first, rest) = choice.name().split_at(1);
            small_button(34 + 58 * place, 62, 56, &(first.to_uppercase() + rest)).draw(win)
        };
        plain_label(150, 122, "↑ and ↓ choose, and Enter plays.", 9)
            .draw(win)
            .set_text_color("gray25");
        plain_label(33, 142, "Number:", 10).draw(win);
        let number_box = Entry::new(Point::new(125, 142), 13).draw(win);
        number_box.set_size(11);
        number_box.set_fill("white");
        number_box.focus();
        Chooser {
            buttons: (0..).zip(Choice::ALL).map(button).collect(),
            selected: Choice::ALL.iter().position(|choice| *choice == current).unwrap_or(0),
            description: plain_label(150, 96, "", 11).draw(win),
            number_box,
            refused: None,
            play: small_button(217, 142, 48, "Play").draw(win),
            back: small_button(270, 142, 48, "Back").draw(win),
        }
    }

    /// Marks the selected button, and describes that or the one under the pointer.
    pub fn refresh(&mut self, pointer: Option<Point>) {
        for (place, button) in self.buttons.iter().enumerate() {
            let (style, width) = if place == self.selected { ("bold", 3) } else { ("normal", 1) };
            if button.get_width() != width {
                button.set_style(style);
                button.set_width(width);
            }
        }
        self.refused.take_if(|refused| *refused != self.number_box.get_text());
        let pointed_at = pointer.and_then(|at| self.button_at(at));
        let (words, color) = match &self.refused {
            Some(_) => ("No maze has that number.\nType a whole one, such as 177.", "red4"),
            None => (description(Choice::ALL[pointed_at.unwrap_or(self.selected)]), "black"),
        };
        self.description.set_text(words);
        self.description.set_text_color(color);
    }

    pub fn click(&mut self, click: Point) -> Option<Answer> {
        if self.play.clicked(click) {
            return self.confirm();
        }
        let choice = self.button_at(click).map(|place| Answer::Choice(Choice::ALL[place]));
        choice.or(self.back.clicked(click).then_some(Answer::Back))
    }

    /// Left and Right belong to the Entry, so Up and Down go through the choices.
    pub fn press(&mut self, key: Key) -> Option<Answer> {
        let count = self.buttons.len();
        match key {
            Key::Enter => return self.confirm(),
            Key::Escape => return Some(Answer::Back),
            Key::Down => self.selected = (self.selected + 1) % count,
            Key::Up => self.selected = (self.selected + count - 1) % count,
            _ => {}
        }
        None
    }

    fn button_at(&self, point: Point) -> Option<usize> {
        self.buttons.iter().position(|button| button.contains(point))
    }

    /// The number that has been typed, or with none the selected choice.
    pub fn confirm(&mut self) -> Option<Answer> {
        let typed = self.number_box.get_text();
        if typed.trim().is_empty() {
            return Some(Answer::Choice(Choice::ALL[self.selected]));
        }
        let number = typed.trim().parse().ok();
        self.refused = number.is_none().then_some(typed);
        number.map(Answer::Number)
    }
}
