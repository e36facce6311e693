//! Shapes as live handles, and the free functions.

use graphwin::testing::headless;
use graphwin::*;

use crate::{WHITE, ink, p, picture};

const RED: crate::Pixel = (255, 0, 0);
const BLUE: crate::Pixel = (0, 0, 255);

fn square(color: &str) -> Rectangle {
    let square = Rectangle::new(p(0, 0), p(10, 10));
    square.set_fill(color);
    square
}

#[test]
fn a_handle_is_the_same_shape_and_a_clone_is_another() {
    headless(|| {
        let win = GraphWin::default();
        let original = square("red");
        let (drawn, handle, copy) = (original.draw(&win), original.handle(), original.clone());
        drawn.move_by(5u8, 2.5f32);
        handle.set_fill("blue");
        assert_eq!((original.get_p1(), original.get_p2()), (p(5, 2.5), p(15, 12.5)));
        assert!(original.get_fill() == "blue" && copy.get_fill() == "red" && !copy.is_drawn());
        drop((original, drawn, handle));
        assert_eq!(win.snapshot().get_pixel(8, 8), BLUE, "a dropped shape stays drawn");
    });
}

#[test]
fn closing_clearing_or_dropping_a_window_frees_its_shapes() {
    headless(|| {
        let shape = square("red");
        let ends: [fn(&mut Option<GraphWin>); 3] = [
            |win| win.as_ref().unwrap().close(),
            |win| win.as_ref().unwrap().clear(),
            |win| *win = None,
        ];
        for end in ends {
            let mut win = Some(GraphWin::default());
            assert!(shape.draw(win.as_ref().unwrap()).is_drawn());
            end(&mut win);
            shape.raise();
            assert!(!shape.is_drawn());
        }
    });
}

#[test]
fn mixed_shapes_share_a_vec() {
    let shapes: Vec<Shape> = vec![
        square("red").into(),
        p(3, 3).into(),
        Text::new(p(9, 9), 7).into(),
        Image::new(p(1, 1), 2, 2).into(),
    ];
    let image = picture(60, 60, |win| {
        for shape in &shapes {
            shape.draw(win);
            shape.move_by(30, 30);
        }
        shapes[2].undraw();
    });
    assert_eq!(ink(&image), Some([30, 30, 40, 40]));
}

#[test]
fn the_stack_orders_shapes_and_plots_with_entries_on_top() {
    headless(|| {
        let win = GraphWin::default();
        let top = || win.snapshot().get_pixel(5, 5);
        let (red, blue) = (square("red").draw(&win), square("blue").draw(&win));
        assert_eq!(top(), BLUE);
        red.raise();
        assert_eq!(top(), RED);
        win.plot(5, 5, "white");
        red.lower();
        assert_eq!(top(), WHITE);
        blue.raise();
        assert_eq!(top(), BLUE);
        let entry = Entry::new(p(5, 5), 5).draw(&win);
        red.raise();
        entry.lower();
        assert_eq!(top(), (128, 128, 128));
    });
}

#[test]
fn getters_give_the_defaults_and_then_what_was_set() {
    let (oval, line, text) =
        (Oval::new(p(0, 0), p(4, 2)), Line::new(p(0, 0), p(1, 1)), Text::new(p(1, 2), 'x'));
    assert!(
        oval.get_fill() == "" && oval.get_outline() == "black" && oval.get_outline_width() == 1
    );
    assert_eq!((text.get_face(), text.get_size(), text.get_style()), ("helvetica", 12, "normal"));
    assert!(Entry::new(p(0, 0), 5).get_fill() == "gray");
    line.set_arrow("both");
    line.set_outline("red");
    text.set_face("Times Roman");
    text.set_outline(line.get_fill());
    assert_eq!(
        (line.get_arrow(), text.get_face(), text.get_anchor()),
        ("both", "times roman", p(1, 2))
    );
    assert!(text.get_text_color() == "red");

    let circle = Circle::new(p(5, 5), 2);
    circle.move_to(p(0.1, 0.2));
    assert_eq!(
        (circle.get_center(), circle.get_radius(), circle.get_p2()),
        (p(0.1, 0.2), 2.0, p(2.1, 2.2))
    );
    let polygon = Polygon::new(&[p(0, 0), p(4, 0), p(0, 2)][..]);
    polygon.move_to(p(10, 10));
    assert_eq!(polygon.get_points(), [p(8, 9), p(12, 9), p(8, 11)]);
}

#[test]
fn contains_follows_each_shapes_own_edge() {
    let star = Polygon::new([p(70, 10), p(105, 120), p(12, 50), p(128, 50), p(35, 120)]);
    let cases: [(Shape, Point, Point); 8] = [
        (Rectangle::new(p(10, 10), p(0, 0)).into(), p(10, 0), p(10.1, 5)),
        (Circle::new(p(0, 0), 5).into(), p(3, 4), p(4, 4)),
        (Oval::new(p(0, 0), p(40, 10)).into(), p(39, 5), p(38, 1)),
        ((&star).into(), p(70, 30), p(70, 70)),
        (star.into(), p(100, 50), p(0, 50)),
        (Line::new(p(0, 0), p(50, 50)).into(), p(20, 21), p(20, 25)),
        (Text::new(p(0, 0), "0000").into(), p(17, 9), p(19, 0)),
        (Image::new(p(0, 0), 10, 20).into(), p(-5, 10), p(6, 0)),
    ];
    for (shape, inside, outside) in cases {
        assert!(shape.contains(inside) && !shape.contains(outside), "{shape:?}");
    }
    headless(|| {
        let win = GraphWin::new("", 101, 101);
        win.set_coords(0, 0, 1, 1);
        let text = Text::new(p(0.5, 0.5), "0000").draw(&win);
        assert!(text.contains(p(0.67, 0.5)) && !text.contains(p(0.69, 0.5)));
    });
}

/// The numbers come from a separate implementation of xoshiro256++, seeded through SplitMix64.
#[test]
fn a_seed_always_gives_the_same_numbers() {
    headless(|| {
        seed(7);
        assert_eq!([random(), random()], [0.05536043647833311, 0.17211585444811772]);
        assert_eq!([(); 10].map(|()| randrange(1, 7)), [3, 5, 2, 1, 1, 6, 6, 2, 2, 4]);
        assert_eq!((get_seed(), randrange(-3, -2i8), randrange(4, 5.0)), (7, -3, 4.0));
        assert!((0..64).any(|_| randrange(i64::MIN, i64::MAX) < 0));
    });
}

#[test]
fn virtual_time_is_exact_and_update_at_keeps_its_rate() {
    headless(|| {
        sleep(3600);
        assert_eq!(clock(), 3600.0);
        for _ in 0..=50 {
            update_at(50);
            sleep(0.005);
        }
        assert_eq!(clock(), 3601.005);
    });
}

#[test]
fn keys_have_tks_names() {
    let keys = [
        Key::Enter,
        Key::Space,
        Key::Char('A'),
        Key::Char(','),
        Key::Char('é'),
        Key::PageUp,
        Key::F(5),
        Key::Backspace,
    ];
    assert_eq!(
        keys.map(|key| key.name()),
        ["Return", "space", "A", "comma", "eacute", "Prior", "F5", "BackSpace"]
    );
    assert!((' '..='ÿ').map(Key::Char).chain(keys).all(|key| key.name().parse() == Ok(key)));
}

fn black_polygon(corners: impl IntoIterator<Item = Point>, win: &GraphWin) {
    let polygon = Polygon::new(corners.into_iter().collect::<Vec<_>>()).draw(win);
    polygon.set_fill("black");
    polygon.set_outline("");
}

#[test]
fn polygons_that_share_edges_show_no_seam() {
    let square = [p(10, 10), p(110, 10), p(110, 110), p(10, 110)];
    let halves = picture(120, 120, |win| {
        black_polygon([square[0], square[1], square[3]], win);
        black_polygon([square[2], square[1], square[3]], win);
    });
    let fan = picture(120, 120, |win| {
        let rim = |n: i32| {
            let angle = f64::from(n * 9).to_radians();
            p(60.0 + 90.0 * angle.cos(), 60.0 + 90.0 * angle.sin())
        };
        (0..40).for_each(|n| black_polygon([p(53, 67), rim(n), rim(n + 1)], win));
    });
    for image in [&halves, &fan] {
        assert_eq!(crate::pixels(&image.crop(10, 10, 100, 100)), [(0, 0, 0); 100 * 100]);
    }
    assert_eq!(crate::ink(&halves), Some([10, 10, 109, 109]));
}

#[test]
fn a_polygon_traced_twice_has_no_inside() {
    let twice = [p(10, 10), p(110, 33), p(47, 101)].repeat(2);
    assert_eq!(crate::ink(&picture(120, 120, |win| black_polygon(twice, win))), None);
}

#[test]
fn an_outline_far_wider_than_its_circle_has_no_cracks() {
    for radius in 100..260 {
        let image =
            picture(160, 160, |win| Circle::new(p(70, 90), radius).draw(win).set_width(5000));
        assert!(crate::pixels(&image).iter().all(|pixel| *pixel == (0, 0, 0)), "{radius}");
    }
}

/// The expected words are what graphics.py 5.0.1 printed.
#[test]
fn shapes_and_windows_print_as_in_python() {
    let (a, b) = (p(1, 2), p(3, 4.5));
    let moved = Circle::new(p(0, 0), 5);
    moved.move_by(1, 2);
    let cases: [(Shape, &str); 10] = [
        (a.into(), "Point(1.0, 2.0)"),
        (Line::new(a, b).into(), "Line(Point(1.0, 2.0), Point(3.0, 4.5))"),
        (Rectangle::new(a, b).into(), "Rectangle(Point(1.0, 2.0), Point(3.0, 4.5))"),
        (Oval::new(a, b).into(), "Oval(Point(1.0, 2.0), Point(3.0, 4.5))"),
        (moved.into(), "Circle(Point(1.0, 2.0), 5)"),
        (Circle::new(a, 5.5).into(), "Circle(Point(1.0, 2.0), 5.5)"),
        (Polygon::new([a, b]).into(), "Polygon(Point(1.0, 2.0), Point(3.0, 4.5))"),
        (Text::new(a, 3).into(), "Text(Point(1.0, 2.0), '3')"),
        (Entry::new(a, 10).into(), "Entry(Point(1.0, 2.0), 10)"),
        (Image::new(a, 30, 20).into(), "Image(Point(1.0, 2.0), 30, 20)"),
    ];
    for (shape, expected) in cases {
        assert_eq!([format!("{shape}"), format!("{shape:?}")], [expected; 2]);
    }
    assert_eq!(format!("{:?}", [a]), "[Point(1.0, 2.0)]");
    testing::headless(|| {
        let win = GraphWin::new("a", 200, 100);
        assert_eq!(format!("{win} {win:?}"), "GraphWin('a', 200, 100) GraphWin('a', 200, 100)");
        win.close();
        assert_eq!(win.to_string(), "<Closed GraphWin>");
    });
}
