//! The rules for loops with no pause, and for resting, on the virtual clock.

use std::time::Duration;

use graphwin::testing::App;
use graphwin::*;

use crate::p;

type Pause = fn(&GraphWin);

const FREE_CHANGES: usize = 12;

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

#[test]
fn each_way_to_animate_a_shape_takes_a_millisecond_a_change() {
    let ways: [fn(&GraphWin, &Circle, i32); 6] = [
        |_, ball, _| ball.move_by(1, 0),
        |_, ball, _| ball.rotate(1),
        |_, ball, n| ball.set_fill(color_rgb(n % 256, 0, 1)),
        |_, ball, n| ball.set_outline(color_rgb(n % 256, 0, 1)),
        |_, ball, n| ball.set_radius(n % 9),
        |win, ball, _| {
            ball.undraw();
            ball.draw(win);
        },
    ];
    for way in ways {
        assert_eq!(time_of(1, |win, balls| (0..412).for_each(|n| way(win, &balls[0], n))), 400.0);
    }
}

#[test]
fn checking_for_input_or_reading_the_clock_is_no_pause() {
    let between: [Pause; 2] = [|win| _ = win.check_mouse(), |_| (0..8).for_each(|_| _ = clock())];
    for call in between {
        let time = time_of(1, |win, balls| {
            for _ in 0..412 {
                call(win);
                move_all(balls, 1);
            }
        });
        assert_eq!(time, 400.0);
    }
}

#[test]
fn a_colour_that_stays_takes_a_tenth_of_the_time() {
    let paint = |cells: &[Circle]| cells.iter().for_each(|it| it.set_fill("red"));
    assert_eq!(time_of(100, |_, cells| (0..22).for_each(|_| paint(cells))), 100.0);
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
    let busy_wait: Pause = |_| {
        let frame = (clock() * 50.0 + 1e-6).floor();
        while clock() * 50.0 + 1e-6 < frame + 1.0 {}
    };
    let paces: [(Pause, usize, f64); 7] = [
        (|_| sleep(0.02), FREE_CHANGES, 400.0),
        (|_| sleep(0), FREE_CHANGES, 0.0),
        (|_| update_at(50), FREE_CHANGES, 400.0),
        (|_| update(), FREE_CHANGES, 0.0),
        (GraphWin::flush, FREE_CHANGES, 0.0),
        (busy_wait, FREE_CHANGES, 400.0),
        (|_| std::thread::sleep(Duration::from_millis(10)), 4, 0.0),
    ];
    for (pause, moves, expected) in paces {
        let time = time_of(500, |win, balls| {
            for _ in 0..20 {
                move_all(balls, moves);
                pause(win);
            }
        });
        assert_eq!(time, expected);
    }
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Move(usize),
    SameColor(usize),
    ReadClock,
    Update,
    Sleep { milliseconds: u32 },
}

/// Runs of changes to three balls, between pauses of every length.
fn random_animation() -> Vec<Action> {
    let run = |_| match randrange(0, 8) {
        0 => vec![Action::Update],
        1 => vec![Action::Sleep { milliseconds: randrange(0, 200) }],
        2 => vec![Action::ReadClock; randrange(1, 20)],
        3 => vec![Action::SameColor(randrange(0, 3)); randrange(1, 40)],
        _ => vec![Action::Move(randrange(0, 3)); randrange(1, 40)],
    };
    (0..randrange(1, 15)).flat_map(run).collect()
}

fn time_to_play(actions: &[Action]) -> f64 {
    time_of(3, |_, balls| {
        for action in actions {
            match *action {
                Action::Move(ball) => balls[ball].move_by(1, 0),
                Action::SameColor(ball) => balls[ball].set_outline("black"),
                Action::ReadClock => _ = clock(),
                Action::Update => update(),
                Action::Sleep { milliseconds } => sleep(f64::from(milliseconds) / 1000.0),
            }
        }
    })
}

#[test]
fn a_small_change_in_a_program_makes_a_small_change_in_its_time() {
    for number in 0..200 {
        let (actions, place, length) = testing::headless(|| {
            seed(number);
            let actions = random_animation();
            let place = randrange(0, actions.len());
            (actions, place, randrange(0, 200))
        });
        let with = |extra| time_to_play(&[&actions[..place], &[extra], &actions[place..]].concat());
        let (time, sleep) = (time_to_play(&actions), |milliseconds| Action::Sleep { milliseconds });

        let longer = with(sleep(length + 20)) - with(sleep(length));
        assert!(longer <= 20.0 && with(sleep(length)) <= time + f64::from(length), "{actions:?}");
        let one_more = with(Action::Move(0)) - time;
        assert!((0.0..=1.0).contains(&one_more), "{one_more} ms for {actions:?}");
        let repeated = [&actions[..], &[sleep(length)]].concat().repeat(4);
        assert_eq!(time_to_play(&repeated), 4.0 * (time + f64::from(length)), "{actions:?}");
    }
}

#[test]
fn a_loop_that_changes_nothing_rests_but_a_long_search_does_not() {
    let time_for = |calls: usize, call: fn(&Entry)| {
        time_of(0, |win, _| {
            let entry = Entry::new(p(5, 5), 3).draw(win);
            (0..calls).for_each(|_| call(&entry));
        })
    };
    assert_eq!(time_for(100_000, |entry| _ = entry.get_text()), 0.0);
    assert_eq!(time_for(100_000 + 10 * 256 + 1, |entry| _ = entry.get_text()), 30.0);
    let with_change = |entry: &Entry| entry.set_size(entry.get_text().len() + 9);
    assert_eq!(time_for(110_000, with_change), 0.0);
}

#[test]
fn a_value_that_is_dropped_as_its_thread_ends_may_still_poll() {
    struct AsksWhenDropped(GraphWin);
    impl Drop for AsksWhenDropped {
        fn drop(&mut self) {
            assert!(self.0.is_open());
        }
    }
    thread_local!(static KEPT: std::cell::OnceCell<AsksWhenDropped> = Default::default());
    let program = || {
        let win = GraphWin::default();
        KEPT.with(|kept| _ = kept.set(AsksWhenDropped(win.handle())));
        assert!(win.is_open());
    };
    std::thread::spawn(move || testing::headless(program)).join().unwrap();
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
