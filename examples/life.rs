//! Conway's Game of Life, with a control window. Shows two windows, and fills as game state.

use graphwin::more::*;

const SIZE: usize = 30;
const CELL: usize = 12;
const ALIVE: &str = "dark green";
const DEAD: &str = "white";

type Grid = Vec<Vec<Rectangle>>;

fn main() {
    let controls = GraphWin::new("Controls", 160, 230);
    controls.set_position(80, 80);
    let status = Text::new(Point::new(80, 20), "").draw(&controls);
    let [run, step, fill, clear] = [(0, "Run / Stop"), (1, "Step"), (2, "Random"), (3, "Clear")]
        .map(|(row, words)| {
            Button::new(Point::new(80, 60 + 46 * row), 130, 36, words).draw(&controls)
        });

    let board = GraphWin::new("Life", SIZE * CELL + 1, SIZE * CELL + 1);
    board.set_position(260, 80);
    board.set_autoflush(false);
    let grid = draw_grid(&board);
    for (column, row) in [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)] {
        grid[row][column].set_fill(ALIVE);
    }

    let (mut generation, mut is_running) = (0, false);
    while controls.is_open() && board.is_open() {
        status.set_text(format!("Generation {generation}"));
        if is_running {
            update_at(10);
        } else {
            wait_for_input();
        }

        let mut wants_step = is_running;
        if let Some(click) = controls.check_mouse() {
            is_running ^= run.clicked(click);
            wants_step = is_running || step.clicked(click);
            if fill.clicked(click) || clear.clicked(click) {
                scatter(&grid, if fill.clicked(click) { 0.3 } else { 0.0 });
                generation = 0;
            }
        }
        if let Some(click) = board.check_mouse()
            && let Some(cell) = grid.iter().flatten().find(|cell| cell.contains(click))
        {
            cell.set_fill(if cell.get_fill() == ALIVE { DEAD } else { ALIVE });
        }
        if wants_step {
            advance(&grid);
            generation += 1;
        }
    }
}

fn draw_grid(win: &GraphWin) -> Grid {
    let mut grid = vec![Vec::new(); SIZE];
    for (row, cells) in grid.iter_mut().enumerate() {
        for column in 0..SIZE {
            let (left, top) = (column * CELL, row * CELL);
            let cell = Rectangle::new(Point::new(left, top), Point::new(left + CELL, top + CELL));
            cell.set_fill(DEAD);
            cell.set_outline("light grey");
            cells.push(cell.draw(win));
        }
    }
    grid
}

/// Brings each cell to life with the given chance.
fn scatter(grid: &Grid, chance: f64) {
    for cell in grid.iter().flatten() {
        cell.set_fill(if random() < chance { ALIVE } else { DEAD });
    }
}

/// One generation. The edges wrap round.
fn advance(grid: &Grid) {
    let was_alive: Vec<Vec<bool>> = grid
        .iter()
        .map(|cells| cells.iter().map(|cell| cell.get_fill() == ALIVE).collect())
        .collect();
    for row in 0..SIZE {
        for column in 0..SIZE {
            // This counts the cell itself too.
            let mut living = 0;
            for down in [SIZE - 1, 0, 1] {
                for right in [SIZE - 1, 0, 1] {
                    living += was_alive[(row + down) % SIZE][(column + right) % SIZE] as i32;
                }
            }
            let lives = living == 3 || living == 4 && was_alive[row][column];
            grid[row][column].set_fill(if lives { ALIVE } else { DEAD });
        }
    }
}
