//! Takes a download's work into a folder's class.

use super::enrolment::{self, Owner};
use super::last_run::LastRun;
use super::output::{INDEX, Output};
use super::roster::Roster;
use super::store::{self, HISTORY, LAST_RUN};
use crate::interruption;
use crate::remark::Remark;
use crate::remark::Urgency::{NeedsAction, Told};
use crate::shared::quoting::quoted;
use crate::submissions::Submission;
use crate::table::{History, Table};

/// The roster has everyone in this download and in earlier ones, in order of name.
pub fn take_in(
    class: &[Submission],
    table: &Table,
    history: &History,
    out: &Output,
) -> Result<(Roster, LastRun, Vec<Remark>), String> {
    let (mut roster, mut work, mut remarks) = (Roster::read(out)?, Vec::new(), Vec::new());
    let last_run = store::read(&out.stored(LAST_RUN))?;
    let mut last_run = last_run.unwrap_or_else(|| LastRun::from_history(history, &roster));
    for (owner, submission) in
        enrolment::owners(class, &roster.members, table).into_iter().zip(class)
    {
        match owner {
            Owner::Member(place) => work.push((place, submission)),
            Owner::Newcomer => work.push((roster.add(&submission.student), submission)),
            Owner::InDoubt(why) => remarks.push(NeedsAction.saying(format!(
                "{} is held, and changes nothing: {why}. If it is one student's, give it their name or id, put it \
                 alone in a new folder, and grade that folder. If not, unpack it into a new folder, and grade that",
                quoted(&submission.file_name()),
            ))),
        }
    }
    out.check_pages_are_ours(&Vec::from_iter(roster.members.iter().map(|it| &*it.name)))?;

    // The teacher takes a student out by deleting both their row and their report.
    let is_deleted =
        |name: &str| out.file(INDEX).exists() && !out.report(name).exists() && !table.has_row(name);
    // One who comes back is new again, even if this run is killed.
    for name in
        work.iter().map(|(place, _)| &roster.members[*place].name).filter(|it| is_deleted(it))
    {
        last_run.0.remove(name);
    }
    store::write(&out.stored(HISTORY), history)?;
    store::write(&out.stored(LAST_RUN), &last_run)?;
    for (place, submission) in work {
        interruption::check().map_err(|why| why.to_string())?;
        let news = roster.take_in(place, submission)?;
        remarks.extend(news.map(|it| Told.about(&roster.members[place].name, it)));
    }
    roster.members.retain(|it| !(last_run.0.contains_key(&it.name) && is_deleted(&it.name)));
    roster.sort();
    Ok((roster, last_run, remarks))
}
