//! Minesweeper: a click digs, and a right click plants a flag. Shows `check_right_mouse` and `Button`.

use graphwin::more::*;

const SIZE: usize = 9;
const MINES: usize = 10;
const NUMBER_COLORS: [&str; 5] = ["black", "blue", "dark green", "red", "navy"];

struct Cell {
    /// It is deactivated once it has been dug.
    cover: Button,
    has_mine: bool,
    has_flag: bool,
}

struct Game {
    cells: Vec<Cell>,
    is_over: bool,
}

/// The places of the cells that touch one.
fn around(place: usize) -> Vec<usize> {
    let is_near = |other: &usize| {
        (other % SIZE).abs_diff(place % SIZE) <= 1 && (other / SIZE).abs_diff(place / SIZE) <= 1
    };
    (0..SIZE * SIZE).filter(|other| *other != place && is_near(other)).collect()
}

impl Game {
    fn new(win: &GraphWin) -> Game {
        let mut cells = Vec::new();
        for place in 0..SIZE * SIZE {
            let center = Point::new(26 + 32 * (place % SIZE), 66 + 32 * (place / SIZE));
            let cover = Button::new(center, 30, 30, "").draw(win);
            cover.set_fill("light steel blue");
            cover.set_outline("slate gray");
            cover.set_style("bold");
            cells.push(Cell { cover, has_mine: false, has_flag: false });
        }
        Game { cells, is_over: false }
    }

    fn covered_cell_at(&self, click: Point) -> Option<usize> {
        self.cells.iter().position(|cell| !self.is_over && cell.cover.clicked(click))
    }

    fn count(&self, test: fn(&Cell) -> bool) -> usize {
        self.cells.iter().filter(|cell| test(cell)).count()
    }

    /// This waits for the first click, so that it always opens some ground.
    fn lay_mines(&mut self, first: usize) {
        let mut places: Vec<usize> = (0..SIZE * SIZE).collect();
        places.retain(|place| *place != first && !around(first).contains(place));
        shuffle(&mut places);
        for &place in &places[..MINES] {
            self.cells[place].has_mine = true;
        }
    }

    fn dig(&mut self, win: &GraphWin, place: usize) {
        if self.cells[place].has_flag || !self.cells[place].cover.is_active() {
            return;
        }
        if self.count(|cell| cell.has_mine) == 0 {
            self.lay_mines(place);
        }
        let cell = &self.cells[place];
        cell.cover.deactivate();
        cell.cover.set_fill(if cell.has_mine { "red" } else { "white" });
        if cell.has_mine {
            for mined in self.cells.iter().filter(|cell| cell.has_mine && !cell.has_flag) {
                Circle::new(mined.cover.get_center(), 7).draw(win).set_fill("black");
            }
            self.is_over = true;
            return;
        }
        let mines = around(place).into_iter().filter(|other| self.cells[*other].has_mine).count();
        if mines == 0 {
            around(place).into_iter().for_each(|other| self.dig(win, other));
        } else {
            let number = Text::new(cell.cover.get_center(), mines).draw(win);
            number.set_style("bold");
            number.set_fill(NUMBER_COLORS[mines % NUMBER_COLORS.len()]);
        }
        self.is_over = self.count(|cell| cell.cover.is_active()) == MINES;
    }

    fn toggle_flag(&mut self, place: usize) {
        let cell = &mut self.cells[place];
        cell.has_flag = !cell.has_flag;
        cell.cover.set_text(if cell.has_flag { "►" } else { "" });
        cell.cover.set_text_color("red3");
    }

    fn status(&self) -> String {
        if !self.is_over {
            format!("Flags: {} of {MINES}", self.count(|cell| cell.has_flag))
        } else if self.count(|cell| cell.has_mine && !cell.cover.is_active()) > 0 {
            "Boom!".to_string()
        } else {
            "All clear. You win!".to_string()
        }
    }
}

fn main() {
    let win = GraphWin::new("Minesweeper", 309, 349);
    let status = Text::new(Point::new(11, 26), "");
    status.set_align("left");
    let new_game = Button::new(Point::new(247, 26), 100, 28, "New game");

    while win.is_open() {
        win.clear();
        status.draw(&win);
        new_game.draw(&win);
        let mut game = Game::new(&win);
        while win.is_open() {
            status.set_text(game.status());
            wait_for_input();
            if let Some(click) = win.check_mouse() {
                if new_game.clicked(click) {
                    break;
                }
                if let Some(place) = game.covered_cell_at(click) {
                    game.dig(&win, place);
                }
            }
            if let Some(place) = win.check_right_mouse().and_then(|at| game.covered_cell_at(at)) {
                game.toggle_flag(place);
            }
        }
    }
}
