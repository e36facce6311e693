//! Finding a student's row in a gradebook.

use unicode_normalization::UnicodeNormalization;

use super::layout::Layout;
use crate::shared::quoting::quoted;
use crate::spreadsheet::Record;
use crate::submissions::{Site, Student};

/// One row of a gradebook. Its texts are in lower case.
pub struct Person {
    pub row: usize,
    /// For messages.
    pub label: String,
    own_id: String,
    other_ids: Vec<String>,
    name: Vec<String>,
    group: Vec<String>,
}

fn words_of(name: &str) -> Vec<String> {
    let name: String = name.to_lowercase().nfc().filter(|it| !"'’".contains(*it)).collect();
    name.split(|it: char| it.is_whitespace() || ",._-()".contains(it))
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

fn sorted(words: &[String]) -> Vec<String> {
    let mut words = words.to_vec();
    words.sort();
    words
}

impl Person {
    /// `None` for a row such as `Points Possible`.
    pub fn of(row: usize, record: &Record, layout: &Layout) -> Option<Person> {
        let id_in = |at: usize| {
            record.cell(at).trim_start_matches('#').trim_end_matches(".0").to_lowercase()
        };
        let own_id = match layout.own_ids {
            Some((Site::Moodle, at)) => id_in(at).replace(|it: char| !it.is_ascii_digit(), ""),
            Some((_, at)) => id_in(at),
            None => String::new(),
        };
        let other_ids: Vec<String> =
            layout.other_ids.iter().map(|at| id_in(*at)).filter(|it| !it.is_empty()).collect();
        let name = Vec::from_iter(layout.names.iter().map(|at| record.cell(*at))).join(" ");
        let label = [name.trim(), &own_id]
            .into_iter()
            .chain(other_ids.iter().map(|it| &**it))
            .find(|it| !it.is_empty());
        let label = quoted(label.filter(|_| layout.own_ids.is_none() || !own_id.is_empty())?);
        let group = layout.group.map(|at| words_of(record.cell(at))).unwrap_or_default();
        Some(Person { row, label, own_id, other_ids, name: words_of(&name), group })
    }

    /// In any order of its words. Canvas runs them together, the last name first.
    fn has_name(&self, words: &[String]) -> bool {
        let is_run_together =
            |split: usize| words == [[&self.name[split..], &self.name[..split]].concat().concat()];
        !words.is_empty() && sorted(words) == sorted(&self.name)
            || (0..self.name.len()).any(is_run_together)
    }
}

/// There are several for a Moodle group. `Err` says what is in doubt.
pub fn people_for<'a>(
    student: &Student,
    people: &'a [Person],
    layout: &Layout,
) -> Result<Vec<&'a Person>, String> {
    let all =
        |is_it: &dyn Fn(&Person) -> bool| Vec::from_iter(people.iter().filter(|it| is_it(it)));
    let one = |found: Vec<&'a Person>, what: &str| match found.len() {
        1 => Ok(found),
        0 => Err(format!("no row has that {what}")),
        count => Err(format!("{count} rows have that {what}")),
    };
    let (id, email, name) = (
        student.id.trim_start_matches('#').to_lowercase(),
        student.email.to_lowercase(),
        words_of(&student.name),
    );
    if student.site.is_some() && student.site == layout.own_ids.map(|it| it.0) {
        let members = all(&|it| !it.group.is_empty() && it.group == name);
        if !members.is_empty() {
            return Ok(members);
        }
        // A Moodle group's number may be some student's too, so there the names must agree.
        let agrees = |it: &Person| {
            student.site != Some(Site::Moodle) || it.name.iter().all(|word| name.contains(word))
        };
        return one(all(&|it| it.own_id == id && agrees(it)), "id");
    }
    let by_id = match student.site {
        // The teacher typed it.
        None if !id.is_empty() => {
            return one(all(&|it| it.own_id == id || it.other_ids.contains(&id)), "id");
        }
        // Someone of the same name, but with other ids, is someone else.
        Some(Site::Gradescope | Site::Blackboard)
            if !id.is_empty() && !layout.other_ids.is_empty() =>
        {
            return one(
                all(&|it| it.other_ids.contains(&id) || it.other_ids.contains(&email)),
                "id",
            );
        }
        // A school may put a user name or a number beside the name, and a folder may have one for its name.
        _ => all(&|it| {
            let whole = student.name.to_lowercase();
            let is_beside = |id: &String| {
                whole.split(' ').any(|word| word == id)
                    && it.name.iter().all(|word| name.contains(word))
            };
            it.other_ids.iter().any(|id| *id == whole || is_beside(id) && !it.name.contains(id))
        }),
    };
    if !by_id.is_empty() {
        return one(by_id, "id");
    }
    one(all(&|it| it.has_name(&name)), "name")
}
