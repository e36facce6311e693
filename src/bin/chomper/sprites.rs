//! What is on the sprite sheet, `data/chomper.png`.

/// A place on the sheet, counted in tiles from the left.
pub type Sprite = usize;

pub const CHOMPER_RIGHT: &[Sprite] = &[0, 1];
pub const CHOMPER_LEFT: &[Sprite] = &[2, 3];
pub const RED_GHOST_RIGHT: &[Sprite] = &[4, 5];
pub const RED_GHOST_LEFT: &[Sprite] = &[6, 7];
pub const BLUE_GHOST: &[Sprite] = &[8, 9];
pub const WHITE_GHOST: &[Sprite] = &[10, 11];
pub const EYES_RIGHT: &[Sprite] = &[12];
pub const EYES_LEFT: &[Sprite] = &[13];
pub const SMALL_PELLET: Sprite = 14;
pub const BIG_PELLET: Sprite = 15;
pub const WALL: Sprite = 16;
pub const HOLLOW_BIG_PELLET: Sprite = 17;
pub const RETURN_MARK: Sprite = 18;
pub const CHOMPER_DYING: &[Sprite] = &[19, 20, 21, 22, 23];
