//! What the inspector says of scenes that are made to order.

use super::*;
use crate::engine::scene::{Figure, Form, Item};
use crate::values::{Color, Coords, Font, Layout};

const RED: Color = Color::from_pixel(0xff0000);
const GREY: Color = Color::from_pixel(0xd9d9d9);

fn window_with(figures: impl IntoIterator<Item = Figure>) -> Arc<SharedWindow> {
    let window = SharedWindow::new(0, "Field".into(), (200, 100));
    for figure in figures {
        window.lock().scene.add(Item::new(figure).shared());
    }
    Arc::new(window)
}

fn circle(x: i32, y: i32, radius: f64) -> Figure {
    Figure::new(Form::Circle { center: Point::new(x, y), radius })
}

fn rectangle([left, top, right, bottom]: [i32; 4], fill: Color) -> Figure {
    Figure {
        fill,
        ..Figure::new(Form::Rectangle([Point::new(left, top), Point::new(right, bottom)]))
    }
}

fn text(words: &str) -> Figure {
    let (font, layout) = (Font::default(), Layout::default());
    Figure::new(Form::Text { anchor: Point::new(50, 50), text: words.into(), font, layout })
}

fn in_words(lines: &[Line]) -> String {
    format!("{lines:?}").replace('\\', "")
}

#[test]
fn each_way_to_be_unseen_is_named() {
    let cover = || rectangle([10, 30, 90, 70], RED);
    let cases = [
        (vec![circle(5000, 50, 20.0)], "is off the window, which goes from (0, 0) to (200, 100)"),
        (vec![circle(-18, -18, 20.0)], "is off the window"),
        (vec![circle(100, 50, 900.0)], "is off the window"),
        (
            vec![text("PLAY"), circle(50, 50, 9.0), cover()],
            "Text(Point(50.0, 50.0), 'PLAY')\"), Detail(\"is covered by the Rectangle",
        ),
        (
            vec![
                Figure { fill: GREY, ..circle(50, 50, 9.0) },
                Figure { fill: RED, ..circle(50, 50, 9.0) },
            ],
            "is covered by the Circle",
        ),
        (vec![text("PLAY"), rectangle([40, 30, 90, 70], RED)], "is covered by the Rectangle"),
        // Its one column in the window is black, on the other's black outline.
        (vec![rectangle([160, 20, 199, 60], RED), rectangle([199, 20, 240, 60], RED)], "is off"),
        (vec![circle(50, 50, 0.0)], "has no size"),
        (vec![rectangle([50, 20, 50, 60], RED)], "has no width"),
        (vec![rectangle([20, 50, 60, 50], RED)], "has no height"),
        (vec![Figure { fill: GREY, ..text("PLAY") }], "is the colour of the background"),
        (vec![cover(), Figure { fill: RED, ..text("PLAY") }], "is the colour of the background"),
        (vec![Figure { outline: Color::NONE, ..circle(50, 50, 9.0) }], "is transparent"),
        (vec![Figure { opacity: 0.0, ..cover() }], "is transparent"),
        (vec![text(" ")], "has no text"),
        (
            vec![circle(-50, 0, 1.0), circle(-60, 0, 1.0), circle(0, -70, 1.0)],
            "with 2 more like it",
        ),
    ];
    for (figures, words) in cases {
        let said = in_words(&unseen::lines(&[window_with(figures)]));
        assert!(said.contains(words), "{words:?} is not in {said}");
    }
}

#[test]
fn a_shape_that_shows_even_in_part_is_not_listed() {
    let veil = Figure { opacity: 0.8, ..rectangle([100, 0, 199, 99], RED) };
    let level = Figure::new(Form::Polyline(vec![Point::new(0, 90), Point::new(80, 90)]));
    let figures = [
        text("PLAY"),
        rectangle([58, 30, 90, 70], RED),
        circle(150, 50, 9.0),
        veil,
        level,
        circle(-5, 5, 9.0),
    ];
    assert!(in_words(&unseen::lines(&[window_with(figures)])).starts_with("[Note(\"None."));
}

#[test]
fn a_window_that_was_never_updated_is_named() {
    let window = window_with([circle(50, 50, 9.0)]);
    window.lock().scene.set_autoflush(false);
    let said = || in_words(&unseen::lines(std::slice::from_ref(&window)));
    assert!(said().contains("is waiting for update()"));
    window.lock().watch.note_flush();
    assert!(!said().contains("update()"));
}

#[test]
fn the_pointer_is_given_in_both_units_with_the_shapes_under_it() {
    let window =
        window_with([rectangle([0, 0, 2, 1], RED), circle(1, 1, 1.0 / 3.0), circle(0, 0, 0.1)]);
    let coords = Coords::spanning(Point::new(0, 0), Point::new(1.99, 0.99), window.size).unwrap();
    window.lock().scene.set_coords(coords);
    let said = in_words(&findings::under_pointer(&window.lock(), Point::new(100, 9)));
    let mut rest = said.as_str();
    for words in [
        "(100, 9) in \"Field\"",
        "(1.00, 0.90) in",
        "Circle(Point(1.0, 1.0), 0.333333)",
        "Below that: Rectangle",
        "fill \"red\", outline \"black\", width 1",
    ] {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("{words:?} in {said}")).1;
    }
}

#[test]
fn a_paused_program_gets_no_new_input_and_no_key_sticks() {
    let (inspector, window) = (Inspector::new(Arc::default()), window_with([]));
    let click = Event::Press { at: Point::new(1, 1), count: 1, extend: false };
    let inputs = [click, Event::key(Key::Char('a')), Event::Hold(Key::Left)];
    let is_kept = |event: &Event| inspector.intercepts(&window, event);
    assert!(!inputs.iter().any(is_kept));
    assert!(inputs.iter().all(|event| inspector.intercepts(&inspector.panel, event)));

    assert!(is_kept(&Event::key(Key::F(9))) && inputs.iter().all(is_kept));
    assert!(!is_kept(&Event::LetGo(Key::Left)) && !is_kept(&Event::Release));
    assert_eq!(inspector.pause.reason(), Some(PauseReason::Key));

    assert!(inspector.intercepts(&inspector.panel, &Event::Close));
    assert!(inspector.pause.reason().is_none() && !is_kept(&Event::key(Key::F(9))));
}
