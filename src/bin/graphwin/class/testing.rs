//! Tests the work of a class, as far as it has not been tested before.

use graphwin::testing::grading::{Picture, hash_of};
use indicatif::{ProgressBar, ProgressStyle};

use super::roster::{Member, Roster};
use super::store::Store;
use crate::arguments::Arguments;
use crate::build::Project;
use crate::interruption;
use crate::library::Library;
use crate::marking::{Mark, Marker, Memo, Sheet};
use crate::parallel::{cores, in_parallel};
use crate::problem::Problem;

pub struct Tester<'a> {
    pub marker: &'a Marker<'a>,
    pub roster: &'a Roster,
    pub store: &'a Store,
    pub library: Library,
}

impl Tester<'_> {
    /// Gives each member's sheet, without its pictures, and how many were tested in this run.
    pub fn test_all(&self, arguments: &Arguments) -> Result<(Vec<Sheet>, usize), String> {
        let members = &self.roster.members;
        let recall = |member| {
            self.recall(member).filter(|_| !arguments.retest || self.project(member).is_err())
        };
        let mut sheets: Vec<Option<Sheet>> =
            members.iter().map(|it| recall(it).map(without_pictures)).collect();
        let waiting: Vec<usize> = (0..members.len()).filter(|at| sheets[*at].is_none()).collect();
        if !waiting.is_empty() {
            let builder = self.marker.builder(&self.library)?;
            let style =
                ProgressStyle::with_template("{wide_bar} {pos} of {len} graded, {eta} to go");
            let progress = ProgressBar::new(waiting.len() as u64)
                .with_style(style.map_err(|it| it.to_string())?);
            progress.tick();
            // A core would stand idle while a program is in `std::thread::sleep`.
            let jobs = arguments.jobs.map_or(2 * cores(), usize::from);
            let tested = in_parallel(waiting.len(), jobs, |next| {
                let check_interruption = || interruption::check().map_err(|why| why.to_string());
                check_interruption()?;
                let member = &members[waiting[next]];
                let project = self.project(member).map_err(|why| why.to_string())?;
                let key = self.key(member, &project);
                let mut memo = if arguments.retest {
                    Memo::default()
                } else {
                    self.store.memo(&member.name, key)
                };
                let marks = self.marker.mark(&project, &builder, &mut memo);
                check_interruption()?;
                self.store.save_memo(&member.name, key, &memo)?;
                progress.inc(1);
                Ok::<_, String>(without_pictures(Sheet::of_project(
                    member.name.clone(),
                    member.notes.clone(),
                    &project,
                    marks,
                )))
            });
            progress.finish_and_clear();
            for (at, sheet) in waiting.iter().zip(tested) {
                sheets[*at] = Some(sheet?);
            }
        }
        Ok((sheets.into_iter().flatten().collect(), waiting.len()))
    }

    pub fn project(&self, member: &Member) -> Result<Project, Problem> {
        Project::find(&self.roster.work_of(member)?)
    }

    /// With its pictures. `None` if some test has yet to be run.
    pub fn recall(&self, member: &Member) -> Option<Sheet> {
        let (name, notes) = (member.name.clone(), member.notes.clone());
        match self.project(member) {
            Ok(project) => {
                let marks =
                    self.marker.recall(&self.store.memo(&name, self.key(member, &project)))?;
                Some(Sheet::of_project(name, notes, &project, marks))
            }
            Err(problem) => Some(Sheet { name, marks: Err(problem), source: String::new(), notes }),
        }
    }

    pub fn windows_of(&self, member: &Member) -> Vec<Picture> {
        let memo = |project| self.store.memo(&member.name, self.key(member, &project));
        self.project(member).map(memo).unwrap_or_default().windows
    }

    fn key(&self, member: &Member, project: &Project) -> u64 {
        let library = (env!("CARGO_PKG_VERSION"), self.library.dependency().to_string());
        let work = (member.fingerprint, project.source());
        hash_of((Memo::LAYOUT, library, work, self.marker.is_confined()))
    }
}

/// A large class's pictures would fill the memory.
fn without_pictures(mut sheet: Sheet) -> Sheet {
    for mark in sheet.marks.iter_mut().flatten() {
        if let Mark::Tried(verdict) = mark {
            verdict.failures.iter_mut().for_each(|failure| failure.pictures = Vec::new());
        }
    }
    sheet
}
