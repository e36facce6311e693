//! Whether two shapes touch.

use graphwin::more::*;

use crate::{WHITE, p, places};

const SIDE: i32 = 64;

fn any_point() -> Point {
    p(uniform(14, 50), uniform(14, 50))
}

fn ring(center: Point) -> Image {
    let image = Image::new(center, 21, 20);
    for (x, y) in
        places(&image).filter(|&(x, y)| (6.0..10.0).contains(&p(x, y).distance_to(p(10, 10))))
    {
        image.set_pixel(x, y, "black");
    }
    image
}

fn any_shape() -> Shape {
    let (a, b, c, d) = (any_point(), any_point(), any_point(), any_point());
    let sector = Sector::new(a, b, uniform(0, 360), uniform(-360, 360));
    sector.set_style(choice(&["pie", "chord", "arc"]));
    let shape: Shape = match randint(0, 8) {
        0 => Rectangle::new(a, b).into(),
        1 => Oval::new(a, b).into(),
        2 => Circle::new(a, uniform(1, 10)).into(),
        3 => Polygon::new([a, b, c, d]).into(),
        4 => Polyline::new([a, b, c]).into(),
        5 => Line::new(a, b).into(),
        6 => sector.into(),
        7 => a.into(),
        _ => ring(a).into(),
    };
    shape.set_fill("black");
    shape.set_width(*choice(&[1, 1, 4]));
    shape.rotate_about(shape.get_center(), *choice(&[0.0, uniform(0, 360)]));
    shape
}

/// Its pixels: all that it touches, and those that it covers wholly.
fn inked(shape: &Shape, win: &GraphWin) -> [Vec<(i32, i32)>; 2] {
    shape.draw(win);
    let image = win.snapshot();
    shape.undraw();
    let any: Vec<_> = places(&image).filter(|&(x, y)| image.get_pixel(x, y) != WHITE).collect();
    let solid = any.iter().copied().filter(|&(x, y)| image.get_pixel(x, y) == (0, 0, 0)).collect();
    [any, solid]
}

#[test]
fn overlaps_is_symmetric_and_agrees_with_the_pixels_to_within_an_edge() {
    testing::headless(|| {
        let mut counts = [0, 0];
        for number in 0..6 {
            seed(number);
            let win = GraphWin::new("test", SIDE, SIDE);
            win.set_background("white");
            if number % 2 == 1 {
                win.set_coords(0, 0, 64, 75);
            }
            let shapes: Vec<Shape> = (0..20).map(|_| any_shape()).collect();
            let pixels: Vec<_> = shapes.iter().map(|shape| inked(shape, &win)).collect();
            shapes.iter().for_each(|shape| drop(shape.draw(&win)));
            let grid = |places: &[(i32, i32)], reach: i32| {
                let mut grid = [[0; SIDE as usize + 8]; SIDE as usize + 8];
                for ((x, y), dx, dy) in places.iter().flat_map(|it| {
                    (-reach..=reach)
                        .flat_map(move |dx| (-reach..=reach).map(move |dy| (it, dx, dy)))
                }) {
                    grid[(x + dx + 4) as usize][(y + dy + 4) as usize] += 1;
                }
                move |&(x, y): &(i32, i32)| grid[x as usize + 4][y as usize + 4]
            };
            for (a, [any, solid]) in shapes.iter().zip(&pixels) {
                let (near, deep) = (grid(any, 2), grid(solid, 2));
                for (b, [other, _]) in shapes.iter().zip(&pixels) {
                    let overlaps = a.overlaps(b);
                    assert_eq!(overlaps, b.overlaps(a), "{a:?} and {b:?} with seed {number}");
                    let agrees = match overlaps {
                        true => other.iter().any(|it| near(it) > 0),
                        false => other.iter().all(|it| deep(it) < 25),
                    };
                    assert!(agrees, "{a:?} and {b:?} with seed {number}: {overlaps}");
                    counts[usize::from(overlaps)] += 1;
                }
            }
        }
        assert!(counts[0] > 500 && counts[1] > 500, "{counts:?}");
    });
}

#[test]
fn outlines_count_and_not_boxes() {
    let ball = Circle::new(p(0, 0), 5);
    assert!(ball.overlaps(&Circle::new(p(6, 8), 5)) && !ball.overlaps(&Circle::new(p(6, 8.01), 5)));
    assert!(!ball.overlaps(&Rectangle::new(p(4, 4), p(9, 9))));
    assert!(ball.overlaps(&Rectangle::new(p(-50, -50), p(50, 50))) && ball.overlaps(&ball));
    assert!(Line::new(p(0, 0), p(9, 9)).overlaps(&Line::new(p(9, 0), p(0, 9))));
    assert!(!Line::new(p(0, 0), p(4, 4)).overlaps(&Line::new(p(5, 5), p(9, 9))));
    assert!(!Sector::new(p(-40, -40), p(40, 40), 45, 270).overlaps(&Circle::new(p(25, 0), 5)));
    assert!(!Polygon::new([] as [Point; 0]).overlaps(&ball));
    // Small shapes for `set_coords` need not be drawn first.
    assert!(!Circle::new(p(0, 0), 0.1).overlaps(&Oval::new(p(0.11, -0.1), p(0.2, 0.1))));
    let huge = Oval::new(p(-1e300, -1e200), p(1e300, 1e200));
    assert!(huge.overlaps(&ball) && ball.overlaps(&huge));
}

#[test]
fn an_image_counts_by_its_opaque_pixels_and_a_text_by_its_box() {
    let (hoop, ball) = (ring(p(50, 50)), Circle::new(p(50, 50), 3));
    assert!(!hoop.overlaps(&ball) && hoop.overlaps(&Dot::new(p(58, 50))));
    assert!(hoop.overlaps(&Line::new(p(0, 50), p(99, 50))));
    let tile = Image::new(p(0, 0), 1, 1);
    tile.set_pixel(0, 0, "red");
    let (tile, next) = (tile.scaled(10), tile.scaled(10));
    for (x, y, expected) in [(10, 0, false), (0, 10, false), (9, 9, true)] {
        next.move_to(p(x, y));
        assert_eq!(tile.overlaps(&next), expected);
    }
    let text = Text::new(p(54, 50), "Score");
    text.set_align("left");
    assert!(!text.overlaps(&ball) && text.overlaps(&hoop));
    text.rotate(90);
    assert!(text.overlaps(&ball) && Entry::new(p(50, 50), 3).overlaps(&ball));
}
