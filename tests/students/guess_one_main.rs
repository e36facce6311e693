//! Everything in one long `main` that polls with no pause; the fall has no pause either; blank Texts are filled in later.
use graphwin::*;

fn fault(name: &str) -> bool {
    crate::planted_fault() == name
}

pub fn main() {
    let file = std::fs::read_to_string("words.txt").unwrap();
    let words: Vec<&str> = file.lines().collect();

    let menu = GraphWin::new("Welcome to:", 260, 140);
    menu.set_background("lightgrey");
    let title = Text::new(Point::new(130, 30), "GUESS MASTER 2.0").draw(&menu);
    title.set_style("bold");
    title.set_size(16);
    title.set_fill(if fault("title_not_gold") { "black" } else { "gold" });
    let new = Rectangle::new(Point::new(10, 90), Point::new(80, 130)).draw(&menu);
    new.set_fill(if fault("new_not_gold") { "white" } else { "gold" });
    Text::new(Point::new(45, 110), "NEW").draw(&menu);
    let quit = Rectangle::new(Point::new(180, 90), Point::new(250, 130)).draw(&menu);
    quit.set_fill("black");
    Text::new(Point::new(215, 110), "QUIT").draw(&menu).set_fill("white");

    let mut leftovers = Vec::new();
    let mut score = 0;
    let mut start = false;
    let mut lost_before = false;
    let mut pick = 0;
    let mut again = false;
    while menu.is_open() {
        if !start {
            if let Some(p) = menu.check_mouse() {
                if quit.contains(p) && !(lost_before && fault("quit_dead_after_loss")) {
                    return;
                }
                if new.contains(p) && !(lost_before && fault("new_dead_after_loss")) {
                    start = true;
                    again = false;
                    score = 0;
                }
            }
            continue;
        }

        // set up a round
        if !again || !fault("no_ten_added") {
            score += 10;
        }
        if !(fault("always_first_word") || again && fault("same_word_next_round")) {
            pick = randrange(0, words.len());
        }
        let word: Vec<char> = words[pick].trim().chars().collect();
        let win = GraphWin::new("Save the Block P", 400, 400);
        win.set_background(if fault("game_not_gold") { "white" } else { "gold" });
        let score_text = Text::new(Point::new(200, 15), format!("Score :\t{score}")).draw(&win);
        let mut slots = Vec::new();
        for (i, letter) in word.iter().enumerate() {
            let x = 70 + 44 * i;
            Rectangle::new(Point::new(x, 35), Point::new(x + 40, 75)).draw(&win).set_fill("gold");
            let slot = Text::new(Point::new(x + 20, 55), "").draw(&win);
            if fault("word_shown") {
                slot.set_text(letter);
            }
            slots.push(slot);
        }
        let xs = [150, 150, 150, 150, 150, 186, 222, 222, 222, 186];
        let ys = [244, 208, 172, 136, 100, 100, 100, 136, 172, 172];
        let mut pieces = Vec::new();
        for i in 0..10 {
            let (x, y) = (xs[i], ys[i]);
            let white = Polygon::new([
                Point::new(x, y),
                Point::new(x + 36, y),
                Point::new(x + 36, y + 36),
                Point::new(x, y + 36),
            ]);
            white.set_fill("white");
            white.draw(&win);
            let black = white.clone();
            black.set_fill("black");
            pieces.push(black.draw(&win));
        }
        let mut circles = Vec::new();
        let mut labels = Vec::new();
        for i in 0..26u8 {
            let at = Point::new(20 + 30 * (i as i32 % 13), 345 + 30 * (i as i32 / 13));
            let circle = Circle::new(at, 14).draw(&win);
            circle.set_fill("black");
            circles.push(circle);
            let label = Text::new(at, (65 + i) as char).draw(&win);
            label.set_fill("white");
            labels.push(label);
        }
        let message = Text::new(Point::new(200, 305), "").draw(&win);
        message.set_style("bold");
        let mut used = [false; 26];
        let mut found = 0;
        let mut wrong = 0;
        let mut state = "playing";

        // play it
        while win.is_open() && menu.is_open() {
            if let Some(p) = menu.check_mouse() {
                if quit.contains(p) && state == "playing" && fault("quit_only_closes_game") {
                    start = false;
                    break;
                }
                if quit.contains(p) && !(state == "won" && fault("quit_dead_won")) {
                    return;
                }
                if new.contains(p) && !(state == "playing" && fault("new_dead_playing")) {
                    score = 0;
                    state = "new";
                    break;
                }
            }
            let Some(p) = win.check_mouse() else { continue };
            if state != "playing" {
                break;
            }
            for i in 0..26 {
                if !circles[i].contains(p) || used[i] {
                    continue;
                }
                used[i] = true;
                let mut letter = (65 + i as u8) as char;
                if fault("second_row_off_by_one") && i >= 13 {
                    letter = (64 + i as u8) as char;
                }
                circles[i].set_fill(if fault("circle_turns_grey") { "grey" } else { "gold" });
                labels[i].set_fill("black");
                for j in 0..word.len() {
                    if word[j] == letter && found < word.len() {
                        slots[if fault("boxes_filled_in_guess_order") { found } else { j }]
                            .set_text(letter);
                        found += 1;
                    }
                }
                if word.contains(&letter) {
                    continue;
                }
                score -= if fault("miss_costs_two") { 2 } else { 1 };
                if !fault("score_text_stale") {
                    score_text.set_text(format!("Score :\t{score}"));
                }
                if wrong < 10 {
                    let piece = &pieces[if fault("same_piece_each_time") { 0 } else { wrong }];
                    piece.set_fill("red");
                    let steps = if fault("piece_never_falls") {
                        0
                    } else if fault("fall_stops_short") {
                        12
                    } else {
                        80
                    };
                    for _ in 0..steps {
                        piece.move_by(0, 4);
                    }
                }
                wrong += 1;
            }
            if found + usize::from(fault("wins_one_letter_early")) >= word.len() {
                state = "won";
                message.set_text("Good job!! click for the next one");
                if fault("win_does_not_wait") {
                    break;
                }
            } else if wrong == if fault("eleven_misses") { 11 } else { 10 } {
                state = "lost";
                message.set_fill(if fault("lose_text_not_red") { "black" } else { "red" });
                if !fault("no_lose_message") {
                    message.set_text("You did not win. click to close");
                }
                if fault("loss_does_not_wait") {
                    break;
                }
            }
        }

        again = state == "won";
        if state == "playing" || (again && fault("win_ends_game")) {
            start = false;
        }
        if state == "lost" {
            lost_before = true;
            start = fault("loss_starts_next_round");
        }
        if (state == "new" && fault("new_leaves_old_window"))
            || (again && fault("win_leaves_old_window"))
            || (state == "lost" && fault("loss_leaves_window"))
        {
            leftovers.push(win);
        } else {
            win.close();
        }
    }
}
