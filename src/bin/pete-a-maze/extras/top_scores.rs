//! The table of top scores in the Game Panel.

use graphwin::*;

use super::lettering::{plain_label, set_text_to_fit};
use super::score_file::Score;
use crate::assignment::{label, rectangle};

const PLACES: usize = 4;
/// The middle of the first row, and the distance to the next, in pixels.
const TABLE_TOP: i32 = 66;
const ROW_HEIGHT: i32 = 14;

/// Lowest first. Equal scores stay in order of play.
pub fn lowest_four(mut scores: Vec<Score>) -> Vec<Score> {
    scores.sort_by_key(|(_name, score)| *score);
    scores.truncate(PLACES);
    scores
}

/// Draws the table with a dash for each empty place, and marks the player's row if it is one.
pub fn draw(win: &GraphWin, scores: Vec<Score>, players_row: Option<Score>) {
    let players_place = players_row.and_then(|row| place_of(&row, &scores));
    let top_scores = lowest_four(scores);
    for place in 0..PLACES {
        let y = TABLE_TOP + ROW_HEIGHT * place as i32;
        if players_place == Some(place) {
            rectangle(36, y - ROW_HEIGHT / 2, 228, ROW_HEIGHT, "white", "gray50").draw(win).lower();
        }
        plain_label(48, y, &format!("{}.", place + 1), 10).draw(win);
        let name = plain_label(60, y, "-", 10).draw(win);
        if let Some((player, score)) = top_scores.get(place) {
            let points = label(258, y, "", 10, "black").draw(win);
            set_text_to_fit(&points, &score.to_string(), 80);
            set_text_to_fit(&name, player, 190 - points.get_width());
            // A Text is centred, so moving it by half its width lines up its edge.
            points.move_by(-points.get_width() / 2, 0);
        }
        name.move_by(name.get_width() / 2, 0);
    }
}

/// How many scores rank above the latest game that reads like `row`.
fn place_of(row: &Score, scores: &[Score]) -> Option<usize> {
    let (earlier, later) = scores.split_at(scores.iter().rposition(|score| score == row)?);
    let earlier = earlier.iter().filter(|(_, points)| *points <= row.1);
    Some(earlier.count() + later.iter().filter(|(_, points)| *points < row.1).count())
}
