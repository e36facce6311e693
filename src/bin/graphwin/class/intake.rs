//! Takes a download's work into the roster.

use super::enrolment::{self, Owner};
use super::output::Output;
use super::roster::Roster;
use crate::interruption;
use crate::remark::Remark;
use crate::remark::Urgency::{NeedsAction, Told};
use crate::shared::quoting::quoted;
use crate::submissions::Submission;

/// Who in the roster gets which work.
pub struct Intake<'a> {
    work: Vec<(usize, &'a Submission)>,
    remarks: Vec<Remark>,
}

impl<'a> Intake<'a> {
    /// Adds any newcomers to the roster, and stores nothing yet.
    pub fn plan(
        class: &'a [Submission],
        roster: &mut Roster,
        out: &Output,
    ) -> Result<Intake<'a>, String> {
        let (mut work, mut remarks) = (Vec::new(), Vec::new());
        for (owner, submission) in enrolment::owners(class, &roster.members).into_iter().zip(class)
        {
            match owner {
                Owner::Member(place) => work.push((place, submission)),
                Owner::Newcomer => work.push((roster.add(&submission.student), submission)),
                Owner::InDoubt(why) => remarks.push(NeedsAction.saying(format!(
                    "{} is held, and changes nothing: {why}. Give it its student's name or id, put it \
                     alone in a new folder, and grade that folder",
                    quoted(&submission.file_name()),
                ))),
            }
        }
        out.check_pages_are_ours(roster.members.iter().map(|member| &*member.name))?;
        Ok(Intake { work, remarks })
    }

    pub fn has_work_for(&self, place: usize) -> bool {
        self.work.iter().any(|it| it.0 == place)
    }

    pub fn store(mut self, roster: &mut Roster) -> Result<Vec<Remark>, String> {
        for (place, submission) in self.work {
            interruption::check().map_err(|why| why.to_string())?;
            let news = roster.take_in(place, submission)?;
            self.remarks.extend(news.map(|it| Told.about(&roster.members[place].name, it)));
        }
        Ok(self.remarks)
    }
}
