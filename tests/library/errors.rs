//! The program's mistakes panic at its own line; the player's closes do not panic at all.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, Location};
use std::sync::Once;

use graphwin::testing::{App, headless};
use graphwin::*;

use crate::p;

thread_local!(static LAST_PANIC: Cell<Option<(String, u32)>> = const { Cell::new(None) });

/// The mistake must be made on the line of this call.
#[track_caller]
fn refused<T>(words: &str, mistake: impl FnOnce() -> T) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            LAST_PANIC.set(info.location().map(|place| (place.file().to_string(), place.line())));
            usual(info);
        }));
    });
    let Err(payload) = panic::catch_unwind(AssertUnwindSafe(mistake)) else { panic!("no panic") };
    let message = payload.downcast_ref::<String>().map(String::as_str);
    let message = message.or(payload.downcast_ref().copied()).unwrap();
    assert!(message.contains(words), "{message}");
    assert_eq!(LAST_PANIC.take(), Some((file!().to_string(), Location::caller().line())));
}

#[test]
fn an_unknown_name_is_quoted_with_the_nearest_known_one() {
    let (text, line) = (Text::new(p(0, 0), ""), Line::new(p(0, 0), p(1, 1)));
    let whole_message = r#"unknown color "ligth grey"; did you mean "light grey"?"#;
    refused(whole_message, || text.set_fill("ligth grey"));
    refused("did you mean \"#ff0000\"", || line.set_outline("ff0000"));
    refused("for no color, write \"\"", || text.set_fill("transparent"));
    refused("use a name such as", || text.set_text_color("zzzzzz"));
    refused("did you mean \"black\"", || text.get_fill() == "balck");
    refused("face \"curier\"; did you mean \"courier\"", || text.set_face("curier"));
    refused("style \"blod\"; did you mean \"bold\"", || text.set_style("blod"));
    refused("arrow \"end\"", || line.set_arrow("end"));
    headless(|| {
        let win = GraphWin::default();
        refused("\"gren\"", || win.set_background("gren"));
        refused("\"bleu\"", || win.plot(0, 0, "bleu"));
        refused("did you mean \"Left\"", || win.is_key_down("Lefft"));
    });
}

#[test]
fn a_bad_number_is_named_with_what_is_allowed() {
    let (nan, bad) = (f64::NAN, Point { x: 0.0, y: f64::NAN });
    let (circle, image) = (Circle::new(p(0, 0), 1), Image::new(p(0, 0), 4, 3));
    refused("x is NaN", || Point::new(nan, 0));
    refused("y is NaN", || Rectangle::new(bad, bad));
    refused("y is NaN", || Polygon::new([bad]));
    refused("y is NaN", || circle.move_to(bad));
    refused("radius is inf", || Circle::new(p(0, 0), f64::INFINITY));
    refused("dy is NaN", || circle.move_by(0, nan));
    refused("is -1, but must be 0 or more", || circle.set_width(-1));
    refused("green is 256, but must be from 0 to 255", || color_rgb(0, 256, 0));
    refused("401, but must be from 1 to 400", || Text::new(p(0, 0), "").set_size(401));
    refused("(4, 0) is outside this 4 by 3 image", || image.get_pixel(4, 0));
    refused("y from 0 to 2", || image.set_pixel(0, -1, "red"));
    refused("(4, 2) is outside", || image.crop(2, 0, 3, 3));
    refused("from 1 to 8192", || image.scaled(1e300));
    refused("is empty", || randrange(3, 3));
    refused("cannot hold -1", || randrange(-1, 3usize));
    refused("must be 0 or more", || sleep(-1));
    refused("must be above 0", || update_at(0));
    headless(|| {
        let win = GraphWin::default();
        refused("x values must differ", || win.set_coords(1, 0, 1, 5));
    });
}

#[test]
fn a_side_outside_1_to_8192_is_refused_at_once() {
    refused("8193 by 10", || GraphWin::new("", 8193, 10));
    refused("10 by 0", || Image::new(p(0, 0), 10, 0));
    for side in [0.0, -5.0, 1e300, f64::NAN] {
        assert_eq!(GraphWin::try_new("", 10, side).unwrap_err().kind(), ErrorKind::Invalid);
    }
    assert_eq!(headless(|| GraphWin::new("", 8192, 1).snapshot().get_width()), 8192);
}

#[test]
fn drawing_twice_or_in_a_window_that_the_program_closed_panics() {
    headless(|| {
        let win = GraphWin::new("Board", 50, 50);
        let dot = p(1, 2).draw(&win);
        refused("Point at (1, 2) is already drawn; check is_drawn()", || dot.draw(&win));
        win.close();
        refused("\"Board\", because this program has closed it", || dot.draw(&win));
        refused("has closed it", || p(0, 0).draw(&win));
        refused("has closed it", || win.plot(0, 0, "red"));
        assert_eq!((win.check_mouse(), win.check_key()), (None, None));
    });
}

#[test]
fn a_window_that_the_player_closed_ignores_drawing_and_gives_no_input() {
    let app = App::start(|| {
        let win = GraphWin::new("Board", 50, 50);
        let entry = Entry::new(p(25, 25), 3).draw(&win);
        assert_eq!(win.try_get_mouse().unwrap_err().kind(), ErrorKind::Closed);
        assert!(win.try_get_key().is_err() && win.check_mouse().is_none() && win.is_closed());
        assert!(!p(0, 0).draw(&win).is_drawn());
        win.plot(0, 0, "red");
        win.set_background("red");
        assert_eq!(entry.get_text(), "kept");
    });
    app.window("Board").type_text("kept");
    app.window("Board").close();
    assert!(app.has_exited());
}

#[test]
fn polling_with_no_window_left_ends_the_program_after_four_seconds() {
    let app = App::start::<()>(|| {
        let win = GraphWin::default();
        loop {
            win.check_key();
            sleep(0.05);
        }
    });
    app.window("Graphics Window").close();
    app.wait(3900);
    assert!(!app.has_exited());
    app.wait(200);
    assert!(app.has_exited());
}

#[test]
fn the_additions_refuse_bad_values_in_the_same_way() {
    use graphwin::more::*;
    let (nan, bad) = (f64::NAN, Point { x: 0.0, y: f64::NAN });
    let (circle, text) = (Circle::new(p(0, 0), 1), Text::new(p(0, 0), ""));
    let (sector, image) = (Sector::new(p(0, 0), p(9, 9), 0, 90), Image::new(p(0, 0), 4, 3));
    refused("angle is NaN", || circle.rotate(nan));
    refused("y is NaN", || circle.rotate_about(bad, 1));
    refused("opacity is NaN", || circle.set_opacity(nan));
    refused("radius is NaN", || circle.set_radius(nan));
    refused("y is NaN", || sector.set_p2(bad));
    refused("extent is NaN", || sector.set_extent(nan));
    refused("start is NaN", || Sector::new(p(0, 0), p(9, 9), nan, 90));
    refused("y is NaN", || Polyline::new([p(0, 0)]).set_points([bad]));
    refused("height is NaN", || Button::new(p(0, 0), 9, nan, "OK"));
    refused("wrap at is NaN", || text.set_wrap(nan));
    refused("b is NaN", || uniform(0, nan));
    refused("did you mean \"center\"", || text.set_align("centre"));
    refused("did you mean \"chord\"", || sector.set_style("cord"));
    refused("cannot be 0 by 3 pixels", || image.resized(0, 3));
    refused("pixel (4, 0) is outside", || image.get_alpha(4, 0));
    refused("randint(6, 1) is empty", || randint(6, 1));
    refused("empty list", || *choice::<i32>(&[]));
}
