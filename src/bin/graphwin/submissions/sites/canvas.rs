//! `NAME[_LATE]_USERID_FILEID_ORIGINAL`, or `[LATE_]anon_ID_FILEID_ORIGINAL`.

use super::{Label, is_number};
use crate::submissions::download::Entry;
use crate::submissions::student::{Site, Student};

pub fn label(entry: &Entry) -> Option<Label> {
    let name = entry.name();
    let words: Vec<&str> = name.split('_').collect();
    let is_late = |word: &&str| word.eq_ignore_ascii_case("late");
    let is_typed = |rest: &[&str]| matches!(rest, ["text.html" | "link.html"]);
    let is_id_at = |at: &usize| {
        let rest = &words[at + 1..];
        (is_number(words[*at]) || words[at - 1] == "anon")
            && (is_typed(rest)
                || matches!(rest, [file_id, _, ..] if is_number(file_id) && file_id.len() > 2))
    };
    let at = (1..words.len()).find(is_id_at).filter(|_| !entry.is_folder)?;
    // A group's name may end in a small number, as in `team_1`.
    let is_in_name = words[at].len() < 3
        && at + 2 < words.len()
        && is_id_at(&(at + 1))
        && words[at + 2].len() > words[at + 1].len();
    let at = at + usize::from(is_in_name);
    let (before, id, rest) = (&words[..at], words[at], &words[at + 1..]);
    let student = match before {
        ["anon"] | ["LATE", "anon"] => {
            // No gradebook has this id, so it must not be taken for a user's.
            let id = format!("anon_{id}");
            Student { is_late: before.len() > 1, ..Student::of(Site::Canvas, &id, &id) }
        }
        [name @ .., last] if is_late(last) && !name.is_empty() => {
            Student { is_late: true, ..Student::of(Site::Canvas, &name.join("_"), id) }
        }
        _ => Student::of(Site::Canvas, &before.join("_"), id),
    };
    if student.name.contains([' ', '.'])
        || student.name.contains(char::is_uppercase) && student.name != student.id
    {
        return None;
    } else if is_typed(rest) {
        return Some(Label::new(entry, student, None));
    }
    let serial = rest[0].parse().unwrap_or_default();
    Some(Label { serial, ..Label::new(entry, student, Some(&rest[1..].join("_"))) })
}
