//! The program under test, as its judge knows it.
//!
//! Once it can no longer answer, it shows nothing, and `ending` says why.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use crate::engine::scene::Depth;
use crate::testing::protocol::*;
use crate::values::{Color, Point};

pub(crate) struct Program {
    link: RefCell<Box<dyn Link>>,
    pub windows: Vec<WindowInfo>,
    /// On its own clock.
    pub since_input: Duration,
    ending: OnceCell<Ending>,
    /// These hold what it has said since its last move.
    shapes: Answers<Arc<Vec<Shape>>>,
    texts: Answers<Arc<Vec<VisibleText>>>,
    pictures: Answers<Option<Arc<Picture>>>,
}

type Answers<T> = RefCell<HashMap<WindowId, T>>;

/// Makes a request, and gives what is in the reply of the kind that is due.
macro_rules! ask {
    ($program:expr, $request:expr, $reply:path) => {
        match $program.link.borrow_mut().ask($request) {
            Ok($reply(answer)) => answer,
            other => {
                $program.ending.get_or_init(|| other.err().unwrap_or_else(Ending::garbled));
                Default::default()
            }
        }
    };
}

impl Program {
    /// Returns when the program first waits.
    pub fn start(link: impl Link + 'static) -> Program {
        let mut program = Program {
            link: RefCell::new(Box::new(link)),
            windows: Vec::new(),
            since_input: Duration::ZERO,
            ending: OnceCell::new(),
            shapes: Answers::default(),
            texts: Answers::default(),
            pictures: Answers::default(),
        };
        program.make_move(Move::Start);
        program
    }

    /// False if the program left an input unread.
    pub fn make_move(&mut self, next: Move) -> bool {
        let status = ask!(self, Request::Move(next), Reply::Status);
        (self.shapes, self.texts, self.pictures) = Default::default();
        (self.windows, self.since_input) = (status.windows, status.since_input);
        if let Some(ending) = status.ending {
            self.ending.get_or_init(|| ending);
        }
        status.was_read
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.get()
    }

    /// Long work must ask this as it goes. What it comes to is of no use once this is false.
    pub fn is_running(&self) -> bool {
        if let Err(ending) = self.link.borrow_mut().check_limits() {
            self.ending.get_or_init(|| ending);
        }
        self.ending().is_none()
    }

    pub fn caveats(&self) -> Vec<Caveat> {
        self.link.borrow().caveats()
    }

    /// Oldest first.
    pub fn open_windows(&self) -> impl DoubleEndedIterator<Item = &WindowInfo> {
        self.windows.iter().filter(|window| window.is_open)
    }

    pub fn is_open(&self, id: WindowId) -> bool {
        self.open_windows().any(|window| window.id == id)
    }

    /// The newest window with this title, an open one if there is any.
    pub fn window_titled(&self, title: &str) -> Option<&WindowInfo> {
        self.windows.iter().filter(|window| window.title == title).max_by_key(|it| it.is_open)
    }

    pub fn shapes(&self, window: WindowId) -> Arc<Vec<Shape>> {
        let ask = || Arc::new(ask!(self, Request::Shapes(window), Reply::Shapes));
        self.shapes.borrow_mut().entry(window).or_insert_with(ask).clone()
    }

    pub fn texts(&self, window: WindowId) -> Arc<Vec<VisibleText>> {
        let ask = || Arc::new(ask!(self, Request::Texts(window), Reply::Texts));
        self.texts.borrow_mut().entry(window).or_insert_with(ask).clone()
    }

    /// `None` if the window is closed.
    pub fn picture(&self, window: WindowId) -> Option<Arc<Picture>> {
        let ask = || ask!(self, Request::Picture(window), Reply::Picture).map(Arc::new);
        self.pictures.borrow_mut().entry(window).or_insert_with(ask).clone()
    }

    pub fn pixel(&self, window: WindowId, at: Point) -> Option<Color> {
        self.picture(window)?.0.color_at(at)
    }

    pub fn is_visible(&self, window: WindowId, depths: Vec<Depth>) -> bool {
        ask!(self, Request::IsVisible(window, depths), Reply::IsVisible)
    }

    pub fn history(&self, window: WindowId) -> History {
        ask!(self, Request::History(window), Reply::History)
    }

    pub fn sounds(&self) -> Vec<String> {
        ask!(self, Request::Sounds, Reply::Sounds)
    }

    pub fn dump(&self) -> String {
        ask!(self, Request::Dump, Reply::Dump)
    }
}
