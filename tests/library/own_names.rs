//! A textbook program has these names of its own, and brings them in by a glob beside the root's.

use graphwin::*;
use widgets::*;

mod widgets {
    pub struct Button(pub i32);
    pub struct Sector(pub i32);

    pub fn choice() -> i32 {
        3
    }

    pub fn input() -> i32 {
        4
    }
}

#[test]
fn the_root_leaves_the_names_of_the_additions_free() {
    assert_eq!(Point::new(Button(1).0 + Sector(2).0, choice() + input()), Point::new(3, 7));
}
