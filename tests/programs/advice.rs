//! Programs that do what the hints say: `test-programs advice NAME`.
//!
//! Each function holds, word for word, all the code that its hints quote.

use graphwin::*;

pub fn run(name: &str) {
    let win = GraphWin::default();
    match name {
        "handle" => handle(&win),
        "list" => list(&win),
        "key_name" => key_name(&win),
        "last_click" => last_click(&win),
        "frames" => frames(&win),
        "both_cases" => both_cases(&win),
        "until_closed" => until_closed(&win),
        "fraction" => fraction(&win),
        "raised" => raised(&win),
        _ => panic!("no advice is named {name:?}"),
    }
}

fn ball(win: &GraphWin) -> Circle {
    Circle::new(Point::new(0, 0), 5).draw(win)
}

fn handle(win: &GraphWin) {
    let ball = ball(win);
    let same = ball.handle();
    same.move_by(1, 0);
    assert!(same == ball && ball.get_center().x == 1.0);
    loop {
        wait_for_input();
    }
}

fn list(win: &GraphWin) {
    let (first, second) = (ball(win), ball(win));
    let mut shapes = vec![first, second];
    shapes[1].move_by(50, 0);
    let click = win.get_mouse();
    for shape in &shapes {
        if shape.contains(click) {
            shape.undraw();
        }
    }
    shapes.retain(|shape| shape.is_drawn());
    assert_eq!(shapes.len(), 1);
    win.get_mouse();
}

fn key_name(win: &GraphWin) {
    while win.get_key() != "Left" {}
}

fn last_click(win: &GraphWin) {
    win.get_mouse();
}

fn frames(win: &GraphWin) {
    let ball = ball(win);
    win.set_autoflush(false);
    for _ in 0..20 {
        (0..50).for_each(|_| ball.move_by(0.1, 0));
        update();
        sleep(0.1);
    }
}

fn both_cases(win: &GraphWin) {
    while let Ok(key) = win.try_get_key() {
        assert!(key == 'w' || key == 'W');
    }
}

fn until_closed(win: &GraphWin) {
    let _second = GraphWin::new("Second", 100, 100);
    while win.is_open() {
        win.check_key();
        update_at(30);
    }
    sleep(5);
}

fn fraction(win: &GraphWin) {
    let start = clock();
    (0..60).for_each(|_| sleep(1.0 / 30.0));
    assert!(clock() - start > 1.99);
    win.get_mouse();
}

fn raised(win: &GraphWin) {
    let _second = GraphWin::new("Second", 100, 100);
    win.raise();
    win.get_key();
}
