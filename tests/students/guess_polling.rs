//! Tidy structs and small functions; polls both windows with `update_at`; a smooth fall.
use graphwin::*;

fn fault(name: &str) -> bool {
    crate::planted_fault() == name
}

fn gold() -> &'static str {
    if fault("yellow_for_gold") { "yellow" } else { "gold" }
}

#[derive(PartialEq)]
enum Phase {
    Guessing,
    Won,
    Lost,
}

struct Round {
    win: GraphWin,
    word: String,
    boxes: Vec<Rectangle>,
    keys: Vec<(Circle, Text)>,
    pieces: Vec<Polygon>,
    score_text: Text,
    guessed: Vec<char>,
    misses: usize,
    phase: Phase,
}

// Left, top, right and bottom of each piece of the P.
const PIECES: [[i32; 4]; 10] = [
    [130, 320, 220, 355],
    [150, 275, 200, 320],
    [150, 230, 200, 275],
    [150, 175, 200, 230],
    [130, 135, 200, 175],
    [200, 135, 260, 175],
    [260, 135, 310, 175],
    [265, 175, 310, 230],
    [260, 230, 310, 270],
    [200, 230, 260, 270],
];

fn control_panel() -> (GraphWin, Rectangle, Rectangle) {
    let win = GraphWin::new("Welcome to:", 300, 220);
    win.set_background(if fault("control_white") {
        "white"
    } else if fault("grey70_panel") {
        "grey70"
    } else {
        "light grey"
    });
    Rectangle::new(Point::new(0, 0), Point::new(300, 40)).draw(&win).set_fill("black");
    let title = Text::new(Point::new(150, 20), "GUESS MASTER 2.0").draw(&win);
    title.set_text_color(gold());
    title.set_size(18);
    if !fault("title_not_bold") {
        title.set_style("bold");
    }
    let new = Rectangle::new(Point::new(30, 60), Point::new(120, 100)).draw(&win);
    new.set_fill(gold());
    Text::new(new.get_center(), "NEW").draw(&win);
    let quit = Rectangle::new(Point::new(180, 60), Point::new(270, 100)).draw(&win);
    quit.set_fill("black");
    Text::new(quit.get_center(), "QUIT")
        .draw(&win)
        .set_text_color(if fault("quit_black_on_black") { "black" } else { gold() });
    Text::new(
        Point::new(150, 155),
        "Find the hidden word before\nthe P falls apart.\nClick NEW to begin.",
    )
    .draw(&win);
    (win, new, quit)
}

fn pick_word() -> String {
    if fault("fixed_word") {
        return "PURDUE".to_string();
    }
    let text = std::fs::read_to_string("words.txt").unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    words[randrange(0, words.len())].to_string()
}

fn piece(win: &GraphWin, [l, t, r, b]: [i32; 4], color: &str) -> Polygon {
    let p = Polygon::new([Point::new(l, t), Point::new(r, t), Point::new(r, b), Point::new(l, b)]);
    p.set_fill(color);
    p.draw(win)
}

fn game_panel(score: i32) -> Round {
    let win = GraphWin::new("Save the Block P", 440, 480);
    win.set_background(gold());
    let word = pick_word();
    let score_text = Text::new(Point::new(220, 22), format!("SCORE: {score}")).draw(&win);
    let count = if fault("extra_box") { word.len() + 1 } else { word.len() } as i32;
    let mut boxes = Vec::new();
    for i in 0..count {
        let x = 220 - count * 25 + i * 50;
        let r = Rectangle::new(Point::new(x, 50), Point::new(x + 50, 100));
        if fault("lines_for_boxes") {
            Line::new(Point::new(x + 5, 95), Point::new(x + 45, 95)).draw(&win);
        } else {
            r.draw(&win);
        }
        r.set_fill(gold());
        boxes.push(r);
    }
    let mut keys = Vec::new();
    for (i, letter) in ('A'..='Z').enumerate() {
        let at = Point::new(28 + i % 13 * 32, 412 + i / 13 * 34);
        let circle = Circle::new(at, 15).draw(&win);
        circle.set_fill(if fault("blue_keys") { "blue" } else { "black" });
        let text = Text::new(at, letter).draw(&win);
        text.set_text_color("white");
        keys.push((circle, text));
    }
    if !fault("no_white_p") {
        for corners in PIECES {
            piece(&win, corners, "white");
        }
    }
    let pieces = PIECES.iter().map(|&corners| piece(&win, corners, "black")).collect();
    Round {
        win,
        word,
        boxes,
        keys,
        pieces,
        score_text,
        guessed: Vec::new(),
        misses: 0,
        phase: Phase::Guessing,
    }
}

fn drop(piece: &Polygon) {
    if !fault("piece_not_red") {
        piece.set_fill("red");
    }
    if !fault("piece_vanishes") {
        for _ in 0..36 {
            piece.move_by(0, if fault("piece_flies_up") { -10 } else { 10 });
            update_at(60);
        }
    }
    piece.undraw();
}

fn announce(win: &GraphWin, first: &str, color: &str, bold: bool) {
    for (y, line) in [(117, first), (375, "Click to continue")] {
        let t = Text::new(Point::new(220, y), line).draw(win);
        t.set_size(16);
        t.set_text_color(color);
        if bold {
            t.set_style("bold");
        }
    }
}

fn guess(r: &mut Round, click: Point, score: &mut i32) {
    let Some(i) = r.keys.iter().position(|key| key.0.contains(click)) else {
        if fault("background_click_costs") {
            *score -= 1;
            r.score_text.set_text(format!("SCORE: {score}"));
        }
        return;
    };
    let letter = (b'A' + i as u8) as char;
    if r.guessed.contains(&letter) || (letter == 'Z' && fault("z_dead")) {
        return;
    }
    r.guessed.push(letter);
    let right = r.word.contains(letter);
    if right || !fault("wrong_circle_stays_black") {
        r.keys[i].0.set_fill(gold());
        if !fault("letter_stays_white") {
            r.keys[i].1.set_text_color("black");
        }
    }
    for (place, _) in r.word.match_indices(letter) {
        let place = if fault("boxes_mirrored") { r.word.len() - 1 - place } else { place };
        Text::new(r.boxes[place].get_center(), letter).draw(&r.win).set_size(20);
        if fault("first_occurrence_only") {
            break;
        }
    }
    if !right || fault("right_guess_costs") {
        *score -= 1;
        r.score_text.set_text(format!("SCORE: {score}"));
    }
    if !right {
        drop(&r.pieces[r.misses]);
        r.misses += 1;
    }
    if r.word.chars().all(|c| r.guessed.contains(&c)) {
        assert!(!fault("crashes_at_win"));
        r.phase = if fault("never_wins") { return } else { Phase::Won };
        if !fault("no_win_message") {
            announce(&r.win, "YOU WIN - BOILER UP!", "dark green", true);
        }
    } else if r.misses == if fault("loses_after_nine") { 9 } else { 10 } {
        r.phase = Phase::Lost;
        if fault("closes_from_save_button") {
            Rectangle::new(Point::new(340, 300), Point::new(420, 340)).draw(&r.win);
            Text::new(Point::new(380, 320), "SAVE").draw(&r.win);
        }
        announce(&r.win, "GAME OVER", "red", !fault("lose_text_not_bold"));
    }
}

pub fn main() {
    let (control, new, quit) = control_panel();
    let mut round: Option<Round> = None;
    let mut score = 0;
    while control.is_open() {
        if let Some(click) = control.check_mouse() {
            let (quit_dead, new_dead) = match round.as_ref().map(|r| &r.phase) {
                None => (score == 0 && fault("quit_dead_idle"), false),
                Some(Phase::Guessing) => (fault("quit_dead_playing"), false),
                Some(Phase::Won) => (false, fault("new_dead_won")),
                Some(Phase::Lost) => (fault("quit_dead_lost"), fault("new_dead_lost")),
            };
            if quit.contains(click) && !quit_dead {
                break;
            }
            if new.contains(click) && !new_dead {
                if let Some(old) = round.take() {
                    old.win.close();
                }
                score = if fault("new_keeps_score") { score + 10 } else { 10 };
                round = Some(game_panel(score));
            }
        }
        if let Some(r) = &mut round
            && let Some(click) = r.win.check_mouse()
        {
            match r.phase {
                Phase::Guessing => guess(r, click, &mut score),
                Phase::Won => {
                    r.win.close();
                    score = if fault("score_not_carried") { 10 } else { score + 10 };
                    round = Some(game_panel(score));
                }
                Phase::Lost if fault("closes_from_save_button") && click.x < 340.0 => {}
                Phase::Lost => {
                    r.win.close();
                    round = None;
                    if fault("loss_ends_program") {
                        break;
                    }
                }
            }
        }
        update_at(30);
    }
    if let Some(r) = round {
        r.win.close();
    }
    control.close();
}
