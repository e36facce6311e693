//! Nested loops that block in `get_mouse` or `wait_for_input`; `set_coords` with y upward; a slow fall that stays drawn below.
use graphwin::*;

enum Click {
    New,
    Quit,
    Game(Point),
}

enum Outcome {
    Won,
    Lost,
    New,
    Quit,
}

struct Controls {
    win: GraphWin,
    new: Rectangle,
    quit: Rectangle,
}

fn say(win: &GraphWin, x: f64, y: f64, words: &str, size: i32, color: &str) -> Text {
    let t = Text::new(Point::new(x, y), words);
    t.set_size(size);
    t.set_style("bold");
    t.set_text_color(color);
    t.draw(win)
}

fn tile(win: &GraphWin, x: f64, y: f64, w: f64, h: f64, color: &str) -> Rectangle {
    let r = Rectangle::new(Point::new(x, y), Point::new(x + w, y + h));
    r.set_fill(color);
    r.draw(win)
}

fn make_controls() -> Controls {
    let win = GraphWin::new("Welcome to: ", 380, 300);
    win.set_coords(0, 0, 10, 10);
    win.set_background("lightgray");
    tile(&win, 0.5, 8.0, 9.0, 1.5, "black");
    say(&win, 5.0, 8.75, "GUESS MASTER 2.0", 20, "gold");
    say(&win, 5.0, 6.8, "Can you save the P?", 11, "black");
    let quit = tile(&win, 3.0, 3.6, 4.0, 1.8, "black");
    say(&win, 5.0, 4.5, "Quit", 14, "white");
    let new = tile(&win, 3.0, 1.0, 4.0, 1.8, "gold");
    say(&win, 5.0, 1.9, "New", 14, "black");
    Controls { win, new, quit }
}

// Waits until something that matters is clicked in either window.
fn next_click(c: &Controls, game: &GraphWin) -> Click {
    while c.win.is_open() && game.is_open() {
        if let Some(p) = c.win.check_mouse() {
            if c.new.contains(p) {
                return Click::New;
            }
            if c.quit.contains(p) {
                return Click::Quit;
            }
        } else if let Some(p) = game.check_mouse() {
            return Click::Game(p);
        } else {
            wait_for_input();
        }
    }
    Click::Quit
}

// A leaning P: each piece is a parallelogram.
fn block_p(win: &GraphWin, color: &str) -> Vec<Polygon> {
    let cells = [(2, 4), (1, 4), (0, 4), (2, 3), (0, 3), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)];
    let corner = |i: i32, j: i32| Point::new(34 + i * 9 + j * 2, 26 + j * 9);
    let mut list = Vec::new();
    for (i, j) in cells {
        let p =
            Polygon::new([corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)]);
        p.set_fill(color);
        p.set_outline("gray30");
        list.push(p.draw(win));
    }
    list
}

fn drop(piece: &Polygon) {
    piece.set_fill("red");
    while piece.get_points().iter().any(|p| p.y > -2.0) {
        piece.move_by(0, -0.5);
        sleep(0.025);
    }
}

fn secret_word() -> Vec<char> {
    let text = std::fs::read_to_string("words.txt").unwrap();
    text.lines().nth(randrange(0, 1200)).unwrap().trim().chars().collect()
}

fn play_round(c: &Controls, number: i32, score: &mut i32) -> Outcome {
    let win = GraphWin::new("Save the Block P ", 600, 600);
    win.set_coords(0, 0, 100, 100);
    win.set_background("gold");
    let word = secret_word();
    say(&win, 10.0, 96.0, &format!("Round {number}"), 11, "black");
    say(&win, 47.0, 96.0, "SCORE:", 16, "black");
    let points = say(&win, 59.0, 96.0, &score.to_string(), 16, "black");
    let left = 50.0 - 5.5 * word.len() as f64;
    let boxes: Vec<Rectangle> = (0..word.len())
        .map(|i| tile(&win, left + 11.0 * i as f64, 80.0, 9.0, 9.0, "gold"))
        .collect();
    block_p(&win, "white");
    let mut pieces = block_p(&win, "black");
    let mut keys = Vec::new();
    for (i, letter) in ('A'..='Z').enumerate() {
        let (x, y) = (6.8 + 7.2 * (i % 13) as f64, if i < 13 { 14.0 } else { 6.0 });
        let circle = Circle::new(Point::new(x, y), 3.2).draw(&win);
        circle.set_fill("black");
        keys.push((letter, circle, say(&win, x, y, &letter.to_string(), 13, "white")));
    }

    let mut hidden = word.len();
    while hidden > 0 && !pieces.is_empty() {
        let p = match next_click(c, &win) {
            Click::New => return Outcome::New,
            Click::Quit => return Outcome::Quit,
            Click::Game(p) => p,
        };
        let Some(i) = keys.iter().position(|key| key.1.contains(p)) else { continue };
        let (letter, circle, text) = keys.remove(i);
        circle.set_fill("gold");
        text.set_text_color("black");
        for (place, &wanted) in word.iter().enumerate() {
            if wanted == letter {
                let at = boxes[place].get_center();
                say(&win, at.x, at.y, &letter.to_string(), 24, "black");
                hidden -= 1;
            }
        }
        if !word.contains(&letter) {
            drop(&pieces.remove(0));
            *score -= 1;
            points.set_text(*score);
        }
    }

    if hidden == 0 {
        say(&win, 50.0, 75.5, "Nailed it!", 20, "blue");
        say(&win, 50.0, 22.0, "Tap here for another", 12, "blue");
    } else {
        say(&win, 50.0, 75.5, "Out of pieces, sorry", 20, "red");
        say(&win, 50.0, 22.0, &format!("It was {}", word.iter().collect::<String>()), 12, "red");
    }
    let outcome = match next_click(c, &win) {
        Click::New => Outcome::New,
        Click::Quit => Outcome::Quit,
        Click::Game(_) if hidden == 0 => Outcome::Won,
        Click::Game(_) => Outcome::Lost,
    };
    win.close();
    outcome
}

pub fn main() {
    let c = make_controls();
    'program: loop {
        let p = c.win.get_mouse();
        if c.quit.contains(p) {
            break;
        }
        if !c.new.contains(p) {
            continue;
        }
        let (mut number, mut score) = (0, 0);
        loop {
            number += 1;
            score += 10;
            match play_round(&c, number, &mut score) {
                Outcome::Won => {}
                Outcome::New => (number, score) = (0, 0),
                Outcome::Lost => break,
                Outcome::Quit => break 'program,
            }
        }
    }
    c.win.close();
}
