//! `USERID-ASSIGNMENTID - NAME - DATE`, as a folder, or followed by ` - ORIGINAL`. Schools change
//! the separators.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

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

const SEPARATORS: [char; 8] = [' ', '-', '–', '_', ',', ';', '|', '~'];

pub fn label(entry: &Entry) -> Option<Label> {
    let name = entry.name();
    let (id, rest) = name.split_once('-').filter(|(user, _)| is_number(user))?;
    let rest = rest.strip_prefix(|it: char| it.is_ascii_digit())?;
    let rest = rest.trim_start_matches(|it: char| it.is_ascii_digit());
    let (date, serial) = date_in(rest)?;
    let who = rest[..date.start].trim_matches(SEPARATORS).replace(" - ", " ");
    let own_name =
        if entry.is_folder { "" } else { rest[date.end..].trim_start_matches(SEPARATORS) };
    let label = Label::new(entry, Student::of(Site::Brightspace, &who, id), Some(own_name));
    let attempt = rest[date].to_string();
    (entry.is_folder == own_name.is_empty()).then_some(Label { attempt, serial, ..label })
}

/// A run of digits or of letters, in lower case.
struct Word {
    text: String,
    place: Range<usize>,
}

fn words_of(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let is_in_word = |it: char| it.is_alphanumeric() || is_combining_mark(it);
    for (at, letter) in text.char_indices().filter(|(_, it)| is_in_word(*it)) {
        let goes_on =
            |it: &Word| it.place.end == at && is_number(&it.text) == letter.is_ascii_digit();
        let mut word =
            words.pop_if(|it| goes_on(it)).unwrap_or(Word { text: String::new(), place: at..at });
        word.text.extend(letter.to_lowercase());
        word.place.end += letter.len_utf8();
        words.push(word);
    }
    words.retain(|it| !["de", "at", "à", "um", "om", "h"].contains(&&*it.text));
    words
}

/// Where the first date and time is, and a number for it: 202503032105 for `Mar 3, 2025 905 PM`,
/// `3 March 2025 2105` or `3 mars 2025 21 h 05`.
fn date_in(text: &str) -> Option<(Range<usize>, u64)> {
    let words = words_of(text);
    let number = |word: &Word, lengths: Range<usize>| {
        word.text.parse::<u64>().ok().filter(|_| lengths.contains(&word.text.len()))
    };
    let month = |word: &Word| {
        let is_it = |starts: &&[&str]| starts.iter().any(|it| word.text.starts_with(it));
        Some(1 + MONTHS.iter().position(is_it)? as u64)
    };
    (0..words.len()).find_map(|at| {
        let [first, second, third, clock @ ..] = &words[at..] else { return None };
        let [year, month, day] = match (month(first), month(second)) {
            (Some(month), _) => [number(third, 4..5)?, month, number(second, 1..3)?],
            (_, Some(month)) => [number(third, 4..5)?, month, number(first, 1..3)?],
            _ => [number(first, 4..5)?, number(second, 2..3)?, number(third, 2..3)?],
        };
        let (time, mut end) = match number(clock.first()?, 1..3) {
            Some(hour) => (100 * hour + number(clock.get(1)?, 2..3)?, clock[1].place.end),
            None => (number(&clock[0], 3..5)?, clock[0].place.end),
        };
        let after = text[end..].trim_start();
        let half = ["am", "a.m.", "a. m.", "a.m", "pm", "p.m.", "p. m.", "p.m"]
            .into_iter()
            .find(|half| after.get(..half.len()).is_some_and(|it| it.eq_ignore_ascii_case(half)));
        let time = half.map_or(time, |half| {
            end = text.len() - after.len() + half.len();
            time % 1200 + if half.starts_with('p') { 1200 } else { 0 }
        });
        (month <= 12 && day <= 31 && time < 2400)
            .then(|| (first.place.start..end, ((year * 100 + month) * 100 + day) * 10_000 + time))
    })
}

/// An entry's name, as far as the end of its date.
pub fn without_own_name(name: &str) -> Option<&str> {
    date_in(name).map(|(date, _)| &name[..date.end])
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
            ("Ada May_3 de marzo de 2025 2105_2026-01-01 1200.rs", Some(2025_0303_2105)),
            ("Mary May", None),
            ("20250303", None),
        ] {
            assert_eq!(super::date_in(date).map(|it| it.1), serial, "{date}");
        }
    }
}
