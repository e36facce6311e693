//! The Rust face of the engine, in which whatever goes wrong fails the test.

use std::process::Termination;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::judge::program::Program;
use super::link::thread::ThreadLink;
use super::protocol::{Action, Drawn, Ending, Move, Setup, Shape, WindowInfo};
use super::settings;
use crate::engine::lock;
use crate::engine::scene::{Click, Event, Keystroke};
use crate::facade::shapes::Image;
use crate::values::{Color, Error, IntoKey, Number, OrPanic, Point, in_range, quoted};

/// A program running under a test. It is ended when this and its [`Window`]s are dropped.
///
/// Any move panics if the program crashes or hangs during it.
pub struct App {
    program: Arc<Mutex<Program>>,
}

/// The test may itself have changed a shape since the last move, so nothing known is relied on.
fn up_to_date(program: &Mutex<Program>) -> MutexGuard<'_, Program> {
    let mut program = lock(program);
    program.make_move(Move::Nothing);
    program
}

/// False if the program left an input unread.
#[track_caller]
fn make_move(program: &Mutex<Program>, next: Move) -> bool {
    let mut program = lock(program);
    let was_read = program.make_move(next);
    if let Some(Ending::Failed(how)) = program.ending() {
        panic!("the program {how}");
    }
    was_read
}

impl App {
    /// Starts a program, such as your `main`, with seed 0. Returns when it first waits.
    #[track_caller]
    pub fn start<R: Termination>(program: impl FnOnce() -> R + Send + 'static) -> App {
        App::start_seeded(0, program)
    }

    /// Like [`start`](Self::start), with a seed for [`random`](crate::random).
    #[track_caller]
    pub fn start_seeded<R: Termination>(
        seed: u64,
        program: impl FnOnce() -> R + Send + 'static,
    ) -> App {
        let timeout = settings::timeout().map_err(Error::invalid).or_panic();
        let setup = Setup { seed, timeout, ..Setup::default() };
        let program = Arc::new(Mutex::new(Program::start(ThreadLink::start(setup, program))));
        make_move(&program, Move::Nothing);
        App { program }
    }

    /// The newest window with this title.
    ///
    /// # Panics
    /// If there has been none.
    #[track_caller]
    pub fn window(&self, title: &str) -> Window {
        let window = up_to_date(&self.program).window_titled(title).cloned();
        let Some(window) = window else {
            let (title, open) = (quoted(title), all_quoted(&self.titles()));
            panic!("no window is titled {title}; the open ones are {open}");
        };
        Window { program: self.program.clone(), window }
    }

    /// The titles of the open windows, oldest first.
    pub fn titles(&self) -> Vec<String> {
        up_to_date(&self.program).open_windows().map(|window| window.title.clone()).collect()
    }

    /// Lets the program's clock run for some milliseconds.
    #[track_caller]
    pub fn wait(&self, milliseconds: impl Number) {
        let milliseconds = in_range("the time to wait", milliseconds, 0.0..=f64::MAX);
        let time = Duration::from_nanos((milliseconds * 1e6).round() as u64);
        make_move(&self.program, Move::PassTime(time));
    }

    /// Types a line in the console, for [`input`](crate::more::input).
    #[track_caller]
    pub fn answer(&self, line: &str) {
        if !make_move(&self.program, Move::Answer { line: line.to_string(), nowait: false }) {
            eprintln!("note: the program did not read the line {}", quoted(line));
        }
    }

    /// The sounds that began after the last input, or were playing then, and have not been stopped.
    /// Each is named by its path, or is `"beep"` or `"from_bytes"`.
    pub fn sounds(&self) -> Vec<String> {
        lock(&self.program).sounds()
    }

    /// Whether the program has come to its end.
    pub fn has_exited(&self) -> bool {
        up_to_date(&self.program).ending() == Some(&Ending::Exited)
    }
}

/// One of an [`App`]'s windows, as its player meets it. Positions are in pixels.
///
/// A move panics if the window is closed.
pub struct Window {
    program: Arc<Mutex<Program>>,
    window: WindowInfo,
}

impl Window {
    /// Clicks a pixel.
    #[track_caller]
    pub fn click(&self, x: impl Number, y: impl Number) {
        self.give(Action::Click(Click { at: Point::new(x, y), is_double: false }));
    }

    /// Clicks a pixel twice, so that [`was_double_click`](crate::GraphWin::was_double_click) is
    /// true of the second.
    #[track_caller]
    pub fn double_click(&self, x: impl Number, y: impl Number) {
        let second = Click { at: Point::new(x, y), is_double: true };
        self.click(x, y);
        if self.is_open() {
            self.give(Action::Click(second));
        }
    }

    /// Clicks a pixel with the right button.
    #[track_caller]
    pub fn right_click(&self, x: impl Number, y: impl Number) {
        self.give(Action::RightClick(Point::new(x, y)));
    }

    /// Clicks a pixel, and keeps the button down until [`release_mouse`](Self::release_mouse).
    #[track_caller]
    pub fn press_mouse(&self, x: impl Number, y: impl Number) {
        self.give(Action::PressMouse(Point::new(x, y)));
    }

    /// Lets the left button go.
    #[track_caller]
    pub fn release_mouse(&self) {
        self.give(Action::Event(Event::Release));
    }

    /// Presses the button at one pixel, moves to another in four steps, and lets it go.
    #[track_caller]
    pub fn drag(&self, from: Point, to: Point) {
        self.give(Action::Drag(from.checked(), to.checked()));
    }

    /// Turns the wheel: positive scrolls up, and negative down.
    #[track_caller]
    pub fn wheel(&self, notches: i32) {
        self.give(Action::Event(Event::Wheel(notches)));
    }

    /// Clicks the centre of the first visible Text that reads exactly so.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn click_text(&self, text: &str) {
        let texts = up_to_date(&self.program).texts(self.window.id);
        let Some(visible) = texts.iter().find(|visible| visible.text == text) else {
            let (text, shown) = (quoted(text), all_quoted(&self.texts()));
            panic!("no visible text reads {text}; the window shows {shown}");
        };
        self.click(visible.center.x, visible.center.y);
    }

    /// Types characters, one at a time.
    #[track_caller]
    pub fn type_text(&self, text: &str) {
        self.give(Action::Type(text.to_string()));
    }

    /// Presses a key and lets it go.
    #[track_caller]
    pub fn key(&self, key: impl IntoKey) {
        self.give(Action::Key(Keystroke::plain(key.into_key())));
    }

    /// Holds a key down, or lets it go, as [`is_key_down`](crate::GraphWin::is_key_down) sees it.
    #[track_caller]
    pub fn set_key_down(&self, key: impl IntoKey, is_down: bool) {
        let key = key.into_key();
        self.give(Action::Event(if is_down { Event::Hold(key) } else { Event::LetGo(key) }));
    }

    /// Moves the pointer to a pixel.
    #[track_caller]
    pub fn move_pointer(&self, x: impl Number, y: impl Number) {
        self.give(Action::Event(Event::Pointer(Some(Point::new(x, y)))));
    }

    /// Gives the window the focus, or takes it away. A click or a key gives it too.
    #[track_caller]
    pub fn set_focus(&self, has_focus: bool) {
        self.give(Action::Event(Event::Focus(has_focus)));
    }

    /// Presses the close box.
    #[track_caller]
    pub fn close(&self) {
        self.give(Action::Event(Event::Close));
    }

    /// Whether the window is still open.
    pub fn is_open(&self) -> bool {
        up_to_date(&self.program).is_open(self.window.id)
    }

    /// The width and the height.
    pub fn size(&self) -> (i32, i32) {
        self.window.size
    }

    /// Whether some visible Text or Entry contains these words.
    pub fn shows(&self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    /// The words of each visible Text and Entry, from the bottom of the stack up.
    pub fn texts(&self) -> Vec<String> {
        up_to_date(&self.program).texts(self.window.id).iter().map(|it| it.text.clone()).collect()
    }

    /// Every shape that is drawn, from the bottom of the stack up.
    pub fn shapes(&self) -> Vec<Drawn> {
        up_to_date(&self.program).shapes(self.window.id).iter().map(Shape::to_drawn).collect()
    }

    /// The colour of a pixel on the screen.
    ///
    /// # Panics
    /// If the window has no such pixel, or is closed.
    #[track_caller]
    pub fn pixel(&self, x: impl Number, y: impl Number) -> Color {
        let at = Point::new(x, y);
        let pixel = up_to_date(&self.program).pixel(self.window.id, at);
        pixel.expect("the pixel must lie in an open window")
    }

    /// What is on the screen.
    ///
    /// # Panics
    /// If the window is closed.
    #[track_caller]
    pub fn screenshot(&self) -> Image {
        let picture = up_to_date(&self.program).picture(self.window.id);
        Image::of_window(picture.expect("the window must be open").0.to_bitmap())
    }

    #[track_caller]
    fn give(&self, action: Action) {
        let (window, title) = (self.window.id, quoted(&self.window.title));
        assert!(self.is_open(), "the window {title} is closed");
        if !make_move(&self.program, Move::Give { window, action, nowait: false }) {
            eprintln!("note: the program did not read an input to the window {title}");
        }
    }
}

fn all_quoted(texts: &[String]) -> String {
    format!("[{}]", texts.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", "))
}
