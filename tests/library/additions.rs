//! The smaller additions: random numbers, new images, reshaping, handles and `==`.

use graphwin::more::*;
use graphwin::testing::{App, headless};

use crate::{ink, p, picture, pixels, places};

#[test]
fn random_functions_have_pythons_meanings() {
    headless(|| {
        let mut rolls: Vec<i32> = (0..200).map(|_| randint(1, 6)).collect();
        rolls.sort();
        rolls.dedup();
        assert_eq!((rolls, randint(255, 255_u8)), (vec![1, 2, 3, 4, 5, 6], 255));
        assert!((0..200).all(|_| (-1.0..=2.5).contains(&uniform(2.5, -1))));
        assert!(uniform(f64::MIN, f64::MAX).is_finite());
        let mut orders = std::collections::HashMap::new();
        for _ in 0..6000 {
            let mut cards = [1, 2, 3];
            shuffle(&mut cards);
            *orders.entry(cards).or_insert(0) += 1;
        }
        assert!(orders.len() == 6 && orders.values().all(|count| (880..1120).contains(count)));
    });
}

/// A seed must keep its numbers in `random` and `randrange`, and so then in these.
#[test]
fn random_functions_follow_from_the_released_ones() {
    let ours = headless(|| {
        let mut cards = [0, 1, 2, 3, 4];
        shuffle(&mut cards);
        (cards, randint(3, 9), *choice(&[0, 1, 2, 3, 4]), uniform(0, 8))
    });
    let by_hand = headless(|| {
        let mut cards = [0, 1, 2, 3, 4];
        (1..5_usize).rev().for_each(|last| cards.swap(last, randrange(0, last + 1)));
        (cards, randrange(3, 10), randrange(0, 5), 8.0 * random())
    });
    assert_eq!(ours, by_hand);
}

#[test]
fn flipping_keeps_transparency_and_the_first_image() {
    let image = Image::new(p(5, 6), 3, 2);
    image.set_pixel(0, 0, "red");
    for (copy, place) in [
        (image.flipped_horizontally(), (2, 0)),
        (image.flipped_vertically(), (0, 1)),
        (image, (0, 0)),
    ] {
        let opaque: Vec<_> = places(&copy).filter(|&(x, y)| copy.get_alpha(x, y) > 0).collect();
        assert_eq!((opaque, copy.get_pixel(place.0, place.1)), (vec![place], (255, 0, 0)));
        assert_eq!(copy.get_anchor(), p(5, 6));
    }
}

#[test]
fn resizing_is_smooth_and_transparent_pixels_lend_no_colour() {
    let stripes = Image::new(p(0, 0), 8, 8);
    places(&stripes).for_each(|(x, y)| stripes.set_pixel(x, y, ["black", "white"][x as usize % 2]));
    assert_eq!(pixels(&stripes.resized(4, 3)), [(128, 128, 128); 12]);
    assert!(pixels(&stripes.resized(8, 8)) == pixels(&stripes));
    let edge = Image::new(p(0, 0), 2, 1);
    edge.set_pixel(0, 0, "yellow");
    let wider = edge.resized(4, 1);
    assert_eq!([0, 1, 2, 3].map(|x| wider.get_alpha(x, 0)), [255, 191, 64, 0]);
    assert_eq!(wider.get_pixel(2, 0), (255, 255, 0));
}

#[test]
fn a_reshaped_shape_looks_like_one_that_was_made_so() {
    let corners = [p(5, 5), p(30, 10), p(10, 35)];
    let made = picture(40, 40, |win| {
        Circle::new(p(20, 20), 15).draw(win);
        Oval::new(corners[0], corners[1]).draw(win);
        Polyline::new(corners).draw(win);
    });
    let reshaped = picture(40, 40, |win| {
        Circle::new(p(20, 20), 1).draw(win).set_radius(15);
        let oval = Oval::new(p(0, 0), p(1, 1)).draw(win);
        oval.set_p1(corners[0]);
        oval.set_p2(corners[1]);
        Polyline::new([p(0, 0)]).draw(win).set_points(corners);
    });
    assert!(pixels(&made) == pixels(&reshaped));
}

#[test]
fn a_polyline_is_open_and_a_whole_sector_is_its_oval() {
    let hook = Polyline::new([p(5, 5), p(30, 5), p(30, 30)]);
    let image = picture(40, 40, |win| hook.draw(win).set_fill("red"));
    assert_eq!([(20, 5), (30, 20), (18, 18)].map(|(x, y)| image.get_pixel(x, y).1), [0, 0, 255]);
    assert!(hook.contains(p(31, 20)) && !hook.contains(p(25, 10)));
    let whole = Sector::new(p(5, 5), p(35, 25), 90, 360);
    assert_eq!(ink(&picture(40, 40, |win| drop(whole.draw(win)))), Some([5, 5, 35, 25]));
}

#[test]
fn shapes_are_equal_when_they_are_the_same_shape() {
    let ball = Circle::new(p(0, 0), 1);
    assert!(ball == ball.handle() && ball != ball.clone());
    let mut shapes: Vec<Shape> = vec![ball.clone().into(), Shape::from(&ball)];
    shapes.retain(|shape| *shape != ball);
    assert!(shapes.len() == 1 && !shapes.contains(&ball.into()));
}

#[test]
fn a_window_closes_with_its_last_handle() {
    headless(|| {
        let win = GraphWin::new("test", 300, 201);
        let (other, dot) = (win.handle(), win.get_center().draw(&win));
        drop(win);
        assert_eq!((other.is_open(), dot.get_center()), (true, p(150, 100.5)));
        other.set_coords(-1, 0, 1, 10);
        assert!(other.get_center().distance_to(p(0, 5)) < 1e-12);
        drop(other);
        assert!(!dot.is_drawn());
    });
}

#[test]
fn check_key_name_gives_an_empty_string_for_none() {
    let app = App::start(|| {
        let win = GraphWin::new("Keys", 200, 50);
        let names = Text::new(win.get_center(), "").draw(&win);
        while win.is_open() {
            names.set_text(names.get_text() + &win.check_key_name());
            update_at(30);
        }
    });
    app.window("Keys").key(Key::Left);
    app.window("Keys").key(' ');
    assert_eq!(app.window("Keys").texts(), ["Leftspace"]);
}

#[test]
fn a_clone_of_a_window_is_the_same_window() {
    testing::headless(|| {
        let win = GraphWin::default();
        let same = win.clone();
        drop(win.clone());
        assert!(win.is_open());
        same.close();
        assert!(win.is_closed());
    });
}
