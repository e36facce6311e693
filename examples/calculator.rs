//! A pocket calculator. Shows `Button`.

use graphwin::more::*;

const ROWS: [&str; 4] = ["789/", "456*", "123-", "0.=+"];
const MOST_DIGITS: usize = 12;

fn draw_button(win: &GraphWin, column: usize, row: usize, symbol: char) -> (Button, char) {
    let button = Button::new(Point::new(37 + 60 * column, 87 + 50 * row), 54, 44, symbol).draw(win);
    button.set_fill(if symbol.is_ascii_digit() { "white" } else { "light steel blue" });
    button.set_size(16);
    (button, symbol)
}

/// It works from left to right, as a pocket calculator does.
struct Calculator {
    total: f64,
    operator: char,
    /// The number that is being typed.
    digits: String,
}

impl Calculator {
    fn new() -> Calculator {
        Calculator { total: 0.0, operator: '=', digits: String::new() }
    }

    fn press(&mut self, symbol: char) {
        match symbol {
            'C' => *self = Calculator::new(),
            '.' if self.digits.contains('.') => {}
            '0'..='9' | '.' if self.digits.len() >= MOST_DIGITS => {}
            '0'..='9' | '.' => self.digits.push(symbol),
            _ => {
                if let Ok(number) = self.digits.parse::<f64>() {
                    self.total = match self.operator {
                        '+' => self.total + number,
                        '-' => self.total - number,
                        '*' => self.total * number,
                        '/' => self.total / number,
                        _ => number,
                    };
                }
                self.digits.clear();
                self.operator = symbol;
            }
        }
    }

    fn display(&self) -> String {
        if !self.digits.is_empty() {
            self.digits.clone()
        } else if self.total.abs() < 1e12 {
            // Rounding hides the error in sums such as 0.1 + 0.2.
            let rounded = (self.total * 1e9).round() / 1e9;
            rounded.to_string().chars().take(MOST_DIGITS + 1).collect()
        } else {
            "Error".to_string()
        }
    }
}

fn main() {
    let win = GraphWin::new("Calculator", 254, 319);
    win.set_background("slate gray");
    Rectangle::new(Point::new(10, 10), Point::new(244, 55)).draw(&win).set_fill("honeydew");
    let display = Text::new(Point::new(127, 33), 0).draw(&win);
    display.set_face("courier");
    display.set_size(20);

    let mut buttons = vec![draw_button(&win, 0, 4, 'C')];
    for (row, symbols) in ROWS.iter().enumerate() {
        for (column, symbol) in symbols.chars().enumerate() {
            buttons.push(draw_button(&win, column, row, symbol));
        }
    }

    let mut calculator = Calculator::new();
    while let Ok(click) = win.try_get_mouse() {
        for (button, symbol) in &buttons {
            if button.clicked(click) {
                calculator.press(*symbol);
                display.set_text(calculator.display());
            }
        }
    }
}
