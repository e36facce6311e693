//! Buttons.

use graphwin::more::*;
use graphwin::testing::App;

use crate::p;

/// "Add" counts, and is deactivated at 2. "Hide" undraws itself.
fn counter(autoflush: bool) {
    let win = GraphWin::new("Counter", 200, 200);
    win.set_autoflush(autoflush);
    win.set_coords(0, 0, 4, 4);
    let [add, hide] =
        [(3, "Add"), (2, "Hide")].map(|(y, label)| Button::new(p(2, y), 3, 0.8, label).draw(&win));
    add.set_fill("steel blue");
    let (total, mut count) = (Text::new(p(2, 1), 0).draw(&win), 0);
    while let Ok(click) = win.try_get_mouse() {
        count += i32::from(add.clicked(click)) + 100 * i32::from(hide.clicked(click));
        if count == 2 {
            add.deactivate();
        }
        if hide.clicked(click) {
            hide.undraw();
        }
        total.set_text(count);
    }
}

#[test]
fn a_button_takes_no_click_when_inactive_or_undrawn() {
    let app = App::start(|| counter(true));
    let win = app.window("Counter");
    (0..3).for_each(|_| win.click_text("Add"));
    (0..2).for_each(|_| win.click(100, 100));
    assert_eq!(win.texts(), ["Add", "102"]);
}

#[test]
fn scripts_see_a_rectangle_and_a_text() {
    let app = App::start(|| counter(true));
    let win = app.window("Counter");
    win.move_pointer(100, 50);
    let shapes = win.shapes();
    let kinds: Vec<&str> = shapes.iter().map(|shape| shape.kind).collect();
    assert_eq!(kinds, ["Rectangle", "Text", "Rectangle", "Text", "Text"]);
    assert!(shapes[0].fill == "steel blue" && shapes[1].text.as_deref() == Some("Add"));
}

#[test]
fn an_active_button_lights_under_the_pointer_with_no_help() {
    for autoflush in [true, false] {
        let app = App::start(move || counter(autoflush));
        let win = app.window("Counter");
        let red = || win.pixel(40, 50).rgb().unwrap().0;
        let plain = red();
        win.move_pointer(150, 50);
        assert!(red() > plain);
        win.move_pointer(150, 150);
        assert_eq!(red(), plain);
        (0..2).for_each(|_| win.click_text("Add"));
        assert_eq!(red(), plain);
    }
}

#[test]
fn its_label_is_its_text() {
    let button = Button::new(p(50, 50), 60, 20, "OK");
    assert_eq!(button.get_label(), "OK");
    button.set_text(7);
    assert_eq!(button.get_label(), "7");
}
