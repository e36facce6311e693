//! The right button, dragging and the wheel; and `input`.

use graphwin::more::*;
use graphwin::testing::{App, play};

use crate::p;

/// A ball that can be dragged, grown with the wheel, and turned and faded with the right button.
fn toy(wait: fn()) {
    let win = GraphWin::new("Toy", 101, 101);
    win.set_coords(0, 0, 50, 50);
    let ball = Circle::new(p(10, 40), 5).draw(&win);
    let mut is_held = false;
    while win.is_open() {
        wait();
        is_held |= win.check_mouse().is_some_and(|click| ball.contains(click));
        is_held &= win.is_mouse_down();
        if let Some(pointer) = win.get_pointer().filter(|_| is_held) {
            ball.move_to(pointer);
        }
        if win.check_right_mouse().is_some_and(|click| ball.contains(click)) {
            ball.rotate(-30);
            ball.set_opacity(0.5);
        }
        ball.set_radius(ball.get_radius() + f64::from(win.check_wheel()));
    }
}

#[test]
fn scripts_drag_right_click_and_turn_the_wheel() {
    let script = "drag 20 20 to 70 60\nmove 5 5\nexpect Circle at 70 60
        click Circle\nmove 5 5\nexpect Circle at 70 60
        press Circle\nmove 30 30\nexpect Circle at 30 30\nrelease mouse
        wheel 3\nwheel -1\nexpect Circle size 28 28
        right-click 90 90\nexpect Circle angle 0 opacity 1
        right-click 30 30\nexpect Circle angle -30 opacity 0.5\nexpect not Circle angle 0";
    for wait in [wait_for_input, || update_at(60), || ()] {
        let report = play(script, move || toy(wait)).unwrap();
        assert!(report.passed() && !report.to_string().contains("unread"), "{report}");
    }
}

#[test]
fn a_program_that_only_asks_about_the_button_sees_a_drag() {
    let app = App::start(|| {
        let win = GraphWin::new("Paint", 100, 100);
        while win.is_open() {
            if win.is_mouse_down()
                && let Some(pointer) = win.get_pointer()
            {
                pointer.draw(&win);
            }
            update_at(60);
        }
    });
    let win = app.window("Paint");
    win.drag(p(0, 0), p(80, 40));
    win.move_pointer(99, 99);
    let mut dots: Vec<Point> = win.shapes().iter().map(|dot| dot.center).collect();
    dots.dedup();
    assert_eq!(dots, [p(0, 0), p(20, 10), p(40, 20), p(60, 30), p(80, 40)]);
}

#[test]
fn clear_input_forgets_right_clicks_and_the_wheel() {
    let app = App::start(|| {
        let win = GraphWin::new("Busy", 100, 100);
        for _ in 0..2 {
            if win.get_key() == 'c' {
                win.clear_input();
            }
            Text::new(
                p(50, 50),
                format!("{} {}", win.check_right_mouse().is_some(), win.check_wheel()),
            )
            .draw(&win);
        }
        win.get_key();
    });
    let win = app.window("Busy");
    for key in ['x', 'c'] {
        win.right_click(5, 5);
        (0..2).for_each(|_| win.wheel(2));
        win.key(key);
    }
    assert_eq!(win.texts(), ["true 4", "false 0"]);
}

#[test]
fn a_button_is_darker_while_it_is_pressed() {
    let app = App::start(|| {
        let win = GraphWin::new("OK", 100, 100);
        Button::new(win.get_center(), 80, 80, "OK").draw(&win);
        while win.try_get_mouse().is_ok() {}
    });
    let win = app.window("OK");
    let shade = || win.pixel(20, 20).rgb().unwrap().0;
    let plain = shade();
    win.press_mouse(50, 50);
    assert!(shade() < plain);
    win.release_mouse();
    assert!(shade() > plain);
}

fn greeter() {
    let title = input("Title? ");
    let win = GraphWin::new(title, 200, 100);
    win.set_autoflush(false);
    let greeting = Text::new(win.get_center(), "Who?").draw(&win);
    greeting.set_text(format!("Hello, {}", input("Name? ")));
    win.get_mouse();
}

#[test]
fn input_shows_what_is_drawn_and_takes_a_scripts_answers() {
    let report =
        play("answer \"T\"\nexpect \"Who?\"\nanswer \"Ada\"\nexpect \"Hello, Ada\"", greeter)
            .unwrap();
    assert!(report.passed(), "{report}");
    let app = App::start(greeter);
    app.answer("Hi");
    app.answer("");
    assert_eq!(app.window("Hi").texts(), ["Hello, "]);
}

#[test]
fn scripts_see_the_new_shapes_and_the_middle_of_aligned_text() {
    let script = r#"expect Sector fill "red" at 50 50 size 80 40 angle 90
        expect Polyline size 10 20
        expect Text "abcd" at 30 90
        click "abcd"
        expect Point at 30 90"#;
    let report = play(script, || {
        let win = GraphWin::default();
        let sector = Sector::new(p(10, 30), p(90, 70), 0, 90).draw(&win);
        sector.set_fill("red");
        sector.rotate(90);
        Polyline::new([p(0, 0), p(10, 5), p(5, 20)]).draw(&win);
        let text = Text::new(p(10, 90), "abcd").draw(&win);
        text.set_face("courier");
        text.set_align("left");
        win.get_mouse().draw(&win);
        win.get_mouse();
    });
    assert!(report.as_ref().unwrap().passed(), "{}", report.unwrap());
}
