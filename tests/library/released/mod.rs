//! Programs and scripts as they were released in 4156c44. Never edit them.
//!
//! `verdicts.txt` is what that release said of every script against every program: the number of
//! each line that it reported, after a `!` if the line failed.

mod calculator;
mod cannonball;
mod catch;
mod hello;
mod investment;
mod life;
mod monte_carlo;
mod temperature;

use std::path::Path;

use graphwin::testing;
use tempfile::TempDir;

/// Tests share one current folder, which is the project's.
fn with_screenshots_in(folder: &Path, script: &str) -> String {
    let folder = folder.display().to_string().replace('\\', "/");
    let redirected = |line: &str| match line.strip_prefix("screenshot ") {
        Some(name) => format!("screenshot \"{folder}/{name}\"\n"),
        None => format!("{line}\n"),
    };
    script.lines().map(redirected).collect()
}

fn verdicts(program: &str, script: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/library/released/scripts");
    let script = std::fs::read_to_string(format!("{folder}/{script}.txt")).unwrap();
    let scratch = TempDir::new().unwrap();
    let script = with_screenshots_in(scratch.path(), &script);
    let report = match program {
        "calculator" => testing::play(&script, calculator::main),
        "cannonball" => testing::play(&script, cannonball::main),
        "catch" => testing::play(&script, catch::main),
        "hello" => testing::play(&script, hello::main),
        "investment" => testing::play(&script, investment::main),
        "life" => testing::play(&script, life::main),
        "monte_carlo" => testing::play(&script, monte_carlo::main),
        "temperature" => testing::play(&script, temperature::main),
        _ => panic!("there is no program called {program}"),
    };
    let report = report.unwrap().to_string();
    let verdict = |row: &str| {
        let (verdict, rest) = row.split_once(" - line ")?;
        Some(format!(
            "{}{}",
            if verdict.starts_with("ok") { "" } else { "!" },
            rest.split(':').next()?
        ))
    };
    report.lines().filter_map(verdict).collect::<Vec<_>>().join(" ")
}

#[test]
fn released_scripts_give_released_programs_the_same_verdicts() {
    let rows = include_str!("verdicts.txt");
    assert_eq!(rows.lines().count(), 72);
    for (names, expected) in rows.lines().map(|row| row.split_once(": ").unwrap()) {
        let (program, script) = names.split_once(' ').unwrap();
        assert_eq!(verdicts(program, script), expected, "{names}");
    }
}
