//! Our pictures beside those that graphics.py 5.0.1 drew on Tk 8.6.13, X11, 96 dpi.

use graphwin::*;

use crate::likeness::{self, Picture};
use crate::{extent, ink, p, picture, pixels, places, scenes};

macro_rules! compare {
    ($rule:ident: $($scene:ident)*) => {$(
        #[test]
        fn $scene() {
            let bytes = include_bytes!(concat!("../data/conformance/", stringify!($scene), ".png"));
            let ours = testing::headless(|| scenes::$scene().snapshot());
            let reference = Image::from_bytes(p(0, 0), bytes).unwrap();
            likeness::$rule(&plain(&ours), &plain(&reference)).unwrap();
        }
    )*};
}

compare!(every_pixel: exact_rectangles exact_lines_and_points exact_stacking exact_set_coords exact_image);
compare!(all_but_edges: edges_ovals edges_polygons edges_arrows);
compare!(all_but_edges_and_gaps: edges_sectors);
compare!(same_lettering: text_sizes text_faces text_lines text_entry);

fn plain(image: &Image) -> Picture {
    Picture { width: image.get_width(), pixels: pixels(image) }
}

#[test]
fn every_one_of_tks_colours_matches() {
    // Tk drew one pixel for each name, as X11's rgb.txt spells it.
    let names: Vec<&str> = include_str!("../data/conformance/color-names.txt").lines().collect();
    let tks = Image::from_bytes(p(0, 0), include_bytes!("../data/conformance/colors.png")).unwrap();
    assert_eq!((names.len(), tks.get_width()), (760, 760));
    let ours = picture(760, 1, |win| (0..760).for_each(|x| win.plot(x, 0, names[x])));
    for (x, name) in names.iter().enumerate() {
        assert_eq!(ours.get_pixel(x, 0), tks.get_pixel(x, 0), "{name}");
    }
    // From CSS Color 4. Tk has it, and rgb.txt does not.
    assert_eq!("RebeccaPurple".parse::<Color>().unwrap().rgb(), Some((102, 51, 153)));
    for spelling in [
        "Light Grey",
        "LIGHT_GREY",
        "light-grey",
        " lightgrey ",
        "#D3D3D3",
        "#d30d31d3f",
        "#d3ffd300d312",
    ] {
        assert_eq!(spelling.parse::<Color>().unwrap().rgb(), Some((211, 211, 211)), "{spelling}");
    }
    assert_eq!("#f80".parse::<Color>().unwrap().rgb(), Some((255, 136, 0)));
    assert_eq!("".parse(), Ok(Color::NONE));
    for bad in ["#", "#12", "#12345", "#ggg", "#+12", "#ééé", "-", "red green"] {
        assert!(bad.parse::<Color>().is_err(), "{bad}");
    }
}

// The figures in the tests below were measured from graphics.py in the same way as the pictures.

#[test]
fn boxes_and_lines_round_as_tks_do() {
    let rectangle = |a: Point, b: Point| Shape::from(Rectangle::new(a, b));
    let line = |a: Point, b: Point| Shape::from(Line::new(a, b));
    let cases = [
        (rectangle(p(10, 10), p(10, 10)), 1.0, Some([10, 10, 11, 11])),
        (rectangle(p(10, 10), p(10, 20)), 3.0, Some([9, 9, 12, 21])),
        (rectangle(p(9.6, 9.6), p(9.8, 9.8)), 1.0, Some([10, 10, 11, 11])),
        (rectangle(p(9.6, 9.6), p(10.2, 10.2)), 1.0, Some([9, 9, 10, 10])),
        (rectangle(p(10.5, 11.5), p(20.5, 21.5)), 1.0, Some([11, 12, 21, 22])),
        (rectangle(p(20, 20), p(30, 30)), 0.0, None),
        (rectangle(p(20, 20), p(30, 30)), 1.5, Some([19, 19, 30, 30])),
        (rectangle(p(20, 20), p(30, 30)), 12.0, Some([14, 14, 35, 35])),
        (line(p(30, 20), p(20, 20)), 0.0, Some([20, 20, 29, 20])),
        (line(p(20, 30), p(20, 20)), 2.5, Some([19, 20, 21, 29])),
        (line(p(10.5, 11.5), p(20.4, 11.5)), 1.0, Some([11, 12, 19, 12])),
        (line(p(20, 20), p(20, 20)), 12.0, None),
        (Oval::new(p(20, 20), p(30, 30)).into(), 12.0, Some([14, 14, 35, 35])),
        (
            Polygon::new([p(20, 20), p(30, 20), p(30, 30), p(20, 30)]).into(),
            1.5,
            Some([19, 19, 30, 30]),
        ),
        (Polygon::new([p(20, 20), p(30, 20)]).into(), 12.0, Some([14, 14, 35, 25])),
        (p(10.5, 10.5).into(), 1.0, Some([11, 11, 12, 12])),
    ];
    for (shape, width, expected) in cases {
        assert_eq!(
            ink(&picture(60, 60, |win| shape.draw(win).set_width(width))),
            expected,
            "{shape:?} {width}"
        );
    }
}

#[test]
fn negative_positions_round_toward_zero_only_under_set_coords() {
    let has_left_edge = |x: f64, with_coords: bool| {
        let image = picture(60, 60, |win| {
            if with_coords {
                win.set_coords(0, 59, 59, 0);
            }
            Rectangle::new(p(x, 1), p(5, 5)).draw(win);
        });
        image.get_pixel(0, 3) == (0, 0, 0)
    };
    assert_eq!([-0.5, -0.6].map(|x| has_left_edge(x, false)), [true, false]);
    assert_eq!([-1.4, -1.6].map(|x| has_left_edge(x, true)), [true, false]);
    testing::headless(|| {
        let win = GraphWin::new("", 300, 300);
        win.set_coords(0, 0, 10, 10);
        assert_eq!((win.to_screen(5, 5), win.to_screen(-0.03, 11)), ((150, 150), (0, -29)));
        assert_eq!(win.to_world(10, 10), (0.33444816053511706, 9.665551839464882));
    });
}

#[test]
fn text_measures_as_tks_does() {
    let sizes = [5, 8, 9, 10, 11, 12, 14, 18, 20, 24, 36];
    let fonts = [
        (
            "helvetica",
            "normal",
            [45, 74, 86, 92, 101, 113, 127, 166, 187, 225, 338],
            [9, 13, 14, 16, 18, 19, 21, 28, 31, 36, 55],
        ),
        (
            "courier",
            "bold",
            [64, 96, 112, 128, 144, 160, 176, 224, 256, 304, 464],
            [8, 13, 14, 16, 18, 19, 22, 28, 32, 37, 55],
        ),
        (
            "times roman",
            "italic",
            [45, 73, 76, 88, 98, 102, 120, 161, 173, 212, 313],
            [8, 13, 14, 15, 18, 19, 22, 28, 30, 36, 54],
        ),
    ];
    let text = Text::new(p(0, 0), "Pete-A-Maze illi");
    for (face, style, widths, heights) in fonts {
        text.set_face(face);
        text.set_style(style);
        let measured = sizes.map(|size| {
            text.set_size(size);
            (text.get_width(), text.get_height())
        });
        assert_eq!((measured.map(|it| it.0), measured.map(|it| it.1)), (widths, heights), "{face}");
    }
}

#[test]
fn tabs_and_line_breaks_fall_where_tks_do() {
    let cases = [
        ("H\n", [145, 34, 154, 45]),
        ("\nH", [145, 53, 154, 64]),
        ("H\tH", [109, 44, 190, 55]),
        ("H   ", [139, 44, 148, 55]),
        ("HHHH\nH\t", [115, 34, 172, 64]),
    ];
    for (words, expected) in cases {
        let image = picture(300, 100, |win| drop(Text::new(p(150, 50), words).draw(win)));
        let found = extent(places(&image).filter(|&(x, y)| image.get_pixel(x, y).0 < 250)).unwrap();
        assert!(
            found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1),
            "{words:?}: {found:?}"
        );
    }
}
