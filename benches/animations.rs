//! The twin of animations.py: `animations NAME` prints its frames a second.

use graphwin::*;

fn spot(i: usize) -> Point {
    Point::new(40 + i * 37 % 720, 40 + i * 91 % 523)
}

fn star(i: usize, frame: usize) -> Polygon {
    let (at, turn) = (spot(i), frame as f64 * 0.031 + i as f64);
    let corner = |k: usize| {
        let (reach, angle) = ([30.0, 14.0][k % 2], turn + k as f64 * std::f64::consts::PI / 5.0);
        Point::new(at.x + reach * angle.cos(), at.y + reach * angle.sin())
    };
    Polygon::new((0..10).map(corner).collect::<Vec<_>>())
}

fn crest(k: usize, frame: usize) -> Point {
    Point::new(2 * k, 300.0 + 200.0 * (k as f64 * 0.05 + frame as f64 * 0.1).sin())
}

fn rate(mut draw_frame: impl FnMut(usize)) {
    draw_frame(0);
    update();
    let (start, mut frames) = (std::time::Instant::now(), 0);
    while start.elapsed().as_secs() < 1 {
        frames += 1;
        draw_frame(frames);
        update();
    }
    println!("{}", frames as f64 / start.elapsed().as_secs_f64());
}

fn moved(shapes: Vec<Shape>) {
    rate(|n| {
        shapes.iter().for_each(|shape| shape.move_by(if n / 10 % 2 == 1 { -1 } else { 1 }, 0))
    });
}

fn afresh(make: impl Fn(usize) -> Vec<Shape>) {
    let mut drawn = Vec::new();
    rate(|n| {
        drawn.iter().for_each(Shape::undraw);
        drawn = make(n);
    });
}

fn main() {
    let win = GraphWin::new("field", 800, 600);
    win.set_autoflush(false);
    win.set_position(0, 0);
    let filled = |shape: Shape, color: &str| {
        shape.set_fill(color);
        shape.draw(&win)
    };
    let picture = |at, file| Image::open(at, file).unwrap().draw(&win).into();
    let disc = |i, radius: usize| filled(Circle::new(spot(i), radius).into(), "blue");
    match std::env::args().nth(1).unwrap_or_default().as_str() {
        "circles" => moved((0..1000).map(|i| disc(i, 10)).collect()),
        "sprites" => moved((0..300).map(|i| picture(spot(i), "sprite.png")).collect()),
        "scroll" => moved(vec![picture(Point::new(400, 300), "backdrop.png")]),
        "stars" => afresh(|n| (0..100).map(|i| filled(star(i, n).into(), "gold")).collect()),
        "ripples" => afresh(|n| (0..100).map(|i| disc(i, 5 + (i * 7 + n) % 60)).collect()),
        "wave" => afresh(|n| {
            (0..400).map(|k| Line::new(crest(k, n), crest(k + 1, n)).draw(&win).into()).collect()
        }),
        "spinning" => {
            let sprites: Vec<Shape> = (0..100).map(|i| picture(spot(i), "sprite.png")).collect();
            rate(|_| sprites.iter().for_each(|sprite| sprite.rotate(7)));
        }
        "translucent" => {
            let discs: Vec<_> = (0..200).map(|i| disc(i, 30)).collect();
            discs.iter().for_each(|disc| disc.set_opacity(0.5));
            moved(discs);
        }
        "specks" => moved((0..5000).map(|i| Dot::new(spot(i)).draw(&win).into()).collect()),
        "zoom" => {
            let sprite = Image::open(spot(0), "sprite.png").unwrap();
            let resized = |i: usize, side: usize| {
                let copy = sprite.resized(side, side);
                copy.move_to(spot(i));
                copy.draw(&win).into()
            };
            afresh(|n| (0..50).map(|i| resized(i, 30 + (n + i) % 60)).collect());
        }
        "sparks" => afresh(|n| (0..1000).map(|i| disc(i + 7 * n, 2 + i % 3)).collect()),
        "embers" => afresh(|n| {
            let ember = |i: usize| {
                let ember = Circle::new(spot(i + 7 * n), 1.0 + ((i + n) % 40) as f64 / 10.0);
                let color = color_rgb(255, (i + n) % 256, 0);
                ember.set_fill(color);
                ember.set_outline(color);
                ember.draw(&win).into()
            };
            (0..2000).map(ember).collect()
        }),
        "beams" => afresh(|n| {
            let beam = |i: usize| {
                let beam = Line::new(spot(i + 3 * n), spot(7 * i + n * n));
                beam.set_width(3 + i % 12);
                filled(beam.into(), "blue")
            };
            (0..100).map(beam).collect()
        }),
        "tiles" => {
            let center = |i: usize| Point::new(i % 27 * 32, i / 27 * 32);
            moved((0..27 * 20).map(|i| picture(center(i), "tile.png")).collect());
        }
        "credits" => {
            let words = |i| {
                format!(
                    "Line {i} of the credits, which thank everyone who helped to make this game"
                )
            };
            let line = |i: usize| Text::new(Point::new(400, 10 + 20 * i), words(i)).draw(&win);
            moved((0..30).map(|i| line(i).into()).collect());
        }
        "labels" => {
            let texts: Vec<_> = (0..200).map(|i| Text::new(spot(i), "").draw(&win)).collect();
            rate(|n| (0..200).for_each(|i| texts[i].set_text(format!("Score: {}", n + i))));
        }
        "cells" => {
            let corner = |i: usize, far| Point::new((i % 100 + far) * 8, (i / 100 + far) * 6);
            let cell = |i| Rectangle::new(corner(i, 0), corner(i, 1)).draw(&win);
            let cells: Vec<_> = (0..10_000).map(cell).collect();
            rate(|n| {
                for (i, cell) in cells.iter().enumerate() {
                    cell.set_fill(if (i * 7 + i / 100 * 3 + n) % 5 == 0 {
                        "black"
                    } else {
                        "white"
                    });
                }
            });
        }
        other => panic!("no animation is called {other:?}"),
    }
}
