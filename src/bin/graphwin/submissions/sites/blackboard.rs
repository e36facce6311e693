//! `ASSIGNMENT_USERNAME_attempt_STAMP_ORIGINAL`, and a receipt that has `.txt` after the stamp.

use std::collections::HashMap;

use super::Label;
use crate::submissions::download::{Download, Entry};
use crate::submissions::student::{Site, Student};

const STAMP: &[u8] = b"_0000-00-00-00-00-00";

struct Name {
    /// The assignment and the username, either of which may hold `_`.
    stem: String,
    stamp: String,
    own_name: Option<String>,
}

fn parse(entry: &Entry) -> Option<Name> {
    let name = entry.name();
    let fits = |(byte, form): (&u8, &u8)| byte == form || *form == b'0' && byte.is_ascii_digit();
    let at = name.as_bytes().windows(STAMP.len()).position(|it| it.iter().zip(STAMP).all(fits))?;
    // The word before the stamp follows the teacher's language.
    let (stem, _) = name[..at].rsplit_once('_').filter(|(stem, _)| stem.contains('_'))?;
    let own_name = match &name[at + STAMP.len()..] {
        _ if entry.is_folder => return None,
        ".txt" => None,
        rest => Some(rest.strip_prefix('_')?.to_string()),
    };
    Some(Name { stem: stem.into(), stamp: name[at + 1..at + STAMP.len()].into(), own_name })
}

/// A receipt begins `Name: Ada Quill (aquill)`.
fn student_in(receipt: &str, stem: &str) -> Option<Student> {
    let (_, who) = receipt.lines().next()?.split_once(':')?;
    let (name, username) = who.trim().strip_suffix(')')?.rsplit_once('(')?;
    stem.ends_with(&format!("_{username}")).then(|| Student::of(Site::Blackboard, name, username))
}

pub fn labels(download: &Download, entries: &[Entry]) -> Vec<Label> {
    let names: Vec<(&Entry, Name)> =
        entries.iter().filter_map(|it| Some((it, parse(it)?))).collect();
    let of_receipt = |(entry, name): &(&Entry, Name)| {
        let receipt = name.own_name.is_none().then(|| download.text_of(entry, 1000))??;
        Some((name.stem.clone(), student_in(&receipt, &name.stem)?))
    };
    let students: HashMap<String, Student> = names.iter().filter_map(of_receipt).collect();

    let by_receipt = students.iter().next().and_then(|(stem, it)| stem.strip_suffix(&it.id));
    let shared_by_all = || {
        let first = &names.first()?.1.stem;
        let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
        starts.find(|start| names.iter().all(|(_, name)| name.stem.starts_with(start)))
    };
    let assignment = by_receipt.or_else(shared_by_all).unwrap_or_default();

    let label = |(entry, Name { stem, stamp, own_name }): &(&Entry, Name)| {
        let username = stem.strip_prefix(assignment).unwrap_or(stem);
        let student = students.get(stem).cloned();
        let student = student.unwrap_or_else(|| Student::of(Site::Blackboard, username, username));
        Label {
            attempt: format!("{} {}", &stamp[..10], stamp[11..].replace('-', ":")),
            serial: stamp.replace('-', "").parse().unwrap_or_default(),
            ..Label::new(entry, student, own_name.as_deref())
        }
    };
    names.iter().map(label).collect()
}
