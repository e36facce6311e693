//! Downloads, mailed work, marking and kills, in seeded orders. The work is in PDFs, each named
//! after its student's id, so nothing is built and a row's `result` says whose work it has.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::graphwin;
use crate::projects::*;
use crate::support::Home;

const STUDENTS: [(&str, &str); 6] = [
    ("ann", "101"),
    ("dan", "102"),
    ("chenwei", "103"),
    ("chenwei", "104"),
    ("lêhà", "105"),
    ("lýhồ", "106"),
];

struct Term {
    home: Home,
    chance: Xoshiro256PlusPlus,
    /// Of the latest file on the site.
    file_id: u32,
    downloads: Vec<Files>,
    /// The comment that the teacher wrote, by id.
    comments: BTreeMap<String, String>,
    stored: BTreeSet<PathBuf>,
}

impl Term {
    /// A new one with some of the class, or an old one again.
    fn download(&mut self) -> (String, Files) {
        if self.downloads.is_empty() || self.chance.random_bool(0.7) {
            // Mail for a name is rightly taken for the only student who has it so far.
            let namesakes = if self.downloads.is_empty() { &STUDENTS[2..4] } else { &[] };
            let some = [(); 3].map(|()| STUDENTS.choose(&mut self.chance).unwrap());
            let class = BTreeSet::from_iter(some.into_iter().chain(namesakes));
            let file = |(name, id): &(&str, &str)| {
                self.file_id += 1;
                (format!("{name}_{id}_{0}_{id}-{0}.pdf", self.file_id), Vec::new())
            };
            let files = class.into_iter().map(file).collect();
            self.downloads.push(files);
            return ("class.zip".into(), self.downloads[self.downloads.len() - 1].clone());
        }
        ("class.zip".into(), self.downloads.choose(&mut self.chance).unwrap().clone())
    }

    /// Under their name or id, with folders that may be named after anyone in the class.
    fn mail(&mut self, step: usize) -> (String, Files) {
        let rows = table_of(&self.home);
        let [own, partner] = [(); 2].map(|()| rows.choose(&mut self.chance).unwrap());
        let (name, id, partner) =
            (&own[*["name", "id"].choose(&mut self.chance).unwrap()], &own["id"], &partner["name"]);
        let layouts = [
            vec![""],
            vec!["maze/"],
            vec!["@/"],
            vec!["work/@/"],
            vec!["@/", "old/"],
            vec!["@_102_99999_"],
        ];
        let folders = layouts.choose(&mut self.chance).unwrap().iter();
        let file = |folder: &&str| {
            (format!("{}{id}-mail{step}.pdf", folder.replace('@', partner)), Vec::new())
        };
        (format!("{name}.zip"), folders.map(file).collect())
    }

    fn mark(&mut self, step: usize) {
        let rows = table_of(&self.home);
        let (row, comment) = (rows.choose(&mut self.chance).unwrap(), format!("step {step}"));
        write_marks(&self.home, &row["submission"], &[("comment", &comment)]);
        self.comments.insert(row["id"].clone(), comment);
    }

    fn grade(&mut self, (zip, files): (String, Files), is_killed: bool) {
        self.home.write(&zip, zipped(&files));
        let mut command =
            graphwin(&self.home, &["grade", "rubric.txt", &zip, "--out", "out", "--no-sandbox"]);
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.home.path(""))));
        let mut grader = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        if is_killed {
            std::thread::sleep(Duration::from_micros(self.chance.random_range(0..60_000)));
            grader.kill().unwrap();
        }
        grader.wait().unwrap();
    }

    fn check(&mut self, is_finished: bool) {
        let rows = table_of(&self.home);
        for row in &rows {
            let files = row["result"].split([' ', '_']).filter(|it| it.contains(".pdf"));
            let owners: BTreeSet<&str> = files.filter_map(|it| it.split('-').next()).collect();
            assert_eq!(owners, BTreeSet::from([&*row["id"]]), "{row:?}");
            assert_eq!(row["comment"], self.comments.get(&row["id"]).cloned().unwrap_or_default());
        }
        assert!(self.comments.keys().all(|id| rows.iter().any(|row| row["id"] == *id)));

        let all = walkdir::WalkDir::new(self.home.path("out/.graphwin/students")).into_iter();
        let paths: Vec<PathBuf> = all.flatten().map(|it| it.into_path()).collect();
        let students = paths.iter().filter(|it| it.ends_with("student.json")).count();
        assert!(!is_finished || rows.len() == students, "{rows:?}");
        self.stored.extend(paths.into_iter().filter(|it| it.to_string_lossy().contains("work-")));
        assert!(self.stored.iter().all(|it| it.exists()));
    }
}

#[test]
fn no_row_changes_through_anothers_work_and_nothing_stored_is_lost() {
    for seed in 0..6 {
        let mut term = Term {
            home: home_with_rubric(),
            chance: Xoshiro256PlusPlus::seed_from_u64(seed),
            file_id: 9000,
            downloads: Vec::new(),
            comments: BTreeMap::new(),
            stored: BTreeSet::new(),
        };
        for step in 0..20 {
            println!("seed {seed}, step {step}");
            let is_first = step == 0;
            if !is_first && term.chance.random_bool(0.5) {
                term.mark(step);
            }
            let work = if is_first || term.chance.random_bool(0.5) {
                term.download()
            } else {
                term.mail(step)
            };
            let is_killed = !is_first && term.chance.random_bool(0.3);
            term.grade(work, is_killed);
            term.check(!is_killed);
        }
    }
}
