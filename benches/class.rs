//! Grades a class of 300 from a cold start, and gives the time and the most disk that it took.
//! `cargo bench --bench class -- N` grades N.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const STYLES: [&str; 5] = [
    include_str!("../src/bin/pete-a-maze/assignment.rs"),
    include_str!("../tests/students/pete_polling.rs"),
    include_str!("../tests/students/pete_blocking.rs"),
    include_str!("../tests/students/pete_one_main.rs"),
    include_str!("../tests/students/pete_odd.rs"),
];

/// Each project has a name of its own, and every other one has a fault where its style has any.
fn write_class(folder: &Path, size: usize) {
    let faults =
        include_str!("../tests/students/faults.tsv").lines().filter(|it| it.starts_with("pete"));
    let mut faults = faults.filter_map(|row| row.split('\t').nth(1)).cycle();
    for number in 0..size {
        let (project, style) =
            (folder.join(format!("student {number}")), STYLES[number % STYLES.len()]);
        let fault = faults
            .by_ref()
            .take(99)
            .find(|it| style.contains(&format!("{it:?}")))
            .filter(|_| number % 2 == 0);
        let planted = format!("{:?}", fault.unwrap_or_default());
        let program = style.replace("crate::planted_fault()", &planted);
        let manifest = format!(
            "[package]\nname = \"maze{number}\"\nedition = \"2024\"\n[dependencies]\ngraphwin = \"0.1\"\n"
        );
        fs::create_dir_all(project.join("src")).unwrap();
        fs::write(project.join("Cargo.toml"), manifest).unwrap();
        fs::write(project.join("src/main.rs"), program).unwrap();
    }
}

/// Cargo and the grader give some files several names. Each name counts for its share.
fn megabytes_in(folder: &Path) -> u64 {
    #[cfg(unix)]
    let names = std::os::unix::fs::MetadataExt::nlink;
    #[cfg(not(unix))]
    let names = |_: &fs::Metadata| 1;
    let files = walkdir::WalkDir::new(folder).into_iter().flatten();
    let facts = files.filter_map(|it| it.metadata().ok());
    facts.map(|it| it.len() / names(&it).max(1)).sum::<u64>() / 1_000_000
}

fn main() {
    let size = std::env::args().find_map(|it| it.parse().ok()).unwrap_or(300);
    let scratch = tempfile::tempdir().unwrap();
    let place = |name| scratch.path().join(name);
    write_class(&place("class"), size);
    fs::create_dir(place("temp")).unwrap();

    let mut command = Command::new(env!("CARGO_BIN_EXE_graphwin"));
    command.args(["grade", "pete-a-maze", "class", "--out", "marks"]).current_dir(scratch.path());
    command
        .env("CARGO_TARGET_DIR", place("build"))
        .env("GRAPHWIN_DATA_DIR", place("data"))
        .envs(["TMPDIR", "TMP"].map(|name| (name, place("temp"))));
    let (began, mut grader, mut most) = (Instant::now(), command.spawn().unwrap(), 0);
    while grader.try_wait().unwrap().is_none() {
        most = most.max(megabytes_in(scratch.path()));
        std::thread::sleep(Duration::from_secs(1));
    }
    assert!(grader.wait().unwrap().success());
    let table = fs::read_to_string(place("marks/marks.csv")).unwrap();
    let count = |words| table.matches(words).count();
    println!(
        "{size} submissions: {:.0?}, and {most} MB of disk at most; {} passed every test, and {} failed some",
        began.elapsed(),
        count("all tests passed"),
        count(" failed"),
    );
}
