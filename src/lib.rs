//! A first graphics library, after John Zelle's `graphics.py`.
//!
//! Your program owns `main`. It opens windows, draws shapes that stay drawn, and asks for input.
//! There is no frame function, no `mut` on shapes, and no lifetimes.
//!
//! ```no_run
//! use graphwin::*;
//!
//! let panel = GraphWin::new("Panel", 300, 200);
//! let field = GraphWin::new("Field", 400, 400);
//! let exit = Rectangle::new(Point::new(220, 165), Point::new(295, 195)).draw(&panel);
//! exit.set_fill("red");
//! let ball = Circle::new(Point::new(200, 200), 12.5).draw(&field);
//!
//! while panel.is_open() {
//!     wait_for_input();
//!     if panel.check_mouse().is_some_and(|click| exit.contains(click)) {
//!         break;
//!     }
//!     if let Some(click) = field.check_mouse() {
//!         ball.move_to(click);
//!     }
//! }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Open a window, and read its clicks and keys | [`GraphWin`], [`Key`], [`wait_for_input`] |
//! | Draw | [`Point`], [`Line`], [`Rectangle`], [`Oval`], [`Circle`], [`Polygon`], [`Text`], [`Image`] |
//! | Let the player type | [`Entry`] |
//! | Keep different shapes in one list | [`Shape`] |
//! | Choose a colour | a name such as `"light blue"`, [`color_rgb`], [`Color`] |
//! | Animate | [`update_at`], [`sleep`], [`clock`] |
//! | Roll dice | [`random`], [`randrange`], [`seed`] |
//! | Add buttons, groups, arcs, fonts or sound | [`more`] |
//! | Test a program with no display | [`testing`] |
//!
//! The command `graphwin doc` opens the manual, with a tutorial and Python beside Rust.
//!
//! Names are those of `graphics.py` in snake_case, and a search for the Python name finds them.
//! Every number argument takes any integer or float type. A mistake, such as an unknown colour or
//! a coordinate that is NaN, panics at your own line with a message that says how to fix it.

// Each uses only those above it.
mod values;

mod engine;

mod facade;

pub mod testing;

// The Rust in the manual is compiled with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/index.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/porting.md")]
#[doc = include_str!("../docs/more.md")]
#[doc = include_str!("../docs/scripts.md")]
struct Manual;

pub use facade::functions::{
    clock, get_seed, random, randrange, seed, sleep, update, update_at, wait_for_input,
};
pub use facade::more;
pub use facade::shapes::{Circle, Dot, Entry, Image, Line, Oval, Polygon, Rectangle, Shape, Text};
pub use facade::window::GraphWin;
pub use values::{Color, Error, ErrorKind, IntoColor, IntoKey, Key, Number, Point, color_rgb};
