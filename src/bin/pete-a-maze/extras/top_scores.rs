//! The table of top scores in the Game Panel.

use std::ops::Range;
use std::path::Path;

use graphwin::more::*;

use super::lettering::fitted_label;
use super::score_file::{self, Score};
use crate::assignment::{label, rectangle};
use crate::shared::console;

/// Lowest first. Equal scores stay in order of play.
pub fn lowest_four(mut scores: Vec<Score>) -> Vec<Score> {
    scores.sort_by_key(|(_name, score)| *score);
    scores.truncate(4);
    scores
}

/// Adds the table to `shapes`, with a dash for each empty place and a plate under the `marked` one.
/// Gives a warning if the file cannot be read.
pub fn draw(shapes: &Group, file: &Path, xs: Range<i32>, marked: Option<usize>) -> Option<String> {
    let (left, width) = (xs.start, xs.end - xs.start);
    let scores = score_file::read(file).inspect_err(|error| console::warn(error));
    let warning = scores.as_ref().err().map(|it| format!("Cannot read the scores: {}", it.cause));
    let scores = lowest_four(scores.unwrap_or_default());
    shapes.add(&label(left + width / 2, 70, "TOP SCORES", 10, "black"));
    for (place, y) in [85, 99, 113, 127].into_iter().enumerate() {
        if marked == Some(place) {
            shapes.add(&rectangle(left, y - 7, width, 14, "white", "gray50"));
        }
        let (name, points) = match scores.get(place) {
            Some((name, points)) => (name.as_str(), points.to_string()),
            None => ("-", String::new()),
        };
        let points = fitted_label(left + width - 4, y, &points, 10, 50);
        points.set_align("right");
        let name = format!("{}. {name}", place + 1);
        let name = fitted_label(left + 4, y, &name, 10, width - 14 - points.get_width());
        name.set_align("left");
        shapes.add(&name);
        shapes.add(&points);
    }
    warning
}
