//! Picks maze numbers by how much thought they need.

use chrono::{Datelike, NaiveDate};

use super::par::Costs;

/// The shortest route with a step back has 20 steps, and the next score above that is 22.
const LEAST_WORTH_A_STEP_BACK: u64 = 22;
/// A day's maze is numbered with its date and three more digits, as in 20261230007.
const NUMBERS_A_DAY: u64 = 1000;

/// The kind of maze that the player wants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    /// As they come, like the handout's.
    Any,
    /// Every greedy route makes par.
    Easy,
    /// No greedy route makes par, but Right and Down alone can.
    Medium,
    /// Par needs a step left or up.
    Hard,
    /// The medium maze that belongs to today.
    Daily,
}

impl Level {
    pub const ALL: [Level; 5] = [Level::Any, Level::Easy, Level::Medium, Level::Hard, Level::Daily];

    pub fn name(self) -> &'static str {
        ["Any", "Easy", "Medium", "Hard", "Daily"][self as usize]
    }

    /// Most mazes have none, since whether a greedy route makes par there is a matter of luck.
    pub fn of(costs: &Costs) -> Option<Level> {
        [Level::Easy, Level::Medium, Level::Hard].into_iter().find(|level| level.suits(costs))
    }

    /// The first maze of this level, counting up from `number`.
    pub fn first_from(self, mut number: u64) -> u64 {
        while !self.suits(&Costs::deal(number)) {
            number = number.wrapping_add(1);
        }
        number
    }

    /// Par takes longest to work out, so it comes last.
    fn suits(self, costs: &Costs) -> bool {
        let onward = costs.onward(false, u64::min);
        match self {
            Level::Any => true,
            Level::Easy => costs.onward(true, u64::max) == onward && costs.par() == onward,
            Level::Medium | Level::Daily => {
                costs.onward(true, u64::min) > onward && costs.par() == onward
            }
            Level::Hard => onward >= LEAST_WORTH_A_STEP_BACK && costs.par() < onward,
        }
    }
}

/// The date's maze. Like a number's, it is the same on every platform and in every release.
pub fn daily_number(date: NaiveDate) -> u64 {
    let digits = u64::from(date.year_ce().1 * 10_000 + date.month() * 100 + date.day());
    Level::Medium.first_from(digits * NUMBERS_A_DAY)
}

/// The date whose maze this is, if any.
pub fn date_of(number: u64) -> Option<NaiveDate> {
    let digits = u32::try_from(number / NUMBERS_A_DAY).ok()?;
    let year = i32::try_from(digits / 10_000).ok().filter(|year| (2000..10_000).contains(year))?;
    let date = NaiveDate::from_ymd_opt(year, digits / 100 % 100, digits % 100)?;
    (daily_number(date) == number).then_some(date)
}
