//! `get_left`, `get_right`, `get_top` and `get_bottom`.

use graphwin::more::*;

use crate::{ink, p, picture};

macro_rules! edges {
    ($shape:expr) => {{
        let shape = &$shape;
        [shape.get_left(), shape.get_top(), shape.get_right(), shape.get_bottom()]
    }};
}

#[track_caller]
fn assert_near(found: [f64; 4], expected: [f64; 4], error: f64) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= error);
    assert!(is_near, "{found:?} is not {expected:?}");
}

#[test]
fn an_upright_shape_gives_its_own_numbers_whatever_its_outline() {
    let paddle = Rectangle::new(p(90, 20), p(10, 10));
    paddle.set_width(9);
    assert_eq!((edges!(paddle), paddle.get_outline_width()), ([10.0, 10.0, 90.0, 20.0], 9));
    assert_eq!(edges!(Shape::from(&paddle)), edges!(paddle));
    assert_eq!(edges!(Circle::new(p(50, 60), 5)), [45.0, 55.0, 55.0, 65.0]);
    assert_eq!(edges!(Dot::new(p(3, 4))), [3.0, 4.0, 3.0, 4.0]);
    assert_eq!(edges!(Line::new(p(9, 1), p(2, 7))), [2.0, 1.0, 9.0, 7.0]);
    assert_eq!(edges!(Polygon::new([p(5, 0), p(9, 8), p(1, 6)])), [1.0, 0.0, 9.0, 8.0]);
    assert_eq!(edges!(Button::new(p(50, 50), 60, 20, "OK")), [20.0, 40.0, 80.0, 60.0]);
    assert_eq!(edges!(Image::new(p(50, 50), 80, 10)), [10.0, 45.0, 90.0, 55.0]);
    let text = Text::new(p(20, 50), "Score");
    text.set_align("left");
    assert_eq!([text.get_left(), text.get_right()], [20.0, 20.0 + f64::from(text.get_width())]);
}

#[test]
fn top_is_the_top_of_the_screen_under_set_coords_and_nothing_is_rounded() {
    picture(301, 207, |win| {
        let ground = Rectangle::new(p(0.1, 0), p(0.7, 0.3)).draw(win);
        win.set_coords(0, 0, 10, 10);
        assert_eq!(edges!(ground), [0.1, 0.3, 0.7, 0.0]);
        win.set_coords(10, 10, 0, 0);
        assert_eq!(edges!(ground), [0.7, 0.0, 0.1, 0.3]);
        win.set_coords(0, 0, 30, 20.6);
        assert_near(edges!(Image::new(p(10, 10), 40, 20).draw(win)), [8.0, 11.0, 12.0, 9.0], 1e-9);
    });
}

#[test]
fn a_turned_curve_is_measured_and_not_the_box_around_it() {
    let ball = Circle::new(p(50, 50), 10);
    ball.rotate(45);
    assert_near(edges!(ball), [40.0, 40.0, 60.0, 60.0], 1e-9);
    // At 45 degrees an ellipse reaches the root of half the sum of its squared radii.
    let oval = Oval::new(p(-7, -1), p(7, 1));
    oval.rotate(45);
    assert_near(edges!(oval), [-5.0, -5.0, 5.0, 5.0], 1e-9);
    assert_eq!(edges!(Sector::new(p(-8, -8), p(8, 8), 0, 90)), [0.0, -8.0, 8.0, 0.0]);
}

#[test]
fn the_edges_of_turned_shapes_are_where_their_pixels_end() {
    let (a, b) = (p(40, 70), p(160, 130));
    for (angle, start, extent) in [(0, 100, -130), (20, 30, 200), (115, -50, 80), (250, 170, -300)]
    {
        let shapes: [Shape; 4] = [
            Rectangle::new(a, b).into(),
            Oval::new(a, b).into(),
            Sector::new(a, b, start, extent).into(),
            Polygon::new([a, b, p(50, 140)]).into(),
        ];
        for shape in shapes {
            shape.rotate(angle);
            let drawn = ink(&picture(200, 200, |win| drop(shape.draw(win)))).unwrap();
            assert_near(edges!(shape), drawn.map(f64::from), 2.0);
        }
    }
}

#[test]
fn a_group_reaches_as_far_as_any_of_its_shapes() {
    let (car, wheels) = (Group::new(), Group::new());
    car.add(&Rectangle::new(p(10, 80), p(70, 100)));
    wheels.add(&Circle::new(p(65, 100), 8));
    car.add(&wheels);
    car.move_by(1, 2);
    assert_eq!(edges!(car), [11.0, 82.0, 74.0, 110.0]);
    picture(200, 200, |win| {
        win.set_coords(0, 0, 200, 200);
        assert_eq!(edges!(car.draw(win)), [11.0, 110.0, 74.0, 82.0]);
    });
}
