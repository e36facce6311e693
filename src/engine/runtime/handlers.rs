//! Mouse handlers, which run inside library calls on the thread that set them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::Runtime;
use crate::engine::driver::{Reader, Source};
use crate::engine::pacing;
use crate::engine::window_state::SharedWindow;
use crate::values::Point;

type MouseHandler = Rc<RefCell<dyn FnMut(Point)>>;

thread_local! {
    /// Kept by the thread that set them, so that they need not be `Send`.
    static HANDLERS: RefCell<Vec<(Arc<SharedWindow>, MouseHandler)>> = const { RefCell::new(Vec::new()) };
}

impl Runtime {
    pub fn set_mouse_handler(&self, window: &Arc<SharedWindow>, handler: MouseHandler) {
        window.lock().input.handler_clicks.get_or_insert_default();
        let mut handlers = HANDLERS.take();
        handlers.retain(|(other, _)| other.id != window.id);
        handlers.push((window.clone(), handler));
        HANDLERS.set(handlers);
    }

    pub(super) fn run_mouse_handlers(&self) {
        // A copy, because a handler may set another.
        let handlers = HANDLERS.try_with(|handlers| handlers.borrow().clone()).unwrap_or_default();
        for (window, handler) in &handlers {
            // A handler that is itself making this library call gets its next click afterwards.
            let Ok(mut handler) = handler.try_borrow_mut() else { continue };
            let next_click = || window.lock().input.handler_clicks.as_mut()?.pop();
            while let Some(click) = next_click() {
                window.lock().input.note_read(&click);
                self.took(window, Source::Clicks, click.clone(), Reader::MouseHandler);
                self.note_attention();
                pacing::note_pause();
                handler(click.place().unwrap_or_default());
            }
            if !window.lock().is_open() {
                HANDLERS.with_borrow_mut(|all| all.retain(|(other, _)| other.id != window.id));
            }
        }
    }
}
