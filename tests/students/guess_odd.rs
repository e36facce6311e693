//! Autoflush off and `std::thread::sleep` everywhere; redraws instead of moving or recolouring; extra counters and a RULES button.
use graphwin::*;
use std::time::Duration;

const WIDTH: i32 = 720;
const HEIGHT: i32 = 440;

struct Game {
    win: GraphWin,
    word: String,
    tried: String,
    banked: i32,
    round: i32,
    black: Vec<Polygon>,
    status: Vec<Text>,
    covers: Vec<Rectangle>,
}

fn nap(ms: u64) {
    std::thread::sleep(Duration::from_millis(ms));
}

fn write(win: &GraphWin, at: Point, words: impl ToString, color: &str) -> Text {
    let t = Text::new(at, words.to_string());
    t.set_face("times roman");
    t.set_size(14);
    t.set_style("bold italic");
    t.set_text_color(color);
    t.draw(win)
}

fn plate(win: &GraphWin, x: i32, y: i32, w: i32, h: i32, color: &str) -> Rectangle {
    let r = Rectangle::new(Point::new(x - w / 2, y - h / 2), Point::new(x + w / 2, y + h / 2));
    r.set_fill(color);
    r.draw(win)
}

fn key_at(letter: char) -> Point {
    let i = letter as i32 - 'A' as i32;
    // The second row is staggered, like a keyboard.
    Point::new(50 + i % 13 * 50 + i / 13 * 20, 365 + i / 13 * 45)
}

fn draw_key(win: &GraphWin, letter: char, fill: &str, ink: &str) {
    Circle::new(key_at(letter), 19).draw(win).set_fill(fill);
    write(win, key_at(letter), letter, ink);
}

fn block_p(win: &GraphWin, color: &str) -> Vec<Polygon> {
    let outlines: [&[(i32, i32)]; 10] = [
        &[(0, 0), (50, 0), (50, 35), (15, 35), (0, 25)],
        &[(50, 0), (100, 0), (90, 35), (50, 35)],
        &[(100, 0), (135, 30), (90, 35)],
        &[(90, 35), (135, 30), (135, 80), (90, 75)],
        &[(90, 75), (135, 80), (100, 110)],
        &[(50, 75), (90, 75), (100, 110), (50, 110)],
        &[(15, 35), (50, 35), (50, 75), (15, 75)],
        &[(15, 75), (50, 75), (50, 110), (15, 110)],
        &[(15, 110), (50, 110), (50, 150), (15, 150)],
        &[(0, 150), (65, 150), (65, 180), (0, 180)],
    ];
    let make = |outline: &&[(i32, i32)]| {
        let points: Vec<Point> =
            outline.iter().map(|&(x, y)| Point::new(x + 295, y + 130)).collect();
        let p = Polygon::new(&points);
        p.set_fill(color);
        p.draw(win)
    };
    outlines.iter().map(make).collect()
}

// Each frame is a fresh copy, a little lower and a little faster.
fn drop(piece: &Polygon, win: &GraphWin) {
    piece.undraw();
    let mut points = piece.get_points();
    let mut speed = 2.0;
    while points.iter().any(|p| p.y <= HEIGHT as f64) {
        let frame = Polygon::new(&points);
        frame.set_fill("red");
        frame.draw(win);
        update();
        nap(8);
        frame.undraw();
        for p in &mut points {
            p.y += speed;
        }
        speed += 1.0;
    }
}

impl Game {
    fn new(banked: i32, round: i32) -> Game {
        let text = std::fs::read_to_string("words.txt").unwrap();
        let list: Vec<&str> = text.lines().collect();
        let word = list[(random() * list.len() as f64) as usize].trim().to_string();
        let win = GraphWin::new("Save the Block P", WIDTH, HEIGHT);
        win.set_autoflush(false);
        win.set_background(color_rgb(255, 215, 0));
        // Each letter is there from the start, underneath its box.
        let mut covers = Vec::new();
        for (i, letter) in word.chars().enumerate() {
            let x = WIDTH / 2 + 60 * i as i32 - 30 * (word.len() as i32 - 1);
            write(&win, Point::new(x, 80), letter, "black");
            covers.push(plate(&win, x, 80, 50, 44, "gold"));
        }
        for letter in 'A'..='Z' {
            draw_key(&win, letter, "black", "white");
        }
        block_p(&win, "white");
        let black = block_p(&win, "black");
        let mut game = Game {
            win,
            word,
            tried: String::new(),
            banked,
            round,
            black,
            status: Vec::new(),
            covers,
        };
        game.refresh();
        game
    }

    fn score(&self) -> i32 {
        self.banked + self.black.len() as i32
    }

    fn won(&self) -> bool {
        self.word.chars().all(|c| self.tried.contains(c))
    }

    fn refresh(&mut self) {
        for old in &self.status {
            old.undraw();
        }
        let misses: Vec<String> =
            self.tried.chars().filter(|&c| !self.word.contains(c)).map(String::from).collect();
        self.status = vec![
            write(&self.win, Point::new(70, 22), format!("Word #{}", self.round), "black"),
            write(&self.win, Point::new(360, 22), format!("SCORE: {}", self.score()), "black"),
            write(
                &self.win,
                Point::new(630, 22),
                format!("Tries left: {}", self.black.len()),
                "black",
            ),
            write(
                &self.win,
                Point::new(130, 220),
                format!("Misses:\n{}", misses.join(" ")),
                "black",
            ),
        ];
    }

    fn guess(&mut self, p: Point) {
        let near = |c: &char| (key_at(*c).x - p.x).hypot(key_at(*c).y - p.y) <= 19.0;
        let Some(letter) = ('A'..='Z').find(near) else { return };
        if self.tried.contains(letter) {
            return;
        }
        self.tried.push(letter);
        draw_key(&self.win, letter, "gold", "black");
        for (i, _) in self.word.match_indices(letter) {
            write(&self.win, self.covers[i].get_center(), letter, "black");
        }
        if !self.word.contains(letter) {
            let piece = self.black.pop().unwrap();
            drop(&piece, &self.win);
        }
        self.refresh();
        let ending = if self.won() {
            Some(("Hail Purdue!", "red"))
        } else if self.black.is_empty() {
            Some(("The P is no more.", "red"))
        } else {
            None
        };
        if let Some((words, color)) = ending {
            plate(&self.win, 580, 220, 220, 90, "white");
            write(&self.win, Point::new(580, 205), words, color);
            write(&self.win, Point::new(580, 240), "(click this window)", color);
        }
    }
}

pub fn main() {
    let control = GraphWin::new("Welcome to:", 460, 160);
    control.set_autoflush(false);
    control.set_background("gray83");
    plate(&control, 230, 25, 440, 36, "black");
    write(&control, Point::new(230, 25), "GUESS MASTER 2.0", "gold");
    let rules = plate(&control, 80, 80, 110, 36, "white");
    write(&control, rules.get_center(), "RULES", "black");
    let quit = plate(&control, 230, 80, 110, 36, "black");
    write(&control, quit.get_center(), "QUIT", "gold");
    let new = plate(&control, 380, 80, 110, 36, "gold");
    write(&control, new.get_center(), "NEW", "black");
    let note = write(&control, Point::new(230, 130), "Best score so far: 0", "black");
    update();

    let mut best = 0;
    let mut game: Option<Game> = None;
    while control.is_open() {
        if let Some(p) = control.check_mouse() {
            if quit.contains(p) {
                control.close();
                return;
            } else if rules.contains(p) {
                note.set_text("Ten misses and you are out.");
            } else if new.contains(p) {
                if let Some(old) = &game {
                    old.win.close();
                }
                game = Some(Game::new(0, 1));
            }
            update();
        }
        if let Some(g) = &mut game
            && let Some(p) = g.win.check_mouse()
        {
            if g.won() || g.black.is_empty() {
                best = best.max(g.score());
                note.set_text(format!("Best score so far: {best}"));
                g.win.close();
                game = g.won().then(|| Game::new(g.score(), g.round + 1));
            } else {
                g.guess(p);
            }
            update();
        }
        nap(10);
    }
}
