//! Guess Master 2.0, by the graphwin developers: a model answer to the Purdue CS177 project.
//!
//! The control panel starts a game or quits. In the game panel the player guesses a secret word
//! from `words.txt`, letter by letter. Each wrong guess costs a point and drops one of the ten
//! black pieces of the Block P. Finding the word starts a new round; losing all ten ends the game.
//!
//! This header, the imports and the comments are Part 1.

use std::{fs, process};

use graphwin::*;

pub const NEW_PROMPT: &str = "Click NEW to start a game.";

/// The control panel, and those of its objects that are needed later.
pub struct ControlPanel {
    pub win: GraphWin,
    pub new: Rectangle,
    pub quit: Rectangle,
    pub prompt: Text,
}

/// Part 2: opens the control panel and returns its objects.
pub fn create_control_panel() -> ControlPanel {
    let win = GraphWin::new("Welcome to:", 300, 250);
    win.set_position(80, 80);
    win.set_background("light grey");

    // The title, on a bar across the top.
    draw_rectangle(&win, 0, 0, 300, 44, "black");
    draw_text(&win, 150, 22, "GUESS MASTER 2.0", 18, "gold");

    // The two controls.
    let new = draw_rectangle(&win, 20, 60, 100, 40, "gold");
    draw_text(&win, 70, 80, "NEW", 12, "black");
    let quit = draw_rectangle(&win, 180, 60, 100, 40, "black");
    draw_text(&win, 230, 80, "QUIT", 12, "gold");

    // The rules, and a line that says what to do next.
    let rules = "Guess the secret word, a letter at a time.\n\
                 Each wrong guess drops a piece of the\n\
                 Block P. Lose all ten, and the game is over.";
    draw_rectangle(&win, 12, 114, 276, 64, "white");
    draw_text(&win, 150, 146, rules, 10, "black").set_style("normal");
    let prompt = draw_text(&win, 150, 196, NEW_PROMPT, 12, "black");
    ControlPanel { win, new, quit, prompt }
}

/// The game panel, its objects, and how its round is going.
pub struct GamePanel {
    pub win: GraphWin,
    /// A-Z: the circles, and the letters on them.
    pub circles: Vec<Circle>,
    letters: Vec<Text>,
    /// The black pieces that have not fallen yet.
    pub pieces: Vec<Polygon>,
    /// One for each letter of the secret word.
    boxes: Vec<Rectangle>,
    score_text: Text,
    pub score: u64,
    pub guessed: Vec<char>,
}

/// Part 3: opens a game panel at a place on the screen, and returns it with a secret word.
pub fn create_game_panel(words: &[String], screen_x: i32, screen_y: i32) -> (GamePanel, String) {
    let win = GraphWin::new("Save the Block P", 400, 500);
    win.set_position(screen_x, screen_y);
    win.set_background("gold");
    // Changes now show when the program next checks for input, so none is seen half done.
    win.set_autoflush(false);

    // Two rows of 13 circles, with a letter on each.
    let mut circles = Vec::new();
    let mut letters = Vec::new();
    for letter in 'A'..='Z' {
        let place = letter as i32 - 'A' as i32;
        let (x, y) = (20 + 30 * (place % 13), 440 + 32 * (place / 13));
        let circle = Circle::new(Point::new(x, y), 14).draw(&win);
        circle.set_fill("black");
        circles.push(circle);
        letters.push(draw_text(&win, x, y, &letter.to_string(), 12, "white"));
    }

    // The white P, and the black one that covers it. Pale outlines let the pieces be counted.
    draw_block_p(&win, "white", "black");
    let pieces = draw_block_p(&win, "black", "white");

    // The secret word, and a row of boxes for it. A long word gets narrower ones.
    let word = words[randrange(0, words.len())].clone();
    let length = word.len() as i32;
    let step = (384 / length).min(50);
    let mut boxes = Vec::new();
    for place in 0..length {
        let left = 200 - length * step / 2 + place * step;
        boxes.push(draw_rectangle(&win, left + 2, 44, step - 4, 46, "gold"));
    }

    // Part 6 fills in the score.
    let score_text = draw_text(&win, 200, 22, "", 16, "black");
    let guessed = Vec::new();
    (GamePanel { win, circles, letters, pieces, boxes, score_text, score: 0, guessed }, word)
}

/// Part 3: draws the ten pieces of the Block P, and returns them in the order in which they fall.
fn draw_block_p(win: &GraphWin, fill: &str, outline: &str) -> Vec<Polygon> {
    // The corners of an upright P, 240 pixels tall: the bowl, then the stem, then the foot.
    let upright = [
        vec![(90, 0), (170, 0), (135, 48), (90, 48)],
        vec![(170, 0), (210, 38), (210, 73), (148, 73), (148, 60), (135, 48)],
        vec![(148, 73), (210, 73), (210, 108), (170, 146), (135, 98), (148, 86)],
        vec![(90, 98), (135, 98), (170, 146), (90, 146)],
        vec![(0, 0), (90, 0), (90, 48), (0, 48)],
        vec![(28, 48), (90, 48), (90, 98), (28, 98)],
        vec![(28, 98), (90, 98), (90, 146), (28, 146)],
        vec![(28, 146), (90, 146), (90, 192), (28, 192)],
        vec![(59, 192), (120, 192), (120, 240), (59, 240)],
        vec![(0, 192), (59, 192), (59, 240), (0, 240)],
    ];
    let mut pieces = Vec::new();
    for corners in upright {
        let mut points = Vec::new();
        for (x, y) in corners {
            // The higher a corner is, the farther it leans to the right.
            points.push(Point::new(74 + x + (240 - y) * 22 / 100, 106 + y));
        }
        let piece = Polygon::new(points).draw(win);
        piece.set_fill(fill);
        piece.set_outline(outline);
        pieces.push(piece);
    }
    pieces
}

/// Part 3: the words in `words.txt`, one a line, in capitals. With none, the program ends.
fn read_words() -> Vec<String> {
    let bytes = fs::read("words.txt").unwrap_or_else(|error| {
        eprintln!("Cannot read words.txt in the current folder: {error}");
        process::exit(1)
    });
    let mut words = Vec::new();
    // Notepad may start a file with the invisible mark U+FEFF.
    for line in String::from_utf8_lossy(&bytes).replace('\u{feff}', "").split(['\r', '\n']) {
        // A word must fit the boxes, and have a circle for each of its letters.
        let word = line.trim().to_ascii_uppercase();
        if (2..=12).contains(&word.len()) && word.chars().all(|c| c.is_ascii_uppercase()) {
            words.push(word);
        } else if !word.is_empty() {
            eprintln!("Skipped {line:?} in words.txt: a word needs 2 to 12 letters, A-Z");
        }
    }
    if words.is_empty() {
        eprintln!("There is no usable word in words.txt");
        process::exit(1);
    }
    words
}

/// Part 4, `drop` in the handout: turns a piece red and lets it fall out of the window.
fn drop_piece(piece: &Polygon) {
    piece.set_fill("red");
    piece.raise();
    // Going by the clock makes the fall take 0.4 seconds on any machine. A piece is out of sight
    // once its middle is 50 pixels below the window.
    let start = piece.get_center();
    let start_time = clock();
    while piece.get_center().y < 550.0 {
        update_at(240);
        let fallen = (550.0 - start.y) * (clock() - start_time) / 0.4;
        piece.move_to(Point::new(start.x, start.y + fallen));
    }
    piece.undraw();
}

/// Something that the player did.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    New,
    Quit,
    /// A click in the game panel.
    Click(Point),
    /// The game panel was closed, or its game came to an end.
    EndGame,
}

/// Part 5: opens the control panel, and plays a game for each NEW until QUIT.
pub fn main() {
    let words = read_words();
    let control = create_control_panel();
    let mut action = Action::EndGame;
    while action != Action::Quit {
        if action == Action::New {
            // NEW and QUIT can cut a game short, so the game says what ended it.
            control.prompt.set_text("Click a letter to guess it.");
            action = play_game(&control, &words);
        } else {
            // No game is on, so only the two controls can be clicked.
            control.prompt.set_text(NEW_PROMPT);
            wait_for_input();
            action = check_controls(&control).unwrap_or(action);
        }
    }
    control.win.close();
}

/// Part 5: checks for a click on NEW or QUIT. Closing the control panel counts as QUIT.
pub fn check_controls(control: &ControlPanel) -> Option<Action> {
    while let Some(click) = control.win.check_mouse() {
        // A double click on NEW starts one game, not two.
        if control.new.contains(click) && !control.win.was_double_click() {
            return Some(Action::New);
        } else if control.quit.contains(click) {
            return Some(Action::Quit);
        }
    }
    if control.win.is_closed() { Some(Action::Quit) } else { None }
}

/// Part 6: plays round after round, and returns the action that ended the game.
fn play_game(control: &ControlPanel, words: &[String]) -> Action {
    let mut unused_words = Vec::new();
    let mut round = 1;
    let mut score = 0;
    loop {
        // Each round has a new panel and a new word, until all the words have been used.
        if unused_words.is_empty() {
            unused_words = words.to_vec();
        }
        let (mut panel, word) = create_game_panel(&unused_words, 400, 80);
        unused_words.retain(|unused| *unused != word);
        start_round(&mut panel, round, score);

        // Take guesses until the word is found or the P has fallen.
        while !is_won(&panel, &word) && !panel.pieces.is_empty() {
            match next_action(control, &panel) {
                Action::Click(click) => guess(&mut panel, &word, click),
                // NEW, QUIT or the close box. Returning closes the game panel.
                action => return action,
            }
        }

        // Parts 7 and 8. Only a click on the winning message leads to another round.
        if is_won(&panel, &word) {
            win_round(&panel);
        } else {
            lose_round(&panel, &word);
        }
        match close_after_click(control, &panel) {
            Action::Click(_) if is_won(&panel, &word) => round += 1,
            Action::Click(_) => return Action::EndGame,
            action => return action,
        }
        score = panel.score;
    }
}

/// Part 6: round 1 starts with 10 points, and each later round adds 10.
pub fn start_round(panel: &mut GamePanel, round: u32, score_so_far: u64) {
    panel.score = if round == 1 { 10 } else { score_so_far + 10 };
    show_score(panel);
}

/// Part 6: shows the score at the top of the game panel.
fn show_score(panel: &GamePanel) {
    panel.score_text.set_text(format!("SCORE: {}", panel.score));
}

/// Part 6: waits for the player to do something in either window.
fn next_action(control: &ControlPanel, panel: &GamePanel) -> Action {
    loop {
        // The controls come first, so that they work at every moment.
        if let Some(action) = check_controls(control) {
            return action;
        } else if panel.win.is_closed() {
            return Action::EndGame;
        } else if let Some(click) = panel.win.check_mouse() {
            return Action::Click(click);
        }
        wait_for_input();
    }
}

/// Part 6: guesses the letter whose circle a click is in.
pub fn guess(panel: &mut GamePanel, word: &str, click: Point) {
    for (place, letter) in ('A'..='Z').enumerate() {
        // A letter can be guessed only once.
        if panel.circles[place].contains(click) && !panel.guessed.contains(&letter) {
            panel.guessed.push(letter);
            panel.circles[place].set_fill("gold");
            panel.letters[place].set_text_color("black");
            // A right guess shows the letter. A wrong one costs a point and a piece.
            if word.contains(letter) {
                reveal(panel, word, letter, "black");
            } else {
                panel.score -= 1;
                show_score(panel);
                drop_piece(&panel.pieces.remove(0));
            }
        }
    }
}

/// Part 6: writes a letter in every box where it belongs.
pub fn reveal(panel: &GamePanel, word: &str, letter: char, color: &str) {
    // The narrow boxes of a long word need smaller letters.
    let size = if word.len() > 9 { 18 } else { 24 };
    for (place, secret) in word.chars().enumerate() {
        if secret == letter {
            let x = panel.boxes[place].get_center().x as i32;
            draw_text(&panel.win, x, 67, &letter.to_string(), size, color);
        }
    }
}

/// Part 7: whether every letter of the word has been guessed.
pub fn is_won(panel: &GamePanel, word: &str) -> bool {
    word.chars().all(|letter| panel.guessed.contains(&letter))
}

/// Part 7: announces a won round.
pub fn win_round(panel: &GamePanel) {
    show_result(panel, "You win this round!", "Click here for the next round.", "dark green");
}

/// Part 8: announces the end of the game, in bold red.
pub fn lose_round(panel: &GamePanel, word: &str) {
    let second_line = format!("Final score: {}. Click here to close.", panel.score);
    show_result(panel, &format!("GAME OVER: it was {word}"), &second_line, "red");
}

/// Parts 7 and 8: updates the score, and shows two lines on a white plate.
fn show_result(panel: &GamePanel, headline: &str, second_line: &str, color: &str) {
    show_score(panel);
    draw_rectangle(&panel.win, 20, 358, 360, 56, "white");
    let text = draw_text(&panel.win, 200, 376, headline, 16, color);
    // A long word needs smaller letters.
    while text.get_width() > 350 {
        text.set_size(text.get_size() - 1);
    }
    draw_text(&panel.win, 200, 401, second_line, 11, color);
    // Clicks from before the message was on the screen were not meant for it.
    panel.win.flush();
    while panel.win.check_mouse().is_some() {}
}

/// Parts 7 and 8: waits for a click, or for NEW or QUIT, and then closes the game panel.
fn close_after_click(control: &ControlPanel, panel: &GamePanel) -> Action {
    let mut action = next_action(control, panel);
    // The second half of a double click must not take the message away.
    while matches!(action, Action::Click(_)) && panel.win.was_double_click() {
        action = next_action(control, panel);
    }
    panel.win.close();
    action
}

/// Draws a Rectangle, given its top-left corner and its size.
fn draw_rectangle(win: &GraphWin, x: i32, y: i32, w: i32, h: i32, fill: &str) -> Rectangle {
    let rectangle = Rectangle::new(Point::new(x, y), Point::new(x + w, y + h));
    rectangle.set_fill(fill);
    rectangle.draw(win)
}

/// Draws a bold Text.
pub fn draw_text(win: &GraphWin, x: i32, y: i32, words: &str, size: i32, color: &str) -> Text {
    let text = Text::new(Point::new(x, y), words);
    text.set_size(size);
    text.set_style("bold");
    text.set_text_color(color);
    text.draw(win)
}
