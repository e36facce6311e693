//! Step 9: `top_scores.txt`. The many ways in which such a file can be spelled are left to
//! `extras/score_file`.

use std::path::Path;

use crate::extras::score_file::{self, FileError, Score};

/// How many scores the panel shows.
pub const PLACES: usize = 4;

/// Step 9: adds a score to the end of the file.
/// Returns the name as it was written, which differs only if the file's encoding cannot hold it.
pub fn scores_out(file: &Path, name: &str, points: u64) -> Result<String, FileError> {
    score_file::append(file, name, points)
}

/// Step 9: the four lowest scores in the file, lowest first.
pub fn scores_in(file: &Path) -> Result<Vec<Score>, FileError> {
    let mut scores = score_file::read(file)?;
    // This sort keeps equal scores in the order in which they were played.
    scores.sort_by_key(|score| score.points);
    scores.truncate(PLACES);
    Ok(scores)
}
