//! Telling which of a student's copies is the work.

use std::path::Path;
use std::time::{Duration, SystemTime};

use super::files::UNPACKED;

/// Files that were copied together get dates this close, in no useful order.
const SAME_TIME: Duration = Duration::from_secs(60);
const CHOICE: &str = " was graded, and not ";
const WORDS_FOR_OLD: [&str; 8] =
    ["backup", "backups", "bak", "old", "orig", "original", "previous", "starter"];

/// `lab` and `.tar.gz`.
pub fn split_ending(name: &str) -> (&str, &str) {
    let is_at = |at: &usize| {
        let ending = name[*at..].to_lowercase();
        [".tar.gz", ".rs.txt"].contains(&&*ending) || !ending[1..].contains('.')
    };
    let dot = name.match_indices('.').map(|(at, _)| at).filter(|at| *at > 0).find(is_at);
    name.split_at(dot.unwrap_or(name.len()))
}

/// Without the `-2`, ` (2)` or `-UUID` that a site or a browser adds to a name that is taken.
pub fn plain_name(name: &str) -> String {
    const UUID_LENGTH: usize = 36;
    let (stem, ending) = split_ending(name);
    let is_count = |text: &str| text.len() < 3 && text.parse::<u8>().is_ok();
    let is_uuid = |text: &str| {
        text.matches('-').count() == 4 && text.chars().all(|it| it == '-' || it.is_ascii_hexdigit())
    };
    let before_uuid =
        stem.split_at_checked(stem.len().saturating_sub(UUID_LENGTH)).filter(|it| is_uuid(it.1));
    let before_count = |(before, count): (_, &str)| is_count(count).then_some(before);
    let plain = before_uuid
        .and_then(|(before, _)| before.strip_suffix('-'))
        .or_else(|| stem.rsplit_once('-').and_then(before_count))
        .or_else(|| stem.strip_suffix(')')?.rsplit_once('(').and_then(before_count));
    let plain = plain.map(str::trim_end).filter(|plain| !plain.is_empty());
    format!("{}{ending}", plain.unwrap_or(stem))
}

/// Leaves only the newest. Each has a path from the top of the submission, and a date.
pub fn keep_newest<T>(
    copies: &mut Vec<T>,
    path_of: impl Fn(&T) -> String,
    date_of: impl Fn(&T) -> SystemTime,
    top: &Path,
) {
    let is_old = |copy: &T| {
        let path = path_of(copy).to_lowercase();
        path.split(|it: char| !it.is_alphabetic()).any(|word| WORDS_FOR_OLD.contains(&word))
    };
    keep_least(copies, is_old);
    // An archive's folder has the date on which that was handed in.
    let date_of_archive = |copy: &T| {
        let path = path_of(copy);
        let outermost =
            path.find(UNPACKED).map(|at| top.join(&path[..at + UNPACKED.len()]).join(DATE_FILE));
        outermost.map_or(date_of(copy), |file| super::files::date_of(&file))
    };
    for date_of in [&date_of as &dyn Fn(&T) -> SystemTime, &date_of_archive] {
        let latest = copies.iter().map(date_of).max().unwrap_or(SystemTime::UNIX_EPOCH);
        copies.retain(|copy| latest.duration_since(date_of(copy)).unwrap_or_default() <= SAME_TIME);
    }
    let version = |copy: &T| {
        let path = path_of(copy).to_lowercase();
        let numbers = path.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
        std::cmp::Reverse((path.contains("final"), numbers.collect::<Vec<u64>>(), date_of(copy)))
    };
    keep_least(copies, version);
    copies.truncate(1);
}

/// An empty file in an unpacked archive's folder, which has the archive's date.
pub const DATE_FILE: &str = ".date";

pub fn keep_least<T, K: Ord>(all: &mut Vec<T>, rank: impl Fn(&T) -> K) {
    let least = all.iter().map(&rank).min();
    all.retain(|it| Some(rank(it)) == least);
}

/// For the student's row and report.
pub fn choice_in_words(chosen: &str, others: &[String]) -> Option<String> {
    let more =
        if others.len() > 5 { format!(" or {} more", others.len() - 5) } else { String::new() };
    let listed = others[..others.len().min(5)].join(" or ");
    (!others.is_empty()).then(|| format!("{chosen}{CHOICE}{listed}{more}."))
}

pub fn is_choice(note: &str) -> bool {
    note.contains(CHOICE)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_plain_name_lacks_only_what_was_added() {
        for (name, plain) in [
            ("main-1.rs", "main.rs"),
            ("main (2).rs", "main.rs"),
            ("lab-2.tar.gz", "lab.tar.gz"),
            ("Cargo-12.toml", "Cargo.toml"),
            ("main-0a1b2c3d-0000-4abc-8def-0123456789ab.rs", "main.rs"),
            ("pete-a-maze.rs", "pete-a-maze.rs"),
            ("cs-177.rs", "cs-177.rs"),
            ("-1.rs", "-1.rs"),
            ("迷宫", "迷宫"),
        ] {
            assert_eq!(super::plain_name(name), plain);
        }
    }
}
