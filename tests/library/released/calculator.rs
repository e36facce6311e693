//! A pocket calculator. Shows how to make a `Button` type of your own.

use graphwin::*;

const ROWS: [&str; 4] = ["789/", "456*", "123-", "0.=+"];
const MOST_DIGITS: usize = 12;

struct Button {
    face: Rectangle,
    symbol: char,
}

impl Button {
    fn new(win: &GraphWin, column: usize, row: usize, symbol: char) -> Button {
        let corner = Point::new(10 + 60 * column, 65 + 50 * row);
        let face = Rectangle::new(corner, Point::new(corner.x + 54.0, corner.y + 44.0)).draw(win);
        face.set_fill(if symbol.is_ascii_digit() { "white" } else { "light steel blue" });
        Text::new(face.get_center(), symbol).draw(win).set_size(16);
        Button { face, symbol }
    }

    fn clicked(&self, click: Point) -> bool {
        self.face.contains(click)
    }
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

pub fn main() {
    let win = GraphWin::new("Calculator", 254, 319);
    win.set_background("slate gray");
    Rectangle::new(Point::new(10, 10), Point::new(244, 55)).draw(&win).set_fill("honeydew");
    let display = Text::new(Point::new(127, 33), 0).draw(&win);
    display.set_face("courier");
    display.set_size(20);

    let mut buttons = vec![Button::new(&win, 0, 4, 'C')];
    for (row, symbols) in ROWS.iter().enumerate() {
        for (column, symbol) in symbols.chars().enumerate() {
            buttons.push(Button::new(&win, column, row, symbol));
        }
    }

    let mut calculator = Calculator::new();
    while let Ok(click) = win.try_get_mouse() {
        for button in &buttons {
            if button.clicked(click) {
                calculator.press(button.symbol);
                display.set_text(calculator.display());
            }
        }
    }
}
