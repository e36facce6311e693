//! Absurd but finite input gives a sane picture.

use graphwin::*;

use crate::{WHITE, ink, p, picture, pixels};

fn drawn(shape: impl Into<Shape>) -> Image {
    let shape = shape.into();
    shape.set_fill("black");
    picture(40, 40, |win| drop(shape.draw(win)))
}

#[test]
fn huge_shapes_cover_the_window() {
    for far in [1e5, 1e12, 1e300, f64::MAX] {
        let shapes: [Shape; 4] = [
            Rectangle::new(p(-far, -far), p(far, far)).into(),
            Oval::new(p(-far, -far), p(far, far)).into(),
            Circle::new(p(20, 20), far).into(),
            Polygon::new([p(-far, -far), p(far, -far), p(0, far)]).into(),
        ];
        for shape in shapes {
            assert!(
                pixels(&drawn(shape.handle())).iter().all(|pixel| *pixel == (0, 0, 0)),
                "{far} {shape:?}"
            );
        }
    }
}

#[test]
fn a_clipped_edge_keeps_its_place() {
    let diagonal = pixels(&drawn(Line::new(p(-50, -50), p(90, 90))));
    assert_ne!(diagonal[20 * 40 + 20], WHITE);
    for far in [1e4, 1e12, 1e300] {
        assert!(pixels(&drawn(Line::new(p(-far, -far), p(far, far)))) == diagonal, "{far}");
        assert_eq!(ink(&drawn(Line::new(p(10, 20), p(far, 20)))), Some([10, 20, 39, 20]));
    }
    assert_eq!(ink(&drawn(Circle::new(p(20, 1e7 + 20.0), 1e7))), Some([0, 20, 39, 39]));
}

#[test]
fn far_away_and_empty_things_show_nothing() {
    let far = p(1e300, -1e300);
    let image = picture(40, 40, |win| {
        let shapes: [Shape; 6] = [
            Polygon::new(Vec::<Point>::new()).into(),
            Text::new(far, "far").into(),
            Entry::new(far, 5).into(),
            Image::new(far, 5, 5).into(),
            Circle::new(far, 5).into(),
            far.into(),
        ];
        for shape in shapes {
            shape.draw(win).move_by(f64::MAX, 0);
            shape.move_by(f64::MAX, 0);
            assert!(!shape.contains(p(5, 5)));
        }
        win.plot(1e300, -1, "red");
    });
    assert_eq!(ink(&image), None);
}

#[test]
fn random_extremes_never_panic() {
    let numbers = [
        0.0,
        0.5,
        -3.0,
        17.0,
        39.0,
        300.0,
        -9000.0,
        3e9,
        -1e17,
        1e300,
        -1e300,
        f64::MAX,
        f64::MIN,
        1e-320,
    ];
    let image = picture(40, 40, |win| {
        let number = || numbers[randrange(0, numbers.len())];
        let point = || p(number(), number());
        for round in 0..1500 {
            let line = Line::new(point(), point());
            line.set_arrow("both");
            let shapes: [Shape; 6] = [
                line.into(),
                Oval::new(point(), point()).into(),
                Circle::new(point(), number()).into(),
                Rectangle::new(point(), point()).into(),
                Polygon::new([point(), point(), point(), point()]).into(),
                Text::new(point(), "a\tb\nc").into(),
            ];
            let shape = shapes[round % 6].draw(win);
            shape.set_width(number().abs());
            shape.set_fill("red");
            shape.move_to(point());
            shape.contains(point());
            win.set_coords(0, 0, [39.0, 1e-300, 1e300][round % 7 % 3], 39);
            update();
            shape.undraw();
        }
    });
    assert_eq!(ink(&image), None);
}

#[test]
fn a_million_characters_show_their_middle() {
    let short = pixels(&drawn(Text::new(p(20, 20), "0".repeat(10))));
    assert!(pixels(&drawn(Text::new(p(20, 20), "0".repeat(1_000_000)))) == short);
    let few_lines = pixels(&drawn(Text::new(p(20, 20), "0\n".repeat(10))));
    assert!(pixels(&drawn(Text::new(p(20, 20), "0\n".repeat(500_000)))) == few_lines);
}

#[test]
fn a_character_that_the_font_lacks_shows_as_a_box() {
    let missing = drawn(Text::new(p(20, 20), '\u{e000}'));
    assert!(ink(&missing).is_some());
    assert!(pixels(&drawn(Text::new(p(20, 20), '\u{10ffff}'))) == pixels(&missing));
}
