//! Everyone who has been graded into one folder, with a copy of their work.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::store::{self, Store};
use crate::problem::{Problem, cannot};
use crate::scratch;
use crate::submissions::{Student, Submission, files};

const RECORD: &str = "student.json";
const REPLACES: &str = "It replaces work that was graded earlier.";
/// The results have files of these names.
const RESERVED: [&str; 3] = ["marks.csv", "gradebook.csv", "index.html"];

#[derive(Serialize, Deserialize)]
pub struct Member {
    /// Of their row and their folder. No other has it, in any letter case.
    pub name: String,
    pub student: Student,
    pub entry_names: Vec<String>,
    pub notes: Vec<String>,
    /// The name of the folder that holds the copy.
    work: Result<String, Problem>,
    /// Of the copy's files.
    pub fingerprint: u64,
    serial: u64,
    origin: String,
    /// The fingerprints of what has come from each origin, oldest first.
    seen: BTreeMap<String, Vec<u64>>,
}

pub struct Roster {
    pub members: Vec<Member>,
    folder: PathBuf,
}

impl Roster {
    pub fn read(store: &Store) -> Result<Roster, String> {
        let (folder, mut members) = (store.students_folder(), Vec::new());
        for entry in fs::read_dir(&folder).map_err(cannot("read", &folder))?.flatten() {
            members.extend(store::read::<Member>(&entry.path().join(RECORD))?);
        }
        Ok(Roster { members, folder })
    }

    pub fn work_of(&self, member: &Member) -> Result<PathBuf, Problem> {
        Ok(self.folder.join(&member.name).join(member.work.clone()?))
    }

    /// Gives the place in `members` of each submission's student, who is added if new.
    pub fn enrol(&mut self, class: &[Submission]) -> Vec<usize> {
        let is_same = |member: &Member, new: &Submission| match new.student.site {
            Some(_) => member.student.is_same_as(&new.student),
            None => member.seen.contains_key(&new.origin()),
        };
        // Work may come by mail as well as through the site.
        let is_namesake = |member: &Member, new: &Submission| {
            let is_called =
                |name: &String| member.name.to_lowercase() == folder_name(name).to_lowercase();
            // Each `late.zip` may be another student's.
            let is_other_zip = member.origin.split_once('/').is_some_and(|(zip, _)| {
                new.origin().starts_with(&format!("{zip}/")) && !zip.is_empty()
            });
            (member.student.site.is_none() || new.student.site.is_none())
                && (is_called(&new.student.name) && !is_other_zip
                    || new.inner_names.iter().any(is_called))
        };
        let mut places: Vec<Option<usize>> = vec![None; class.len()];
        for matches in [&is_same as &dyn Fn(&Member, &Submission) -> bool, &is_namesake] {
            for (at, new) in class.iter().enumerate() {
                let is_it = |place: &usize| {
                    matches(&self.members[*place], new) && !places.contains(&Some(*place))
                };
                places[at] = places[at].or_else(|| (0..self.members.len()).find(is_it));
            }
        }
        let names = self.members.iter().map(|it| it.name.to_lowercase());
        let mut taken: HashSet<String> = names.chain(RESERVED.map(String::from)).collect();
        let mut add = |Submission { student, .. }: &Submission| {
            let plain = folder_name(&student.name);
            let with_id =
                (!student.id.is_empty()).then(|| folder_name(&format!("{plain} ({})", student.id)));
            let numbered = (2..).map(|number| format!("{plain} ({number})"));
            let mut names = [plain.clone()].into_iter().chain(with_id).chain(numbered);
            let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
            self.members.push(Member::new(name, student.clone()));
            self.members.len() - 1
        };
        places
            .into_iter()
            .zip(class)
            .map(|(place, new)| place.unwrap_or_else(|| add(new)))
            .collect()
    }

    /// Copies in a submission, unless what is here is newer. Gives any news for the teacher.
    pub fn take_in(
        &mut self,
        place: usize,
        new: &Submission,
    ) -> Result<Option<&'static str>, String> {
        let member = &mut self.members[place];
        let (folder, origin) = (self.folder.join(&member.name), new.origin());
        let copy = fs::create_dir_all(&folder)
            .and_then(|()| tempfile::Builder::new().prefix("work-").tempdir_in(&folder));
        let (copy, mut notes) = (copy.map_err(cannot("write in", &folder))?, Vec::new());
        let copied = new.copy_to(copy.path(), &mut notes);
        let fingerprint = files::fingerprint(copy.path()).map_err(cannot("read", copy.path()))?;

        let seen = member.seen.get(&origin).map_or(&[][..], |it| it);
        // A site that gives no dates is known to be behind only by what it has sent before.
        let is_behind =
            new.student.site.is_some() && new.serial == 0 && seen.contains(&fingerprint);
        let was_replaced = member.fingerprint != fingerprint
            && (is_behind || member.origin != origin && seen.last() == Some(&fingerprint));
        if was_replaced || (1..member.serial).contains(&new.serial) {
            return Ok(Some("has newer work than this download, and that is kept"));
        }
        let is_changed = !member.seen.is_empty() && member.fingerprint != fingerprint;
        notes.extend(
            (is_changed || member.notes.iter().any(|it| it == REPLACES))
                .then(|| REPLACES.to_string()),
        );
        let is_in_place =
            member.work.as_ref().is_ok_and(|it| folder.join(it).is_dir()) && copied.is_ok();
        if is_in_place
            && !is_changed
            && (&member.origin, &member.notes) == (&origin, &notes)
            && (new.student.site.is_none() || member.student == new.student)
            && member.serial == new.serial
        {
            return Ok(None);
        } else if new.student.site.is_some() {
            member.student = new.student.clone();
        }
        member.work = copied.map(|()| files::name_of(&copy.keep()));
        member.seen.entry(origin.clone()).or_default().push(fingerprint);
        (member.serial, member.entry_names) =
            (member.serial.max(new.serial), new.entry_names.clone());
        (member.notes, member.fingerprint, member.origin) = (notes, fingerprint, origin);
        store::write(&folder.join(RECORD), member)?;
        remove_other_copies(&folder, member.work.as_deref().unwrap_or_default());
        Ok(is_changed
            .then_some("has new work, which replaces the old; any marks of yours are kept"))
    }
}

impl Member {
    fn new(name: String, student: Student) -> Member {
        Member {
            name,
            student,
            entry_names: Vec::new(),
            notes: Vec::new(),
            work: Ok(String::new()),
            fingerprint: 0,
            serial: 0,
            origin: String::new(),
            seen: BTreeMap::new(),
        }
    }
}

fn remove_other_copies(folder: &Path, kept: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.path().is_dir() && entry.file_name() != kept {
            let _ = scratch::remove(&entry.path());
        }
    }
}

fn folder_name(name: &str) -> String {
    let is_barred = |it: char| {
        it.is_control() || "/\\".contains(it) || cfg!(windows) && "<>:\"|?*".contains(it)
    };
    let mut name: String = name.nfc().map(|it| if is_barred(it) { '_' } else { it }).collect();
    // Most systems allow 255 bytes, and a number may be added.
    while name.len() > 240 {
        name.pop();
    }
    let name = name.trim_matches([' ', '.']);
    if name.is_empty() { "unnamed" } else { name }.to_string()
}
