//! A scripted run that is stopped from outside still gets a report, and leaves nothing behind.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::{Home, example};

/// Sends a signal to the first process, the second or both, and gives the report once both have gone.
fn report_after(signal: &str, to_first: bool, to_second: bool) -> String {
    let home = Home::new();
    fs::create_dir(home.path("tmp")).unwrap();
    let script = "expect \"hi\"\nwait 600000\nexpect \"hi\"";
    let mut command = home.scripted(example("test-programs"), &["std-sleep"], script);
    command.env("GRAPHWIN_REPORT", "out.tap").env("TMPDIR", home.path("tmp"));
    let mut first = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(first.stdout.take().unwrap()).lines();
    let second = lines.next().unwrap().unwrap();
    // A process that is killed outright can leave only what it had written by then.
    while signal == "-KILL" && !home.read("out.tap").contains("\nok 1") {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    let ids = [to_first.then(|| first.id().to_string()), to_second.then_some(second)];
    Command::new("kill").arg(signal).args(ids.iter().flatten()).output().unwrap();

    // The output ends only when neither process holds it open.
    assert_eq!(lines.count(), 0);
    assert!(!first.wait().unwrap().success());
    assert_eq!(fs::read_dir(home.path("tmp")).unwrap().count(), 0);
    let report = home.read("out.tap");
    assert!(report.contains("\nok 1 - line 1") && report.contains("not ok 3 - line 3"), "{report}");
    assert!(report.contains("the program was stopped at line 2"), "{report}");
    report
}

#[test]
fn a_signal_to_the_run_is_named() {
    assert!(report_after("-TERM", true, false).contains("SIGTERM"));
    assert!(report_after("-INT", true, true).contains("SIGINT"));
}

#[test]
fn a_run_that_is_paused_has_not_hung() {
    let home = Home::new();
    let mut command =
        home.scripted(example("test-programs"), &["std-sleep"], "wait 2000\nexpect \"hi\"");
    let mut first = command.env("GRAPHWIN_TIMEOUT", "1").stdout(Stdio::piped()).spawn().unwrap();
    let second = BufReader::new(first.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    for (signal, seconds) in [("-STOP", 4), ("-CONT", 0)] {
        Command::new("kill").args([signal, &first.id().to_string(), &second]).output().unwrap();
        std::thread::sleep(std::time::Duration::from_secs(seconds));
    }
    assert!(first.wait().unwrap().success());
}

#[test]
fn a_kill_is_not_blamed_on_the_programs_code() {
    for (to_first, to_second) in [(true, false), (false, true), (true, true)] {
        let report = report_after("-KILL", to_first, to_second);
        assert!(report.contains("killed") && !report.contains("recursion"), "{report}");
    }
}
