//! Draws a game. Only what has changed is touched, which keeps a frame cheap.

use graphwin::*;

use crate::effects;
use crate::entity::{TILE, WORLD_WIDTH};
use crate::game::{Award, ChomperGame, ROW_LENGTH};
use crate::labels::{Labels, arcade_text};
use crate::sprites::{CHOMPER_RIGHT, RETURN_MARK, Sprite, WALL};

/// Screen pixels for each world pixel.
const SCALE: i32 = 3;

// In world pixels.
const WORLD_HEIGHT: i32 = 80;
const MAP_LEFT: i32 = 2;
const MAP_TOP: i32 = 12;
const CORRIDOR: i32 = MAP_TOP + TILE;

pub struct View {
    pub win: GraphWin,
    sheet: Vec<Image>,
    /// The pellets, then the ghost's return mark, the ghost and the player.
    actors: Vec<Actor>,
    points: Vec<(Award, Text)>,
    pub labels: Labels,
}

/// An image in the corridor, and the sprite that it shows, if any.
struct Actor {
    image: Image,
    sprite: Option<Sprite>,
}

/// The screen point on which a tile with this top-left corner is centred.
fn center(x: i32, y: i32) -> Point {
    Point::new(x * SCALE + TILE * SCALE / 2, y * SCALE + TILE * SCALE / 2)
}

fn blank() -> Image {
    Image::new(center(0, CORRIDOR), 1, 1)
}

/// Every sprite, at its size on the screen.
fn load_sheet() -> Vec<Image> {
    let sheet = Image::from_bytes(Point::new(0, 0), include_bytes!("../../../data/chomper.png"))
        .expect("the built-in sprite sheet is a valid picture");
    let sprite = |place| sheet.crop(place * TILE, 0, TILE, TILE).scaled(SCALE);
    (0..sheet.get_width() / TILE).map(sprite).collect()
}

impl View {
    pub fn open() -> View {
        let win = GraphWin::new("1D Chomper", WORLD_WIDTH * SCALE, WORLD_HEIGHT * SCALE);
        win.set_autoflush(false);
        win.set_key_repeat(false);
        win.set_background("black");
        let sheet = load_sheet();
        win.set_icon(&sheet[CHOMPER_RIGHT[0]]);
        for tile in 0..ROW_LENGTH as i32 {
            for y in [MAP_TOP, CORRIDOR + TILE] {
                sheet[WALL].clone().draw(&win).move_to(center(MAP_LEFT + tile * TILE, y));
            }
        }
        let actor = |_| Actor { image: blank().draw(&win), sprite: None };
        let actors = (0..ROW_LENGTH + 3).map(actor).collect();
        View { sheet, actors, points: Vec::new(), labels: Labels::draw(&win), win }
    }

    pub fn show(&mut self, game: &ChomperGame) {
        let mut wanted = Vec::new();
        for (tile, pellet) in (0..).zip(game.pellets) {
            wanted.push((effects::pellet_sprite(game, pellet), MAP_LEFT + tile * TILE));
        }
        wanted.push(effects::return_mark(game).map_or((None, 0), |x| (Some(RETURN_MARK), x)));
        wanted.push((Some(game.ghost.entity.sprite()), effects::ghost_x(&game.ghost)));
        wanted.push((Some(effects::player_sprite(game)), game.player.entity.x));
        for (actor, (sprite, x)) in self.actors.iter_mut().zip(wanted) {
            if actor.sprite != sprite {
                actor.sprite = sprite;
                actor.image.set_picture(&sprite.map_or_else(blank, |it| self.sheet[it].clone()));
            }
            if actor.image.get_center() != center(x, CORRIDOR) {
                actor.image.move_to(center(x, CORRIDOR));
            }
        }
        self.show_points(game);
    }

    /// A pellet's points rise through the upper wall. The ghost's sink through the lower one, so
    /// that the two never cover each other.
    fn show_points(&mut self, game: &ChomperGame) {
        let mut old = std::mem::take(&mut self.points);
        for (award, progress) in effects::points_on_show(game) {
            let text = match old.iter().position(|(shown, _)| *shown == award) {
                Some(index) => old.swap_remove(index).1,
                None => {
                    let (size, color) =
                        if award.is_for_ghost { (20, "cyan") } else { (12, "white") };
                    let text = arcade_text(size, color);
                    text.set_text(format!("+{}", award.points));
                    text.draw(&self.win)
                }
            };
            let start = center(MAP_LEFT + award.x, CORRIDOR);
            let margin = f64::from(text.get_width() / 2);
            let x = start.x.min(f64::from(self.win.get_width()) - margin).max(margin);
            let distance = 34.0 + 20.0 * progress;
            let place =
                Point::new(x, start.y + if award.is_for_ghost { distance } else { -distance });
            if text.get_center() != place {
                text.move_to(place);
            }
            self.points.push((award, text));
        }
        old.into_iter().for_each(|(_, text)| text.undraw());
    }
}
