//! Which row each piece of work in a download belongs to.

use super::roster::{Member, folder_name};
use crate::names::{folded, is_same};
use crate::shared::quoting::quoted;
use crate::submissions::{Student, Submission};
use crate::table::Table;

#[derive(Clone, PartialEq)]
pub enum Owner {
    /// By their place in the roster.
    Member(usize),
    Newcomer,
    /// With the reason.
    InDoubt(String),
}

/// Gives the places of the members who go by a name.
type Called<'a> = &'a dyn Fn(&str) -> Vec<usize>;

/// One for each submission. No member gets two.
pub fn owners(class: &[Submission], members: &[Member], table: &Table) -> Vec<Owner> {
    let names: Vec<Vec<String>> = members
        .iter()
        .map(|it| {
            [it.folded_names(), table.names_of(&it.name).map(|it| folded(it)).collect()].concat()
        })
        .collect();
    let called = |name: &str| {
        let forms = [folded(name), folded(&folder_name(name))];
        Vec::from_iter(
            (0..members.len()).filter(|at| forms.iter().any(|it| names[*at].contains(it))),
        )
    };
    let owner = |new: &Submission| match new.student.site {
        Some(_) => owner_by_id(&new.student, class, members, &called),
        None => owner_by_name(new, members, &called),
    };
    let claims: Vec<Owner> = class.iter().map(owner).collect();
    let is_sure = |new: &Submission, member: &Member| {
        new.student.site.is_some() || member.student.site.is_none() && member.has_had(&new.origin())
    };
    let settle = |(at, claim): (usize, &Owner)| {
        let Owner::Member(place) = *claim else { return claim.clone() };
        let rivals = || (0..class.len()).filter(|it| claims[*it] == *claim);
        let sure = rivals().find(|it| is_sure(&class[*it], &members[place]));
        if sure == Some(at) || rivals().count() == 1 {
            return claim.clone();
        }
        Owner::InDoubt(format!("other work here could be {}'s too", members[place].name))
    };
    claims.iter().enumerate().map(settle).collect()
}

fn owner_by_id(new: &Student, class: &[Submission], members: &[Member], called: Called) -> Owner {
    if let Some(place) = members.iter().position(|it| it.student.is_same_as(new)) {
        return Owner::Member(place);
    }
    // Their work may have come by mail before it came through the site.
    let namesakes = || class.iter().filter(|it| is_same(&it.student.name, &new.name)).count();
    match called(&new.name)[..] {
        [only] if members[only].student.site.is_none() && namesakes() == 1 => Owner::Member(only),
        _ => Owner::Newcomer,
    }
}

fn owner_by_name(new: &Submission, members: &[Member], called: Called) -> Owner {
    let (mut places, origin) = (called(&new.student.name), new.origin());
    // Only their files' names tell such rows apart, and each `late.zip` may be another student's.
    if places.iter().all(|at| members[*at].student.site.is_none()) {
        let is_own = |at: &usize| members[*at].has_had(&origin);
        if places.iter().any(is_own) {
            places.retain(is_own);
        } else if new.may_be_class && places.iter().any(|at| members[*at].came_wrapped()) {
            return Owner::InDoubt("it could be one student's work or several's".into());
        } else if !new.inside.is_empty() {
            places.retain(|at| !members[*at].came_wrapped());
        }
    }
    let mut owners: Vec<String> = places.iter().map(|at| members[*at].name.clone()).collect();
    owners.extend(places.is_empty().then(|| new.student.name.clone()));
    for student in &new.inside {
        let others = called(&student.name).into_iter().filter(|at| !places.contains(at));
        match student.site {
            Some(_) => owners.push(student.name.clone()),
            None => owners.extend(others.map(|at| members[at].name.clone())),
        }
    }
    match (&owners[..], &places[..]) {
        ([_], [only]) => Owner::Member(*only),
        ([] | [_], _) => Owner::Newcomer,
        ([one, other, ..], _) => Owner::InDoubt(format!(
            "it could be the work of {} or of {}",
            quoted(one),
            quoted(other)
        )),
    }
}
