//! Everything in one long `main` that polls with no pause; hides things by blanking them or moving them off the window.
use graphwin::*;

fn fault(name: &str) -> bool {
    crate::planted_fault() == name
}

pub fn main() {
    let win = GraphWin::new("Project 2", 300, 200);
    win.set_background("wheat");
    let title = Text::new(Point::new(150, 184), "PETE - A - MAZE").draw(&win);
    title.set_style("bold");
    let quit = Rectangle::new(Point::new(5, 5), Point::new(65, 32)).draw(&win);
    quit.set_fill("red");
    Text::new(Point::new(35, 19), "EXIT").draw(&win);
    let go = Rectangle::new(Point::new(170, 5), Point::new(295, 32)).draw(&win);
    go.set_fill("green");
    let go_text = Text::new(Point::new(232, 19), "NEW PLAYER").draw(&win);
    let reset = Rectangle::new(Point::new(1080, 5), Point::new(1155, 32)).draw(&win);
    reset.set_fill(if fault("reset_not_yellow") { "light blue" } else { "yellow" });
    let reset_text = Text::new(Point::new(1117, 19), "RESET").draw(&win);
    let heading = Text::new(Point::new(150, 52), "").draw(&win);
    let mut rows = Vec::new();
    for i in 0..4 {
        rows.push(Text::new(Point::new(150, 78 + 24 * i), "").draw(&win));
    }
    let name_text = Text::new(Point::new(150, 70), "").draw(&win);
    let score_text = Text::new(Point::new(150, 115), "").draw(&win);
    let entry = Entry::new(Point::new(150, 105), 16);

    let mut field: Option<GraphWin> = None;
    let mut pete = Rectangle::new(Point::new(2, 2), Point::new(38, 38));
    let mut message = Text::new(Point::new(200, 200), "");
    let mut right_of = [[false; 10]; 10];
    let mut below = [[false; 10]; 10];
    let (mut x, mut y) = (0usize, 0usize);
    let (mut score, mut moves) = (0, 0);
    let mut name = String::new();
    let mut mode = 0; // 0 menu, 1 typing, 2 playing, 3 done
    let mut changed = true;

    while win.is_open() {
        if changed {
            changed = false;
            heading.set_text("");
            name_text.set_text("");
            score_text.set_text("");
            for row in &rows {
                row.set_text("");
            }
            let start = mode == 1 || (mode == 2 && fault("label_stays_start"));
            go_text.set_text(if start { "START!" } else { "NEW PLAYER" });
            let spot = Point::new(if mode >= 2 { 117.5 } else { 1117.5 }, 18.5);
            reset.move_to(spot);
            reset_text.move_to(spot);
            if mode == 0 || (mode == 3 && !fault("no_scores_when_over")) {
                let mut list = Vec::new();
                for line in std::fs::read_to_string("top_scores.txt").unwrap().lines() {
                    let (who, points) = line.rsplit_once(',').unwrap();
                    list.push((points.trim().parse::<i32>().unwrap(), who.to_string()));
                }
                if mode == 3 && fault("table_not_refreshed") {
                    list.pop();
                }
                if !fault("first_four_unsorted") {
                    list.sort();
                }
                if fault("highest_four") {
                    list.reverse();
                }
                heading.set_text("Top 4 Scores");
                for (i, (points, who)) in list.iter().take(4).enumerate() {
                    rows[i].set_text(format!("{}. {who} ..... {points}", i + 1));
                }
            } else if mode == 1 {
                name_text.set_text("Player Name:");
            } else if mode == 2 {
                if !fault("name_not_shown") {
                    name_text.set_text(&name);
                }
                score_text.set_text(format!("Score :\t{score}"));
            }
        }

        if let Some(p) = win.check_mouse() {
            let waiting = mode == 3 && field.is_some();
            let mut open_field = false;
            let mut restart = false;
            if quit.contains(p) {
                if !(mode == 1 && fault("exit_dead_naming")
                    || waiting && fault("exit_dead_finished"))
                {
                    break;
                }
            } else if go.contains(p) && mode == 1 {
                name = entry.get_text();
                if !fault("spaces_name_starts") {
                    name = name.trim().to_string();
                }
                if !name.is_empty() {
                    entry.undraw();
                    for i in 0..10 {
                        for j in 0..10 {
                            right_of[i][j] = i < 9 && randrange(1, 101) <= 40;
                            below[i][j] =
                                j < 9 && randrange(1, 101) <= 40 && !fault("no_horizontal_sensors");
                        }
                    }
                    restart = true;
                    open_field = true;
                }
            } else if go.contains(p) && !(waiting && fault("new_player_dead_finished")) {
                field = None;
                entry.set_text("");
                entry.draw(&win);
                mode = 1;
                changed = true;
            } else if reset.contains(p) && !(mode == 3 && fault("reset_dead_over")) {
                // Same maze, and the same window if it is still there.
                restart = true;
                open_field = field.is_none();
            }
            if open_field {
                let f = GraphWin::new("Project 2", 400, 400);
                f.set_background("white");
                for i in 0..10 {
                    for j in 0..10 {
                        let cell = Rectangle::new(
                            Point::new(i * 40, j * 40),
                            Point::new(i * 40 + 40, j * 40 + 40),
                        );
                        cell.set_outline("lightgrey");
                        cell.set_fill(if i + j == 0 {
                            "green"
                        } else if i + j == 18 {
                            "red"
                        } else {
                            "white"
                        });
                        cell.draw(&f);
                    }
                }
                for i in 0..10 {
                    for j in 0..10 {
                        let (a, b) = (i * 40, j * 40);
                        if right_of[i][j] {
                            Rectangle::new(Point::new(a + 39, b + 2), Point::new(a + 44, b + 38))
                                .draw(&f)
                                .set_fill("orange");
                        }
                        if below[i][j] {
                            Rectangle::new(Point::new(a + 2, b + 39), Point::new(a + 38, b + 44))
                                .draw(&f)
                                .set_fill("orange");
                        }
                    }
                }
                let size = if fault("pete_too_small") { 30 } else { 36 };
                pete = Rectangle::new(Point::new(0, 0), Point::new(size, size));
                pete.set_fill("gold");
                pete.move_to(Point::new(20, 20));
                pete.draw(&f);
                message = Text::new(Point::new(200, 200), "").draw(&f);
                field = Some(f);
            }
            if restart {
                (x, y, moves) = (0, 0, 0);
                if !(mode == 1 && fault("new_player_keeps_score")) {
                    score = 0;
                }
                pete.move_to(Point::new(20, 20));
                message.set_text("");
                mode = 2;
                changed = true;
            }
        }

        let Some(p) = field.as_ref().and_then(|f| f.check_mouse()) else { continue };
        let (cx, cy) = (p.x as usize / 40, p.y as usize / 40);
        if mode == 3 {
            if !fault("closes_only_on_red") || (cx == 9 && cy == 9) {
                field = None;
            }
            continue;
        }
        if fault("only_next_cell_works") && cx.abs_diff(x) + cy.abs_diff(y) > 1 {
            continue;
        }
        let mut hit = false;
        let mut cost = 1;
        if cy == y && cx > x {
            hit = right_of[x][y] && !fault("sensor_ignored_right");
            x = if fault("jumps_to_click") { cx } else { x + 1 };
            if fault("free_right") {
                (hit, cost) = (false, 0);
            }
        } else if cy == y && cx < x {
            x -= 1;
            hit = right_of[x][y];
        } else if cx == x && cy > y {
            hit = below[x][y];
            y += 1;
        } else if cx == x && cy < y {
            y -= 1;
            hit = below[x][y] && !fault("sensor_ignored_up");
            if fault("free_up") {
                (hit, cost) = (false, 0);
            }
        } else if fault("diagonal_up_right") && cx > x && cy < y {
            (x, y) = (x + 1, y - 1);
        } else if fault("diagonal_down_left") && cx < x && cy > y {
            (x, y) = (x - 1, y + 1);
        } else if !(fault("diagonal_click_costs") && cx != x) {
            continue;
        }
        if hit && !(fault("sensors_only_near_start") && (x > 4 || y > 4)) {
            cost = 3;
        }
        score += cost;
        moves += 1;
        pete.move_to(Point::new(x * 40 + 20, y * 40 + 20));
        score_text.set_text(format!("Score :\t{score}"));
        if y == 9 && (x == 9 || fault("finishes_on_bottom_row")) {
            if fault("finish_at_left") {
                message.move_to(Point::new(110, 200));
            }
            message.set_text("Finished! Click to Close");
            let mut all = std::fs::read_to_string("top_scores.txt").unwrap();
            if fault("file_keeps_only_four") {
                all = all.lines().take(3).map(|line| format!("{line}\n")).collect();
            }
            all +=
                &format!("{name},{}\n", if fault("saves_moves_not_score") { moves } else { score });
            if !fault("never_written") {
                std::fs::write("top_scores.txt", all).unwrap();
            }
            mode = 3;
            changed = true;
        }
    }
}
