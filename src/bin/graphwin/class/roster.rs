//! Everyone who has been graded into one folder, with a copy of all the work that they handed in.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::output::{Output, RESERVED};
use super::store::{self, STUDENTS};
use crate::names::folded;
use crate::problem::{Problem, cannot};
use crate::submissions::{self, Earlier, Known, Student, Submission, files};

const RECORD: &str = "student.json";
const REPLACES: &str = "It replaces work that was graded earlier.";

#[derive(Serialize, Deserialize)]
pub struct Member {
    /// Of their row and their folder. No other has the same.
    pub name: String,
    pub student: Student,
    /// Those that their site gave, or else those of their own files.
    pub entry_names: Vec<String>,
    pub notes: Vec<String>,
    /// The name of the folder that holds the latest copy.
    work: Result<String, Problem>,
    /// Of the copy's files.
    pub fingerprint: u64,
    pub serial: u64,
    /// Of every attempt that has been taken in.
    #[serde(default)]
    serials: BTreeSet<u64>,
    origin: String,
    /// The fingerprints of what has come from each origin, oldest first.
    seen: BTreeMap<String, Vec<u64>>,
}

pub struct Roster {
    pub members: Vec<Member>,
    folder: PathBuf,
}

impl Roster {
    pub fn read(out: &Output) -> Result<Roster, String> {
        let (folder, mut members) = (out.stored(STUDENTS), Vec::new());
        if folder.is_dir() {
            for entry in fs::read_dir(&folder).map_err(cannot("read", &folder))?.flatten() {
                members.extend(store::read::<Member>(&entry.path().join(RECORD))?);
            }
        }
        let mut roster = Roster { members, folder };
        roster.sort();
        Ok(roster)
    }

    pub fn sort(&mut self) {
        self.members.sort_by_cached_key(|member| folded(&member.name));
    }

    pub fn known(&self) -> Known {
        Known {
            students: self.members.iter().map(|it| it.student.clone()).collect(),
            names: self.members.iter().flat_map(Member::folded_names).collect(),
        }
    }

    pub fn work_of(&self, member: &Member) -> Result<PathBuf, Problem> {
        Ok(self.folder.join(&member.name).join(member.work.clone()?))
    }

    /// Gives their place in `members`.
    pub fn add(&mut self, student: &Student) -> usize {
        let names = self.members.iter().map(|it| &*it.name).chain(RESERVED);
        let taken: HashSet<String> = names.map(folded).collect();
        let plain = folder_name(&student.name);
        let with_id =
            (!student.id.is_empty()).then(|| folder_name(&format!("{plain} ({})", student.id)));
        let numbered = (2..).map(|number| format!("{plain} ({number})"));
        let mut names = [plain.clone()].into_iter().chain(with_id).chain(numbered);
        let name = names.find(|name| !taken.contains(&folded(name))).unwrap_or_default();
        self.members.push(Member {
            name,
            student: student.clone(),
            entry_names: Vec::new(),
            notes: Vec::new(),
            work: Ok("none".into()),
            fingerprint: 0,
            serial: 0,
            serials: BTreeSet::new(),
            origin: String::new(),
            seen: BTreeMap::new(),
        });
        self.members.len() - 1
    }

    /// Copies in a submission, unless what is here is newer. Gives any news for the teacher.
    pub fn take_in(
        &mut self,
        place: usize,
        new: &Submission,
    ) -> Result<Option<&'static str>, String> {
        let stored = self.work_of(&self.members[place]).ok().filter(|it| it.is_dir());
        let (member, origin) = (&mut self.members[place], new.origin());
        let (folder, is_same_origin) = (self.folder.join(&member.name), member.origin == origin);
        let copy = fs::create_dir_all(&folder)
            .and_then(|()| tempfile::Builder::new().prefix("draft-").tempdir_in(&folder));
        let (copy, mut notes) = (copy.map_err(cannot("write in", &folder))?, Vec::new());
        let earlier = stored.as_deref().filter(|_| member.serial > 0);
        let earlier = earlier.map(|work| Earlier { work, serials: &member.serials });
        let copied = new.copy_to(copy.path(), earlier, &mut notes);
        let fingerprint = files::fingerprint(copy.path()).map_err(cannot("read", copy.path()))?;

        let seen = member.seen.get(&origin).map_or(&[][..], |it| it);
        let is_changed = !member.seen.is_empty() && member.fingerprint != fingerprint;
        if (1..member.serial).contains(&new.serial())
            || new.serial() == member.serial && new.serial() > 0 && !is_same_origin
        {
            return Ok(Some("has newer work than this download, and that is kept"));
        } else if new.serial() == 0 && is_changed && seen.contains(&fingerprint) {
            // With no dates, work is known to be older only by having come before.
            return Ok(Some(
                "has newer work than this download, and that is kept; to go back, add any file to the older work",
            ));
        }
        member.serials.extend(new.serials());
        let is_new_here = seen.last() != Some(&fingerprint);
        member.seen.entry(origin.clone()).or_default().extend(is_new_here.then_some(fingerprint));
        if is_changed || member.notes.iter().any(|it| it == REPLACES) {
            notes.push(REPLACES.to_string());
        }
        if is_changed || !is_same_origin || stored.is_none() || copied.is_err() {
            let mut places = (1..).map(|number| folder.join(format!("work-{number}")));
            let place = places.find(|it| !it.exists()).unwrap_or_default();
            if copied.is_ok() {
                fs::rename(copy.keep(), &place).map_err(cannot("write", &place))?;
            }
            member.work = copied.map(|()| files::name_of(&place));
        }
        if new.student.site.is_some() || member.student.site.is_none() {
            member.entry_names = new.entry_names.clone();
        }
        if new.student.site.is_some() {
            member.student = new.student.clone();
        }
        if is_changed || !is_same_origin || !notes.iter().all(|it| member.notes.contains(it)) {
            member.notes = notes;
        }
        member.serial = member.serial.max(new.serial());
        (member.fingerprint, member.origin) = (fingerprint, origin);
        store::write(&folder.join(RECORD), member)?;
        Ok(is_changed
            .then_some("has new work, which replaces the old; any marks of yours are kept"))
    }
}

impl Member {
    /// What work that comes by mail may be called.
    pub fn folded_names(&self) -> Vec<String> {
        let names = [&self.name, &self.student.name, &self.student.id];
        names.into_iter().filter(|it| !it.is_empty()).map(|it| folded(it)).collect()
    }

    /// Of their report in feedback.zip.
    pub fn feedback_path(&self) -> String {
        let entry_name = self.entry_names.first().map_or("", |it| it).replace('\\', "_");
        let by_site = submissions::feedback_path(&self.student, &entry_name, self.serial);
        by_site.unwrap_or(format!("{}.html", self.name))
    }

    pub fn has_had(&self, origin: &str) -> bool {
        self.seen.contains_key(origin)
    }

    /// Whether all their work came in a zip whose name may have been the teacher's.
    pub fn came_wrapped(&self) -> bool {
        self.seen.keys().all(|origin| origin.contains('/'))
    }
}

pub fn folder_name(name: &str) -> String {
    let is_barred = |it: char| {
        it.is_control() || "/\\".contains(it) || cfg!(windows) && "<>:\"|?*".contains(it)
    };
    let name = String::from_iter(name.nfc()).replace(is_barred, "_");
    // Most systems allow 255 bytes, and a number may be added.
    let name = name[..name.floor_char_boundary(240)].trim_matches([' ', '.']);
    if name.is_empty() { "unnamed" } else { name }.to_string()
}
