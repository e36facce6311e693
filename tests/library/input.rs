//! The queues, `wait_for_input`, the mouse handler and autoflush.

use std::process::Termination;

use graphwin::testing::{App, Window};
use graphwin::*;

use crate::p;

/// Starts a program that has a window, and a Text in which to say what it saw.
fn start<R: Termination>(
    program: impl FnOnce(&GraphWin, &Text) -> R + Send + 'static,
) -> (App, Window) {
    let app = App::start(|| {
        let win = GraphWin::new("Main", 201, 101);
        program(&win, &Text::new(p(100, 50), "-").draw(&win))
    });
    let win = app.window("Main");
    (app, win)
}

#[test]
fn clicks_queue_in_order_up_to_1024() {
    let (_app, win) = start(|win, said| {
        win.get_key();
        let clicks: Vec<Point> = std::iter::from_fn(|| win.check_mouse()).collect();
        assert!(clicks.iter().enumerate().all(|(n, click)| *click == p(n % 200, n / 200)));
        said.set_text(clicks.len());
        win.get_key();
    });
    (0..1030).for_each(|n| win.click(n % 200, n / 200));
    win.key('k');
    assert_eq!(win.texts(), ["1024"]);
}

#[test]
fn get_mouse_discards_earlier_clicks_and_answers_in_the_windows_coordinates() {
    let (_app, win) = start(|win, said| {
        win.set_coords(0, 0, 200, 100);
        win.get_key();
        said.set_text(win.get_mouse());
        win.get_key();
    });
    win.click(1, 1);
    win.key('k');
    win.click(20, 90);
    assert_eq!(win.texts(), ["Point(20.0, 10.0)"]);
}

#[test]
fn wait_for_input_neither_spins_on_unread_input_nor_strands_a_second_click() {
    let (app, win) = start(|win, said| {
        win.get_key();
        let (mut turns, mut clicks) = (0, 0);
        while win.is_open() {
            wait_for_input();
            turns += 1;
            clicks += usize::from(win.check_mouse().is_some());
            said.set_text(format!("{turns} turns, {clicks} clicks"));
        }
    });
    (0..3).for_each(|_| win.click(1, 1));
    win.key('k');
    assert_eq!(win.texts(), ["4 turns, 3 clicks"]);
    win.key('u');
    win.move_pointer(5, 5);
    app.wait(1000);
    assert_eq!(win.texts(), ["5 turns, 3 clicks"]);
    win.close();
    assert!(app.has_exited());
}

#[test]
fn each_window_has_its_own_queues() {
    let (app, win) = start(|win, said| {
        let other = GraphWin::new("Other", 50, 50);
        while other.is_open() {
            wait_for_input();
            if let Some(key) = other.check_key() {
                said.set_text(format!("{key} {:?} {}", win.check_key(), win.has_focus()));
            }
        }
    });
    win.key('a');
    app.window("Other").key('b');
    assert_eq!(win.texts(), ["b Some(Char('a')) false"]);
}

#[test]
fn the_mouse_handler_runs_on_the_programs_thread_inside_sleep() {
    let (_app, win) = start::<()>(|win, said| {
        let (said, thread) = (said.handle(), std::thread::current().id());
        win.set_mouse_handler(move |click| {
            assert_eq!(std::thread::current().id(), thread);
            said.set_text(format!("{click} {}", clock()));
        });
        sleep(1e9);
    });
    win.click(3, 4);
    win.click(5, 6);
    assert_eq!(win.texts(), ["Point(5.0, 6.0) 0"]);
}

#[test]
fn held_keys_and_the_pointer_can_be_asked_about() {
    let (app, win) = start(|win, said| {
        while win.is_open() {
            said.set_text(format!(
                "{} {:?}",
                win.is_key_down('a'),
                win.get_pointer().map(|at| at.x)
            ));
            update_at(30);
        }
    });
    assert_eq!(win.texts(), ["false None"]);
    win.set_key_down('A', true);
    win.move_pointer(7, 7);
    app.wait(500);
    assert_eq!(win.texts(), ["true Some(7.0)"]);
    win.set_key_down('a', false);
    win.move_pointer(300, 7);
    assert_eq!(win.texts(), ["false None"]);
}

#[test]
fn with_autoflush_off_a_change_waits_for_update_or_an_input_call() {
    let (app, win) = start(|win, _| {
        win.set_autoflush(false);
        let shows: [fn(&GraphWin); 3] = [|_| update(), GraphWin::update, |win| _ = win.check_key()];
        for (color, show) in ["red", "green", "blue"].into_iter().zip(shows) {
            win.set_background(color);
            sleep(1);
            show(win);
            sleep(1);
        }
    });
    for color in ["#d9d9d9", "red", "red", "green", "green", "blue"] {
        assert!(win.pixel(0, 0) == color, "{color}");
        app.wait(1000);
    }
}

#[test]
fn only_the_second_of_a_double_click_with_no_key_between_is_double() {
    let script = r#"
        click 1 1
        click 1 1
        double-click 1 1
        key a
        click 1 1 again
        click 1 1 again
        expect exactly "---2-2"
    "#;
    let report = testing::play(script, || {
        let win = GraphWin::default();
        let said = Text::new(p(100, 100), "").draw(&win);
        while win.try_get_mouse().is_ok() {
            said.set_text(said.get_text() + if win.was_double_click() { "2" } else { "-" });
        }
    });
    assert!(report.as_ref().unwrap().passed(), "{}", report.unwrap());
}

#[test]
fn each_key_keeps_its_modifier_and_an_entry_passes_on_the_shortcuts_that_it_lacks() {
    let script = r#"
        key Control-q
        key Control-a
        key Alt-Return
        key Control-Alt-Escape
        key Escape
        expect exactly "Control_L+q Alt_L+Return Control_L+Escape +Escape "
    "#;
    let report = testing::play(script, || {
        let win = GraphWin::new("Keys", 600, 200);
        Entry::new(p(100, 50), 5).draw(&win).focus();
        let said = Text::new(p(300, 100), "").draw(&win);
        while let Ok(key) = win.try_get_key() {
            let modifier = win.get_modifier().map(|held| held.name()).unwrap_or_default();
            said.set_text(format!("{}{modifier}+{key} ", said.get_text()));
        }
    });
    assert!(report.as_ref().unwrap().passed(), "{}", report.unwrap());
}

#[test]
fn clear_input_drops_every_waiting_click_and_key() {
    let (_app, win) = start(|win, said| {
        while win.check_key() != Some(Key::Enter) {
            wait_for_input();
        }
        win.clear_input();
        said.set_text(format!("{:?}", win.check_mouse()));
        win.get_key();
    });
    (0..4).for_each(|_| win.click(1, 1));
    win.key(Key::Enter);
    assert_eq!(win.texts(), ["None"]);
}

/// What `read` finds once the program has spent its time as `absence` does, during four inputs.
fn found_after(
    absence: fn(&GraphWin),
    give: fn(&Window, i32),
    read: fn(&GraphWin) -> Option<i32>,
) -> String {
    let (app, win) = start(move |win, said| {
        let timer = GraphWin::new("Timer", 9, 9);
        read(win);
        timer.get_key();
        absence(win);
        let found: Vec<i32> = std::iter::from_fn(|| read(win)).collect();
        said.set_text(format!("{found:?}"));
        timer.get_key();
    });
    (1..=4).for_each(|n| give(&win, n));
    app.window("Timer").key('k');
    app.wait(2000);
    win.texts().remove(0)
}

#[test]
fn of_what_comes_in_half_a_second_with_no_asking_only_the_latest_is_kept() {
    type Kind = (fn(&Window, i32), fn(&GraphWin) -> Option<i32>);
    let kinds: [Kind; 3] = [
        (|win, n| win.click(n, 1), |win| Some(win.check_mouse()?.x as i32)),
        (|win, n| win.right_click(n, 1), |win| Some(win.check_right_mouse()?.x as i32)),
        (|win, n| win.type_text(&n.to_string()), |win| win.check_key_name().parse().ok()),
    ];
    for (give, read) in kinds {
        assert_eq!(found_after(|_| sleep(0.49), give, read), "[1, 2, 3, 4]");
        assert_eq!(found_after(|_| sleep(0.5), give, read), "[4]");
    }
}

#[test]
fn clicks_that_were_waiting_when_the_program_last_asked_are_kept() {
    let read = |win: &GraphWin| Some(win.check_mouse()?.x as i32);
    let think_after_one = |win: &GraphWin| {
        win.check_mouse();
        sleep(1);
    };
    assert_eq!(found_after(think_after_one, |win, n| win.click(n, 1), read), "[2, 3, 4]");
}

#[test]
fn a_double_click_during_an_absence_is_one_plain_click() {
    let read = |win: &GraphWin| win.check_mouse().map(|_| i32::from(win.was_double_click()));
    assert_eq!(found_after(|_| sleep(1), |win, n| win.double_click(n, 1), read), "[0]");
}
