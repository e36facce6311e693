//! Which maze comes next.

use chrono::NaiveDate;

use super::level::{self, Level};
use super::maze::Maze;

pub struct Dealer {
    pub level: Level,
    /// A number that the player has typed, which comes before that level.
    pub typed_number: Option<u64>,
    /// It is asked for each daily maze, since a game may be left open overnight.
    today: fn() -> NaiveDate,
    /// It counts up from here, and so deals no maze twice.
    next_number: u64,
}

impl Dealer {
    pub fn new(level: Level, next_number: u64, today: fn() -> NaiveDate) -> Dealer {
        Dealer { level, typed_number: None, today, next_number }
    }

    pub fn deal(&mut self) -> Maze {
        if let Some(number) = self.typed_number.take() {
            return Maze::deal(number);
        } else if self.level == Level::Daily {
            return Maze::deal(level::daily_number((self.today)()));
        }
        let number = self.level.first_from(self.next_number);
        self.next_number = number.wrapping_add(1);
        Maze::deal(number)
    }

    /// A day has only one maze, so more are of its level.
    pub fn deal_another(&mut self) -> Maze {
        if self.level == Level::Daily {
            self.level = Level::Medium;
        }
        self.deal()
    }

    pub fn summary(&self) -> String {
        match self.typed_number {
            Some(number) => format!("Next maze: {number}"),
            None => format!("Next maze: {}", self.level.name()),
        }
    }
}
