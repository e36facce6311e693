//! Guess Master 2.0, by the graphwin developers: a model answer for Purdue's CS 177.
//!
//! Part 1: the player guesses a secret word from words.txt, letter by letter. Each
//! wrong guess costs a point and drops one of the ten black pieces of the Block P.

use std::{fs, process};

use graphwin::*;

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Part 2: the control panel and its two controls.
pub struct ControlPanel {
    pub win: GraphWin,
    pub new: Rectangle,
    pub quit: Rectangle,
}

/// Part 2: opens the control panel, and returns its objects.
pub fn create_control_panel() -> ControlPanel {
    let win = GraphWin::new("Welcome to:", 300, 250);
    win.set_position(80, 80);
    win.set_background("light grey");
    // The title, on a bar across the top.
    draw_box(&win, 0, 0, 300, 44, "black");
    draw_text(&win, 150, 22, "GUESS MASTER 2.0", 18, "gold");
    // The two controls.
    let new = draw_box(&win, 20, 60, 100, 40, "gold");
    draw_text(&win, 70, 80, "NEW", 12, "black");
    let quit = draw_box(&win, 180, 60, 100, 40, "black");
    draw_text(&win, 230, 80, "QUIT", 12, "gold");
    // The rules.
    let rules = "Guess the secret word, a letter at a time.\n\
                 Each wrong guess drops a piece of the\n\
                 Block P. Lose all ten, and the game is over.";
    draw_box(&win, 12, 114, 276, 64, "white");
    draw_text(&win, 150, 146, rules, 10, "black").set_style("normal");
    ControlPanel { win, new, quit }
}

/// Part 2: draws a Rectangle, given its top-left corner, width and height.
pub fn draw_box(win: &GraphWin, x: i32, y: i32, w: i32, h: i32, fill: &str) -> Rectangle {
    let shape = Rectangle::new(Point::new(x, y), Point::new(x + w, y + h));
    shape.set_fill(fill);
    shape.draw(win)
}

/// Part 2: draws a bold Text.
pub fn draw_text(win: &GraphWin, x: i32, y: i32, words: &str, size: i32, color: &str) -> Text {
    let text = Text::new(Point::new(x, y), words);
    text.set_size(size);
    text.set_style("bold");
    text.set_text_color(color);
    text.draw(win)
}

/// Part 3: the game panel, its objects, and how its round is going.
pub struct GamePanel {
    pub win: GraphWin,
    pub circles: Vec<Circle>,
    letters: Vec<Text>,
    pub pieces: Vec<Polygon>,
    pub blanks: Vec<Text>,
    score_text: Text,
    pub score: u64,
    pub guessed: String,
}

/// Part 3: opens a game panel, and returns it with a secret word.
fn create_game_panel(words: &[String], score_so_far: u64) -> (GamePanel, String) {
    let word = words[randrange(0, words.len())].clone();
    let win = GraphWin::new("Save the Block P", 400, 500);
    win.set_position(400, 80);
    (draw_game_panel(win, word.len() as i32, score_so_far), word)
}

/// Part 3: draws the objects for a word of this length.
pub fn draw_game_panel(win: GraphWin, length: i32, score_so_far: u64) -> GamePanel {
    win.set_background("gold");
    let (mut circles, mut letters, mut blanks) = (Vec::new(), Vec::new(), Vec::new());
    // Two rows of 13 circles, with a letter on each.
    for (place, letter) in ALPHABET.chars().enumerate() {
        let (x, y) = (20 + 30 * (place as i32 % 13), 440 + 32 * (place as i32 / 13));
        circles.push(Circle::new(Point::new(x, y), 14).draw(&win));
        circles[place].set_fill("black");
        letters.push(draw_text(&win, x, y, &letter.to_string(), 12, "white"));
    }
    // The white P, and the black one that covers it.
    draw_block_p(&win, "white", "black");
    let pieces = draw_block_p(&win, "black", "white");
    // A row of boxes, each with an empty Text for its letter.
    let width = (384 / length).min(50);
    for place in 0..length {
        let left = 200 - length * width / 2 + place * width;
        draw_box(&win, left + 2, 44, width - 4, 46, "gold");
        blanks.push(draw_text(&win, left + width / 2, 67, "", 18, "black"));
    }
    // Each round adds 10 points, so the first starts with 10.
    let score = score_so_far + 10;
    let score_text = draw_text(&win, 200, 22, &format!("SCORE: {score}"), 16, "black");
    GamePanel { win, circles, letters, pieces, blanks, score_text, score, guessed: String::new() }
}

/// Part 3: draws the ten pieces of the Block P, from its foot to its bowl.
fn draw_block_p(win: &GraphWin, fill: &str, outline: &str) -> Vec<Polygon> {
    let upright = [
        vec![(0, 192), (59, 192), (59, 240), (0, 240)],
        vec![(59, 192), (120, 192), (120, 240), (59, 240)],
        vec![(28, 146), (90, 146), (90, 192), (28, 192)],
        vec![(28, 98), (90, 98), (90, 146), (28, 146)],
        vec![(28, 48), (90, 48), (90, 98), (28, 98)],
        vec![(0, 0), (90, 0), (90, 48), (0, 48)],
        vec![(90, 98), (135, 98), (170, 146), (90, 146)],
        vec![(148, 73), (210, 73), (210, 108), (170, 146), (135, 98), (148, 86)],
        vec![(170, 0), (210, 38), (210, 73), (148, 73), (148, 60), (135, 48)],
        vec![(90, 0), (170, 0), (135, 48), (90, 48)],
    ];
    let mut pieces = Vec::new();
    for corners in upright {
        let mut points = Vec::new();
        for (x, y) in corners {
            // The higher a corner is, the farther it leans to the right.
            points.push(Point::new(74 + x + (240 - y) * 22 / 100, 106 + y));
        }
        let piece = Polygon::new(points);
        piece.set_fill(fill);
        piece.set_outline(outline);
        pieces.push(piece.draw(win));
    }
    pieces
}

/// Part 3: the words in words.txt, in capitals.
fn read_words() -> Vec<String> {
    let data = fs::read("words.txt").unwrap_or_default();
    let mut words = Vec::new();
    for word in String::from_utf8_lossy(&data).to_uppercase().split_whitespace() {
        // A word must fit the boxes, and have a circle for each of its letters.
        if word.len() <= 12 && word.chars().all(|letter| ALPHABET.contains(letter)) {
            words.push(word.to_string());
        } else {
            eprintln!("Skipped {word:?}: it must be 1-12 letters, A-Z");
        }
    }
    if words.is_empty() {
        eprintln!("words.txt is not in this folder, or has no usable word");
        process::exit(1);
    }
    words
}

/// Part 4: turns a piece red, and lets it fall out of the window.
fn drop_piece(piece: &Polygon) {
    piece.set_fill("red");
    for _ in 0..400 {
        piece.move_by(0, 1);
    }
}

/// Part 5: opens the control panel, and plays a game for each NEW until QUIT.
pub fn main() {
    let words = read_words();
    let control = create_control_panel();
    draw_text(&control.win, 150, 212, "Click NEW to start a game.", 12, "black");
    let mut action = String::new();
    while action != "QUIT" && control.win.is_open() {
        action = check_controls(&control);
        // NEW and QUIT can cut a game short, so the game says what ended it.
        while action == "NEW" {
            action = play_game(&control, &words);
        }
    }
    control.win.close();
}

/// Part 5: the control that was clicked, or "" for none.
fn check_controls(control: &ControlPanel) -> String {
    // The pause keeps the loops that call this from using the whole processor.
    sleep(0.01);
    if let Some(click) = control.win.check_mouse() {
        if is_inside(&control.new, click) {
            return "NEW".to_string();
        } else if is_inside(&control.quit, click) {
            return "QUIT".to_string();
        }
    }
    String::new()
}

/// Part 5: whether a click is on a control.
fn is_inside(control: &Rectangle, click: Point) -> bool {
    let (p1, p2) = (control.get_p1(), control.get_p2());
    let (x, y) = (click.get_x(), click.get_y());
    p1.get_x() <= x && x <= p2.get_x() && p1.get_y() <= y && y <= p2.get_y()
}

/// Part 6: plays round after round, and returns the last control, or "".
fn play_game(control: &ControlPanel, words: &[String]) -> String {
    let (mut action, mut score) = ("NEXT".to_string(), 0);
    while action == "NEXT" {
        let (mut panel, word) = create_game_panel(words, score);
        action = play_round(control, &mut panel, &word);
        score = panel.score;
        panel.win.close();
    }
    action
}

/// Part 6: checks both windows for clicks, and returns "NEXT" after a win.
fn play_round(control: &ControlPanel, panel: &mut GamePanel, word: &str) -> String {
    let mut action = String::new();
    while action.is_empty() && control.win.is_open() && panel.win.is_open() {
        if let Some(click) = panel.win.check_mouse() {
            // A click on a message ends the round. Any other may be a guess.
            if is_won(panel, word) {
                return "NEXT".to_string();
            } else if panel.pieces.is_empty() {
                return String::new();
            } else if let Some(piece) = guess(panel, word, click) {
                drop_piece(&piece);
            }
            if is_won(panel, word) {
                win_round(panel);
            } else if panel.pieces.is_empty() {
                lose_round(panel, word);
            }
        }
        action = check_controls(control);
    }
    action
}

/// Part 6: guesses the letter under a click, and returns any piece that is lost.
pub fn guess(panel: &mut GamePanel, word: &str, click: Point) -> Option<Polygon> {
    for (place, letter) in ALPHABET.chars().enumerate() {
        // A letter can be guessed only once.
        if is_in_circle(&panel.circles[place], click) && !panel.guessed.contains(letter) {
            panel.guessed.push(letter);
            panel.circles[place].set_fill("gold");
            panel.letters[place].set_text_color("black");
            // A right guess shows the letter. A wrong one costs a point and a piece.
            for (spot, secret) in word.chars().enumerate() {
                if secret == letter {
                    panel.blanks[spot].set_text(letter);
                }
            }
            if !word.contains(letter) {
                panel.score -= 1;
                panel.score_text.set_text(format!("SCORE: {}", panel.score));
                return panel.pieces.pop();
            }
        }
    }
    None
}

/// Part 6: whether a click is inside a circle.
pub fn is_in_circle(circle: &Circle, click: Point) -> bool {
    let center = circle.get_center();
    (click.get_x() - center.get_x()).hypot(click.get_y() - center.get_y()) <= circle.get_radius()
}

/// Part 7: whether every letter of the word has been guessed.
pub fn is_won(panel: &GamePanel, word: &str) -> bool {
    word.chars().all(|letter| panel.guessed.contains(letter))
}

/// Part 7: announces a won round.
fn win_round(panel: &GamePanel) {
    show_message(panel, "You win this round!\nClick for the next.", "dark green");
}

/// Part 7: shows a message on a white plate.
fn show_message(panel: &GamePanel, words: &str, color: &str) {
    draw_box(&panel.win, 20, 358, 360, 56, "white");
    draw_text(&panel.win, 200, 386, words, 12, color);
    // A click from before the message was not meant for it.
    panel.win.check_mouse();
}

/// Part 8: announces the end of the game, in bold red.
fn lose_round(panel: &GamePanel, word: &str) {
    show_message(panel, &format!("GAME OVER: it was {word}\nClick to close."), "red");
}
