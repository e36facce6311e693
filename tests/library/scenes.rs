//! The reference scenes, ported line for line from graphics.py.

use graphwin::*;

use crate::p;

fn window(width: i32, height: i32, background: &str) -> GraphWin {
    let win = GraphWin::new("scene", width, height);
    win.set_background(background);
    win
}

fn styled(shape: impl Into<Shape>, fill: &str, outline: &str, width: i32, win: &GraphWin) -> Shape {
    let shape = shape.into();
    shape.set_fill(fill);
    shape.set_outline(outline);
    shape.set_width(width);
    shape.draw(win)
}

pub fn exact_rectangles() -> GraphWin {
    let win = GraphWin::new("rectangles", 260, 200);
    for i in 0..5 {
        styled(
            Rectangle::new(p(10 + 50 * i, 10), p(46 + 50 * i, 46)),
            "gold",
            "black",
            i + 1,
            &win,
        );
    }
    Rectangle::new(p(46, 96), p(10, 60)).draw(&win);
    styled(Rectangle::new(p(60, 60), p(96, 96)), "green", "", 1, &win);
    styled(Rectangle::new(p(110.4, 60.6), p(146.6, 96.4)), "Light Blue", "#f80", 1, &win);
    styled(Rectangle::new(p(170, 60), p(175, 96)), "orange", "orange", 1, &win);
    Rectangle::new(p(-20, 150), p(300, 260)).draw(&win).set_fill(color_rgb(10, 120, 200));
    win
}

pub fn exact_lines_and_points() -> GraphWin {
    let win = window(200, 160, "white");
    for i in 0..5 {
        Line::new(p(10, 10 + 12 * i), p(90, 10 + 12 * i)).draw(&win).set_width(i + 1);
        styled(Line::new(p(110 + 15 * i, 10), p(110 + 15 * i, 70)), "red", "red", i + 1, &win);
    }
    for i in 0..10 {
        p(10 + 8 * i, 100).draw(&win);
        win.plot(10 + 8 * i, 120, "blue");
        win.plot_pixel(10 + 8 * i, 140, "purple");
    }
    win
}

pub fn exact_stacking() -> GraphWin {
    let win = window(200, 160, "gray");
    let mut boxes = Vec::new();
    for (i, color) in ["red", "green", "blue", "yellow"].iter().enumerate() {
        let square = Rectangle::new(p(10 + 20 * i, 10 + 15 * i), p(70 + 20 * i, 60 + 15 * i));
        square.set_fill(color);
        boxes.push(square.draw(&win));
    }
    boxes[0].undraw();
    boxes[0].draw(&win);
    boxes[1].set_fill("cyan");
    boxes[2].move_by(60, 0);
    let twin = boxes[3].clone();
    twin.move_by(-50, 45);
    twin.set_outline("white");
    twin.draw(&win);
    boxes[3].clone().move_by(5, 5);
    win
}

pub fn exact_set_coords() -> GraphWin {
    let win = window(320, 240, "white");
    Rectangle::new(p(0, 9000), p(2, 10000)).draw(&win).set_fill("pink");
    win.set_coords(-1.75, -200, 11.5, 10400);
    let mut principal = 2000.0;
    for year in 0..11 {
        styled(Rectangle::new(p(year, 0), p(year + 1, principal)), "green", "black", 2, &win);
        principal *= 1.15;
    }
    win
}

pub fn exact_image() -> GraphWin {
    let win = window(160, 100, "light yellow");
    for (x, size) in [(40, 32), (110, 33)] {
        let image = Image::new(p(x, 50), size, size);
        for (column, row) in crate::places(&image).filter(|(x, y)| (x / 8 + y / 8) % 2 == 0) {
            image.set_pixel(column, row, color_rgb(7 * column, 7 * row, 90));
        }
        image.draw(&win);
    }
    win
}

pub fn edges_ovals() -> GraphWin {
    let win = window(260, 200, "white");
    for i in 0..4 {
        styled(Circle::new(p(35 + 62 * i, 40), 10 + 5 * i), "gold", "black", 1 + 2 * i, &win);
    }
    Oval::new(p(10, 100), p(120, 180)).draw(&win);
    styled(Oval::new(p(240, 190), p(180, 90)), "black", "red", 1, &win);
    win
}

pub fn edges_polygons() -> GraphWin {
    let win = window(300, 200, "white");
    Polygon::new([p(70, 10), p(105, 120), p(12, 50), p(128, 50), p(35, 120)])
        .draw(&win)
        .set_fill("red");
    let notch = vec![p(160, 20), p(280, 20), p(220, 60), p(280, 110), p(160, 110)];
    styled(Polygon::new(&notch), "light green", "blue", 7, &win);
    Polygon::new(vec![p(20, 190), p(80, 135), p(140, 190)]).draw(&win);
    win
}

pub fn edges_arrows() -> GraphWin {
    let win = window(260, 200, "white");
    for (i, arrow) in ["none", "first", "last", "both"].iter().enumerate() {
        Line::new(p(15, 20 + 20 * i), p(115, 20 + 20 * i)).draw(&win).set_arrow(arrow);
        let thick = Line::new(p(20 + 58 * i, 185), p(60 + 58 * i, 115));
        thick.set_arrow(arrow);
        styled(thick, "blue", "blue", 4, &win);
    }
    win
}

pub fn text_sizes() -> GraphWin {
    let win = window(420, 300, "white");
    Text::new(p(210, 20), "Finished! Click to Close").draw(&win);
    for (y, size) in [(50, 5), (80, 9), (120, 16), (170, 24), (240, 36)] {
        Text::new(p(210, y), "Pete-A-Maze").draw(&win).set_size(size);
    }
    win
}

pub fn text_faces() -> GraphWin {
    let win = window(640, 200, "white");
    for (row, face) in ["helvetica", "arial", "courier", "times roman"].iter().enumerate() {
        for (column, style) in ["normal", "bold", "italic", "bold italic"].iter().enumerate() {
            let text = Text::new(p(80 + 160 * column, 25 + 50 * row), "Quick fox 42").draw(&win);
            text.set_face(face);
            text.set_style(style);
        }
    }
    win
}

pub fn text_lines() -> GraphWin {
    let win = window(300, 240, "white");
    let scores = Text::new(p(150, 60), "TOP SCORES\n==========\nAda 22\n\nJosé Ñandú 25");
    scores.draw(&win).set_text_color("dark blue");
    Text::new(p(150, 160), 3.5).draw(&win);
    Text::new(p(150, 200), "Привет Ελλάδα").draw(&win);
    win
}

pub fn text_entry() -> GraphWin {
    let win = window(300, 160, "light grey");
    Entry::new(p(150, 30), 10).draw(&win);
    let name = Entry::new(p(150, 75), 18).draw(&win);
    name.set_fill("white");
    name.set_text("Ada Lovelace");
    let large = Entry::new(p(150, 125), 5).draw(&win);
    large.set_size(20);
    large.set_text_color("yellow");
    large.set_text("0.0");
    win
}

/// graphics.py has no arcs, so this is from `edges_sectors.py`, which uses Tk's canvas.
pub fn edges_sectors() -> GraphWin {
    let win = window(570, 490, "white");
    let angles = [(0, 90), (30, 300), (200, -130), (45, 180), (-20, 25), (100, 400), (270, -359)];
    let rows = [
        ("pie", 60, 1),
        ("pie", 36, 7),
        ("chord", 60, 2),
        ("chord", 36, 7),
        ("arc", 60, 1),
        ("arc", 36, 8),
    ];
    for (row, (style, height, width)) in rows.into_iter().enumerate() {
        for (column, (start, extent)) in angles.into_iter().enumerate() {
            let (x, y) = (15 + 80 * column, 15 + 80 * row);
            let sector = more::Sector::new(p(x, y), p(x + 60, y + height), start, extent);
            sector.set_style(style);
            styled(sector, "gold", "black", width, &win);
        }
    }
    win
}
