//! Turning and fading shapes.

use graphwin::more::*;

use crate::{WHITE, ink, p, picture, pixels, places};

fn any_point() -> Point {
    // Halves lie on the edge between two pixels, where the least drift would show.
    p(f64::from(randrange(20, 140)) / 2.0, f64::from(randrange(20, 140)) / 2.0)
}

fn one_of_each() -> Vec<Shape> {
    let image = Image::new(any_point(), 9, 6);
    places(&image).for_each(|(x, y)| image.set_pixel(x, y, color_rgb(x * 30, y * 50, 0)));
    vec![
        image.into(),
        any_point().into(),
        Line::new(any_point(), any_point()).into(),
        Rectangle::new(any_point(), any_point()).into(),
        Oval::new(any_point(), any_point()).into(),
        Circle::new(any_point(), 7.5).into(),
        Polygon::new([any_point(), any_point(), any_point()]).into(),
        Text::new(any_point(), "Ada").into(),
        Polyline::new([any_point(), any_point(), any_point()]).into(),
        Sector::new(any_point(), any_point(), 20, 250).into(),
    ]
}

#[test]
fn a_whole_turn_in_small_steps_gives_back_the_first_picture() {
    testing::headless(|| {
        for (number, steps) in [360, 360, 360, 360, 7, 3600].into_iter().enumerate() {
            seed(number);
            let win = GraphWin::new("test", 80, 80);
            if number % 2 == 1 {
                win.set_coords(0, 0, 79, 120);
            }
            for shape in one_of_each() {
                let (first, center) = (shape.draw(&win).get_center(), any_point());
                let before = pixels(&win.snapshot());
                (0..steps).for_each(|_| shape.rotate(360.0 / f64::from(steps)));
                (0..steps).for_each(|_| shape.rotate_about(center, -360.0 / f64::from(steps)));
                assert_eq!((shape.get_angle(), shape.get_center()), (0.0, first));
                assert!(pixels(&win.snapshot()) == before, "{shape:?} with seed {number}");
            }
        }
    });
}

#[test]
fn a_hand_turns_anticlockwise_on_the_screen_whatever_the_coordinates_and_whenever_it_is_drawn() {
    for [x1, y1, x2, y2] in [[0, 100, 100, 0], [-1, -1, 1, 1], [5, 0, -5, 1000]] {
        for is_drawn_first in [true, false] {
            let image = picture(101, 101, |win| {
                win.set_coords(x1, y1, x2, y2);
                let [pivot, tip] = [50, 90].map(|x| win.to_world(x, 50)).map(|(x, y)| p(x, y));
                let hand = Line::new(pivot, tip);
                if is_drawn_first {
                    hand.draw(win);
                }
                hand.rotate_about(pivot, 90);
                if !is_drawn_first {
                    hand.draw(win);
                }
                assert_eq!(win.to_screen(hand.get_p2().x, hand.get_p2().y), (50, 10));
            });
            assert_eq!(ink(&image), Some([50, 10, 50, 49]));
        }
    }
}

#[test]
fn contains_follows_the_pixels_of_a_turned_shape() {
    let image = Image::new(p(40, 40), 50, 20);
    places(&image).for_each(|(x, y)| image.set_pixel(x, y, "black"));
    let (first, second) = (p(15, 30), p(65, 50));
    let chord = Sector::new(second, first, 200, -220);
    chord.set_style("chord");
    let shapes: [Shape; 6] = [
        Sector::new(first, second, 40, 250).into(),
        chord.into(),
        image.into(),
        Rectangle::new(first, second).into(),
        Oval::new(first, second).into(),
        Polygon::new([first, second, p(15, 50)]).into(),
    ];
    for shape in shapes {
        shape.set_fill("black");
        shape.rotate_about(p(35, 45), 33);
        let image = picture(80, 80, |win| drop(shape.draw(win)));
        for (x, y) in places(&image) {
            let around = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| p(x + dx, y + dy)));
            let mut inside = around.map(|point| shape.contains(point));
            match image.get_pixel(x, y) {
                WHITE => assert!(!inside.all(|it| it), "{shape:?} at {x}, {y}"),
                (0, 0, 0) => assert!(inside.any(|it| it), "{shape:?} at {x}, {y}"),
                _ => {}
            }
        }
    }
}

#[test]
fn a_faded_shape_is_one_even_layer() {
    let image = picture(40, 40, |win| {
        let square = Rectangle::new(p(10, 10), p(30, 30)).draw(win);
        square.set_fill("red");
        square.set_outline("blue");
        square.set_width(6);
        square.set_opacity(0.25);
    });
    let seen = [8, 11, 20].map(|x| image.get_pixel(x, 20));
    assert_eq!(seen, [(191, 191, 255), (191, 191, 255), (255, 191, 191)]);
}

#[test]
fn shapes_of_any_size_can_be_turned() {
    for far in [1e9, 1e30, f64::MAX] {
        let (first, second) = (p(-far, -far), p(far, far));
        let shapes: [Shape; 2] =
            [Rectangle::new(first, second).into(), Oval::new(first, second).into()];
        for shape in shapes {
            shape.set_fill("red");
            shape.rotate(17);
            assert_eq!(picture(9, 9, |win| drop(shape.draw(win))).get_pixel(4, 4), (255, 0, 0));
        }
        let shapes: [Shape; 2] = [Text::new(first, "far").into(), Image::new(first, 3, 3).into()];
        for shape in shapes {
            shape.rotate_about(second, 17);
            assert_eq!(ink(&picture(9, 9, |win| drop(shape.draw(win)))), None);
        }
    }
}

#[test]
fn a_turned_shape_is_reshaped_by_the_points_that_are_seen() {
    let near = |a: Point, b: Point| a.distance_to(b) < 1e-9;
    let line = Line::new(p(0, 0), p(10, 0));
    line.rotate_about(p(0, 0), 90);
    line.set_p1(p(3, 4));
    assert!(near(line.get_p1(), p(3, 4)) && near(line.get_p2(), p(0, -10)));
    let (polygon, corners) =
        (Polygon::new([p(0, 0), p(9, 0), p(0, 5)]), [p(1, 2), p(30, 4), p(5, 60), p(0, 9)]);
    polygon.rotate_about(p(50, 50), 37);
    polygon.set_points(corners);
    assert!(polygon.get_points().into_iter().zip(corners).all(|(a, b)| near(a, b)));
    assert_eq!((polygon.get_points().len(), polygon.get_angle()), (4, 37.0));
}
