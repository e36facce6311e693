//! Draws a game. Only what has changed is touched, which keeps a frame cheap.

use graphwin::*;

use crate::entity::{TILE, WORLD_WIDTH};
use crate::game::{ChomperGame, Phase, ROW_LENGTH};
use crate::shared::widgets::{align_left, align_right};
use crate::sprites::{self, SCALE, Sprite, WALL};
use graphwin_common::best_score::BestScore;

// In world pixels.
const WORLD_HEIGHT: i32 = 80;
const MAP_LEFT: i32 = 2;
const MAP_TOP: i32 = 12;
const CORRIDOR: i32 = MAP_TOP + TILE;

pub struct View {
    pub win: GraphWin,
    sheet: Vec<Image>,
    /// The pellets, then the ghost, then the player.
    actors: Vec<Actor>,
    score: Text,
    multiplier: Text,
    high_score: Text,
    banner: Text,
    hint: Text,
}

/// A sprite on the screen, and its left edge in world pixels.
type Actor = Option<(Sprite, i32, Image)>;

/// The screen point on which a tile with this top-left corner is centred.
fn center(x: i32, y: i32) -> Point {
    Point::new(x * SCALE + TILE * SCALE / 2, y * SCALE + TILE * SCALE / 2)
}

/// Makes an empty white label in the middle of a row of screen pixels.
fn label(win: &GraphWin, y: i32, size: i32) -> Text {
    let text = Text::new(Point::new(win.get_width() / 2, y), "");
    text.set_face("courier");
    text.set_style("bold");
    text.set_size(size);
    text.set_text_color("white");
    text.draw(win)
}

/// Sets a label's words, and says whether they changed.
fn write(label: &Text, words: &str) -> bool {
    let is_new = label.get_text() != words;
    if is_new {
        label.set_text(words);
    }
    is_new
}

impl View {
    pub fn open() -> View {
        let win = GraphWin::new("1D Chomper", WORLD_WIDTH * SCALE, WORLD_HEIGHT * SCALE);
        win.set_autoflush(false);
        win.set_key_repeat(false);
        win.set_background("black");
        let sheet = sprites::load();
        for tile in 0..ROW_LENGTH as i32 {
            for y in [MAP_TOP, CORRIDOR + TILE] {
                sheet[WALL as usize].clone().draw(&win).move_to(center(MAP_LEFT + tile * TILE, y));
            }
        }
        // A line of size 20 is 32 pixels tall: these hang from world y = 1, or stand on y = 75.
        let (top_row, bottom_row) = (SCALE + 16, 75 * SCALE - 16);
        View {
            sheet,
            actors: vec![None; ROW_LENGTH + 2],
            score: label(&win, top_row, 20),
            multiplier: label(&win, top_row, 20),
            high_score: label(&win, top_row, 20),
            banner: label(&win, bottom_row, 20),
            hint: label(&win, 184, 12),
            win,
        }
    }

    pub fn show(&mut self, game: &ChomperGame, best: &BestScore) {
        let mut wanted = Vec::new();
        for (tile, pellet) in (0..).zip(game.pellets) {
            wanted.push((sprites::of_pellet(pellet), MAP_LEFT + tile * TILE));
        }
        wanted.push((Some(sprites::of_ghost(&game.ghost)), game.ghost.entity.x));
        wanted.push((Some(sprites::of_player(&game.player)), game.player.entity.x));
        let mut has_drawn = false;
        for (index, (sprite, x)) in wanted.into_iter().enumerate() {
            has_drawn |= self.place(index, sprite, x);
        }
        // A new image goes on top, but the ghost and the player belong there.
        if has_drawn {
            for (_, _, image) in self.actors[ROW_LENGTH..].iter().flatten() {
                image.raise();
            }
        }
        self.show_labels(game, best);
    }

    /// Makes one actor show a sprite at a place, and says whether that took a new image.
    fn place(&mut self, index: usize, sprite: Option<Sprite>, x: i32) -> bool {
        let actor = &mut self.actors[index];
        if let Some((_, _, image)) = actor.take_if(|(shown, _, _)| Some(*shown) != sprite) {
            image.undraw();
        }
        match (actor.as_mut(), sprite) {
            (Some((_, shown_x, image)), _) if *shown_x != x => {
                image.move_to(center(x, CORRIDOR));
                *shown_x = x;
                false
            }
            (None, Some(sprite)) => {
                let image = self.sheet[sprite as usize].clone();
                image.move_to(center(x, CORRIDOR));
                *actor = Some((sprite, x, image.draw(&self.win)));
                true
            }
            _ => false,
        }
    }

    fn show_labels(&self, game: &ChomperGame, best: &BestScore) {
        if write(&self.score, &format!("Score: {}", game.score)) {
            align_left(&self.score, SCALE);
        }
        if write(&self.multiplier, &format!("x{}", game.multiplier)) {
            align_left(&self.multiplier, 110 * SCALE);
        }
        if write(&self.high_score, &format!("HI: {}", best.value)) {
            align_right(&self.high_score, 316 * SCALE);
        }
        let (banner, hint) = match game.phase {
            Phase::Waiting => ("Press Space or click to start, and to turn round", ""),
            Phase::Playing => ("", ""),
            Phase::Paused => ("Paused", "Press P or Space to go on"),
            Phase::Over(_) => ("Game Over", "Press Space to play again"),
        };
        write(&self.banner, banner);
        write(&self.hint, best.trouble.filter(|_| game.phase != Phase::Playing).unwrap_or(hint));
    }
}
