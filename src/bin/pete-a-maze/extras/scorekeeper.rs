//! What a finish counts for: the top scores, the player's record, and the words that say so.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::maze::Maze;
use super::record::{Finish, Record, player_key};
use super::score_file::{self, FileError, Score};
use crate::shared::console;

/// What the panel says when a game is over.
#[derive(Default)]
pub struct Outcome {
    pub verdict: String,
    /// What follows that: what the finish counted for, or what the dots are.
    pub remark: String,
    /// The line that was added to the scores.
    pub players_row: Option<Score>,
    pub warning: Option<String>,
}

pub struct Scorekeeper {
    pub score_file: PathBuf,
    pub record_file: PathBuf,
    /// How often each player has set off through each maze.
    attempts: HashMap<(String, u64), u64>,
    /// Who has seen which maze's best route. Their runs of it are practice.
    revealed: HashSet<(String, u64)>,
}

impl Scorekeeper {
    pub fn new(score_file: PathBuf, record_file: PathBuf) -> Scorekeeper {
        Scorekeeper { score_file, record_file, attempts: HashMap::new(), revealed: HashSet::new() }
    }

    pub fn note_first_move(&mut self, player: &str, maze: &Maze) {
        *self.attempts.entry((player_key(player), maze.number)).or_default() += 1;
    }

    pub fn note_revealed(&mut self, player: &str, maze: &Maze) {
        self.revealed.insert((player_key(player), maze.number));
    }

    pub fn is_practice(&self, player: &str, maze: &Maze) -> bool {
        self.revealed.contains(&(player_key(player), maze.number))
    }

    /// Saves a finished game.
    pub fn finish(&self, player: &str, maze: &Maze, score: u64) -> Outcome {
        let attempt = self.attempts.get(&(player_key(player), maze.number)).copied().unwrap_or(1);
        let finish = Finish { maze: maze.number, par: maze.par, attempt, score };
        let verdict = format!("You: {}", finish.against_par());
        if self.is_practice(player, maze) {
            return Outcome {
                verdict,
                remark: "(practice, not saved)".into(),
                ..Outcome::default()
            };
        }
        let saved = score_file::append(&self.score_file, player, score);
        let players_row = saved.as_ref().ok().map(|written| (written.clone(), score));
        let score_warning = warning_for(saved, "Score", player, &score.to_string());
        let (remark, record_warning) = self.add_to_record(player, finish);
        Outcome { verdict, remark, players_row, warning: score_warning.or(record_warning) }
    }

    /// Gives a remark on what the finish did for the record, and any warning.
    fn add_to_record(&self, player: &str, finish: Finish) -> (String, Option<String>) {
        let Finish { maze, par, attempt, score } = finish;
        // A record that cannot be read is no reason not to try adding to it, which says why it failed.
        let mut record = Record::read(&self.record_file, player).unwrap_or_default();
        if record.has(maze) {
            return ("(a replay)".into(), None);
        }
        let saved = Record::add(&self.record_file, player, finish);
        record.0.push(finish);
        let remark = match record.streak() {
            0 if attempt > 1 => format!("(try {attempt})"),
            0 => String::new(),
            streak => format!("Streak: {streak}"),
        };
        (remark, warning_for(saved, "Record", player, &format!("{maze},{par},{attempt},{score}")))
    }
}

/// A few words for the panel, if a line was not saved as it is. Standard error gets the line itself.
fn warning_for(
    saved: Result<String, FileError>,
    what: &str,
    name: &str,
    numbers: &str,
) -> Option<String> {
    match saved {
        Ok(written) if written == name => None,
        Ok(written) => Some(format!("The file's encoding holds only: {written}")),
        Err(error) => {
            console::warn(format!("{error}. Not saved: {name},{numbers}"));
            Some(format!("{what} not saved: {}", error.cause))
        }
    }
}
