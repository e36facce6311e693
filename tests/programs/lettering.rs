//! A program that draws text, for tests that choose which fonts a process finds.

use graphwin::*;

/// Draws each line of `lines.txt` to `N.png`, 32 pixels to the em with its left end at x = 10.
/// Then it prints how many font files it has mapped, where Linux tells.
pub fn run() {
    let lines = std::fs::read_to_string("lines.txt").unwrap();
    testing::headless(|| {
        for (number, line) in lines.lines().enumerate() {
            let text = Text::new(Point::new(10, 30), line);
            text.set_size(24);
            text.set_align("left");
            let win = GraphWin::new("lettering", (text.get_width() + 20).min(2000), 60);
            win.set_background("white");
            text.draw(&win);
            win.snapshot().save(format!("{number}.png")).unwrap();
        }
    });
    let mappings = std::fs::read_to_string("/proc/self/maps").unwrap_or_default();
    println!("{}", mappings.matches(".ttf").count() + mappings.matches(".ttc").count());
}
