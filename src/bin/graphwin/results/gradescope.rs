//! Gradescope's `results.json`.

use serde_json::{Value, json};

use super::{OUT_OF_TIME, in_words, same_cause, sentence};
use crate::marking::{Mark, Marker, Sheet};
use crate::shared::quoting::quoted;

/// What the command's own files hold, so that it may replace them.
pub const STAMP: &str = "\"written_by\": \"graphwin\"";

pub fn render(marker: &Marker, sheet: &Sheet) -> String {
    let rows = &marker.rubric.rows;
    let is_shown = |row: usize| !rows[row].is_hidden;
    let output =
        |marks: &[Mark], place: usize| match (&marks[place], same_cause(marks, place, is_shown)) {
            (Mark::Blocked(cause), _) => {
                format!("Not run, because it needs {}.", quoted(&rows[*cause].name))
            }
            (Mark::OutOfTime, _) => format!("Not run. {OUT_OF_TIME}"),
            (_, Some(earlier)) => {
                format!("Failed for the same cause as {}.", quoted(&rows[earlier].name))
            }
            (mark, None) => in_words(mark),
        };
    let test = |place: usize| {
        let (row, marks) = (&rows[place], sheet.marks.as_deref().ok());
        let has_passed = marks.is_some_and(|marks| marks[place].has_passed());
        json!({
            "name": row.name,
            "score": marks.map_or(0.0, |marks| marks[place].points()),
            "max_score": row.points,
            "status": if has_passed { "passed" } else { "failed" },
            "output": marks.map_or("Not run.".to_string(), |marks| output(marks, place)),
            "output_format": "text",
            "visibility": match (row.is_hidden, row.points) {
                (false, _) => "visible",
                (true, 0.0) => "hidden",
                (true, _) => "after_published",
            },
        })
    };
    let tests: Vec<Value> =
        (0..rows.len()).filter(|it| marker.is_run(&rows[*it])).map(test).collect();
    // A count of failures would tell of hidden tests.
    let mut lines = vec![match &sheet.marks {
        Ok(_) => format!("The program is {}.", sheet.source),
        Err(problem) => format!("{}\n\n{}", sentence(&problem.summary()), problem.details()),
    }];
    lines.extend(sheet.notes.iter().cloned());
    if sheet.marks.iter().flatten().any(|mark| matches!(mark, Mark::OutOfTime)) {
        lines.push(format!("{OUT_OF_TIME} The tests that were done by then have their points."));
    }
    let output = lines.join("\n");
    let extra_data = json!({ "written_by": "graphwin" });
    format!(
        "{:#}\n",
        json!({ "output": output.trim_end(), "output_format": "text", "tests": tests, "extra_data": extra_data })
    )
}
