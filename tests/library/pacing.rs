//! A loop that never pauses runs at 1,000 changes a second, and no other program is slowed.
//!
//! Only on Linux is a wait for a busy machine never taken for a sleep, so only there is the time
//! of a paced loop certain.

use std::time::Duration;

use graphwin::testing::App;
use graphwin::*;

use crate::p;

type Pause = fn(&GraphWin);

/// The milliseconds on the program's clock that `program` takes, with this many balls drawn.
fn time_of(count: usize, program: impl FnOnce(&GraphWin, &[Circle])) -> f64 {
    testing::headless(|| {
        let win = GraphWin::new("", 20, 20);
        let balls: Vec<Circle> = (0..count).map(|_| Circle::new(p(5, 5), 1).draw(&win)).collect();
        program(&win, &balls);
        (clock() * 1000.0).round()
    })
}

fn move_all(balls: &[Circle], times: usize) {
    for _ in 0..times {
        balls.iter().for_each(|ball| ball.move_by(0, 1));
    }
}

#[cfg(target_os = "linux")]
#[track_caller]
fn assert_within(range: std::ops::RangeInclusive<i32>, time: f64) {
    assert!(range.contains(&(time as i32)), "{time} ms");
}

#[cfg(target_os = "linux")]
#[test]
fn each_way_to_animate_a_shape_takes_a_millisecond_a_change() {
    let ways: [fn(&GraphWin, &Circle, i32); 6] = [
        |_, ball, _| ball.move_by(1, 0),
        |_, ball, _| ball.rotate(1),
        |_, ball, n| ball.set_fill(color_rgb(n % 256, 0, 0)),
        |_, ball, n| ball.set_outline(color_rgb(n % 256, 0, 0)),
        |_, ball, n| ball.set_radius(n % 9),
        |win, ball, _| {
            ball.undraw();
            ball.draw(win);
        },
    ];
    for way in ways {
        assert_within(
            380..=400,
            time_of(1, |win, balls| (0..400).for_each(|n| way(win, &balls[0], n))),
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn checking_for_input_is_no_pause() {
    let time = time_of(225, |win, balls| {
        for ball in balls.iter().cycle().take(225 * 17) {
            win.check_mouse();
            ball.move_by(0, 30);
        }
    });
    assert_within(3100..=3900, time);
}

#[cfg(target_os = "linux")]
#[test]
fn a_board_is_paced_even_if_most_of_its_colours_stay() {
    let time = time_of(100, |_, cells| {
        (0..200).for_each(|_| cells.iter().for_each(|it| it.set_fill("red")))
    });
    assert_within(1900..=2000, time);
}

#[cfg(target_os = "linux")]
#[test]
fn each_of_several_animations_is_paced() {
    let between: [(Pause, i32); 3] = [
        (|_| sleep(0.5), 500),
        (|_| (0..10).for_each(|_| sleep(0.01)), 100),
        (|win| (0..300).for_each(|_| _ = win.check_mouse()), 268),
    ];
    for (pause, length) in between {
        let time = time_of(1, |win, balls| {
            for _ in 0..3 {
                move_all(balls, 400);
                pause(win);
            }
        });
        assert_within(3 * (380 + length)..=3 * (400 + length), time);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_short_pause_now_and_then_does_not_set_a_long_loop_free() {
    let time = time_of(1, |_, balls| {
        for moves in [3000, 500, 2000] {
            move_all(balls, moves);
            update();
        }
    });
    assert_within(5400..=5500, time);
}

#[cfg(target_os = "linux")]
#[test]
fn hundreds_of_moves_in_every_frame_cost_nothing_after_the_second_frame() {
    let time = time_of(1, |_, balls| {
        for _ in 0..30 {
            move_all(balls, 500);
            update();
        }
    });
    assert_within(0..=1000, time);
}

#[test]
fn first_draws_pixels_and_windows_with_autoflush_off_are_not_slowed() {
    let time = time_of(1, |win, balls| {
        let image = Image::new(p(5, 5), 10, 10).draw(win);
        for n in 0..1000 {
            let dot = Circle::new(p(0, 0), 1).draw(win);
            dot.set_fill("red");
            dot.set_outline("red");
            dot.move_by(n, 0);
            image.set_pixel(n % 10, 0, "red");
            win.plot(n % 10, 0, "red");
        }
        move_all(&[Circle::new(p(0, 0), 1)], 1000);
        win.set_autoflush(false);
        move_all(balls, 1000);
    });
    assert_eq!(time, 0.0);
}

#[test]
fn a_program_that_sets_its_own_pace_keeps_it() {
    let paces: [(Pause, f64); 6] = [
        (|_| sleep(0.02), 600.0),
        (|_| update_at(50), 600.0),
        (|_| update(), 0.0),
        (GraphWin::flush, 0.0),
        (|_| std::thread::sleep(Duration::from_millis(2)), 0.0),
        (|_| (0..20).for_each(|_| _ = clock()), 0.0),
    ];
    for (pause, expected) in paces {
        let time = time_of(100, |win, balls| {
            for _ in 0..30 {
                move_all(balls, 10);
                pause(win);
            }
        });
        assert_eq!(time, expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn many_moves_in_each_frame_cost_nothing_after_the_first_frame() {
    let paces: [fn(); 3] = [update, || sleep(0), || std::thread::sleep(Duration::from_millis(2))];
    for pause in paces {
        let time = time_of(2, |_, balls| {
            for frame in 0..30 {
                move_all(balls, 50 + frame % 7);
                pause();
            }
        });
        assert_within(0..=100, time);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn work_between_changes_is_no_pause() {
    let time = time_of(1, |_, balls| {
        for _ in 0..100 {
            let began = std::time::Instant::now();
            while began.elapsed() < Duration::from_millis(2) {}
            move_all(balls, 1);
        }
    });
    assert_within(80..=100, time);
}

/// After each click, the ball moves right as many times as the click's x says.
fn start_slider() -> (App, impl Fn() -> f64) {
    let app = App::start(|| {
        let win = GraphWin::new("Slide", 500, 20);
        let ball = Circle::new(p(0, 0), 1).draw(&win);
        while let Ok(click) = win.try_get_mouse() {
            (0..click.x as i32).for_each(|_| ball.move_by(1, 0));
        }
    });
    let win = app.window("Slide");
    (app, move || win.shapes()[0].center.x)
}

#[cfg(target_os = "linux")]
#[test]
fn a_script_sees_a_long_loop_on_its_way() {
    let (app, place) = start_slider();
    app.window("Slide").click(400, 5);
    let start = place();
    assert!(start < 100.0);
    app.wait(200);
    assert_eq!(place(), start + 200.0);
    app.wait(200);
    assert_eq!(place(), 400.0);
}

#[test]
fn a_short_loop_is_over_before_the_next_line_of_a_script() {
    let (app, place) = start_slider();
    for clicks in 1..=5 {
        app.window("Slide").click(40, 5);
        assert_eq!(place(), f64::from(40 * clicks));
    }
}

#[test]
fn a_loop_that_polls_until_a_click_is_waiting_and_so_is_not_slowed() {
    let app = App::start(|| {
        let win = GraphWin::new("Board", 20, 20);
        let cells: Vec<Circle> = (0..100).map(|_| Circle::new(p(0, 0), 1).draw(&win)).collect();
        loop {
            win.check_key();
            if win.check_mouse().is_some() {
                move_all(&cells, 1);
            }
        }
    });
    let win = app.window("Board");
    for clicks in 1..=20 {
        win.click(1, 1);
        assert_eq!(win.shapes()[99].center.y, f64::from(clicks));
    }
}
