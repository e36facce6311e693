//! Runs a rubric's tests on a program that has been built.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use graphwin::testing::grading::{Picture, Trial};

use super::{Mark, Marker, Marks, Memo, stage};
use crate::build::Compiled;
use crate::interruption;
use crate::parallel::in_parallel;
use crate::sandbox::limits::Deadline;
use crate::sandbox::{Home, Launch, Purpose};
use crate::scratch::Scratch;

const TESTS_AT_ONCE: usize = 4;
/// On the teacher's page.
const MOST_WINDOWS: usize = 4;
/// More than a right program writes.
const ROOM_TO_RUN: usize = 1 << 20;
const REAL_TIME: &str = "it builds only with the real std, whose sleep and clocks go by real time";

pub(super) struct Program<'a> {
    pub built: Compiled,
    /// The folders whose data files it is given.
    pub data: Vec<&'a Path>,
    pub deadline: Option<Deadline>,
    /// If it knows its folder, every test must be run where it was built, in the home of this.
    pub scratch: &'a Scratch,
}

impl Marker<'_> {
    pub(super) fn try_all(&self, program: &Program, memo: &Memo) -> Marks {
        let rows = &self.rubric.rows;
        let marks: Vec<OnceLock<io::Result<Mark>>> = rows.iter().map(|_| OnceLock::new()).collect();
        let is_one_by_one = program.built.knows_its_folder || self.arguments.gradescope.is_some();
        let at_once = if is_one_by_one { 1 } else { TESTS_AT_ONCE };
        // Hidden tests come last, so that nothing learnt in one can be printed in a report.
        for is_hidden in [false, true] {
            let places: Vec<usize> =
                (0..rows.len()).filter(|it| rows[*it].is_hidden == is_hidden).collect();
            in_parallel(&places, at_once, |&row| {
                let known =
                    self.without_running(row, memo, |need| marks[need].wait().as_ref().ok());
                marks[row].get_or_init(|| known.map_or_else(|| self.try_one(program, row), Ok));
            });
        }
        interruption::check()?;
        Ok(marks.into_iter().filter_map(OnceLock::into_inner).collect::<io::Result<_>>()?)
    }

    fn try_one(&self, program: &Program, row: usize) -> io::Result<Mark> {
        let is_out_of_time = || program.deadline.is_some_and(Deadline::has_passed);
        if is_out_of_time() {
            return Ok(Mark::OutOfTime);
        }
        let scratch = program.scratch.inner()?;
        let mut verdict = self.trial(program, row, &scratch).judge()?;
        let is_from_source = !program.data.is_empty();
        verdict
            .caveats
            .extend((is_from_source && !program.built.has_one_clock).then(|| REAL_TIME.into()));
        let mark = Mark::Tried(verdict);
        // On Gradescope, a plain script keeps the points of its checks so far.
        let keeps_points = mark.points() > 0.0 && self.submission_time().is_none();
        if mark.has_failed() && !keeps_points && is_out_of_time() {
            return Ok(Mark::OutOfTime);
        } else if mark.has_failed() {
            scratch.check_room(ROOM_TO_RUN)?;
        }
        Ok(mark)
    }

    /// One picture for each title, from the moments with the most windows.
    pub(super) fn windows_of(&self, program: &Program, marks: &[Mark]) -> io::Result<Vec<Picture>> {
        let (mut scenes, mut pictures, mut titles) = (Vec::new(), Vec::new(), HashSet::new());
        for (row, mark) in marks.iter().enumerate() {
            scenes.extend(mark.verdict().into_iter().flat_map(|it| &it.scenes).map(|it| (row, it)));
        }
        scenes.sort_by_key(|(_, scene)| std::cmp::Reverse(scene.titles.len()));
        for (row, scene) in scenes {
            if titles.len() < MOST_WINDOWS && scene.titles.iter().any(|it| !titles.contains(it)) {
                let scratch = program.scratch.inner()?;
                let taken = self.trial(program, row, &scratch).pictures_of(scene)?;
                let new = taken.into_iter().filter(|it| !titles.contains(&it.title));
                pictures.extend(new.map(|it| Picture { click: None, ..it }));
                titles.extend(&scene.titles);
            }
        }
        Ok(pictures)
    }

    fn trial<'s>(&'s self, program: &'s Program, row: usize, scratch: &Scratch) -> Trial<'s> {
        let home =
            Home::inside(if program.built.knows_its_folder { program.scratch } else { scratch });
        let launch = self.launch(&program.built.program, &home);
        let trial = stage::trial((self.rubric, row), launch, program.deadline, &program.data);
        Trial { has_one_clock: program.built.has_one_clock, ..trial }
    }

    pub(super) fn launch(&self, program: &Path, home: &Home) -> Launch {
        let mut launch = Launch::new(program, home, Purpose::Run, self.probe.is_some());
        launch.set_variable("CARGO_MANIFEST_DIR", home.work());
        launch.set_variable("GRAPHWIN_DATA_DIR", home.0.join("data"));
        launch.pass_variable("GRAPHWIN_HINTS");
        if let Some(list) = std::env::var_os("GRAPHWIN_FONTS") {
            let folders: Vec<_> =
                std::env::split_paths(&list).flat_map(std::path::absolute).collect();
            launch
                .set_variable("GRAPHWIN_FONTS", std::env::join_paths(&folders).unwrap_or_default());
            launch.readable.extend(folders.into_iter().filter(|folder| folder.exists()));
        }
        launch
    }
}
