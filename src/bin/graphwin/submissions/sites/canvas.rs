//! `NAME[_LATE]_USERID_FILEID_ORIGINAL`, or `[LATE_]anon_ID_FILEID_ORIGINAL`.
//!
//! A group's name may end in a number and a student's file may begin with one, so some names can
//! be read in several ways.

use super::{Label, is_number};
use crate::submissions::download::Entry;
use crate::submissions::student::{Known, Site, Student};

pub fn labels(entries: &[Entry], known: &Known) -> Vec<Label> {
    let all: Vec<Vec<Label>> = entries.iter().map(readings).filter(|it| !it.is_empty()).collect();
    let sure: Vec<&Label> = all.iter().filter(|it| it.len() == 1).flatten().collect();
    let label = |readings: &Vec<Label>| {
        if let [only] = &readings[..] {
            return only.clone();
        }
        let is_named =
            |one: &Student, other: &Student| one.is_same_as(other) && one.name == other.name;
        let is_sure = |it: &Label| sure.iter().any(|sure| is_named(&sure.student, &it.student));
        let is_known = |it: &Label| known.students.iter().any(|row| is_named(row, &it.student));
        let is_anothers = |it: &Label| {
            let mut others = sure.iter().map(|it| &it.student).chain(&known.students);
            others.any(|other| other.is_same_as(&it.student))
        };
        // As `team_101` has beside `team_102`, or beside another of its own files. Namesakes look
        // the same, but their files' ids are like their classmates'.
        let has_groups_name = |it: &Label| {
            let firsts =
                || all.iter().map(|all| &all[0]).filter(|other| other.entry.path != it.entry.path);
            let is_namesake = |other: &Label| other.student.name == it.student.name;
            let is_shared = firsts().any(|other| {
                is_namesake(other)
                    && (other.student.id != it.student.id || other.serial == it.serial)
            });
            let is_usual =
                firsts().any(|other| !is_namesake(other) && are_near(other.serial, it.serial));
            it.student.id.len() < 3 || is_shared && !is_usual
        };
        let has_odd_file_id =
            |it: &Label| !sure.iter().any(|sure| are_near(sure.serial, it.serial));
        let best = readings.iter().min_by_key(|it| {
            (!is_sure(it), !is_known(it), is_anothers(it), has_groups_name(it), has_odd_file_id(it))
        });
        let mut best = best.unwrap_or(&readings[0]).clone();
        best.student.is_id_in_doubt = !is_sure(&best);
        best
    };
    all.iter().map(label).collect()
}

/// Canvas numbers all its files in turn, so those of one assignment differ by less than a tenth.
fn are_near(file_id: u64, other: u64) -> bool {
    file_id.abs_diff(other) < file_id / 10
}

/// That with the shortest name first.
fn readings(entry: &Entry) -> Vec<Label> {
    let name = entry.name();
    let words: Vec<&str> = name.split('_').collect();
    let mut all =
        (1..words.len()).map(|at| reading(entry, &words[..at], words[at], &words[at + 1..]));
    let first = all.find_map(|it| it).filter(|_| !entry.is_folder);
    let is_anonymous = first.as_ref().is_none_or(|it| it.student.id == it.student.name);
    first.into_iter().chain(all.map_while(|it| it.filter(|_| !is_anonymous))).collect()
}

fn reading(entry: &Entry, before: &[&str], id: &str, rest: &[&str]) -> Option<Label> {
    let student = match before {
        ["anon"] | ["LATE", "anon"] => {
            // No gradebook has this id, so it must not be taken for a user's.
            let id = format!("anon_{id}");
            Student { is_late: before.len() > 1, ..Student::of(Site::Canvas, &id, &id) }
        }
        _ if !is_number(id) => return None,
        [name @ .., last] if last.eq_ignore_ascii_case("late") && !name.is_empty() => {
            Student { is_late: true, ..Student::of(Site::Canvas, &name.join("_"), id) }
        }
        _ => Student::of(Site::Canvas, &before.join("_"), id),
    };
    let is_barred = |it: char| it.is_uppercase() || " .".contains(it);
    match rest {
        _ if student.name.contains(is_barred) && student.name != student.id => None,
        ["text.html" | "link.html"] => Some(Label::new(entry, student, None)),
        [file_id, own_name @ ..]
            if is_number(file_id) && file_id.len() > 2 && !own_name.is_empty() =>
        {
            let serial = file_id.parse().unwrap_or_default();
            Some(Label { serial, ..Label::new(entry, student, Some(&own_name.join("_"))) })
        }
        _ => None,
    }
}

/// Canvas takes the first two numbers between underscores for the user's id and the file's, so a
/// group's name must have none.
pub fn feedback_start(Student { name, id, .. }: &Student, file_id: u64) -> Option<String> {
    let who = match name.replace('_', "") {
        _ if name == id => id.clone(),
        name if is_number(&name) => format!("group{name}_{id}"),
        name => format!("{name}_{id}"),
    };
    (file_id > 0).then(|| format!("{who}_{file_id}"))
}
