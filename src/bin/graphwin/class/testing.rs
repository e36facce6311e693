//! Tests the work of a class, as far as it has not been tested before.

use std::path::PathBuf;

use graphwin::testing::grading::hash_of;
use indicatif::{ProgressBar, ProgressStyle};

use super::output::Output;
use super::roster::Roster;
use super::store::STUDENTS;
use crate::assignment::{Assignment, answer};
use crate::build::Project;
use crate::library::Library;
use crate::marking::{Mark, Marker, Marks, Memo, Sheet};
use crate::parallel::{in_parallel, usual_jobs};
use crate::problem::{Problem, cannot};
use crate::{interruption, own_file};

const PROGRESS: &str = "{wide_bar} {pos} of {len} graded, {eta} to go";

pub struct Tester<'a> {
    pub marker: &'a Marker<'a>,
    pub roster: &'a Roster,
    pub out: &'a Output<'a>,
    pub library: Library,
    /// One for each of the roster.
    pub projects: Vec<Result<Project, Problem>>,
}

impl Tester<'_> {
    /// Gives each member's sheet, without its pictures, and how many were tested in this run.
    pub fn test_all(&self, assignment: &Assignment) -> Result<(Vec<Sheet>, usize), String> {
        let arguments = self.marker.arguments;
        let memo = |at| if arguments.retest { Memo::default() } else { self.memo(at) };
        let recall = |at: usize| match &self.projects[at] {
            Ok(_) => self.marker.recall(&memo(at)).map(without_pictures),
            Err(problem) => Some(Err(problem.clone())),
        };
        let mut marks: Vec<Option<Marks>> = (0..self.projects.len()).map(recall).collect();
        let projects = self.projects.iter().enumerate().filter(|(at, _)| marks[*at].is_none());
        let waiting = Vec::from_iter(projects.filter_map(|(at, it)| Some((at, it.as_ref().ok()?))));
        if !waiting.is_empty() {
            let builder = self.marker.builder(&self.library)?;
            if let Some(files) = answer::to_check(assignment, arguments)? {
                answer::check(&files, self.marker, &builder).map_err(answer::with_way_on)?;
            }
            let style = ProgressStyle::with_template(PROGRESS).map_err(|why| why.to_string())?;
            let progress = ProgressBar::new(waiting.len() as u64).with_style(style);
            progress.tick();
            let jobs = arguments.jobs.unwrap_or_else(usual_jobs);
            let tested = in_parallel(&waiting, jobs, |&(at, project)| {
                interruption::check().map_err(|why| why.to_string())?;
                let mut memo = memo(at);
                let marks = self.marker.mark(project, &builder, &mut memo);
                interruption::check().map_err(|why| why.to_string())?;
                self.save_memo(at, &memo)?;
                progress.inc(1);
                Ok::<_, String>(without_pictures(marks))
            });
            progress.finish_and_clear();
            for ((at, _), tested) in waiting.iter().zip(tested) {
                marks[*at] = Some(tested?);
            }
        }
        let work = self.roster.members.iter().zip(&self.projects).zip(marks.into_iter().flatten());
        let sheets = work.map(|((it, project), marks)| {
            Sheet::new(&it.name, &it.notes, project.as_ref().ok(), marks)
        });
        Ok((sheets.collect(), waiting.len()))
    }

    /// It is empty if the work or the library has changed.
    pub fn memo(&self, at: usize) -> Memo {
        let bytes = std::fs::read(self.memo_path(at)).unwrap_or_default();
        let memo = bytes.strip_prefix(&self.key(at));
        memo.and_then(|it| postcard::from_bytes(it).ok()).unwrap_or_default()
    }

    fn save_memo(&self, at: usize, memo: &Memo) -> Result<(), String> {
        let (path, bytes) = (self.memo_path(at), postcard::to_extend(memo, self.key(at).to_vec()));
        own_file::write(&path, bytes.map_err(cannot("write", &path))?)
    }

    fn memo_path(&self, at: usize) -> PathBuf {
        self.out.stored(STUDENTS).join(&self.roster.members[at].name).join("tests")
    }

    /// A memo's file begins with this, which stands for the work and the library.
    fn key(&self, at: usize) -> [u8; 8] {
        let library = (env!("CARGO_PKG_VERSION"), self.library.dependency().to_string());
        let source = self.projects[at].as_ref().ok().map(Project::source);
        let work = (self.roster.members[at].fingerprint, source);
        hash_of((Memo::LAYOUT, library, work, self.marker.is_confined())).to_le_bytes()
    }
}

/// A large class's pictures would fill the memory.
fn without_pictures(mut marks: Marks) -> Marks {
    for mark in marks.iter_mut().flatten() {
        if let Mark::Tried(verdict) = mark {
            verdict.failures.iter_mut().for_each(|failure| failure.pictures = Vec::new());
        }
    }
    marks
}
