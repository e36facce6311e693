//! `USERID-ASSIGNMENTID - NAME - DATE`, as a folder, or followed by ` - ORIGINAL`.

use super::{Label, is_number};
use crate::submissions::download::Entry;
use crate::submissions::student::{Site, Student};

/// How each month begins in English, French, Spanish, Portuguese, German and Dutch.
const MONTHS: [&[&str]; 12] = [
    &["jan", "ene"],
    &["feb", "fév", "fe\u{301}v", "fev"],
    &["mar", "mär", "ma\u{308}r", "mrt", "maa"],
    &["apr", "avr", "abr"],
    &["may", "mai", "mei"],
    &["jun", "juin"],
    &["jul", "juil"],
    &["aug", "ao", "ago"],
    &["sep", "set"],
    &["oct", "okt", "out"],
    &["nov"],
    &["dec", "déc", "de\u{301}c", "dic", "dez"],
];

pub fn label(entry: &Entry) -> Option<Label> {
    let name = entry.name();
    let fields: Vec<&str> = name.split(" - ").collect();
    let (id, _) =
        fields[0].split_once('-').filter(|(user, work)| is_number(user) && is_number(work))?;
    let (at, serial) = (2..fields.len()).find_map(|at| Some((at, serial_of(fields[at])?)))?;
    let (student, own_name) = (
        Student::of(Site::Brightspace, &fields[1..at].join(" "), id),
        fields[at + 1..].join(" - "),
    );
    let label =
        Label { attempt: fields[at].into(), serial, ..Label::new(entry, student, Some(&own_name)) };
    (entry.is_folder == own_name.is_empty()).then_some(label)
}

/// Of `Mar 3, 2025 905 PM`, `3 March 2025 2105` or `3 mars 2025 21 h 05`, it is 202503032105.
fn serial_of(date: &str) -> Option<u64> {
    let date = date.to_lowercase().replace('.', "");
    let numbers: Vec<&str> =
        date.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let words =
        || date.split(|it: char| it.is_ascii() && !it.is_ascii_alphabetic() || it.is_whitespace());
    let month = words().find_map(|word| {
        MONTHS.iter().position(|it| it.iter().any(|start| word.starts_with(start)))
    });
    let ([year, month, day], time) = match (month, &numbers[..]) {
        (Some(month), [day, year, time @ ..]) => {
            ([year.parse().ok()?, month as u64 + 1, day.parse().ok()?], time)
        }
        (None, [year, month, day, time @ ..]) if year.len() == 4 => {
            ([year.parse().ok()?, month.parse().ok()?, day.parse().ok()?], time)
        }
        _ => return None,
    };
    let time: u64 = time.concat().parse().ok().filter(|time| *time < 2400)?;
    let time = match words().find(|word| ["am", "pm"].contains(word)) {
        Some(half) => time % 1200 + if half == "pm" { 1200 } else { 0 },
        None => time,
    };
    (year < 10_000 && month <= 12 && day <= 31)
        .then(|| ((year * 100 + month) * 100 + day) * 10_000 + time)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_date_in_any_of_its_forms_is_put_in_order() {
        for (date, serial) in [
            ("Mar 3, 2025 905 PM", Some(2025_0303_2105)),
            ("Mar 3, 2025 1105 AM", Some(2025_0303_1105)),
            ("Dec 31, 2025 1205 AM", Some(2025_1231_0005)),
            ("Oct 1, 2026 1230 p.m.", Some(2026_1001_1230)),
            ("3 March 2025 2105", Some(2025_0303_2105)),
            ("3 mars 2025 21 h 05", Some(2025_0303_2105)),
            ("3 août 2025 9 h 05", Some(2025_0803_0905)),
            ("2025-03-03 2105", Some(2025_0303_2105)),
            ("Mary May", None),
            ("20250303", None),
        ] {
            assert_eq!(super::serial_of(date), serial, "{date}");
        }
    }
}
