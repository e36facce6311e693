//! Which row of the table is whose.

use std::collections::HashMap;

use graphwin::testing::grading::Rubric;

use super::column::{Cells, Column, is_saved_form};
use super::{Graded, History};
use crate::names::{folded, is_same};
use crate::shared::quoting::quoted;

#[derive(Default)]
pub struct Rows {
    /// One for each of the class. It may be empty.
    pub own: Vec<Cells>,
    /// Those that are nobody's in the class.
    pub others: Vec<Cells>,
    /// Those that could be one student's or another's.
    pub in_doubt: Vec<Cells>,
}

/// A row is the student's whose name it has. One who has none takes the only row that fits them
/// alone: by its id, by a name whose letters were lost, or by the name of one of their files.
pub fn share_out(
    rows: Vec<Cells>,
    class: &[Graded],
    rubric: &Rubric,
    history: &History,
) -> Result<Rows, String> {
    let places: HashMap<String, usize> =
        class.iter().enumerate().map(|(at, it)| (folded(&it.sheet.name), at)).collect();
    let (mut claims, mut rest) = (vec![Vec::new(); class.len()], Vec::new());
    for row in rows {
        match row.get(&Column::Submission).and_then(|it| places.get(&folded(it))) {
            Some(at) => claims[*at].push(row),
            None => rest.push(row),
        }
    }
    let rowless: Vec<usize> = (0..class.len()).filter(|at| claims[*at].is_empty()).collect();
    let mut shared = Rows::default();
    for row in rest {
        let fitting = |is_it: &dyn Fn(&Graded, &String) -> bool, column| {
            let cell = row.get(&column).filter(|_| row.contains_key(&Column::Submission));
            let found =
                rowless.iter().copied().filter(|at| cell.is_some_and(|it| is_it(&class[*at], it)));
            Some(Vec::from_iter(found)).filter(|it| !it.is_empty())
        };
        let was_saved = |it: &Graded, name: &String| {
            history.has_had_work(&it.sheet.name) && is_saved_form(name, &it.sheet.name)
        };
        let owners = fitting(&|it, name| it.entry_names.contains(name), Column::Submission)
            .or_else(|| fitting(&|it, id| it.student.id == *id, Column::Id))
            .or_else(|| fitting(&was_saved, Column::Submission));
        match owners.as_deref() {
            None => shared.others.push(row),
            Some([only]) => claims[*only].push(row),
            Some(_) => shared.in_doubt.push(row),
        }
    }
    for (graded, rows) in class.iter().zip(claims) {
        let row = one_of(rows, graded, rubric, history, &mut shared.in_doubt)?;
        shared.own.push(row);
    }
    Ok(shared)
}

fn one_of(
    mut rows: Vec<Cells>,
    owner: &Graded,
    rubric: &Rubric,
    history: &History,
    in_doubt: &mut Vec<Cells>,
) -> Result<Cells, String> {
    rows.dedup();
    // One that the teacher added is a namesake's if it lies beside ours, or has another id.
    let has_ours = rows.iter().any(|row| row.contains_key(&Column::Result));
    let has_other_id = |row: &Cells| {
        let (own, is_first_work) = (&owner.student.id, !history.has_had_work(&owner.sheet.name));
        is_first_work && !own.is_empty() && row.get(&Column::Id).is_some_and(|id| !is_same(id, own))
    };
    in_doubt.extend(rows.extract_if(.., |row| {
        !row.contains_key(&Column::Result) && (has_ours || has_other_id(row))
    }));
    let is_unmarked = |row: &Cells| {
        // A table of version 1 has a row for each file, and no history.
        let is_of_one_file = owner.entry_names.contains(&row[&Column::Submission]);
        history.is_untouched(&owner.sheet.name, row)
            || is_of_one_file && row.keys().all(|it| it.is_computed(rubric))
    };
    let (unmarked, marked): (Vec<Cells>, Vec<Cells>) = rows.into_iter().partition(is_unmarked);
    if let [one, other, ..] = &marked[..] {
        let [one, other] = [one, other].map(|it| quoted(&it[&Column::Submission]));
        return Err(format!(
            "the rows {one} and {other} could both be {}'s, and both have your marks; delete one, or give it another name and id",
            owner.sheet.name
        ));
    }
    Ok(marked.into_iter().chain(unmarked).next().unwrap_or_default())
}
