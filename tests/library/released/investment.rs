//! A bar chart of savings that grow with interest. Shows `set_coords`.

use graphwin::*;

const PRINCIPAL: f64 = 2000.0;
const YEARS: i32 = 10;

pub fn main() {
    let win = GraphWin::new("Investment", 480, 320);
    win.set_background("white");
    // From here on, x is in years and y is in dollars.
    win.set_coords(-2, -1200, YEARS + 2, 15_000);

    let mut percent = 10;
    while win.is_open() {
        draw_chart(&win, percent);
        match win.try_get_key() {
            Ok(Key::Up) if percent < 20 => percent += 1,
            Ok(Key::Down) if percent > 0 => percent -= 1,
            Ok(Key::Escape) => win.close(),
            _ => {}
        }
    }
}

fn draw_chart(win: &GraphWin, percent: i32) {
    // With autoflush off, the empty window between the old chart and the new is never seen.
    win.set_autoflush(false);
    win.clear();
    for dollars in (0..=12_500).step_by(2500) {
        Line::new(Point::new(-0.2, dollars), Point::new(YEARS + 1, dollars))
            .draw(win)
            .set_fill("light grey");
        Text::new(Point::new(-1.1, dollars), format!("${dollars}")).draw(win).set_size(9);
    }

    let mut balance = PRINCIPAL;
    for year in 0..=YEARS {
        if year > 0 {
            balance *= 1.0 + percent as f64 / 100.0;
        }
        let bar = Rectangle::new(Point::new(year, 0), Point::new(year + 1, balance));
        bar.set_fill("sea green");
        bar.draw(win);
        Text::new(Point::new(year as f64 + 0.5, -600), year).draw(win).set_size(9);
    }
    let title = format!("At {percent}%, ${PRINCIPAL} becomes ${balance:.0}. Try Up and Down.");
    Text::new(Point::new(YEARS / 2, 13_900), title).draw(win);
}
