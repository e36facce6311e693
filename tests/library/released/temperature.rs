//! Converts Celsius to Fahrenheit as you type. Shows `Entry` and `wait_for_input`.

use graphwin::*;

pub fn main() {
    let win = GraphWin::new("Temperature", 320, 160);
    win.set_background("white");
    Text::new(Point::new(95, 45), "Degrees Celsius:").draw(&win);
    Text::new(Point::new(160, 140), "Escape quits.").draw(&win).set_size(9);

    let input = Entry::new(Point::new(225, 45), 10).draw(&win);
    input.set_fill("light yellow");
    input.set_text(20);
    input.select_all();

    let answer = Text::new(Point::new(160, 97), "").draw(&win);
    answer.set_size(20);
    answer.set_style("bold");

    while win.is_open() && win.check_key() != Some(Key::Escape) {
        // What a player types may be anything, so every case has an answer.
        let (words, color) = match input.get_text().trim().parse::<f64>() {
            Ok(celsius) if celsius < -273.15 => ("Too cold to exist".to_string(), "blue"),
            Ok(celsius) if celsius < 1e9 => {
                (format!("{:.1} °F", celsius * 9.0 / 5.0 + 32.0), "black")
            }
            Ok(_) => ("Off the scale".to_string(), "red"),
            Err(_) => ("Type a number".to_string(), "gray"),
        };
        answer.set_text(words);
        answer.set_text_color(color);
        wait_for_input();
    }
}
