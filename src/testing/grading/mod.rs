//! What the `graphwin` command needs of the script engine. This is no part of the library's API,
//! and may change at any time.
#![allow(missing_docs, reason = "it is not in the reference")]

mod english;
mod trial;

use std::path::{Path, PathBuf};

use crate::values::text_file;
pub use trial::{Failure, Picture, Stage, Verdict};

use super::headless::Ending;
use super::judge::interpreter::{Rules, interpret};
use super::judge::report::Report;
use super::link::journal::Replay;
use super::script::{self, Given, Line, Marking, Script};
use crate::engine::rng::Rng;

pub struct Rubric {
    pub title: Option<String>,
    pub rows: Vec<Row>,
    pub path: PathBuf,
    script: Script,
    seed: u64,
}

/// One test, or one thing for the teacher to mark.
pub struct Row {
    pub name: String,
    pub points: f64,
    pub is_manual: bool,
    pub is_hidden: bool,
    pub advice: String,
    /// Earlier rows, by their places.
    pub needs: Vec<usize>,
}

impl Rubric {
    /// A script with no tests is one row, with a point for each check.
    pub fn read(path: &Path) -> Result<Rubric, String> {
        let name = path.display();
        let cannot_read = |cause| format!("cannot read the rubric {name}: {cause}");
        let text = text_file::read(path).map_err(cannot_read)?;
        let script = script::parse(&text).map_err(|why| format!("{name}, {why}"))?;
        let mut rows: Vec<Row> = (script.tests.iter())
            .map(|test| Row {
                name: test.name.clone(),
                points: test.points,
                is_manual: test.marking == Marking::Manual,
                is_hidden: test.marking == Marking::Hidden,
                advice: test.advice.clone(),
                needs: test.needs.clone(),
            })
            .collect();
        if rows.is_empty() {
            let never_started = &mut Replay([].iter(), Ending::Failed(String::new()));
            let steps = interpret(&script.body, &Rules::here(false), never_started);
            let (passed, failed) = Report::new(&steps[1..], &[]).tally();
            if passed + failed == 0 {
                return Err(format!("{name} has no test and no check"));
            }
            let (name, points) = ("The script's checks".to_string(), (passed + failed) as f64);
            rows.push(Row {
                name,
                points,
                is_manual: false,
                is_hidden: false,
                advice: String::new(),
                needs: vec![],
            });
        }
        super::settings::timeout()?;
        let seed = Rng::seed_from_environment()?.or(script.seed).unwrap_or(0);
        let path = std::path::absolute(path).map_err(cannot_read)?;
        let rubric = Rubric { title: script.title.clone(), rows, path, script, seed };
        for file in rubric.files_beside() {
            if !rubric.path.with_file_name(file).is_file() {
                let is_it =
                    |line: &str| line.trim_start().starts_with(['g', 'G']) && line.contains(file);
                let number =
                    text_file::numbered_lines(&text).find(|it| is_it(it.1)).map_or(1, |it| it.0);
                return Err(format!(
                    "{name}, line {number}: there is no file {file:?} beside the rubric"
                ));
            }
        }
        Ok(rubric)
    }

    pub fn has_tests(&self) -> bool {
        !self.script.tests.is_empty()
    }

    /// The files that it takes from its own folder.
    pub fn files_beside(&self) -> std::collections::BTreeSet<&str> {
        let givens =
            self.script.tests.iter().flat_map(|test| &test.givens).chain(&self.script.givens);
        givens.filter(|given| given.contents.is_none()).map(|given| &*given.path).collect()
    }

    /// Writes the files that every test is given, and then those of one row.
    pub fn give_files(&self, row: Option<usize>, folder: &Path) -> std::io::Result<()> {
        let own =
            row.and_then(|row| self.script.tests.get(row)).map_or(&[][..], |test| &test.givens);
        self.script.givens.iter().chain(own).try_for_each(|Given { path, contents }| {
            let bytes = match contents {
                Some((text, times)) => text.repeat(*times).into_bytes(),
                None => std::fs::read(self.path.with_file_name(path))?,
            };
            let to = folder.join(path);
            // A submission may have a folder of that name.
            let _ = std::fs::remove_dir_all(&to);
            std::fs::create_dir_all(to.parent().unwrap_or(folder))?;
            std::fs::write(to, bytes)
        })
    }

    fn lines(&self, row: usize) -> &[Line] {
        self.script.tests.get(row).map_or(&self.script.body, |test| &test.body)
    }
}
