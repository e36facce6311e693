//! The limits on one run of a program or of the compiler, so that it can spoil only its own marks.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use graphwin::testing::grading::Moment;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use walkdir::WalkDir;

use super::{Child, Home};

const MOST_TIME: Duration = Duration::from_secs(300);
const LOOK_EVERY: Duration = Duration::from_millis(40);

#[derive(Clone, Copy)]
pub struct Limits {
    pub memory_mb: u64,
    /// Beyond the files that it was given.
    pub written_mb: u64,
    /// Of all the tests of one submission.
    pub deadline: Option<Deadline>,
}

#[derive(Clone, Copy)]
pub struct Deadline {
    began: Moment,
    time: Duration,
}

impl Deadline {
    pub fn after(time: Duration) -> Deadline {
        Deadline { began: Moment::now(), time }
    }

    pub fn has_passed(self) -> bool {
        self.began.elapsed() >= self.time
    }
}

pub struct Watch {
    limits: Limits,
    folder: PathBuf,
    given_bytes: u64,
    began: Moment,
    last_look: Moment,
    system: Option<System>,
}

impl Watch {
    /// This comes before the program is started.
    pub fn new(limits: Limits, home: &Home) -> Watch {
        let (folder, now) = (home.0.clone(), Moment::now());
        let given_bytes = bytes_in(&folder).unwrap_or(0);
        Watch { limits, folder, given_bytes, began: now, last_look: now, system: None }
    }

    /// Says which limit has been passed, if any has.
    pub fn look(&mut self, child: &Child) -> Option<String> {
        let Limits { memory_mb, written_mb, deadline } = self.limits;
        if let Err(why) = crate::interruption::check() {
            return Some(why.to_string());
        } else if deadline.is_some_and(Deadline::has_passed) {
            return Some("the time for the whole run was used up".to_string());
        } else if self.last_look.elapsed() < LOOK_EVERY {
            return None;
        }
        child.slow_down_if_crowded();
        // In this order, a file that is deleted meanwhile is not counted twice.
        let (memory, outside) = (self.memory_of(child), child.bytes_outside_home());
        let bytes = bytes_in(&self.folder).map(|inside| inside + outside);
        self.last_look = Moment::now();
        Some(match bytes {
            _ if memory > memory_mb << 20 => format!(
                "it used more than {memory_mb} MB of memory; look for something that grows for ever"
            ),
            _ if self.began.elapsed() > MOST_TIME => {
                format!("it was not done after {} s", MOST_TIME.as_secs())
            }
            None => "it made a folder that cannot be read".to_string(),
            Some(bytes) if bytes > self.given_bytes + (written_mb << 20) => format!(
                "it wrote more than {written_mb} MB of files; look for a write inside a loop"
            ),
            Some(_) => return None,
        })
    }

    fn memory_of(&mut self, child: &Child) -> u64 {
        let Some(id) = child.id().map(Pid::from_u32) else { return 0 };
        let facts = ProcessRefreshKind::nothing().with_memory().without_tasks();
        let system = self.system.get_or_insert_with(System::new);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, facts);
        system.process(id).map_or(0, |process| process.memory())
    }
}

/// `None` if some of it cannot be measured.
pub(super) fn bytes_in(folder: &Path) -> Option<u64> {
    let bytes = |entry: walkdir::Result<walkdir::DirEntry>| match entry.and_then(|it| it.metadata())
    {
        // An empty file takes room too.
        Ok(facts) => Some(facts.len().max(4096)),
        // Windows refuses a look at a file that is being deleted.
        Err(_) if cfg!(windows) => Some(0),
        Err(why) => (why.io_error()?.kind() == ErrorKind::NotFound).then_some(0),
    };
    WalkDir::new(folder).into_iter().map(bytes).sum()
}
