//! Judges the words in a window, in a file, or in what was printed.

use std::ops::RangeInclusive;

use super::page::Page;
use super::rules::Rules;
use crate::testing::script::{Claim, Count, Fact, Wording};
use crate::values::{excerpt, quoted};

pub(crate) fn is_count(found: usize, wanted: &Count) -> bool {
    wanted.as_ref().map_or(found > 0, |count| count.contains(&found))
}

pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = items.len().saturating_sub(most);
    let list = items.take(most).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{list} and {more} more") } else { list }
}

/// The program's own words, each cut short.
pub(crate) fn quotations(texts: &[String], most: usize) -> String {
    listed(texts.iter().map(|text| quoted(&excerpt(text))), most)
}

/// `texts` are those that `page` is made of, in reading order. `old_numbers` were remembered.
pub(crate) fn holds(
    wanted: &Wording,
    (page, texts): (&Page, &[String]),
    is_loose: bool,
    old_numbers: &[f64],
) -> bool {
    match wanted {
        Wording::Text { words, exactly } if is_loose => page.find(words, *exactly).is_some(),
        Wording::Text { words, exactly: true } => texts.contains(words),
        Wording::Text { words, .. } => texts.iter().any(|text| text.contains(words)),
        Wording::Order(parts) if is_loose => page.has_in_order(parts),
        Wording::Order(parts) => {
            let all = texts.join("\n");
            parts.iter().try_fold(&*all, |rest, part| Some(rest.split_once(&**part)?.1)).is_some()
        }
        Wording::Line(count, parts) => {
            let has = |row: &str, part: &String| match is_loose {
                true => Page::of_text(row).find(part, false).is_some(),
                false => row.contains(part),
            };
            let has_all = |row: &&String| parts.iter().all(|part| has(row, part));
            is_count(page.rows().iter().filter(has_all).count(), count)
        }
        Wording::Number { label, values, is_change } => {
            let numbers = page.numbers(label.as_deref());
            match is_change {
                true => has_changed_by(old_numbers, &numbers, values),
                false => numbers.iter().any(|it| values.contains(it)),
            }
        }
    }
}

/// Where it is unclear which number is meant, any will do. One that is not shown counts as 0.
fn has_changed_by(old: &[f64], new: &[f64], change: &RangeInclusive<f64>) -> bool {
    let is_it =
        |old: &f64, new: &f64| (change.start() - 1e-6..change.end() + 1e-6).contains(&(new - old));
    let [old, new] = [old, new].map(|numbers| if numbers.is_empty() { &[0.0] } else { numbers });
    let mut pairs = old.iter().zip(new);
    match old.len() == new.len() {
        true if *change == (0.0..=0.0) => pairs.all(|(old, new)| is_it(old, new)),
        true => pairs.any(|(old, new)| is_it(old, new)),
        false => old.iter().take(1000).any(|old| new.iter().any(|new| is_it(old, new))),
    }
}

/// What to say, before all the words, about a check of a change.
pub(crate) fn number_before(wanted: Option<&Wording>, old_numbers: &[f64]) -> String {
    match old_numbers {
        _ if !matches!(wanted, Some(Wording::Number { is_change: true, .. })) => String::new(),
        [] => "no number was shown before; now ".into(),
        old => format!("before, it was {}; now ", listed(old.iter().map(f64::to_string), 5)),
    }
}

/// Judges a fact that outlasts the program: whether it is so, and what is there. `None` for others.
pub(crate) fn of_lasting_fact(
    claim: &Claim,
    rules: &Rules,
    old_numbers: &[f64],
) -> Option<(bool, String)> {
    let (source, text, wanted) = match &claim.fact {
        Fact::Printed(wanted) => ("what was printed", rules.output.so_far(), Some(wanted)),
        Fact::File(name, wanted) => match rules.folder.read(name) {
            Ok(text) => (&**name, text, wanted.as_ref()),
            Err(why) if why.kind() == std::io::ErrorKind::NotFound => {
                return Some((false, format!("there is no file {name}")));
            }
            Err(why) => return Some((wanted.is_none(), format!("{name} cannot be read: {why}"))),
        },
        _ => return None,
    };
    let (page, is_loose) = (Page::of_text(&text), claim.is_loose.unwrap_or(rules.is_test));
    let lines = page.rows();
    let is_so = wanted.is_none_or(|wanted| holds(wanted, (&page, &lines), is_loose, old_numbers));
    let found = match lines.len() {
        0 => format!("{source} is empty"),
        _ => format!("{source} holds {}", quotations(&lines, 20)),
    };
    Some((is_so, number_before(wanted, old_numbers) + &found))
}
