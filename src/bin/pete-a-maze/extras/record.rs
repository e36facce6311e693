//! Each player's record: how they did the first time that they finished each maze.

use std::collections::HashSet;
use std::path::Path;

use super::level;
use super::score_file::{self, FileError};
use crate::shared::page::Part;

const HEADER: &str = "name,maze,par,try,score\n";
/// Any route has 18 steps or more, and one along the edges costs 3 a step at most.
const POSSIBLE_PARS: std::ops::RangeInclusive<u64> = 18..=54;
const DAYS_SHOWN: usize = 7;

#[derive(Debug, PartialEq)]
pub struct Finish {
    pub player: String,
    pub maze: u64,
    pub par: u64,
    /// 1, or more if the player had begun the maze before, and started again.
    pub attempt: u64,
    pub score: u64,
}

pub fn against_par(score: u64, par: u64) -> String {
    if score == par { "perfect!".to_string() } else { format!("{} over par", score - par) }
}

/// "ada" and "Ada" are one player.
pub fn player_key(name: &str) -> String {
    name.to_lowercase()
}

/// Everyone's finishes, in order of play.
pub fn read(file: &Path) -> Result<Vec<Finish>, FileError> {
    score_file::read_rows(file, |player, [maze, par, attempt, score]| {
        if POSSIBLE_PARS.contains(&par) && score >= par && attempt > 0 {
            Ok(Finish { player, maze, par, attempt, score })
        } else {
            Err("no game has those numbers; the columns are name, maze, par, try and score")
        }
    })
}

/// Returns the name as it was written.
pub fn add(file: &Path, finish: &Finish) -> Result<String, FileError> {
    let numbers = [finish.maze, finish.par, finish.attempt, finish.score];
    score_file::append(file, HEADER, &finish.player, &numbers)
}

/// Sums up one player's first finish of each maze.
pub fn page(mut finishes: Vec<Finish>, player: &str) -> Vec<Part> {
    let mut mazes = HashSet::new();
    finishes.retain(|it| player_key(&it.player) == player_key(player) && mazes.insert(it.maze));
    let first_tries = finishes.iter().filter(|finish| finish.attempt == 1);
    let overs: Vec<f64> = first_tries.map(|finish| (finish.score - finish.par) as f64).collect();
    let perfect = overs.iter().filter(|over| **over == 0.0).count();
    let mut parts = vec![
        Part::Heading(player.into()),
        Part::Row("Mazes finished".into(), finishes.len().to_string()),
        Part::Row("First tries".into(), format!("{perfect} of {} made par", overs.len())),
    ];
    if !overs.is_empty() {
        let average = overs.iter().sum::<f64>() / overs.len() as f64;
        parts.push(Part::Row("On average".into(), format!("{average:.1} over par")));
    }
    parts.push(Part::Heading("Daily mazes".into()));
    // A day's number begins with its date, and so sorts like it.
    finishes.sort_by_key(|finish| finish.maze);
    let days: Vec<Part> = finishes.iter().rev().filter_map(daily_row).take(DAYS_SHOWN).collect();
    if days.is_empty() {
        parts.push(Part::Paragraph("None yet. Today's is under the Level button.".into()));
    }
    parts.extend(days);
    parts
}

fn daily_row(finish: &Finish) -> Option<Part> {
    let mut result = format!("{}, {}", finish.score, against_par(finish.score, finish.par));
    if finish.attempt > 1 {
        result += &format!("   (try {})", finish.attempt);
    }
    Some(Part::Row(level::date_of(finish.maze)?.to_string(), result))
}
