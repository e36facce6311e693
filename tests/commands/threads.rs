//! Scripts against programs that have threads, or that go by real time.

use crate::support::{Home, Outcome, example, run};

const DOUBT: &str = "another run of the program may go differently";

fn play(arguments: &[&str], script: &str) -> Outcome {
    run(&mut Home::new().scripted(example("test-programs"), arguments, script))
}

/// Four runs go at once, so that they fight for the processor. The last check fails, in order to
/// put all that the window shows in the report.
fn one_report_in_a_hundred_runs(name: &str, script: &str) -> String {
    let script = format!("{script}\nexpect \"everything\"");
    let first = play(&["threads", name], &script);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                (0..25).for_each(|_| assert_eq!(play(&["threads", name], &script), first))
            });
        }
    });
    assert!(first.err.matches("not ok").count() == 1 && !first.err.contains(DOUBT), "{first:?}");
    first.err
}

#[test]
fn a_timer_thread_keeps_the_scripts_time() {
    let script = "wait 3500\nexpect exactly \"t=3\"\nclick 1 1\nwait 500\nexpect exactly \"t=4\"";
    one_report_in_a_hundred_runs("timer", script);
}

#[test]
fn animating_threads_each_keep_their_own_pace() {
    one_report_in_a_hundred_runs(
        "animators",
        "wait 900\nexpect not \":\"\nwait 200\nexpect \"in 1.0 s\"",
    );
}

#[test]
fn a_thread_that_never_sleeps_makes_way_for_one_that_does() {
    let script = "click 4 1\nwait 450\nexpect not \"8 at\"\nwait 150\nexpect \"8 at 0.5\"";
    one_report_in_a_hundred_runs("worker", script);
}

#[test]
fn a_loop_that_uses_the_standard_sleep_is_waited_for_in_real_time() {
    // A frame takes 50 ms or more, so a second holds 20 of them at most.
    let outcome = play(&["std-sleep"], "wait 1000\nexpect \"everything\"");
    outcome.assert(1, &[DOUBT, "std::thread::sleep"]);
    let frames = outcome.err.split(['"', ' ']).skip_while(|word| *word != "hi").nth(1);
    assert!((3..=22).contains(&frames.unwrap().parse().unwrap()), "{outcome:?}");
}

#[test]
fn a_thread_that_goes_by_real_time_is_named_in_the_report() {
    play(&["threads", "real-timer"], "wait 1000\nexpect \"t=\"")
        .assert(0, &[DOUBT, "std::thread::sleep"]);
    play(&["threads", "busy"], "click 1 1\nexpect windows 1")
        .assert(0, &[DOUBT, "works for seconds"]);
}
