//! Tests a program with no display, on the engine that runs `GRAPHWIN_SCRIPT`.
//!
//! Each test has windows, a clock and a seed of its own, so tests run in parallel. Time is
//! virtual: [`sleep`](crate::sleep) and [`update_at`](crate::update_at) cost nothing. Each move
//! returns once the program has dealt with it.
//!
//! ```
//! use graphwin::testing::App;
//! use graphwin::*;
//!
//! fn counter() {
//!     let win = GraphWin::new("Counter", 200, 100);
//!     let label = Text::new(Point::new(100, 50), 0).draw(&win);
//!     for count in 1.. {
//!         win.get_mouse();
//!         label.set_text(count);
//!     }
//! }
//!
//! let app = App::start(counter);
//! let win = app.window("Counter");
//! win.click_text("0");
//! win.click(5, 5);
//! assert_eq!(win.texts(), ["2"]);
//! ```
//!
//! The program must use the library from the thread that it is started on, and end by returning:
//! `std::process::exit` would end all the tests.
#![cfg_attr(not(feature = "command"), allow(dead_code, reason = "some is only for `grading`"))]

mod app;
mod awake;
#[cfg(feature = "command")]
#[doc(hidden)]
pub mod grading;
mod headless;
mod hook;
mod judge;
#[allow(missing_docs, reason = "only `grading` shows any of it")]
mod link;
mod play;
mod protocol;
mod real_sleeps;
mod recorder;
mod report_file;
mod script;
mod script_run;
mod settings;
mod text_file;
mod thread_usage;
mod turn;
mod virtual_clock;

pub use app::{App, Window};
pub use headless::headless;
pub use judge::report::Report;
pub use play::play;
pub use protocol::Drawn;
