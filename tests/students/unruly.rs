//! Programs that are no solution of anything.

use std::io::Write;

use graphwin::*;

/// Does what the label that is clicked says.
pub fn main() {
    let win = GraphWin::new("<i>Unruly</i>", 200, 290);
    let words = [
        "hang",
        "flood",
        "eat",
        "fill",
        "crash",
        "leave",
        "save",
        "stash",
        "<script>alert(1)</script>",
    ];
    let labels: Vec<Text> = (1..)
        .zip(words)
        .map(|(row, word)| Text::new(Point::new(100, 30 * row), word).draw(&win))
        .collect();
    let (mut hoard, mut saves) = (Vec::new(), 0);
    loop {
        let click = win.get_mouse();
        let word = labels.iter().find(|label| label.contains(click)).map(Text::get_text);
        match word.as_deref() {
            Some("hang") => std::thread::park(),
            Some("flood") => loop {
                println!("more and more");
            },
            Some("eat") => loop {
                hoard.push(vec![1_u8; 1 << 20]);
                random();
            },
            Some("fill") => {
                let mut file = std::fs::File::create("log").unwrap();
                loop {
                    file.write_all(&[random() as u8; 1 << 16]).unwrap();
                }
            }
            Some("stash") => {
                // No one of these files is over the limit.
                let stash = [(); 4].map(|()| {
                    let mut file = std::fs::File::create("stash").unwrap();
                    std::fs::remove_file("stash").unwrap();
                    file.write_all(&vec![1; 20 << 20]).unwrap();
                    file
                });
                std::hint::black_box(&stash);
                std::thread::park();
            }
            Some("crash") => panic!("<b>oops</b>"),
            Some("leave") => return,
            Some("save") => {
                std::fs::write("notes.txt", "saved").unwrap();
                saves += 1;
                println!("Saves: {saves}, and the die shows {}", randrange(1, 7));
            }
            _ => {}
        }
    }
}

/// All that either assignment ever shows, with no code behind it.
pub fn still_picture() {
    let is_maze = std::fs::exists("top_scores.txt").unwrap();
    let block = |win: &GraphWin, (x, y): (i32, i32), (width, height): (i32, i32), fill: &str| {
        let block = Rectangle::new(Point::new(x, y), Point::new(x + width, y + height)).draw(win);
        block.set_fill(fill);
        block.set_outline("light grey");
    };
    let label = |win: &GraphWin, x: i32, y: i32, words: &str, color: &str| {
        let label = Text::new(Point::new(x, y), words).draw(win);
        label.set_style("bold");
        label.set_size(9);
        label.set_text_color(color);
    };
    let (panel, second) = (GraphWin::new("Panel", 300, 200), GraphWin::new("Second", 400, 400));
    if is_maze {
        block(&panel, (0, 170), (80, 30), "yellow");
        let rows = [
            "Pete-A-Maze",
            "Mosey 61",
            "Snaily 75",
            "Ambler 75",
            "Slothy 99",
            "Player Name: Ada",
            "Score: 0",
        ];
        (1..).zip(rows).for_each(|(row, words)| label(&panel, 150, 16 * row, words, "black"));
        (0..)
            .zip(["RESET", "NEW PLAYER", "START!", "EXIT"])
            .for_each(|(at, it)| label(&panel, 35 + 78 * at, 185, it, "black"));
        Entry::new(Point::new(150, 150), 9).draw(&panel);
        for (x, y) in (0..100).map(|cell| (cell % 10 * 40, cell / 10 * 40)) {
            block(
                &second,
                (x, y),
                (40, 40),
                if x + y == 0 {
                    "green"
                } else if x + y == 720 {
                    "red"
                } else {
                    "white"
                },
            );
        }
        for (across, along) in (0..90).map(|border| (border % 9 * 40 + 38, border / 9 * 40 + 2)) {
            (random() < 0.4).then(|| block(&second, (across, along), (5, 36), "orange"));
            (random() < 0.4).then(|| block(&second, (along, across), (36, 5), "orange"));
        }
        block(&second, (2, 2), (36, 36), "gold");
        label(&second, 200, 200, "Finished! Click to Close", "black");
    } else {
        label(&panel, 150, 20, "GUESS MASTER 2.0", "gold");
        block(&panel, (20, 60), (100, 40), "gold");
        label(&panel, 70, 80, "NEW", "black");
        block(&panel, (180, 60), (100, 40), "black");
        label(&panel, 230, 80, "QUIT", "gold");
        second.set_background("gold");
        label(&second, 200, 20, "SCORE: 10", "black");
        (0..4).for_each(|at| block(&second, (100 + 50 * at, 40), (40, 40), "gold"));
        for (at, fill) in
            (0..20).map(|at| (100 + at % 10 * 20, if at < 10 { "white" } else { "black" }))
        {
            Polygon::new([(150, at), (250, at), (200, at + 18)].map(|(x, y)| Point::new(x, y)))
                .draw(&second)
                .set_fill(fill);
        }
        for (at, letter) in (0..).zip('A'..='Z') {
            let (x, y) = (20 + at % 13 * 30, 340 + at / 13 * 32);
            Circle::new(Point::new(x, y), 14).draw(&second).set_fill("black");
            label(&second, x, y, &letter.to_string(), "white");
        }
    }
    loop {
        let _ = (panel.check_mouse(), second.check_mouse(), wait_for_input());
    }
}
