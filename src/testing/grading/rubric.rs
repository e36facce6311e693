//! A rubric, and the files beside it that it gives. All are read once, so that saving one during a
//! run changes nothing.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hash};
use std::path::Path;
use std::time::Duration;

use siphasher::sip::SipHasher13;

use crate::engine::rng::Rng;
use crate::testing::judge::interpreter::Interpreter;
use crate::testing::judge::report::Report;
use crate::testing::judge::rules::Rules;
use crate::testing::protocol::Ending;
use crate::testing::script::{self, Crate, Given, Line, Row, Script, Test};
use crate::testing::settings;
use crate::testing::text_file;

pub struct Rubric {
    /// Empty if it gives none.
    pub title: String,
    pub rows: Vec<Row>,
    pub text: String,
    /// By their paths from the rubric's folder.
    pub files_beside: BTreeMap<String, Vec<u8>>,
    /// An assignment's data, for a submission that comes without it.
    pub spare_files: BTreeMap<String, Vec<u8>>,
    /// False for a plain script, which is one row with a point for each check.
    pub has_tests: bool,
    /// It has a `Test` for each row.
    pub(super) script: Script,
    pub(super) seed: u64,
    pub(super) timeout: Duration,
}

#[derive(Hash)]
pub(super) struct GivenFile<'a> {
    path: &'a str,
    bytes: &'a [u8],
    times: usize,
}

impl Rubric {
    pub fn read(path: &Path) -> Result<Rubric, String> {
        let text = text_file::read(path)
            .map_err(|cause| format!("cannot read the rubric {}: {cause}", path.display()))?;
        Rubric::of_text(&text, path)
    }

    /// `path` is for messages, and for finding the files beside it.
    pub fn of_text(text: &str, path: &Path) -> Result<Rubric, String> {
        let name = path.display();
        let mut script = script::parse(text).map_err(|why| format!("{name}, {why}"))?;
        let has_tests = !script.tests.is_empty();
        if !has_tests {
            let test = as_one_test(std::mem::take(&mut script.body));
            script.tests.push(test.ok_or(format!("{name} has no test and no check"))?);
        }
        let givens = script.tests.iter().flat_map(|test| &test.givens).chain(&script.givens);
        let read = |Given { path: file, line_number, .. }: &Given| {
            let place = path.with_file_name(file);
            let bytes = match place.is_file() {
                true => std::fs::read(place).map_err(|why| format!("cannot read {file:?}: {why}")),
                false => Err(format!("there is no file {file:?} beside the rubric")),
            };
            Ok((file.clone(), bytes.map_err(|why| format!("{name}, line {line_number}: {why}"))?))
        };
        let beside = givens.filter(|given| given.contents.is_none()).map(read);
        Ok(Rubric {
            title: script.title.clone().unwrap_or_default(),
            rows: script.tests.iter().map(|test| test.row.clone()).collect(),
            has_tests,
            text: text.to_string(),
            files_beside: beside.collect::<Result<_, String>>()?,
            spare_files: BTreeMap::new(),
            seed: Rng::seed_from_environment()?.or(script.seed).unwrap_or(0),
            timeout: settings::timeout()?,
            script,
        })
    }

    /// The text for students.
    pub fn without_hidden_tests(&self) -> String {
        super::public_copy::without_hidden_tests(&self.text, &self.script)
    }

    /// Those that it lets submissions use.
    pub fn crates(&self) -> &[Crate] {
        &self.script.crates
    }

    /// Writes the files that every test is given, and then those of one row.
    pub fn give_files(&self, row: Option<usize>, folder: &Path) -> std::io::Result<()> {
        for (path, bytes) in &self.spare_files {
            let to = folder.join(path);
            if !to.exists() && std::fs::create_dir_all(to.parent().unwrap_or(folder)).is_ok() {
                std::fs::write(to, bytes)?;
            }
        }
        let own = row.map(|row| self.own_files(row)).unwrap_or_default();
        let mut files = self.contents_of(&self.script.givens).into_iter().chain(own);
        files.try_for_each(|GivenFile { path, bytes, times }| {
            let to = folder.join(path);
            // A submission may have a folder where the file goes, or a file where its folder does.
            let _ = std::fs::remove_dir_all(&to);
            for place in to.ancestors().take_while(|place| *place != folder) {
                let _ = std::fs::remove_file(place);
            }
            std::fs::create_dir_all(to.parent().unwrap_or(folder))?;
            std::fs::write(to, bytes.repeat(times))
        })
    }

    /// The same for two tests only if any program does the same in both.
    pub fn fingerprint(&self, row: usize) -> u64 {
        let Test { row: Row { points, .. }, seeds, body, .. } = &self.script.tests[row];
        let setting = (self.build_fingerprint(), self.own_files(row), self.seed, self.timeout);
        // The report of a plain script has the numbers of its lines.
        let text = (!self.has_tests).then_some(&self.text);
        hash_of((setting, seeds, points.to_bits(), text, hashes_of(body)))
    }

    /// The same for two rubrics only if any submission builds the same under both.
    pub fn build_fingerprint(&self) -> u64 {
        hash_of((self.contents_of(&self.script.givens), &self.spare_files, self.crates()))
    }

    pub(super) fn own_files(&self, row: usize) -> Vec<GivenFile<'_>> {
        self.contents_of(&self.script.tests[row].givens)
    }

    fn contents_of<'a>(&'a self, givens: &'a [Given]) -> Vec<GivenFile<'a>> {
        let file = |Given { path, contents, .. }: &'a Given| match contents {
            Some((text, times)) => GivenFile { path, bytes: text.as_bytes(), times: *times },
            None => GivenFile { path, bytes: &self.files_beside[path], times: 1 },
        };
        givens.iter().map(file).collect()
    }
}

/// It is the same in every run of one build of the command.
pub fn hash_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<SipHasher13>::new().hash_one(value)
}

fn hashes_of(lines: &[Line]) -> Vec<u64> {
    let hash = |Line { command, body, otherwise, cost, advice, part_of, .. }: &Line| {
        let (phrase, blocks) =
            (part_of.as_ref().map(|it| &it.1), [body, otherwise].map(|it| hashes_of(it)));
        hash_of((format!("{command:?} {cost:?}"), advice, phrase, blocks))
    };
    lines.iter().map(hash).collect()
}

/// It has as many points as are reported for a program that never starts. `None` if that is none.
fn as_one_test(body: Vec<Line>) -> Option<Test> {
    let rules = Rules::of_script(Vec::new());
    let mut interpreter = Interpreter::new(&body, &rules);
    interpreter.record(Err(Ending::Failed(String::new())));
    let points = Report::new(&interpreter.steps[1..], &[]).count as f64;
    let row = Row { name: "The script's checks".to_string(), points, ..Row::default() };
    (points > 0.0).then(|| Test { row, body, ..Test::default() })
}
