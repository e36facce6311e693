//! What in a class's marks needs the teacher's eye.

use crate::marking::{Marker, Sheet};
use crate::remark::Urgency::{Listed, NeedsAction, Told};
use crate::remark::{Remark, Urgency};
use crate::results::stopped_with;
use crate::shared::quoting::quoted;
use crate::submissions::copies;
use crate::table::{Merged, Standing};

/// The terminal shows so many names of a long list, and index.html shows them all.
const MOST_NAMES: usize = 5;
const IN_DOUBT: &str = "is a row that could be more than one student's, and counts for nobody; \
                        change its name or delete it, and save the table as CSV UTF-8";

pub fn remarks(marker: &Marker, sheets: &[Sheet], merged: &Merged) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for (at, standing @ Standing { submission, .. }) in merged.standings.iter().enumerate() {
        let mut add =
            |urgency: Urgency, words: String| remarks.push(urgency.about(submission, words));
        match sheets.get(at) {
            Some(sheet) => about_work(marker, sheet, standing, &mut add),
            None if submission.contains('?') => add(NeedsAction, "has a row but no work here; if its letters were lost, type them again and save as CSV UTF-8".into()),
            None => add(Told, "has a row but no work here, and is kept as it was".into()),
        }
        for fault in &standing.faults {
            add(NeedsAction, format!("has a fault in marks.csv: {fault}"));
        }
        let most = marker.all_points();
        if let Some(total) = standing.total.filter(|it| !(0.0..=most).contains(it)) {
            add(Listed, format!("has a total of {total}, which is not from 0 to {most}"));
        }
    }
    remarks.extend(merged.in_doubt.iter().map(|name| NeedsAction.about(name, IN_DOUBT)));
    for column in merged.uncounted_columns.iter().map(|it| quoted(it)) {
        remarks.push(Told.saying(format!(
            "{column} is no longer in the rubric; its column is kept, and counts for nothing"
        )));
    }
    remarks
}

fn about_work(
    marker: &Marker,
    sheet: &Sheet,
    standing: &Standing,
    add: &mut impl FnMut(Urgency, String),
) {
    match &sheet.marks {
        Err(_) if standing.points.is_none() => add(NeedsAction, format!("was {}", sheet.summary())),
        Err(problem) if problem.leaves_ungraded() => {}
        Err(_) => add(Listed, format!("has 0 for the tests: {}", sheet.summary())),
        Ok(marks) => {
            let tests = marker.tests(marks).count();
            for (at, row, _) in marker.tests(marks).filter(|(.., mark)| mark.was_stopped()) {
                let (count, name) = (1 + stopped_with(marks, at, |_| true), quoted(&row.name));
                if count > 1 && 2 * count > tests {
                    let fault = format!("one fault that stopped {count} of {tests} tests");
                    add(Listed, format!("has {fault}, first seen in {name}"));
                    break;
                }
            }
        }
    }
    for note in sheet.notes.iter().filter(|it| copies::is_choice(it)) {
        add(Listed, format!("handed in copies that differ: {}", note.trim_end_matches('.')));
    }
}

pub fn for_terminal(Remark { names, words, .. }: &Remark) -> Vec<String> {
    let words = words.replace(char::is_control, " ");
    match names.len() {
        0 => vec![words],
        1..=MOST_NAMES => names.iter().map(|name| format!("{} {words}", quoted(name))).collect(),
        count => {
            let lines: String =
                names[..MOST_NAMES].iter().map(|it| format!("\n    {}", quoted(it))).collect();
            let more = count - MOST_NAMES;
            vec![format!(
                "each of these {count} {words}{lines}\n    and {more} more, in index.html"
            )]
        }
    }
}
