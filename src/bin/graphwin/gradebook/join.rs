//! Finding a student's row in a gradebook.

use super::layout::Layout;
use crate::names::{Words, folded};
use crate::spreadsheet::Record;
use crate::submissions::{Site, Student};

const ADVICE: &str = "write the gradebook's id for them under \"id\" in marks.csv";

/// One row of a gradebook. Its ids are folded.
pub struct Person {
    pub row: usize,
    /// For messages.
    pub label: String,
    own_id: String,
    /// The school's: numbers, user names and addresses.
    ids: Vec<String>,
    words_of_ids: Vec<Words>,
    name: Words,
    /// What Moodle calls them while the marking is anonymous.
    alias: Words,
    group: String,
    words_of_group: Words,
}

fn plain_id(id: &str) -> String {
    folded(id.trim_start_matches('#').trim_end_matches(".0"))
}

impl Person {
    /// `None` for a row such as `Points Possible`.
    pub fn of(row: usize, record: &Record, layout: &Layout) -> Option<Person> {
        let mut ids: Vec<String> =
            layout.other_ids.iter().map(|at| plain_id(record.cell(*at))).collect();
        // A user name may stand only in an address.
        ids.extend(ids.clone().iter().filter_map(|it| Some(it.split_once('@')?.0.to_string())));
        let own_cell = plain_id(layout.own_ids.map_or("", |(_, at)| record.cell(at)));
        ids.retain(|it| !it.is_empty());
        let mut words_of_ids: Vec<Words> = ids.iter().map(|it| Words::of(it)).collect();
        let (alias, own_id) = match layout.own_ids {
            // Its number is good for one assignment only, so nobody calls a file by it.
            Some((Site::Moodle, _)) => own_cell.chars().partition(|it| !it.is_ascii_digit()),
            _ => {
                words_of_ids.push(Words::of(&own_cell));
                (String::new(), own_cell)
            }
        };
        let name = Vec::from_iter(layout.names.iter().map(|at| record.cell(*at))).join(" ");
        let labels = [name.trim(), &own_id, ids.first().map_or("", |it| it)];
        let label = labels.into_iter().find(|it| !it.is_empty())?.to_string();
        let group = layout.group.map_or("", |at| record.cell(at));
        (layout.own_ids.is_none() || !own_id.is_empty()).then(|| Person {
            row,
            label,
            own_id,
            words_of_ids,
            ids,
            name: Words::of(&name),
            alias: Words::of(&alias),
            group: folded(group),
            words_of_group: Words::of(group),
        })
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
        0 => Err(format!("no row has that {what}; {ADVICE}")),
        count => Err(format!("{count} rows have that {what}; {ADVICE}")),
    };
    let (id, email, words) =
        (plain_id(&student.id), folded(&student.email), Words::of(&student.name));
    let has_name = |it: &Person| words.have_name(&it.name);
    // A user name such as `david` is other people's name too.
    let has_id = |it: &Person| {
        it.words_of_ids.iter().any(|id| *id == words || words.have_id(id) && !it.name.have_id(id))
    };
    let ask = |why: &str, it: &Person| {
        format!("{why}; if it is {}'s, write #{id} under \"id\" in marks.csv", it.label)
    };
    let is_own_site = student.site == layout.own_ids.map(|it| it.0);
    match student.site {
        Some(Site::Moodle) if is_own_site => {
            let members = all(&|it| !it.group.is_empty() && it.words_of_group == words);
            if members.iter().any(|it| it.group != members[0].group) {
                return Err(format!("several groups have that name; {ADVICE}"));
            } else if !members.is_empty() {
                return Ok(members);
            }
            // A group's number may be some student's too.
            match one(all(&|it| it.own_id == id), "id")?[0] {
                it if has_name(it) || it.name.is_empty() || it.alias == words => Ok(vec![it]),
                it => Err(ask("the row with its number has another name", it)),
            }
        }
        Some(_) if is_own_site => {
            let found = one(all(&|it| it.own_id == id), "id")?;
            let is_group =
                student.name.ends_with(|it: char| it.is_ascii_digit()) && all(&has_name).is_empty();
            match student.is_id_in_doubt && !has_name(found[0]) && !is_group {
                true => {
                    Err(ask("its file's name has several numbers that could be the id", found[0]))
                }
                false => Ok(found),
            }
        }
        // The teacher typed it.
        None if !id.is_empty() => one(all(&|it| it.own_id == id || it.ids.contains(&id)), "id"),
        // These sites have the school's ids, so a namesake with other ids is someone else.
        Some(Site::Gradescope | Site::Blackboard)
            if !id.is_empty() && !layout.other_ids.is_empty() =>
        {
            one(all(&|it| it.ids.contains(&id) || it.ids.contains(&email)), "id")
        }
        _ => {
            let fitting = all(&|it| has_id(it) || has_name(it));
            let fits_wholly =
                |it: &&Person| has_name(it) && (has_id(it) || it.name.have_name(&words));
            match Vec::from_iter(fitting.iter().copied().filter(fits_wholly)) {
                best if best.len() == 1 => Ok(best),
                _ => one(fitting, "name or id"),
            }
        }
    }
}
