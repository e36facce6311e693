//! The limits on one run of a program, so that it can spoil only its own test.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use walkdir::WalkDir;

const MOST_TIME: Duration = Duration::from_secs(300);
const MOST_MEMORY: u64 = 512 << 20;
/// Beyond the files that it was given.
const MOST_WRITTEN: u64 = 64 << 20;
const LOOK_EVERY: Duration = Duration::from_millis(40);

/// Gives a function that says which limit a process has passed, in words that follow "the program".
pub fn watch(folder: PathBuf) -> impl FnMut(u32) -> Option<String> + Send {
    // An empty file takes room too.
    let size = move || -> u64 {
        let entries = WalkDir::new(&folder).into_iter().flatten();
        entries.filter_map(|it| it.metadata().ok()).map(|it| it.len().max(4096)).sum()
    };
    let (given, began, mut last_look, mut system) = (size(), Instant::now(), Instant::now(), None);
    move |id| {
        if last_look.elapsed() < LOOK_EVERY {
            return None;
        }
        let (system, id) = (system.get_or_insert_with(System::new), Pid::from_u32(id));
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[id]),
            true,
            ProcessRefreshKind::nothing().with_memory(),
        );
        let how = if system.process(id).is_some_and(|process| process.memory() > MOST_MEMORY) {
            format!(
                "it used more than {} MB of memory; look for something that grows for ever",
                MOST_MEMORY >> 20
            )
        } else if size() > given + MOST_WRITTEN {
            format!(
                "it wrote more than {} MB of files; look for a write inside a loop",
                MOST_WRITTEN >> 20
            )
        } else if began.elapsed() > MOST_TIME {
            format!("the test was not over after {} s", MOST_TIME.as_secs())
        } else {
            last_look = Instant::now();
            return None;
        };
        Some(how)
    }
}

pub fn kill_with_descendants(id: u32) {
    let mut system = System::new();
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let mut doomed = vec![Pid::from_u32(id)];
    while let Some(id) = doomed.pop() {
        doomed.extend(
            system.processes().values().filter(|it| it.parent() == Some(id)).map(|it| it.pid()),
        );
        system.process(id).map(|process| process.kill());
    }
}
