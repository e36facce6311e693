//! The desktop's clipboard. Where it cannot be reached, copy and paste still work in the program.
//!
//! Its text comes from another program, which may be slow or stuck, so a thread does the asking.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use winit::event_loop::ActiveEventLoop;

use super::system;
use crate::engine::scene::Clipboard;

/// After this long a paste gives nothing, and the input behind it goes on.
const PASTE_LIMIT: Duration = Duration::from_secs(2);

enum Request {
    Get(Sender<String>),
    Set(String),
}

#[derive(Default)]
pub(super) struct SystemClipboard {
    /// For Wayland, which arboard does not serve on every desktop. The thread takes it.
    native: Option<Box<dyn Clipboard + Send>>,
    /// The thread is started at first use.
    requests: Option<Sender<Request>>,
    /// An answer that has yet to come, and when it was asked for.
    awaited: Option<(Receiver<String>, Instant)>,
    fetched: String,
}

impl SystemClipboard {
    pub fn connect(&mut self, event_loop: &ActiveEventLoop) {
        self.native = system::clipboard(event_loop);
    }

    /// Asks for the text, without waiting. Once this is true, `get` has the answer.
    pub fn fetch(&mut self) -> bool {
        let (answer, since) = self.awaited.take().unwrap_or_else(|| {
            let (reply, answer) = mpsc::channel();
            self.send(Request::Get(reply));
            (answer, Instant::now())
        });
        match answer.try_recv() {
            Err(TryRecvError::Empty) if since.elapsed() < PASTE_LIMIT => {
                self.awaited = Some((answer, since));
            }
            text => self.fetched = text.unwrap_or_default(),
        }
        self.awaited.is_none()
    }

    fn send(&mut self, request: Request) {
        let requests = self.requests.get_or_insert_with(|| {
            let (native, (requests, inbox)) = (self.native.take(), mpsc::channel());
            let thread = std::thread::Builder::new().name("graphwin clipboard".into());
            // With no thread the channel is closed, and pastes give nothing.
            let _ = thread.spawn(|| answer(native, inbox));
            requests
        });
        let _ = requests.send(request);
    }
}

impl Clipboard for SystemClipboard {
    fn get(&mut self) -> String {
        std::mem::take(&mut self.fetched)
    }

    fn set(&mut self, text: &str) {
        self.send(Request::Set(text.to_string()));
    }
}

fn answer(native: Option<Box<dyn Clipboard + Send>>, inbox: Receiver<Request>) {
    let mut clipboard = native.unwrap_or_else(|| match arboard::Clipboard::new() {
        Ok(general) => Box::new(general),
        Err(_) => Box::new(String::new()),
    });
    for request in inbox {
        match request {
            Request::Get(reply) => drop(reply.send(clipboard.get())),
            Request::Set(text) => clipboard.set(&text),
        }
    }
}

impl Clipboard for arboard::Clipboard {
    fn get(&mut self) -> String {
        self.get_text().unwrap_or_default()
    }

    fn set(&mut self, text: &str) {
        let _ = self.set_text(text);
    }
}
