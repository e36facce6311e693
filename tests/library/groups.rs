//! Many shapes as one.

use graphwin::more::*;

use crate::{WHITE, p, picture, pixels};

/// A body from (10, 10) to (70, 30), and a wheel of radius 10 under its left end.
fn cart() -> (Group, Rectangle, Circle) {
    let (body, wheel) = (Rectangle::new(p(10, 10), p(70, 30)), Circle::new(p(20, 40), 10));
    let cart = Group::new();
    cart.add(&body);
    cart.add(&wheel);
    (cart, body, wheel)
}

#[track_caller]
fn assert_near(found: Point, wanted: Point) {
    assert!(found.distance_to(wanted) < 1e-6, "{found} is not {wanted}");
}

#[test]
fn a_group_draws_what_its_shapes_would() {
    let grouped = picture(100, 100, |win| {
        let (cart, ..) = cart();
        cart.draw(win).move_by(5, 7);
        cart.set_fill("red");
        cart.set_outline("blue");
        cart.set_width(3);
        cart.set_opacity(0.5);
        cart.rotate_about(p(50, 50), 30);
    });
    let apart = picture(100, 100, |win| {
        for shape in cart().0.get_shapes() {
            shape.draw(win).move_by(5, 7);
            shape.set_fill("red");
            shape.set_outline("blue");
            shape.set_width(3);
            shape.set_opacity(0.5);
            shape.rotate_about(p(50, 50), 30);
        }
    });
    assert!(pixels(&grouped) == pixels(&apart) && pixels(&apart).iter().any(|it| *it != WHITE));
}

#[test]
fn its_centre_is_that_of_its_box_and_stays_as_it_turns() {
    let (cart, body, wheel) = cart();
    assert_eq!(cart.get_center(), p(40, 30));
    cart.move_to(p(140, 130));
    (0..9).for_each(|_| cart.rotate(10));
    assert_eq!((cart.get_angle(), body.get_angle()), (90.0, 90.0));
    assert_near(cart.get_center(), p(140, 130));
    // It was left of the centre and below it, so a quarter turn takes it below and right.
    assert_near(wheel.get_center(), p(150, 150));
    cart.move_by(1, 2);
    assert_near(cart.get_center(), p(141, 132));
}

#[test]
fn it_turns_anticlockwise_on_the_screen_under_set_coords_and_keeps_a_button_upright() {
    testing::headless(|| {
        let win = GraphWin::new("", 101, 101);
        win.set_coords(0, 0, 10, 10);
        let (dot, button) = (Dot::new(p(8, 5)), Button::new(p(8, 5), 2, 1, "OK"));
        let group = Group::new().draw(&win);
        group.add(&dot);
        group.add(&button);
        group.rotate_about(p(5, 5), 90);
        for center in [dot.get_center(), button.get_center(), group.get_center()] {
            assert_near(center, p(5, 8));
        }
        assert_near(button.get_p1(), p(4, 7.5));
    });
}

#[test]
fn it_is_tested_by_its_shapes_and_not_by_its_box() {
    let (cart, ..) = cart();
    let (in_gap, on_wheel) = (Circle::new(p(60, 45), 4), Circle::new(p(20, 52), 4));
    assert!(cart.contains(p(20, 45)) && !cart.contains(p(60, 45)));
    assert!(cart.overlaps(&on_wheel) && on_wheel.overlaps(&cart));
    assert!(!cart.overlaps(&in_gap) && !in_gap.overlaps(&cart));
    let other = cart.clone();
    other.move_by(59, 0);
    assert!(cart.overlaps(&other) && other != cart && cart.handle() == cart);
    other.move_by(2, 0);
    assert!(!cart.overlaps(&other));
}

#[test]
fn adding_to_a_drawn_group_draws_and_removing_undraws() {
    testing::headless(|| {
        let win = GraphWin::default();
        let (cart, body, wheel) = cart();
        let flag = Dot::new(p(0, 0));
        cart.draw(&win).add(&flag);
        cart.remove(&wheel);
        cart.move_by(1, 0);
        assert_eq!(
            (flag.is_drawn(), wheel.is_drawn(), wheel.get_center()),
            (true, false, p(20, 40))
        );
        win.clear();
        assert!(!cart.is_drawn());
        cart.draw(&win).undraw();
        cart.add(&wheel);
        assert!(!cart.is_drawn() && !body.is_drawn());
        cart.draw(&win);
        drop(win);
        assert!(!cart.is_drawn(), "a group does not keep its window open");
    });
}

#[test]
fn a_shape_moves_once_however_often_it_was_added() {
    let (cart, _, wheel) = cart();
    let train = Group::new();
    for _ in 0..2 {
        train.add(&cart);
        train.add(&wheel);
    }
    train.move_by(5, 0);
    train.rotate_about(p(25, 40), 90);
    assert_eq!((train.get_shapes().len(), cart.get_angle()), (2, 90.0));
    assert_near(wheel.get_center(), p(25, 40));
}

#[test]
fn raising_and_lowering_keep_the_order_inside() {
    for is_raised in [true, false] {
        let seen = picture(100, 100, |win| {
            let (cart, body, wheel) = cart();
            wheel.move_to(p(20, 20));
            wheel.set_fill("blue");
            body.set_fill("red");
            cart.draw(win);
            body.raise();
            Rectangle::new(p(50, 0), p(99, 99)).draw(win).set_fill("white");
            cart.raise();
            if !is_raised {
                cart.lower();
            }
        });
        let right_end = if is_raised { (255, 0, 0) } else { WHITE };
        assert_eq!([seen.get_pixel(20, 20), seen.get_pixel(60, 20)], [(255, 0, 0), right_end]);
    }
}

#[test]
fn groups_may_be_nested_very_deep() {
    let dot = Dot::new(p(0, 0));
    let mut outer = Group::new();
    outer.add(&dot);
    for _ in 0..50_000 {
        let inner = std::mem::take(&mut outer);
        outer.add(&inner);
    }
    outer.move_by(3, 4);
    assert_eq!(dot.get_center(), p(3, 4));
}

#[test]
fn it_prints_its_shapes() {
    let (outer, inner) = (Group::new(), Group::new());
    inner.add(&Circle::new(p(1, 2), 5));
    outer.add(&inner);
    outer.add(&Dot::new(p(3, 4)));
    assert_eq!(outer.to_string(), "Group(Group(Circle(Point(1.0, 2.0), 5)), Point(3.0, 4.0))");
}

#[test]
#[should_panic = "cannot be put inside itself"]
fn a_group_inside_itself_is_refused() {
    let (outer, inner) = (Group::new(), Group::new());
    outer.add(&inner);
    inner.add(&outer);
}

#[test]
#[should_panic = "already drawn; check is_drawn()"]
fn drawing_it_twice_is_refused() {
    testing::headless(|| {
        let win = GraphWin::default();
        cart().0.draw(&win).draw(&win);
    });
}
