//! The public window: its mouse and keyboard.

use std::cell::RefCell;
use std::rc::Rc;

use super::GraphWin;
use crate::engine::console::end_program;
use crate::engine::scene::{Event, Source};
use crate::values::{Error, IntoKey, Key, Point, Rect};

impl GraphWin {
    /// Waits for a click, and says where it was. Clicks made before this call do not count, unless it
    /// follows straight on from another `get_mouse`.
    ///
    /// If the player closes the window instead, the program ends with a short message.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// Line::new(win.get_mouse(), win.get_mouse()).draw(&win);
    /// ```
    #[doc(alias = "getMouse")]
    pub fn get_mouse(&self) -> Point {
        self.try_get_mouse().unwrap_or_else(|error| end_program(error))
    }

    /// Like [`get_mouse`](Self::get_mouse), but a closed window is an `Err` for you to handle.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// while let Ok(click) = win.try_get_mouse() {
    ///     Circle::new(click, 5).draw(&win);
    /// }
    /// ```
    pub fn try_get_mouse(&self) -> Result<Point, Error> {
        let click = self.0.runtime.wait_for(&self.0.window, Source::Clicks)?;
        Ok(self.coords().to_world(click.place().unwrap_or_default()))
    }

    /// The oldest click that has not been read, or `None`. It never waits.
    ///
    /// A program that keeps asking loses no click. Of those that come while it does not ask for
    /// half a second or more, only the latest is kept.
    #[doc(alias = "checkMouse")]
    #[track_caller]
    pub fn check_mouse(&self) -> Option<Point> {
        self.poll(Source::Clicks)?.place().map(|at| self.coords().to_world(at))
    }

    /// Whether the click that was read last was the second of a double click, with no key between.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// Text::new(win.get_mouse(), "You win!").draw(&win);
    /// // A double click must not take the message away before it has been seen.
    /// win.get_mouse();
    /// while win.was_double_click() {
    ///     win.get_mouse();
    /// }
    /// ```
    pub fn was_double_click(&self) -> bool {
        self.0.window.lock().input.was_double_click
    }

    /// Like [`check_mouse`](Self::check_mouse), for the right button. On macOS a click with Ctrl
    /// held is one too.
    #[track_caller]
    pub fn check_right_mouse(&self) -> Option<Point> {
        self.poll(Source::RightClicks)?.place().map(|at| self.coords().to_world(at))
    }

    /// Whether the left button is held down right now, after a click in this window.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// let ball = Circle::new(win.get_mouse(), 10).draw(&win);
    /// while win.is_mouse_down() {
    ///     if let Some(pointer) = win.get_pointer() {
    ///         ball.move_to(pointer);
    ///     }
    ///     update_at(60);
    /// }
    /// ```
    #[track_caller]
    pub fn is_mouse_down(&self) -> bool {
        self.poll(Source::MouseButton) == Some(Event::MouseDown)
    }

    /// How many notches the wheel has turned since this was last called: positive for scrolling up,
    /// negative for down, and 0 for none. Scrolling on a touchpad counts too.
    #[track_caller]
    pub fn check_wheel(&self) -> i32 {
        if let Some(Event::Wheel(notches)) = self.poll(Source::Wheel) { notches } else { 0 }
    }

    /// Throws away the clicks, keys and turns of the wheel that have not been read.
    pub fn clear_input(&self) {
        self.0.runtime.discard(&self.0.window);
    }

    /// Waits for a key. Keys pressed before this call do not count.
    ///
    /// If the player closes the window instead, the program ends with a short message.
    #[doc(alias = "getKey")]
    #[track_caller]
    pub fn get_key(&self) -> Key {
        self.try_get_key().unwrap_or_else(|error| end_program(error))
    }

    /// Like [`get_key`](Self::get_key), but a closed window is an `Err` for you to handle.
    #[track_caller]
    pub fn try_get_key(&self) -> Result<Key, Error> {
        let event = self.0.runtime.wait_for(&self.0.window, Source::Keys)?;
        Ok(event.stroke().expect("that queue holds only keys").key)
    }

    /// The oldest key that has not been read, or `None`. It never waits, and keeps keys as
    /// [`check_mouse`](Self::check_mouse) keeps clicks.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// while win.check_key() != Some(Key::Escape) {
    ///     update_at(30);
    /// }
    /// ```
    #[doc(alias = "checkKey")]
    #[track_caller]
    pub fn check_key(&self) -> Option<Key> {
        Some(self.poll(Source::Keys)?.stroke()?.key)
    }

    /// Like [`check_key`](Self::check_key), but gives the key's [name](Key::name), or `""` for
    /// none, as Python's `checkKey` does.
    ///
    /// In Python: `checkKey`.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// while win.check_key_name() != "q" {
    ///     update_at(30);
    /// }
    /// ```
    #[track_caller]
    pub fn check_key_name(&self) -> String {
        self.check_key().map(|key| key.name()).unwrap_or_default()
    }

    /// What was held down with the key that was read last: `Key::Control`, `Key::Alt` or `None`.
    ///
    /// On macOS, Command counts as Control, and Option as Alt. If both were held, it is Control.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// if win.get_key() == 'q' && win.get_modifier() == Some(Key::Control) {
    ///     win.close();
    /// }
    /// ```
    pub fn get_modifier(&self) -> Option<Key> {
        self.0.window.lock().input.modifier
    }

    /// Whether a key is held down right now, for games that steer while you hold it.
    ///
    /// Under a layout such as Russian or Greek, the key where W would be also counts as `'w'`.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// let ship = Circle::new(Point::new(100, 100), 8).draw(&win);
    /// while win.is_open() {
    ///     if win.is_key_down(Key::Left) || win.is_key_down('a') {
    ///         ship.move_by(-2, 0);
    ///     }
    ///     update_at(60);
    /// }
    /// ```
    #[track_caller]
    pub fn is_key_down(&self, key: impl IntoKey) -> bool {
        let key = key.into_key().lowercase();
        self.poll(Source::Held(key)) == Some(Event::Hold(key))
    }

    /// Whether holding a key down gives it again and again, as it does at first. A repeat comes
    /// only once the last has been read, so a slow loop stops when the key is let go.
    pub fn set_key_repeat(&self, on: bool) {
        self.0.window.lock().input.ignores_repeats = !on;
    }

    /// Where the mouse pointer is, or `None` if it is not over this window.
    #[track_caller]
    pub fn get_pointer(&self) -> Option<Point> {
        let pointer = self.poll(Source::Pointer)?.place()?;
        let area = Rect::new(0, 0, self.get_width(), self.get_height());
        area.contains(pointer.x as i32, pointer.y as i32).then(|| self.coords().to_world(pointer))
    }

    /// Whether keys go to this window.
    #[track_caller]
    pub fn has_focus(&self) -> bool {
        self.poll(Source::Focus) == Some(Event::Focus(true))
    }

    /// Calls a function of yours for each click. It runs on your own thread, inside library calls that
    /// wait, check for input or show a frame. The clicks still reach
    /// [`check_mouse`](Self::check_mouse) too.
    ///
    /// As in graphics.py, the point is in pixels; [`to_world`](Self::to_world) converts it.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// let ball = Circle::new(Point::new(100, 100), 8).draw(&win);
    /// win.set_mouse_handler(move |click| ball.move_to(click));
    /// while win.is_open() {
    ///     wait_for_input();
    /// }
    /// ```
    #[doc(alias = "setMouseHandler")]
    pub fn set_mouse_handler(&self, handler: impl FnMut(Point) + 'static) {
        self.0.runtime.set_mouse_handler(&self.0.window, Rc::new(RefCell::new(handler)));
    }

    #[track_caller]
    fn poll(&self, source: Source) -> Option<Event> {
        self.0.runtime.poll(&self.0.window, source)
    }
}
