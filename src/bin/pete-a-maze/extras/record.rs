//! A player's record: how they did the first time that they finished each maze.

use std::collections::HashSet;
use std::path::Path;

use super::level;
use super::score_file::{self, FileError};
use crate::shared::page::Part;

const HEADER: &str = "name,maze,par,try,score\n";
/// Any route has 18 steps or more, and one along the edges costs 3 a step at most.
const POSSIBLE_PARS: std::ops::RangeInclusive<u64> = 18..=54;
const DAYS_SHOWN: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    pub maze: u64,
    pub par: u64,
    /// 1, or more if the player had begun the maze before, and started again.
    pub attempt: u64,
    pub score: u64,
}

impl Finish {
    fn is_perfect(&self) -> bool {
        self.attempt == 1 && self.score == self.par
    }

    pub fn against_par(&self) -> String {
        match self.score - self.par {
            0 => format!("{}, perfect!", self.score),
            over => format!("{}, {over} over par", self.score),
        }
    }
}

/// "ada" and "Ada" are one player.
pub fn player_key(name: &str) -> String {
    name.to_lowercase()
}

/// In order of play.
#[derive(Debug, Default, PartialEq)]
pub struct Record(pub Vec<Finish>);

impl Record {
    pub fn read(file: &Path, player: &str) -> Result<Record, FileError> {
        let rows = score_file::read_rows(file, |name, [maze, par, attempt, score]| {
            if POSSIBLE_PARS.contains(&par) && score >= par && attempt > 0 {
                Ok((name, Finish { maze, par, attempt, score }))
            } else {
                Err("no game has those numbers; the columns are name, maze, par, try and score")
            }
        })?;
        let (player, mut mazes) = (player_key(player), HashSet::new());
        let own = rows.into_iter().filter(|(name, _)| player_key(name) == player);
        // Two games at once may each have added the same maze.
        Ok(Record(own.map(|(_, finish)| finish).filter(|it| mazes.insert(it.maze)).collect()))
    }

    /// Returns the name as it was written.
    pub fn add(file: &Path, player: &str, finish: Finish) -> Result<String, FileError> {
        let Finish { maze, par, attempt, score } = finish;
        score_file::append_row(file, HEADER, player, &[maze, par, attempt, score])
    }

    pub fn has(&self, maze: u64) -> bool {
        self.0.iter().any(|finish| finish.maze == maze)
    }

    /// How many mazes in a row, up to the latest, were made in par at the first try.
    pub fn streak(&self) -> usize {
        self.streaks().last().unwrap_or(0)
    }

    fn streaks(&self) -> impl Iterator<Item = usize> {
        self.0.split(|finish| !finish.is_perfect()).map(<[Finish]>::len)
    }

    pub fn page(&self, player: &str) -> Vec<Part> {
        let row = |left: &str, right: String| Part::Row(left.to_string(), right);
        let first_tries: Vec<_> = self.0.iter().filter(|finish| finish.attempt == 1).collect();
        let perfect = first_tries.iter().filter(|finish| finish.is_perfect()).count();
        let over: f64 = first_tries.iter().map(|finish| (finish.score - finish.par) as f64).sum();
        let best_streak = self.streaks().max().unwrap_or(0);
        let mut parts = vec![
            Part::Heading(player.to_string()),
            row("Mazes finished", self.0.len().to_string()),
            row("First tries", format!("{perfect} of {} made par", first_tries.len())),
        ];
        if !first_tries.is_empty() {
            parts.push(row(
                "On average",
                format!("{:.1} over par", over / first_tries.len() as f64),
            ));
        }
        parts.push(row(
            "Perfect streak",
            format!("{} now, and {best_streak} at best", self.streak()),
        ));
        parts.push(Part::Heading("Daily mazes".into()));
        parts.extend(self.daily_results());
        parts
    }

    /// The latest days first. A day's number begins with its date, and so sorts like it.
    fn daily_results(&self) -> Vec<Part> {
        let mut finishes = self.0.clone();
        finishes.sort_by_key(|finish| std::cmp::Reverse(finish.maze));
        let row = |finish: &Finish| {
            let attempt = if finish.attempt > 1 {
                format!("   (try {})", finish.attempt)
            } else {
                String::new()
            };
            Some(Part::Row(
                level::date_of(finish.maze)?.to_string(),
                finish.against_par() + &attempt,
            ))
        };
        let rows: Vec<Part> = finishes.iter().filter_map(row).take(DAYS_SHOWN).collect();
        if rows.is_empty() {
            return vec![Part::Paragraph("None yet. Today's is under the Level button.".into())];
        }
        rows
    }
}
