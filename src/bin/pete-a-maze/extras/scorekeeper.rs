//! What a finish counts for: the top scores, the player's record, and the words that say so.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::maze::Maze;
use super::record::{self, Finish, player_key};
use super::score_file::{self, FileError, Score};
use crate::shared::console;
use crate::shared::page::Part;

/// What came of a finish.
#[derive(Default)]
pub struct Outcome {
    /// Why the score was not saved, if it was not meant to be.
    pub remark: &'static str,
    /// How many scores rank above the one that was saved.
    pub place: Option<usize>,
    pub warning: Option<String>,
}

#[derive(Default)]
pub struct Scorekeeper {
    pub score_file: PathBuf,
    record_file: PathBuf,
    /// How often each player has set off through each maze.
    attempts: HashMap<(String, u64), u64>,
    /// Who has seen which maze's best route. Their runs of it are practice.
    revealed: HashSet<(String, u64)>,
}

impl Scorekeeper {
    pub fn new(score_file: PathBuf, record_file: PathBuf) -> Scorekeeper {
        Scorekeeper { score_file, record_file, ..Scorekeeper::default() }
    }

    /// Whose finish was saved last, or "" for nobody's.
    pub fn last_player(&self) -> String {
        let mut finishes = record::read(&self.record_file).unwrap_or_default();
        finishes.pop().map(|finish| finish.player).unwrap_or_default()
    }

    pub fn page(&self, player: &str) -> Vec<Part> {
        match record::read(&self.record_file) {
            Ok(finishes) => record::page(finishes, player),
            Err(error) => vec![Part::Paragraph(format!("The game {error}."))],
        }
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

    /// Saves a finished game, if it counts.
    pub fn finish(&self, player: &str, maze: &Maze, score: u64) -> Outcome {
        let attempt = self.attempts.get(&(player_key(player), maze.number)).copied().unwrap_or(1);
        let finish =
            Finish { player: player.into(), maze: maze.number, par: maze.par, attempt, score };
        // A file that cannot be read is no reason not to try adding to it, which says why it failed.
        let scores = score_file::read(&self.score_file).unwrap_or_default();
        if self.is_practice(player, maze) {
            return Outcome { remark: "Practice, so not saved.", place: None, warning: None };
        } else if self.has_done_as_well(&finish, &scores) {
            return Outcome { remark: "No better, so not saved.", place: None, warning: None };
        }
        let saved = score_file::append(&self.score_file, "", player, &[score]);
        let recorded = record::add(&self.record_file, &finish);
        let place = saved.is_ok().then(|| scores.iter().filter(|old| old.1 <= score).count());
        let warning =
            warning_for(saved, "Score", &finish).or(warning_for(recorded, "Record", &finish));
        Outcome { remark: "", place, warning }
    }

    /// Whether the scores already have as good a finish of this maze by this player. Only the record
    /// knows mazes, and one record serves every score file, so the finish must be in both.
    fn has_done_as_well(&self, new: &Finish, scores: &[Score]) -> bool {
        let is_own = |name: &str| player_key(name) == player_key(&new.player);
        record::read(&self.record_file).unwrap_or_default().iter().any(|old| {
            let is_as_good = old.maze == new.maze && old.score <= new.score && is_own(&old.player);
            is_as_good && scores.iter().any(|(name, points)| *points == old.score && is_own(name))
        })
    }
}

/// A few words for the panel, if a line was not saved as it is. Standard error gets the whole finish.
fn warning_for(saved: Result<String, FileError>, what: &str, finish: &Finish) -> Option<String> {
    let Finish { player, maze, par, attempt, score } = finish;
    match saved {
        Ok(written) if written == *player => None,
        Ok(written) => Some(format!("The file's encoding holds only: {written}")),
        Err(error) => {
            let game = format!("maze {maze}, par {par}, try {attempt}");
            console::warn(format!("{error}. Not saved: {player},{score} ({game})"));
            Some(format!("{what} not saved: {}", error.cause))
        }
    }
}
