//! Which maze comes next.

use chrono::NaiveDate;

use super::level::{self, Level};
use super::maze::Maze;

/// The kind of maze that the player wants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// As they come, like the handout's.
    Any,
    Level(Level),
    Daily,
}

impl Choice {
    pub const ALL: [Choice; 5] = [
        Choice::Any,
        Choice::Level(Level::Easy),
        Choice::Level(Level::Medium),
        Choice::Level(Level::Hard),
        Choice::Daily,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Choice::Any => "any",
            Choice::Level(level) => level.name(),
            Choice::Daily => "daily",
        }
    }
}

pub struct Dealer {
    pub choice: Choice,
    /// A number that the player has typed, which comes before that choice.
    pub typed_number: Option<u64>,
    /// It is asked for each daily maze, since a game may be left open overnight.
    today: fn() -> NaiveDate,
    next_of_any: u64,
    /// A level counts up from here, and so deals no maze twice.
    next_of_level: u64,
}

impl Dealer {
    pub fn new(choice: Choice, first_number: u64, today: fn() -> NaiveDate) -> Dealer {
        let (next_of_any, next_of_level) = (first_number, first_number);
        Dealer { choice, typed_number: None, today, next_of_any, next_of_level }
    }

    pub fn deal(&mut self) -> Maze {
        let number = match (self.typed_number.take(), self.choice) {
            (Some(number), _) => number,
            (None, Choice::Any) => self.next_of_any,
            (None, Choice::Daily) => level::daily_number((self.today)()),
            (None, Choice::Level(level)) => {
                let number = level.first_from(self.next_of_level);
                self.next_of_level = number.wrapping_add(1);
                number
            }
        };
        let maze = Maze::deal(number);
        self.next_of_any = maze.next_number;
        maze
    }

    /// A day has only one maze, so more are of its level.
    pub fn deal_another(&mut self) -> Maze {
        if self.choice == Choice::Daily {
            self.choice = Choice::Level(Level::Medium);
        }
        self.deal()
    }

    pub fn summary(&self) -> String {
        match self.typed_number {
            Some(number) => format!("Maze: {number}"),
            None => format!("Level: {}", self.choice.name()),
        }
    }
}
