//! The public window: opening, closing and its picture.

mod input;

use std::fmt::{self, Display};
use std::panic::Location;
use std::sync::Arc;
use std::time::Instant;

use crate::engine::console::end_program;
use crate::engine::hints::Caller;
use crate::engine::runtime::{self, Runtime};
use crate::engine::window_state::{ClosedBy, SharedWindow, WindowState};
use crate::values::{
    Color, Coords, Error, ErrorKind, IntoColor, Number, OrPanic, Point, checked_size, finite,
    quoted,
};

/// A window to draw in. A program can have as many as it likes.
///
/// The window closes when this value and every [`handle`](Self::handle) to it are dropped, so a
/// function that makes one should return it.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::new("Hello", 300, 200);
/// win.set_background("white");
/// Text::new(Point::new(150, 100), "Click to close").draw(&win);
/// win.get_mouse();
/// ```
#[derive(Clone)]
#[must_use = "a window closes as soon as it is dropped; keep it in a variable"]
pub struct GraphWin(pub(crate) Arc<Opened>);

/// Shared by a window's handles, so that the last of them closes it.
pub(crate) struct Opened {
    pub runtime: Arc<Runtime>,
    pub window: Arc<SharedWindow>,
    at: (Instant, Caller),
}

impl GraphWin {
    /// Opens a window whose drawing area is `width` by `height` pixels.
    ///
    /// In Python: `GraphWin`.
    ///
    /// If there is no display, it says why on standard error and ends the program. On macOS only
    /// the main thread can open a window. One that is too large for the screen is shown smaller,
    /// with the same coordinates.
    ///
    /// # Panics
    /// If a side is not from 1 to 8,192.
    #[track_caller]
    pub fn new(title: impl Display, width: impl Number, height: impl Number) -> GraphWin {
        match GraphWin::try_new(title, width, height) {
            Err(error) if error.kind() != ErrorKind::Invalid => end_program(error),
            opened => opened.or_panic(),
        }
    }

    /// Like [`new`](Self::new), but gives an `Err` where that would end the program.
    ///
    /// ```no_run
    /// match graphwin::GraphWin::try_new("Chart", 400, 300) {
    ///     Ok(win) => win.set_background("white"),
    ///     Err(error) => println!("No chart today: {error}"),
    /// }
    /// ```
    #[track_caller]
    pub fn try_new(
        title: impl Display,
        width: impl Number,
        height: impl Number,
    ) -> Result<GraphWin, Error> {
        let size = checked_size("a window", width, height)?;
        let runtime = Runtime::current();
        let window = runtime.open(title.to_string(), size)?;
        Ok(GraphWin(Arc::new(Opened { runtime, window, at: (Instant::now(), Location::caller()) })))
    }

    /// Another handle to this same window, to keep in a struct or give to a mouse handler. A window
    /// cannot be copied, so `clone` does the same.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// struct Turtle {
    ///     win: GraphWin,
    /// }
    ///
    /// let win = GraphWin::default();
    /// let turtle = Turtle { win: win.handle() };
    /// ```
    pub fn handle(&self) -> GraphWin {
        GraphWin(self.0.clone())
    }

    /// Closes the window. Its shapes are undrawn, and can be drawn in another.
    ///
    /// In Python: `close`.
    pub fn close(&self) {
        self.0.runtime.close(&self.0.window, false);
    }

    /// False once the program or the player has closed the window.
    #[doc(alias = "isOpen")]
    pub fn is_open(&self) -> bool {
        self.0.runtime.is_open(&self.0.window)
    }

    /// True once the program or the player has closed the window.
    #[doc(alias = "isClosed")]
    pub fn is_closed(&self) -> bool {
        !self.is_open()
    }

    /// The width of the drawing area, in pixels.
    #[doc(alias = "getWidth")]
    pub fn get_width(&self) -> i32 {
        self.0.window.size.0
    }

    /// The height of the drawing area, in pixels.
    #[doc(alias = "getHeight")]
    pub fn get_height(&self) -> i32 {
        self.0.window.size.1
    }

    /// The middle of the drawing area, in the window's coordinates.
    pub fn get_center(&self) -> Point {
        self.0.runtime.driver.enter();
        self.coords().center(self.0.window.size)
    }

    /// Changes the words in the title bar.
    ///
    /// In Python: `master.title`.
    pub fn set_title(&self, title: impl Display) {
        let title = title.to_string();
        self.edit_frame(|state| state.title = title);
    }

    /// Moves the top-left corner of the window's frame to a place on the screen, or as near to it
    /// as keeps the whole window in sight.
    ///
    /// In Python: `master.geometry`.
    ///
    /// Wayland lets no program place its windows, and there this does nothing.
    #[track_caller]
    pub fn set_position(&self, x: impl Number, y: impl Number) {
        // X11 keeps positions in 16 bits.
        let place = [finite("x", x), finite("y", y)].map(|at| at.round().clamp(-16e3, 16e3) as i32);
        self.edit_frame(|state| [state.position, state.move_to] = [Some(place.into()); 2]);
    }

    /// Where the top-left corner of the window's frame is, or was when it closed. `None` on Wayland.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let panel = GraphWin::new("Panel", 300, 200);
    /// let field = GraphWin::new("Field", 400, 400);
    /// if let Some((x, y)) = panel.get_position() {
    ///     field.set_position(x + 320, y);
    /// }
    /// ```
    pub fn get_position(&self) -> Option<(i32, i32)> {
        self.0.runtime.driver.present(true);
        self.0.window.lock().position
    }

    /// Brings the window to the front and gives it the keyboard, even if it is minimised.
    ///
    /// In Python: `master.lift`.
    ///
    /// Wayland lets no program do that, and there this does nothing.
    pub fn raise(&self) {
        self.edit_frame(|state| state.raise_wanted = true);
    }

    /// Turns on or off the showing of each change as it is made. With it off, call `update()` after
    /// each frame.
    ///
    /// In Python: `autoflush=False`.
    ///
    /// At first it is on. Then, in a loop with no pause, each change to a shape after its first 12
    /// takes a millisecond, so that it is seen to move.
    ///
    /// With it off, nothing is held up, and nothing shows until [`update`](crate::update),
    /// [`flush`](Self::flush) or a call that asks for input, so an animation's frames are always whole.
    #[doc(alias = "autoflush")]
    #[track_caller]
    pub fn set_autoflush(&self, on: bool) {
        let caller = Location::caller();
        self.0.runtime.edit(&self.0.window, |state| {
            if on && !state.scene.autoflush() {
                state.watch.note_flush();
            }
            state.watch.autoflush_off_at = (!on).then_some(caller);
            state.scene.set_autoflush(on);
        });
    }

    /// Shows this window's latest changes, and returns once they are on the screen.
    ///
    /// In Python: `flush`.
    pub fn flush(&self) {
        self.0.runtime.update(Some(&self.0.window));
    }

    /// The same as [`flush`](Self::flush).
    ///
    /// In Python: `update`.
    pub fn update(&self) {
        self.flush();
    }

    /// Paints the whole window again. It is here for ported programs; the library never needs it.
    ///
    /// In Python: `redraw`.
    pub fn redraw(&self) {
        self.0.window.lock().scene.touch_everything();
        self.flush();
    }

    /// Sets the colour behind all the shapes. At first it is `"#d9d9d9"`.
    #[doc(alias = "setBackground")]
    #[track_caller]
    pub fn set_background(&self, color: impl IntoColor) {
        let color = color.into_color();
        self.draw_with(|state| {
            if std::mem::replace(&mut state.scene.background, color) != color {
                state.scene.touch_everything();
            }
        });
    }

    /// Gives the window coordinates of your own: (`x1`, `y1`) is the bottom-left pixel and
    /// (`x2`, `y2`) the top-right one. Shapes that are already drawn move to match.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::new("Tic-Tac-Toe", 300, 300);
    /// win.set_coords(0, 0, 3, 3);
    /// Line::new(Point::new(1, 0), Point::new(1, 3)).draw(&win);
    /// ```
    ///
    /// # Panics
    /// If the two x values, or the two y values, are equal.
    #[doc(alias = "setCoords")]
    #[track_caller]
    pub fn set_coords(&self, x1: impl Number, y1: impl Number, x2: impl Number, y2: impl Number) {
        let coords =
            Coords::spanning(Point::new(x1, y1), Point::new(x2, y2), self.0.window.size).or_panic();
        self.0.runtime.edit(&self.0.window, |state| state.scene.set_coords(coords));
    }

    /// The pixel at a position in the window's own coordinates.
    #[doc(alias = "toScreen")]
    #[track_caller]
    pub fn to_screen(&self, x: impl Number, y: impl Number) -> (i32, i32) {
        let pixel = self.coords().to_pixel(Point::new(x, y));
        (pixel.x as i32, pixel.y as i32)
    }

    /// The position of a pixel in the window's own coordinates.
    #[doc(alias = "toWorld")]
    #[track_caller]
    pub fn to_world(&self, x: impl Number, y: impl Number) -> (f64, f64) {
        let place = self.coords().to_world(Point::new(x, y));
        (place.x, place.y)
    }

    /// Colours the one pixel at a position in the window's own coordinates.
    ///
    /// In Python: `plot`.
    #[track_caller]
    pub fn plot(&self, x: impl Number, y: impl Number, color: impl IntoColor) {
        self.plot_in(None, Point::new(x, y), color.into_color());
    }

    /// Colours one pixel, taking no notice of [`set_coords`](Self::set_coords).
    #[doc(alias = "plotPixel")]
    #[track_caller]
    pub fn plot_pixel(&self, x: impl Number, y: impl Number, color: impl IntoColor) {
        self.plot_in(Some(Coords::Pixels), Point::new(x, y), color.into_color());
    }

    /// Undraws every shape and erases every plotted pixel.
    pub fn clear(&self) {
        self.0.runtime.edit(&self.0.window, |state| state.scene.clear());
    }

    /// The title, the icon and the like change whether or not autoflush is on.
    pub(crate) fn edit_frame(&self, change: impl FnOnce(&mut WindowState)) {
        self.0.runtime.driver.enter();
        change(&mut self.0.window.lock());
        self.0.runtime.driver.changed();
    }

    fn coords(&self) -> Coords {
        self.0.window.lock().scene.coords
    }

    #[track_caller]
    fn plot_in(&self, coords: Option<Coords>, place: Point, color: Color) {
        self.draw_with(|state| {
            let at = coords.unwrap_or(state.scene.coords).to_pixel(place);
            if let Some(pixel) = color.pixel() {
                state.scene.plot(at.x as i32, at.y as i32, pixel);
            }
        });
    }

    /// Draws, unless the window is closed. Only the program can be blamed for a close of its own.
    #[inline]
    #[track_caller]
    pub(crate) fn draw_with<T>(&self, draw: impl FnOnce(&mut WindowState) -> T) -> Option<T> {
        let drawn = self.0.runtime.edit(&self.0.window, |state| match state.closed_by {
            None => Ok(Some(draw(state))),
            Some(ClosedBy::Player) => Ok(None),
            Some(ClosedBy::Program) => Err(quoted(&state.title)),
        });
        match &drawn {
            Ok(Some(_)) => runtime::note_activity(),
            Ok(None) => self.0.runtime.note_unseen("drawing"),
            Err(title) => panic!(
                "cannot draw in the window {title}, because this program has closed it; \
                 call close() later, or open a new window"
            ),
        }
        drawn.ok()?
    }
}

/// A window of 200 by 200 pixels, titled `Graphics Window`.
///
/// In Python: `GraphWin()`.
impl Default for GraphWin {
    #[track_caller]
    fn default() -> GraphWin {
        GraphWin::new("Graphics Window", 200, 200)
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        self.runtime.let_go(&self.window, self.at);
    }
}

/// As in Python: `GraphWin('Title', 300, 200)`, or `<Closed GraphWin>`.
impl Display for GraphWin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (state, (width, height)) = (self.0.window.lock(), self.0.window.size);
        let title = state.is_open().then(|| state.title.clone());
        drop(state);
        match title {
            Some(title) => write!(out, "GraphWin('{title}', {width}, {height})"),
            None => out.write_str("<Closed GraphWin>"),
        }
    }
}

impl fmt::Debug for GraphWin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}
