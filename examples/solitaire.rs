//! Golf solitaire. Shows dragging, with `is_mouse_down` and `get_pointer`.

use graphwin::more::*;

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const STOCK: Point = Point { x: 45.0, y: 290.0 };
const PILE: Point = Point { x: 165.0, y: 290.0 };
const RULES: &str = "Drag a card to the pile if it is one higher or lower. Kings and aces meet. \
                     When none fits, turn one.";

struct Card {
    rank: usize,
    face: Rectangle,
    corner: Text,
}

impl Card {
    fn new(rank: usize, suit: char) -> Card {
        let face = Rectangle::new(Point::new(0, 0), Point::new(60, 84));
        face.set_fill("white");
        let corner = Text::new(Point::new(5, 13), format!("{}{suit}", RANKS[rank]));
        corner.set_align("left");
        corner.set_size(14);
        corner.set_fill(if "♥♦".contains(suit) { "red3" } else { "black" });
        Card { rank, face, corner }
    }

    /// Puts it at a place, on top of the other cards.
    fn lay(&self, win: &GraphWin, at: Point) {
        let from = self.face.get_center();
        for part in [Shape::from(&self.face), Shape::from(&self.corner)] {
            part.move_by(at.x - from.x, at.y - from.y);
            part.undraw();
            part.draw(win);
        }
    }

    fn fits(&self, other: &Card) -> bool {
        matches!(self.rank.abs_diff(other.rank), 1 | 12)
    }

    /// Follows the pointer until the button is let go, and says whether it then lies on the pile
    /// and fits there. Otherwise it goes back.
    fn drag(&self, win: &GraphWin, grip: Point, pile: &Card) -> bool {
        let home = self.face.get_center();
        loop {
            let is_held = win.is_mouse_down();
            if let Some(at) = win.get_pointer() {
                self.lay(win, Point::new(home.x + at.x - grip.x, home.y + at.y - grip.y));
            }
            if !is_held {
                break;
            }
            wait_for_input();
        }
        let is_played = self.face.overlaps(&pile.face) && self.fits(pile);
        self.lay(win, if is_played { PILE } else { home });
        is_played
    }
}

/// Plays one deal, until the player asks for another or closes the window.
fn play(win: &GraphWin) {
    let mut stock = Vec::new();
    for suit in "♠♥♦♣".chars() {
        stock.extend((0..RANKS.len()).map(|rank| Card::new(rank, suit)));
    }
    shuffle(&mut stock);
    let mut columns: Vec<Vec<Card>> = (0..7).map(|_| stock.drain(..5).collect()).collect();
    for (column, cards) in columns.iter().enumerate() {
        for (row, card) in cards.iter().enumerate() {
            card.lay(win, Point::new(45 + 70 * column, 55 + 28 * row));
        }
    }
    let mut pile = stock.remove(0);
    pile.lay(win, PILE);

    let turn = Button::new(STOCK, 60, 84, "").draw(win);
    turn.set_fill("steel blue");
    turn.set_text_color("white");
    let deal = Button::new(Point::new(445, 318), 100, 28, "New deal").draw(win);
    let status = Text::new(Point::new(225, 270), RULES).draw(win);
    status.set_align("left");
    status.set_wrap(270);
    status.set_fill("white");

    while win.is_open() {
        turn.set_text(format!("Turn\n{}", stock.len()));
        let can_play = columns.iter().filter_map(|cards| cards.last()).any(|card| card.fits(&pile));
        let left = columns.iter().flatten().count();
        if left == 0 {
            status.set_text("You win!");
        } else if stock.is_empty() && !can_play {
            status.set_text(format!("No more moves. Cards left: {left}"));
        }
        if left == 0 || stock.is_empty() {
            turn.deactivate();
        }

        wait_for_input();
        let Some(click) = win.check_mouse() else { continue };
        if deal.clicked(click) {
            return;
        }
        if turn.clicked(click) {
            pile = stock.remove(0);
            pile.lay(win, PILE);
        }
        for cards in &mut columns {
            let is_played =
                |card: &mut Card| card.face.contains(click) && card.drag(win, click, &pile);
            if let Some(card) = cards.pop_if(is_played) {
                pile = card;
            }
        }
    }
}

fn main() {
    let win = GraphWin::new("Solitaire", 510, 345);
    win.set_autoflush(false);
    win.set_background("dark green");
    while win.is_open() {
        win.clear();
        play(&win);
    }
}
